"""All that stands on the floor of the map."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import ceil, sqrt
from typing import NamedTuple

from markupsafe import Markup

from companion.rules.model.pieces import Cell, Colour
from companion.rules.model.state import Game, Monster, Munchkin
from companion.rules.quest.forecast import Forecast
from companion.table.actions.board import place
from web.pages.part import Part
from web.pages.quest.floor import CELL, TURNS
from web.pages.quest.moves import StandieMove, moves
from web.pages.screen import Screen
from web.pages.taps import opens
from web.pages.widgets import Standie, standie


class Square(NamedTuple):
    """Where a piece stands, by its top left corner."""

    x: int
    y: int
    size: int


class Pawn(NamedTuple):
    square: Square
    colour: Colour
    is_dead: bool
    is_current: bool


class Beast(NamedTuple):
    """One that has just moved walks its `path` once, by the key `once`."""

    square: Square
    id: str
    standie: Standie
    once: str
    path: tuple[Cell, ...]


class Trail(NamedTuple):
    """Its first point is its tag's."""

    number: int
    colour: Colour | None
    points: tuple[tuple[int, int], ...]


class Asked(NamedTuple):
    """The room that the prompt is about, or with a `turn` its link on that side."""

    at: Cell
    turn: int | None


class Board(Part, template="parts/quest/board.html", keep=8):
    """`dangers` count the colours on which a monster ends in each room, and a tap on one says which."""

    dangers: tuple[tuple[Cell, int, Markup], ...]
    asked: Asked | None
    trails: tuple[Trail, ...]
    pawns: tuple[Pawn, ...]
    beasts: tuple[Beast, ...]
    piles: tuple[tuple[Cell, str], ...]


def forecast(screen: Screen) -> Forecast | None:
    """None once the Monster Die has fallen."""
    return None if screen.game.rolled else screen.view.forecast


def asked(screen: Screen) -> Asked | None:
    at, side = screen.view.prompt.at, screen.view.prompt.side
    return Asked(at, TURNS[side] if side else None) if at else None


def board(screen: Screen) -> Board:
    game, coming = screen.game, forecast(screen)
    moved = {move.monster.id: move for move in screen.once(moves)}
    current = game.turn.player if game.phase != "setup" else None
    dangers = coming.rooms if coming else {}
    pawns, beasts = [], []
    for who, square in _squares(game):
        if isinstance(who, Munchkin):
            pawns.append(Pawn(square, who.colour, who.dead, who.colour == current))
        else:
            once, path = (move.key, tuple(move.path.rooms)) if (move := moved.get(who.id)) else ("", ())
            beasts.append(Beast(square, who.id, standie(who, is_on_the_map=True), once, path))
    return Board(
        dangers=tuple((at, len(colours), opens("room", room=place(at))) for at, colours in dangers.items()),
        asked=asked(screen),
        trails=tuple(_trails(screen.once(moves))),
        pawns=tuple(pawns),
        beasts=tuple(beasts),
        piles=tuple((pile.at, pile.letter) for pile in game.piles),
    )


def _trails(due: list[StandieMove]) -> Iterator[Trail]:
    """The tags of one room stand in rows from its bottom left corner, and trails lie side by side."""
    tags: Counter[Cell] = Counter()
    for move in due:
        start, lane = move.path.rooms[0], 38 + move.number % 5 * 7
        row, column = divmod(tags[start], 4)
        tags[start] += 1
        tag = start[0] * CELL + 13 + column * 25, start[1] * CELL + 87 - row * 25
        points = ((x * CELL + lane, y * CELL + lane) for x, y in move.path.rooms)
        yield Trail(move.number, move.monster.base, (tag, *points))


def _squares(game: Game) -> Iterator[tuple[Munchkin | Monster, Square]]:
    crowds: dict[Cell, list[Munchkin | Monster]] = defaultdict(list)
    everyone: list[Munchkin | Monster] = [*game.players, *game.monsters]
    for who in everyone:
        crowds[who.at].append(who)
    for (x, y), crowd in crowds.items():
        columns = ceil(sqrt(len(crowd)))
        rows = ceil(len(crowd) / columns)
        size = min(54, 84 // columns, 62 // rows)
        left, top = x * CELL + (CELL - columns * size) // 2, y * CELL + 61 - rows * size // 2
        for index, who in enumerate(crowd):
            yield who, Square(left + index % columns * size, top + index // columns * size, size)
