"""The demo's last throw, as the reader saw it."""

from web.pages.part import Part
from web.pages.parts.tray import tray_picture
from web.pages.screen import Screen


class TrayPanel(Part, template="panels/tray.html"):
    picture: str


def present(_screen: Screen) -> TrayPanel:
    return TrayPanel(tray_picture())
