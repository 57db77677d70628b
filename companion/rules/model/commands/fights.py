"""Fights and Running Away."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from companion.rules.model.commands.base import Addition, Amount, Answer, Command, Id, Key, Name
from companion.rules.model.pieces import BadStuff, Colour, Side, Team


class StartFight(Command):
    """Draw a monster for this munchkin to fight, perhaps a known `subject` or one by `name`.

    In the card game it need not be their turn.
    """

    type: Literal["start_fight"] = "start_fight"
    player: Colour
    subject: Key | None = None
    name: Name | None = None


class Invite(Command):
    """Take a helper, or with no `player` send them away. `by_magic` brings one from anywhere."""

    ends_prompt = True
    type: Literal["invite"] = "invite"
    player: Colour | None = None
    by_magic: bool = False


class PlayCard(Addition):
    """Play a one-shot card into the fight."""

    needs = "fight"
    type: Literal["play_card"] = "play_card"
    team: Team
    amount: Amount
    player: Colour | None = None


class Ignore(Command):
    """This monster ignores the current player, who leaves it alone for this turn."""

    ends_prompt = True
    type: Literal["ignore"] = "ignore"
    monster: Key


class Announce(Answer):
    """Announce the combat roll."""

    type: Literal["announce"] = "announce"


class SetDie(Command):
    """Turn a combat die to another face, or with no `value` take it back. `owner` is a colour or a monster's id."""

    type: Literal["set_die"] = "set_die"
    owner: Key
    index: Id = 0
    value: Annotated[StrictInt, Field(ge=1, le=6)] | None = None


class Resolve(Answer):
    """Accept the result of the fight."""

    type: Literal["resolve"] = "resolve"
    winner: Team


class EndFight(Command):
    """End the fight without a result."""

    type: Literal["end_fight"] = "end_fight"


class RunTo(Answer):
    """Choose the room to Run Away to."""

    type: Literal["run_to"] = "run_to"
    side: Side


class Escape(Answer):
    """Escape this monster by a card, without rolling."""

    type: Literal["escape"] = "escape"


class Suffer(Answer):
    """Say what the Bad Stuff does. `as_taught` is what the monster's `caught` clauses say."""

    type: Literal["suffer"] = "suffer"
    bad_stuff: BadStuff
