"""Whose phone this is."""

from web.pages.part import Part
from web.pages.parts.me import WhoAreYou, who_are_you
from web.pages.screen import Screen


class MePanel(Part, template="panels/me.html"):
    question: WhoAreYou


def present(screen: Screen) -> MePanel:
    return MePanel(who_are_you(screen))
