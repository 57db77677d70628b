"""Inviting a phone."""

from web.pages.part import Part
from web.pages.parts.invite import CannotConnect, Invitation, invitation
from web.pages.screen import Screen


class JoinPanel(Part, template="panels/join.html"):
    invitation: Invitation
    advice: CannotConnect


def present(screen: Screen) -> JoinPanel:
    return JoinPanel(*invitation(screen))
