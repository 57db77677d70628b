"""The rooms and links. They are most of a large game's bytes, and change only when someone explores."""

from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from companion.rules.model.pieces import ENTRANCE, Cell, Colour, Side, beside, parse_link_key
from companion.rules.model.state import Room
from companion.table.actions.board import place
from web.pages.part import Part
from web.pages.parts.entries import arrow_sides
from web.pages.parts.pictures import picture_of
from web.pages.screen import Screen

CELL = 100
LABEL_LINE, SHORT_LINE = 14, 10
"""Letters in a line of a room's name, and in one that needs no squeezing."""
TURNS = {"N": 0, "E": 90, "S": 180, "W": 270}
ARROW_PLACES = {
    "N": (22, 11, 33, 44, 55, 66),
    "E": (66, 55, 44, 77, 88, 18),
    "S": (34, 66, 45, 56, 23, 77),
    "W": (34, 45, 56, 23, 12, 82),
}
"""Where the arrows go along each side, clear of the room's name and its badges for as long as may be."""


class FloorArrow(NamedTuple):
    colour: Colour
    turn: int
    along: int


class FloorTile(Part, template="parts/quest/tile.html", keep=256):
    at: Cell
    place: str
    is_entrance: bool
    label: tuple[tuple[str, bool], ...]
    """Its lines, each with whether it is squeezed."""
    token: str | None
    arrows: tuple[FloorArrow, ...]
    picture: str


class Floor(Part, template="parts/quest/floor.html", keep=8):
    """Each link is by its room, and by how far its side is turned from north."""

    tiles: tuple[FloorTile, ...]
    links: tuple[tuple[Cell, int, str], ...]


def floor(screen: Screen) -> Floor:
    play, rooms = screen.play, {room.at for room in screen.game.rooms}
    fixed = [(ENTRANCE, side, link) for side in Side if (link := play.known_link(ENTRANCE, side))]
    laid = [(*parse_link_key(key), link) for key, link in screen.game.links.items()]
    links = ((at, TURNS[side], link) for at, side, link in (*fixed, *laid) if at in rooms or beside(at, side) in rooms)
    return Floor(tuple(_tile(screen, room) for room in screen.game.rooms), tuple(links))


def _tile(screen: Screen, room: Room) -> FloorTile:
    label = _label(screen.words.subject(room.face))
    arrows = _placed(arrow_sides(screen, room.face))
    picture = picture_of(screen.view.box[room.face])
    return FloorTile(room.at, place(room.at), room.at == ENTRANCE, label, room.token, arrows, picture)


@lru_cache(maxsize=256)
def _label(name: str) -> tuple[tuple[str, bool], ...]:
    return tuple((line, len(line) > SHORT_LINE) for line in wrap(name, LABEL_LINE, break_long_words=False))


@lru_cache(maxsize=256)
def _placed(arrows: tuple[tuple[Colour, str], ...]) -> tuple[FloorArrow, ...]:
    free = {side: iter(places) for side, places in ARROW_PLACES.items()}
    return tuple(FloorArrow(colour, TURNS[side], next(free[side])) for colour, side in arrows)
