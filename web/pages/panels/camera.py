"""The camera's live picture, its tray area and calibration, and the state of the buttons."""

from web.pages.part import Part
from web.pages.parts.devices import buttons_state, camera_icon, camera_state, detail
from web.pages.parts.dice import Faces, faces
from web.pages.screen import Screen
from web.pages.taps import attribute, posts
from web.pages.texts import _
from web.pages.widgets import Button, Confirm
from web.service import service

CALIBRATION = "/api/camera/calibration"


class LivePicture(Part, template="parts/live_picture.html"):
    whole_picture: Button
    faces: Faces
    forget: Confirm


class CameraPanel(Part, template="panels/camera.html"):
    picture: str
    camera: str
    camera_detail: str
    live: LivePicture | None
    buttons: str
    buttons_detail: str


def present(screen: Screen) -> CameraPanel:
    devices = screen.view.devices
    return CameraPanel(
        picture=camera_icon(devices),
        camera=camera_state(screen),
        camera_detail=detail(devices.camera_fault),
        live=_live(screen) if service().camera and devices.camera in ("adjusting", "ready", "ended") else None,
        buttons=buttons_state(screen),
        buttons_detail=detail(devices.buttons_fault),
    )


def _live(screen: Screen) -> LivePicture:
    question = _("The camera will forget your Monster Die. Undo cannot bring that back.")
    return LivePicture(
        Button(_("Watch the whole picture"), posts("/api/camera/area", area=None)),
        faces(screen.words, "monster", lambda c: posts(CALIBRATION, colour=c) + " " + attribute("data-colour", str(c))),
        Confirm(_("Forget it"), question, _("Yes, forget it"), posts(CALIBRATION, method="DELETE")),
    )
