"""The one thing that a game waits for."""

from dataclasses import dataclass
from typing import Any

from companion.rules.model.commands import Command
from companion.rules.model.facts import Fact, Subject
from companion.rules.model.pieces import Cell, Colour, DieKind, Side
from companion.rules.model.record import Record
from companion.rules.model.sources import Citation, Source
from companion.rules.model.state import Monster
from companion.rules.model.tasks import Losing


class Topic(Record):
    """What a prompt is about. Its tag is the prompt's kind in the API."""


@dataclass(frozen=True)
class DiceWanted:
    """One entry in `rollers` for each die that may be thrown now, the prompted player's first."""

    kind: DieKind
    rollers: tuple[Colour, ...]
    is_in_order: bool = False
    """Whether the others must wait for the prompted player, as they do for the main player in a fight."""

    @property
    def count(self) -> int:
        """How many are the prompted player's."""
        return self.rollers.count(self.rollers[0])


@dataclass(frozen=True)
class Prompt:
    """`likely` is the choice to preselect."""

    topic: Topic
    player: Colour | None
    choices: tuple[Command, ...]
    likely: Command | None = None
    dice: DiceWanted | None = None

    @property
    def kind(self) -> str:
        return self.topic.tag

    @property
    def at(self) -> Cell | None:
        """The place on the board that is asked about."""
        return self.topic.at if isinstance(self.topic, Question | PickRoom | PickMonster | PickBoss) else None

    @property
    def side(self) -> Side | None:
        """The side of `at` whose link is asked for."""
        return self.topic.side if isinstance(self.topic, Question) else None

    @property
    def key(self) -> object:
        """What makes it the same prompt, whatever adjustments have done to its numbers."""
        match self.topic:
            case Question(subject=subject, fact=fact):
                return self.kind, self.player, subject, fact.name
            case WhichCard(loss=loss):
                return self.kind, self.player, loss.source.key, loss.what, len(self.choices)
            case TaughtLate(clauses=clauses):
                return self.kind, self.player, *(each.ref for each in clauses)
            case (
                RollBase(monster=monster)
                | PickBase(monster=monster)
                | RollRunAway(monster=monster)
                | BadStuff(monster=monster)
            ):
                return self.kind, self.player, monster.subject
        return self.kind, self.player


# fmt: off
# Both games

class NewGame(Topic, tag="new_game"):
    pass

class Over(Topic, tag="over"):
    """With no `players`, the monsters have won."""
    players: list[Colour]

class LayOut(Topic, tag="lay_out"):
    """A game in progress is being entered by hand."""

class Question(Topic, tag="question"):
    """A fact of a subject. For a link, `subject` is its key, and it is on that `side` of `room`."""
    subject: Subject
    fact: Fact[Any]
    at: Cell | None
    side: Side | None = None
    room: Subject | None = None
    monster: Monster | None = None

class Fight(Topic, tag="fight"):
    """Cards and help, before the roll is announced."""

class RollMunchkins(Topic, tag="roll_munchkins"):
    pass

class RollMonsters(Topic, tag="roll_monsters"):
    pass

class Won(Topic, tag="won"):
    """The totals. A result `is_open` when no dice were rolled for it."""
    munchkins: int
    monsters: int
    is_open: bool

class Lost(Topic, tag="lost"):
    munchkins: int
    monsters: int
    is_open: bool

class Tie(Topic, tag="tie"):
    munchkins: int

class RollRunAway(Topic, tag="roll_run_away"):
    """`reasons` are the clauses that change the roll."""
    monster: Monster
    needed: int
    reasons: tuple[Citation, ...] = ()

class BadStuff(Topic, tag="bad_stuff"):
    """`taught` are the clauses that apply, the monster's own and any others. `barred_by` left them no roll."""
    monster: Monster
    taught: tuple[Citation, ...] = ()
    barred_by: Citation | None = None

class WhichCard(Topic, tag="question"):
    """Which card a clause takes, or how much of their unlisted gear."""
    loss: Losing

class TaughtLate(Topic, tag="taught_late"):
    """Whether these clauses apply now, although their moment has just passed."""
    clauses: tuple[Citation, ...]

class RollForText(Topic, tag="roll_text"):
    source: Source

# Munchkin Quest

class FirstPlayer(Topic, tag="first_player"):
    pass

class Move(Topic, tag="move"):
    """The current player has `count` Moves left."""

    count: int

class PickRoom(Topic, tag="pick_room"):
    at: Cell

class PickMonster(Topic, tag="pick_monster"):
    at: Cell

class PickBoss(Topic, tag="pick_boss"):
    at: Cell

class RollBase(Topic, tag="roll_base"):
    monster: Monster

class PickBase(Topic, tag="pick_base"):
    monster: Monster

class RollSearch(Topic, tag="roll_search"):
    pass

class RollRummage(Topic, tag="roll_rummage"):
    """For the gold in a cluttered passageway."""
    modifier: int

class RollPower(Topic, tag="roll_power"):
    level: int

class RunTo(Topic, tag="run_to"):
    pass

class RollMonsterTurn(Topic, tag="roll_monster_turn"):
    pass

# The card game

class KickOpenTheDoor(Topic, tag="kick_open_the_door"):
    pass

class TroubleOrLoot(Topic, tag="trouble_or_loot"):
    pass

class Charity(Topic, tag="charity"):
    players: list[Colour]
    dead: bool

class Looting(Topic, tag="looting"):
    """The roll for the order in which a body is looted."""
# fmt: on
