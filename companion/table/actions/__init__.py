"""What can be done now, besides answering the prompt. The pages and the four buttons both offer this one list."""

from collections.abc import Callable, Iterable
from typing import Literal

from companion.rules.model.commands import Teach
from companion.rules.shared.play import Play
from companion.table.actions import board, fights, munchkins, rolls
from companion.table.actions.action import Action

__all__ = ["Action", "ActionTopic", "offered"]

ActionTopic = Literal[
    "seats",
    "numbers",
    "munchkin",
    "character",
    "gear",
    "fight",
    "cards",
    "dice",
    "monster",
    "room",
    "abilities",
    "roll",
    "rulings",
    "keep",
]

_SOURCES: dict[ActionTopic, Callable[[Play, str], Iterable[Action]]] = {
    "seats": munchkins.seats,
    "numbers": munchkins.numbers,
    "munchkin": munchkins.deeds,
    "character": munchkins.character,
    "gear": munchkins.gear,
    "fight": fights.fight,
    "cards": fights.cards,
    "dice": fights.dice,
    "monster": fights.monster,
    "room": board.room,
    "abilities": munchkins.own_abilities,
    "roll": rolls.adjustments,
    "rulings": rolls.rulings,
    "keep": rolls.keeping,
}


def offered(play: Play, topic: ActionTopic, about: str = "") -> list[Action]:
    """The actions on one topic: none once the game is over, or if what they would be `about` has left it.

    `about` is a colour for "numbers", "munchkin", "character", "gear", "abilities", "roll" and "rulings", a team for
    "cards", a monster's id for "monster", and a place such as "1,-2" for "room".
    """
    if play.game.winners is not None:
        return []
    actions = _SOURCES[topic](play, about)
    return [action for action in actions if isinstance(action.command, Teach) or play.rules.has(type(action.command))]
