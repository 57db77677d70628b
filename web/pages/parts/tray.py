"""The demo's virtual tray."""

from zlib import crc32

from web.pages.part import Part
from web.service import service


class TrayButtons(Part, template="parts/tray.html"):
    picture: str


def tray_picture() -> str:
    """The address of the last throw's picture, if there is one."""
    tray = service().tray
    return f"/tray.jpg?{crc32(tray.picture)}" if tray and tray.picture else ""


def tray() -> TrayButtons | None:
    return TrayButtons(tray_picture()) if service().tray else None
