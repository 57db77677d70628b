"""Answers that go without saying, because whoever gives the next answer has plainly given these."""

from contextlib import suppress
from typing import NamedTuple

from companion.rules.engine import Position, apply
from companion.rules.model import commands as c
from companion.rules.model import prompts
from companion.rules.model.commands import Command
from companion.rules.model.facts import LEVEL, TREASURES
from companion.rules.model.refusals import Refusal


class Shortcut(NamedTuple):
    """The commands that are skipped, and the position whose prompt can thus be answered at once."""

    skipped: tuple[Command, ...]
    position: Position

    def then(self, answer: Command) -> c.Together:
        """All of it as one step, so that one Undo takes it back."""
        return c.Together.model_validate({"commands": [each.as_json() for each in (*self.skipped, answer)]})


def ahead(position: Position, *skipped: Command) -> Shortcut | None:
    """None if the rules refuse."""
    with suppress(Refusal):
        return Shortcut(skipped, apply(position.game, position.box, skipped))
    return None


def to_dice(position: Position) -> Shortcut | None:
    """The way to the one roll that a throw of its kind can mean now.

    A d6 after a fight's dice may be a Loaded Die, and one between Moves a card's, so neither stands for anything.
    """
    game, shortcut = position.game, None
    match position.prompt.topic:
        case prompts.Fight():
            shortcut = ahead(position, c.Announce())
        case prompts.Move() if game and (game.turn.spent or game.turn.engaged):
            shortcut = ahead(position, c.EndTurn())
        case prompts.Won(is_open=False):
            shortcut = ahead(position, c.Resolve(winner="munchkins"), c.EndTurn())
        case prompts.Lost(is_open=True):
            shortcut = ahead(position, c.Resolve(winner="monsters"))
    expected = prompts.RollMunchkins, prompts.RollMonsters, prompts.RollMonsterTurn, prompts.RollRunAway
    return shortcut if shortcut and isinstance(shortcut.position.prompt.topic, expected) else None


def past_the_result(position: Position) -> Shortcut | None:
    """Quest: to the Moves that are left after a win, or to where the loser runs."""
    is_decided = isinstance(topic := position.prompt.topic, prompts.Won | prompts.Lost) and not topic.is_open
    shortcut = ahead(position, position.prompt.choices[0]) if is_decided else None
    return shortcut if shortcut and isinstance(shortcut.position.prompt.topic, prompts.Move | prompts.RunTo) else None


def to_next_door(position: Position) -> Shortcut | None:
    """Card game: past the end of a turn in which there is nothing left to do."""
    shortcut = ahead(position, c.EndTurn()) if isinstance(position.prompt.topic, prompts.Charity) else None
    return shortcut if shortcut and isinstance(shortcut.position.prompt.topic, prompts.KickOpenTheDoor) else None


def to_number(position: Position) -> Shortcut | None:
    """Card game: the way to the question for the next monster's Level, or for what the beaten one gives."""
    shortcut, door = None, c.KickOpenTheDoor(monster=True)
    match position.prompt.topic:
        case prompts.KickOpenTheDoor():
            shortcut = ahead(position, door)
        case prompts.TroubleOrLoot():
            shortcut = ahead(position, c.LookForTrouble())
        case prompts.Charity():
            shortcut = ahead(position, c.EndTurn(), door)
        case prompts.Won(is_open=True):
            shortcut = ahead(position, c.Resolve(winner="munchkins"))
    topic = shortcut and shortcut.position.prompt.topic
    return shortcut if isinstance(topic, prompts.Question) and topic.fact in (LEVEL, TREASURES) else None
