"""The Monster Turn's checklist: which standie goes where."""

from typing import NamedTuple

from companion.rules.model.pieces import OFFSET, Colour, Side
from companion.rules.model.state import Monster, Path
from companion.table import View
from web.pages.part import Part
from web.pages.screen import Screen
from web.pages.widgets import Standie, standie

SIZES = ((3, "few"), (7, "several"))
"""The most lines that each way of setting the checklist holds. One with "many" takes the map's place."""
GETTING_GOING = ("walk", "search", "deal", "pick_up", "announce", "end_turn")
"""The commands by which the next player shows that the standies have been moved."""


class StandieMove(NamedTuple):
    number: int
    monster: Monster
    path: Path
    key: str
    """Each move is walked on the map, and said aloud, once."""


def moves(screen: Screen) -> list[StandieMove]:
    """The standies to move after a Monster Turn, until the next player has got going."""
    game, last = screen.game, screen.game.monster_turn
    if not last or last.turn != game.turn.number - 1 or _has_got_going(screen.view):
        return []
    paths = [(monster, last.paths[monster.id]) for monster in game.monsters if monster.id in last.paths]
    moved = [(monster, path) for monster, path in paths if len(path.rooms) > 1 and path.rooms[-1] == monster.at]
    key = f"{screen.view.game_id}.{game.turn.number}.{last.colour}"
    return [
        StandieMove(number, monster, path, f"{key}.{monster.id}") for number, (monster, path) in enumerate(moved, 1)
    ]


def _has_got_going(view: View) -> bool:
    """Nothing that merely happens to the next player counts, such as the Boss, a fight or a bystander's card."""
    for step in view.log:
        if any(event.kind == "monsters_moved" for event in step.events):
            return False
        if any(command.get("type") in GETTING_GOING for command in step.commands):
            return True
    return bool(view.game and (view.game.turn.spent or view.game.phase != "movement"))


class MoveLine(NamedTuple):
    """`way` is how many rooms the standie goes to each side, with the side's name."""

    number: int
    key: str
    standie: Standie
    name: str
    way: tuple[tuple[Side, str, int], ...]
    start: str
    end: str
    stop: str
    why: str
    has_smashed: bool


class Checklist(Part, template="parts/quest/moves.html"):
    """Each device can put it away, by its `key`."""

    key: str
    colour: Colour
    colour_name: str
    lines: tuple[MoveLine, ...]
    size: str
    do_others_stay: bool


def checklist(screen: Screen) -> Checklist | None:
    game, due = screen.game, screen.once(moves)
    if not due or not game.monster_turn:
        return None
    colour, lines = game.monster_turn.colour, tuple(_line(screen, move) for move in due)
    size = next((size for most, size in SIZES if len(due) + 2 * bool(game.fight) <= most), "many")
    return Checklist(due[0].key, colour, screen.words.face(colour), lines, size, len(game.monsters) > len(due))


def _line(screen: Screen, move: StandieMove) -> MoveLine:
    words, monster, path = screen.words, move.monster, move.path
    dx, dy = (end - start for start, end in zip(path.rooms[0], path.rooms[-1], strict=True))
    counts = {side: x * dx + y * dy for side, (x, y) in OFFSET.items()}
    return MoveLine(
        number=move.number,
        key=move.key,
        standie=standie(monster),
        name=words.monster(monster),
        way=tuple((side, words.term("side", side), count) for side, count in counts.items() if count > 0),
        start=words.subject(screen.play.room(path.rooms[0]).face),
        end=words.subject(screen.play.room(monster.at).face),
        stop=path.stop,
        why=words.term("stop", path.stop),
        has_smashed=bool(path.smashed),
    )
