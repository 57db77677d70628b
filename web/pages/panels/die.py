"""Turning a combat die to another face, as a card may."""

from markupsafe import Markup

from companion.rules.model.commands import SetDie
from web.pages import query
from web.pages.part import Part
from web.pages.parts.dice import Faces, faces
from web.pages.screen import Screen
from web.pages.taps import do


class DiePanel(Part, template="panels/die.html"):
    faces: Faces
    take_back: Markup


def present(screen: Screen) -> DiePanel:
    owner, index = query.text("owner"), query.number("index")
    query.found(index if index in range(len(screen.play.open_fight().dice.get(owner, []))) else None)
    turned = faces(screen.words, "d6", lambda value: do(SetDie(owner=owner, index=index, value=int(value))))
    return DiePanel(turned, do(SetDie(owner=owner, index=index)))
