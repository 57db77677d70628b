"""The menu that four buttons walk: the prompt's choices, and under More the side actions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic_core import to_json

from companion.rules.engine import RULESETS, Position
from companion.rules.model import commands
from companion.rules.model.commands import Command, Seat
from companion.rules.model.pieces import FACES, Colour
from companion.rules.shared.play import Play
from companion.table.actions import ActionTopic, offered
from companion.table.actions.cards import next_step, playable, settled
from companion.table.actions.fights import undecided
from companion.table.last_roll import LastRoll

Button = Literal["previous", "next", "ok", "undo"]
Gesture = Literal["tap", "hold", "long_hold"]


@dataclass(frozen=True)
class Submenu:
    """An entry that opens more entries, or with the kinds "back" and "power_off" does just that.

    `about` is a colour for "player", "character", "roll" and "seat", a team for "cards", a monster's id for
    "monster", a die's index for "die", and for "card" the command as far as it has been chosen.
    """

    kind: Literal[
        "more", "back", "player", "character", "cards", "monster", "die", "dice", "new_game", "seat",
        "power", "power_off", "play", "card", "roll", "keep",
    ]  # fmt: skip
    about: str = ""


MenuEntry = Command | Submenu
BACK, MORE, POWER, POWER_OFF = Submenu("back"), Submenu("more"), Submenu("power"), Submenu("power_off")


@dataclass(frozen=True)
class Cursor:
    """`index` is None until a button moves it off the likely choice."""

    path: tuple[Submenu, ...] = ()
    index: int | None = None
    shows_code: bool = False


def entries(
    path: Sequence[Submenu], choices: Sequence[Command], position: Position, throw: LastRoll | None, *, can_redo: bool
) -> tuple[MenuEntry, ...]:
    """What the buttons step through in the submenu that `path` leads to."""
    if not path:
        return (*choices, MORE)
    submenu = path[-1]
    inside: list[MenuEntry] = []
    if submenu == POWER:
        inside = [POWER_OFF]
    elif submenu.kind in ("new_game", "seat"):
        inside = _seating([Colour(step.about) for step in path if step.kind == "seat"])
    elif submenu.kind == "die" and throw:
        inside = [commands.CorrectDie(index=int(submenu.about), value=face) for face in FACES[throw.roll.kind]]
    elif position.game and position.game.winners is None:
        inside = _in_play(submenu, position.read())
    if submenu == MORE:
        dice = [Submenu("die", str(index)) for index in range(len(throw.roll.values))] if throw else []
        inside = [*dice, *inside, *([commands.Redo()] if can_redo else []), Submenu("new_game")]
    return (BACK, *inside)


def _seating(colours: list[Colour]) -> list[MenuEntry]:
    """Colours are picked in the order of play."""
    seats = tuple(Seat(colour=colour) for colour in colours)
    games = [commands.NewGame(mode=mode, players=seats) for mode in RULESETS if len(seats) > 1]
    return [*(Submenu("seat", colour) for colour in Colour if colour not in colours), *games]


def _in_play(submenu: Submenu, play: Play) -> list[MenuEntry]:
    def actions(topic: ActionTopic) -> list[MenuEntry]:
        return [action.command for action in offered(play, topic, submenu.about)]

    match submenu.kind:
        case "more":
            return [*_topics(play), *actions("fight")]
        case "player":
            return [
                *actions("numbers"),
                Submenu("character", submenu.about),
                *actions("munchkin"),
                *actions("abilities"),
            ]
        case "character" | "cards" | "monster" | "dice" | "keep":
            return actions(submenu.kind)
        case "roll":
            return [*actions("roll"), *actions("rulings")]
        case "play":
            return [_card(play, card) for card in playable(play)]
        case "card" if step := next_step(play, commands.PutInPlay.model_validate_json(submenu.about)):
            return [_card(play, card) for card in step.answers]
    return []


def _card(play: Play, card: commands.PutInPlay) -> MenuEntry:
    card = settled(play, card)
    return Submenu("card", to_json(card.as_json()).decode()) if next_step(play, card) else card


def _topics(play: Play) -> list[Submenu]:
    topics = [Submenu("player", player.colour) for player in play.game.players]
    if fight := undecided(play):
        topics += [Submenu("cards", "munchkins"), Submenu("cards", "monsters")]
        topics += [Submenu("monster", monster.id) for monster in play.game.foes_at(fight.at)]
        topics += [Submenu("dice")] if fight.dice else []
    topics += [Submenu("roll", player.colour) for player in play.game.players if offered(play, "roll", player.colour)]
    return [*([Submenu("keep")] if offered(play, "keep") else []), *topics, Submenu("play")]
