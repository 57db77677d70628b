"""Teaching clauses, playing and using what has them, and overruling them."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from companion.rules.model.clauses import Clause
from companion.rules.model.commands.base import Addition, Answer, At, Command, Count, FactChanges, Id, Key, Name
from companion.rules.model.pieces import CardKind, Colour, RollKind, Side, Team

RollChange = Annotated[StrictInt, Field(ge=-20, le=20)]


class Teach(Addition):
    """Add a `clause` to a subject's text, or put it where `replaces` stood. With only `replaces`, remove that one.

    Something in play that has no entry in the box is named by its source's `key`. The adjustment whose id is
    `instead_of` ends, so that it does not count twice.
    """

    type: Literal["teach"] = "teach"
    subject: Key
    clause: Clause | None = None
    replaces: Clause | None = None
    instead_of: Id | None = None


class CatchUp(Answer):
    """Say whether clauses that were taught just after their moment apply to it all the same."""

    type: Literal["catch_up"] = "catch_up"
    applies: bool


class PutInPlay(Addition):
    """Play any card on a `player`: a known `subject` or `name`, or one described by its `kind` and `facts`.

    A named card is kept in the box with its facts. Some cards also need a `team` (a one-shot), a `monster` (an
    enhancer, or one that is sent or removed), an `item` (a Cheat), a room `at`, or the `side` of it for a link.
    """

    type: Literal["play"] = "play"
    player: Colour | None = Field(default=None, description="By default the main player, or whose turn it is")
    subject: Key | None = None
    name: Name | None = None
    kind: CardKind | Literal["item", "monster"] | None = None
    facts: FactChanges = Field(default={})
    team: Team = "munchkins"
    monster: Key | None = None
    item: Id | None = None
    at: At | None = None
    side: Side | None = None


class Use(Command):
    """Use what the `use` clauses of a `source` offer under that `name`, if need be `on` another munchkin."""

    type: Literal["use"] = "use"
    player: Colour
    source: Key
    name: Name = ""
    on: Colour | None = None


class Choose(Answer):
    """Say which `card` a clause takes, or the `gear` that an unlisted Item gave, and its `owner`. Neither: none."""

    type: Literal["choose"] = "choose"
    card: Id | None = None
    gear: Count | None = None
    owner: Colour | None = None


class AdjustRoll(Addition):
    """Change one fight, search or Run Away roll of a munchkin: by default the one at hand. Numbers add up."""

    type: Literal["adjust_roll"] = "adjust_roll"
    player: Colour
    roll: RollKind | None = None
    dice: RollChange = 0
    points: RollChange = 0
    levels_only: bool | None = None
    no_help: bool | None = None


class Overrule(Addition):
    """Leave a clause out of the roll at hand, or with `overruled` false count it again. `clause` is its `ref`."""

    type: Literal["overrule"] = "overrule"
    clause: Annotated[str, Field(max_length=80)]
    overruled: bool = True
