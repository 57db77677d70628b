"""Correcting one die: of the last roll, or with `proposed` of the throw that the camera asks about."""

from markupsafe import Markup

from companion.rules.model.commands import CorrectDie
from companion.rules.model.pieces import Face
from companion.table.throws import Throw
from web.pages import query
from web.pages.markup import jpeg
from web.pages.part import Part
from web.pages.parts.dice import Faces, faces
from web.pages.screen import Screen
from web.pages.taps import do


class ThrowPanel(Part, template="panels/throw.html"):
    picture: str
    read_as: str
    faces: Faces


def present(screen: Screen) -> ThrowPanel:
    view, index, is_proposed = screen.view, query.number("index"), query.has("proposed")
    proposed = view.proposal if isinstance(view.proposal, Throw) else None
    throw = query.found(proposed) if is_proposed else query.found(view.last_roll)
    roll = query.found(throw.roll)
    shown = query.found(dict(enumerate(roll.values)).get(index))
    picture = throw.dice[index].picture if throw.dice else None

    def correct(value: Face) -> Markup:
        return do(CorrectDie(index=index, value=value, proposed=is_proposed))

    return ThrowPanel(
        jpeg(picture) if picture else "", screen.words.face(shown), faces(screen.words, roll.kind, correct, shown)
    )
