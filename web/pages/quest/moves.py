"""The Monster Turn's checklist: which standie goes where."""

from typing import NamedTuple

from companion.rules.model.pieces import OFFSET, Colour, Side
from companion.rules.model.state import Monster, Path
from companion.table import View
from web.pages.part import Part
from web.pages.screen import Screen
from web.pages.widgets import Standie, standie

FEW = 3
"""The most lines that are set large."""


class Move(NamedTuple):
    number: int
    monster: Monster
    path: Path
    key: str
    """Each move is walked on the map, and said aloud, once."""


def moves(screen: Screen) -> list[Move]:
    """The standies to move after a Monster Turn, until the next player has got going."""
    game, last = screen.game, screen.game.monster_turn
    has_begun = game.turn.spent or game.agenda or game.phase != "movement" or (game.fight and game.fight.announced)
    if not last or last.turn != game.turn.number - 1 or has_begun:
        return []
    paths = [(monster, last.paths[monster.id]) for monster in game.monsters if monster.id in last.paths]
    moved = [(monster, path) for monster, path in paths if len(path.rooms) > 1 and path.rooms[-1] == monster.at]
    key = f"{screen.view.game_id}.{game.turn.number}.{last.colour}"
    return [Move(number, monster, path, f"{key}.{monster.id}") for number, (monster, path) in enumerate(moved, 1)]


def has_just_moved_monsters(view: View) -> bool:
    """Whether nothing but answers about the box has followed the Monster Turn."""
    for step in view.log:
        if any(event.kind == "monsters_moved" for event in step.events):
            return True
        if any(command.get("type") != "tell" for command in step.commands):
            break
    return False


class MoveLine(NamedTuple):
    """`way` is how many rooms the standie goes to each side, with the side's name."""

    number: int
    key: str
    standie: Standie
    name: str
    way: tuple[tuple[Side, str, int], ...]
    room: str
    stop: str
    why: str
    has_smashed: bool


class Checklist(Part, template="parts/quest/moves.html"):
    colour: Colour
    colour_name: str
    lines: tuple[MoveLine, ...]
    is_dense: bool
    do_others_stay: bool


def checklist(screen: Screen) -> Checklist | None:
    game, due = screen.game, screen.once(moves)
    if not due or not game.monster_turn:
        return None
    colour, lines = game.monster_turn.colour, tuple(_line(screen, move) for move in due)
    is_dense = len(due) > FEW or bool(game.fight)
    return Checklist(colour, screen.words.face(colour), lines, is_dense, len(game.monsters) > len(due))


def _line(screen: Screen, move: Move) -> MoveLine:
    words, monster, path = screen.words, move.monster, move.path
    dx, dy = (end - start for start, end in zip(path.rooms[0], path.rooms[-1], strict=True))
    counts = {side: x * dx + y * dy for side, (x, y) in OFFSET.items()}
    return MoveLine(
        number=move.number,
        key=move.key,
        standie=standie(monster),
        name=words.monster(monster),
        way=tuple((side, words.term("side", side), count) for side, count in counts.items() if count > 0),
        room=words.subject(screen.play.room(monster.at).face),
        stop=path.stop,
        why=words.term("stop", path.stop),
        has_smashed=bool(path.smashed),
    )
