"""A room's arrows: tapped on its picture, or on a plain tile."""

import json
from typing import NamedTuple

from companion.rules.model.facts import ARROW, MARKS
from companion.rules.model.pieces import Side
from companion.words import Words
from web.pages.card_form.contents import Contents
from web.pages.card_form.fields import tick
from web.pages.markup import shape
from web.pages.part import Part, Parts


class Edge(NamedTuple):
    """One side of a plain tile, with a tick for each colour of arrow."""

    side: Side
    ticks: Parts


class Marker(NamedTuple):
    """Shows where one colour's arrow is on the picture."""

    colour: str
    name: str
    is_doubted: bool


class TileForm(Part, template="card_form/tile.html", keep=4):
    """`rest` has the defaults of "No other arrows", which is ticked along with a first arrow if it `follows`."""

    picture: str
    arrows_at: str
    marks: str
    markers: tuple[Marker, ...]
    edges: tuple[Edge, ...]
    rest: str
    follows: bool


def tile_form(words: Words, contents: Contents) -> TileForm:
    def edge(side: Side) -> Edge:
        each = (
            tick(contents, fact, str(side), shape(colour), spoken=f"{words.face(colour)}: {words.term('side', side)}")
            for colour, fact in ARROW.items()
        )
        return Edge(side, tuple(each))

    unknown = {fact.name: "none" for fact in ARROW.values() if fact.name not in contents.known.facts}
    is_untouched = len(unknown) == len(ARROW)
    return TileForm(
        picture=contents.picture,
        arrows_at=contents.arrows_at,
        marks=contents.known.get(MARKS) or "",
        markers=tuple(Marker(c, words.face(c), fact.name in contents.doubtful) for c, fact in ARROW.items()),
        edges=tuple(map(edge, Side)),
        rest=json.dumps(unknown) if unknown else "",
        follows=(contents.confirms or contents.is_read) and is_untouched,
    )
