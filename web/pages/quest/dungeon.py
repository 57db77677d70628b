"""The map as it is played on, beside the Monster Turn's checklist."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from companion.rules.model.commands import RunTo, Walk
from companion.rules.model.pieces import Cell, Colour, beside
from companion.rules.model.state import Munchkin
from web.pages.part import Part
from web.pages.quest.board import Board, asked, board, forecast
from web.pages.quest.floor import CELL, Floor, floor
from web.pages.quest.moves import Checklist
from web.pages.screen import Screen
from web.pages.taps import do, opens

MARGIN = 12

Frame = tuple[int, int, int, int]
"""An SVG viewBox."""


class Exit(NamedTuple):
    """A place that a tap walks or runs to."""

    at: Cell
    is_dark: bool
    tap: Markup


class DungeonMap(Part, template="parts/quest/dungeon.html"):
    """`floor` is None where it is streamed on its own. `unforeseen` are the colours that the forecast lacks.

    The `frame` is around all of it. Where that would be too small to read, the page shows what is near the `focus`.
    A tap on one's `own` room opens what it says.
    """

    frame: Frame
    focus: Cell
    floor: Floor | None
    exits: tuple[Exit, ...]
    own: Exit
    board: Board
    has_forecast: bool
    unforeseen: tuple[tuple[Colour, str], ...]
    checklist: Checklist | None


def dungeon(screen: Screen, checklist: Checklist | None = None) -> DungeonMap:
    ways, coming, here = screen.once(_exits), forecast(screen), actor(screen).at
    return DungeonMap(
        frame=frame(screen, (way.at for way in ways)),
        focus=_focus(screen),
        floor=None if screen.is_streamed else screen.once(floor),
        exits=ways,
        own=Exit(here, False, opens("text", subject=screen.play.room(here).face)),
        board=screen.once(board),
        has_forecast=bool(coming),
        unforeseen=tuple((colour, screen.words.face(colour)) for colour in coming.unknown) if coming else (),
        checklist=checklist,
    )


def actor(screen: Screen) -> Munchkin:
    """The munchkin who is asked, or else whose turn it is."""
    return screen.game.find(screen.view.prompt.player) or screen.play.current


def _exits(screen: Screen) -> tuple[Exit, ...]:
    start = actor(screen).at
    ways = {beside(start, way.side): way for way in screen.view.prompt.choices if isinstance(way, Walk | RunTo)}
    return tuple(Exit(at, not screen.game.room_at(at), do(way)) for at, way in ways.items())


def _focus(screen: Screen) -> Cell:
    return about.at if (about := asked(screen)) else actor(screen).at


def frame(screen: Screen, extra: Iterable[Cell]) -> Frame:
    """Around the whole dungeon and the `extra` places."""
    cells = [*(room.at for room in screen.game.rooms), _focus(screen), *extra]
    spans = []
    for axis in (0, 1):
        low, high = min(cell[axis] for cell in cells), max(cell[axis] for cell in cells)
        padding = MARGIN + (CELL // 2 if high == low else 0)
        spans.append((low * CELL - padding, (high - low + 1) * CELL + 2 * padding))
    return spans[0][0], spans[1][0], spans[0][1], spans[1][1]
