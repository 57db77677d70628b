"""The whole map, with rooms big enough to tap. With `then`, the room that is tapped completes that command."""

from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from companion.rules.model.commands import LayRoom
from companion.rules.model.pieces import Cell, Side, beside
from companion.table.actions.board import place
from web.pages import query
from web.pages.part import Part
from web.pages.quest.board import Board, board
from web.pages.quest.dungeon import Frame, actor, frame
from web.pages.quest.floor import Floor, floor
from web.pages.screen import Screen
from web.pages.taps import completes, opens, unfinished
from web.pages.texts import _


class Spot(NamedTuple):
    """A room or an empty place that can be tapped."""

    at: Cell
    name: str
    is_empty: bool
    is_start: bool
    tap: Markup


class MapPanel(Part, template="panels/map.html", keep=2):
    then: str
    frame: Frame
    floor: Floor
    board: Board
    spots: tuple[Spot, ...]


def present(screen: Screen) -> MapPanel:
    then = query.text("then") if query.has("then") else ""
    field = query.one_of("field", "at", "to") if query.has("field") else "at"
    rooms = {room.at: screen.words.subject(room.face) for room in screen.game.rooms}
    spaces = sorted({beside(at, side) for at in rooms for side in Side} - rooms.keys())
    if then and field == "at":
        spaces = []  # Only a room can be moved to where there is none.

    def spot(at: Cell) -> Spot:
        if then:
            tap = completes(**{field: at})
        elif at in rooms:
            tap = opens("room", room=place(at))
        else:
            tap = opens("pick", kind="room", then=unfinished(LayRoom, at=at))
        return Spot(at, rooms.get(at) or _("Empty space"), at not in rooms, at == actor(screen).at, tap)

    return MapPanel(then, frame(screen, spaces), floor(screen), board(screen), tuple(map(spot, (*rooms, *spaces))))


def room_picker(screen: Screen, then: str, taps: Mapping[Cell, Markup]) -> MapPanel:
    """For a command `then` that has a tap of its own for each room."""
    names, start = {room.at: screen.words.subject(room.face) for room in screen.game.rooms}, actor(screen).at
    spots = tuple(Spot(at, names[at], False, at == start, tap) for at, tap in taps.items())
    return MapPanel(then, frame(screen, ()), floor(screen), board(screen), spots)
