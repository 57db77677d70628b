"""All that stands on the floor of the map."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil, sqrt
from typing import NamedTuple

from companion.rules.model.pieces import Cell, Colour
from companion.rules.model.state import Game, Monster, Munchkin
from companion.rules.quest.forecast import Forecast
from web.pages.part import Part
from web.pages.quest.floor import CELL, TURNS
from web.pages.quest.moves import Move, moves
from web.pages.screen import Screen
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
    number: int
    colour: Colour | None
    points: tuple[tuple[int, int], ...]


class Asked(NamedTuple):
    """The room that the prompt is about, or with a `turn` its link on that side."""

    at: Cell
    turn: int | None


class Board(Part, template="parts/quest/board.html", keep=8):
    """`dangers` count the colours on which a monster ends in each room."""

    dangers: tuple[tuple[Cell, int], ...]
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
    pawns, beasts = [], []
    for who, square in _squares(game):
        if isinstance(who, Munchkin):
            pawns.append(Pawn(square, who.colour, who.dead, who.colour == current))
        else:
            once, path = (move.key, tuple(move.path.rooms)) if (move := moved.get(who.id)) else ("", ())
            beasts.append(Beast(square, who.id, standie(who, is_on_the_map=True), once, path))
    return Board(
        dangers=tuple((at, len(colours)) for at, colours in coming.rooms.items()) if coming else (),
        asked=asked(screen),
        trails=tuple(map(_trail, moved.values())),
        pawns=tuple(pawns),
        beasts=tuple(beasts),
        piles=tuple((pile.at, pile.letter) for pile in game.piles),
    )


def _trail(move: Move) -> Trail:
    lane = 38 + move.number % 5 * 7  # So that trails lie side by side.
    return Trail(move.number, move.monster.base, tuple((x * CELL + lane, y * CELL + lane) for x, y in move.path.rooms))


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
        for place, who in enumerate(crowd):
            yield who, Square(left + place % columns * size, top + place // columns * size, size)
