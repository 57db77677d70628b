"""The camera's page, and the demo's tray that stands in for the camera."""

from typing import Annotated

from flask import Blueprint, Response, abort, request
from flask_babel import gettext as _
from pydantic import BaseModel, ConfigDict, Field, model_validator

from companion.rules.model.pieces import Colour
from companion.table.devices import CameraControls
from web.api.messages import json_body, parse, reply, state_reply
from web.http.errors import Rejection
from web.http.languages import words_for
from web.pages.markup import jpeg
from web.service import service

Fraction = Annotated[float, Field(ge=0, le=1)]

blueprint = Blueprint("camera", __name__)


class TrayArea(BaseModel):
    """Left, top, right and bottom as fractions of the picture, or null for all of it."""

    model_config = ConfigDict(extra="forbid")
    area: tuple[Fraction, Fraction, Fraction, Fraction] | None

    @model_validator(mode="after")
    def _check(self) -> "TrayArea":
        if self.area and min(self.area[2] - self.area[0], self.area[3] - self.area[1]) < 0.1:
            raise ValueError("the area must be at least a tenth of the picture wide and high")
        return self


class Calibrating(BaseModel):
    """The face of the Monster Die that is in view."""

    colour: Colour


class Laying(BaseModel):
    """Cards and tiles of the demo's deck, by their numbers."""

    cards: Annotated[list[Annotated[int, Field(ge=0)]], Field(min_length=1, max_length=6)]


def _camera_controls() -> CameraControls:
    if camera_controls := service().camera:
        return camera_controls
    raise Rejection(409, "no_camera", _("There is no camera."))


@blueprint.get("/api/camera")
def camera() -> Response:
    """What the camera sees now, or null. With ?calibrating=1, no die counts as a roll for the next few seconds."""
    look = _camera_controls().preview(calibrating="calibrating" in request.args)
    if not look:
        return reply(None)
    words = words_for(service().table.view)
    picture = jpeg(look.jpeg)
    dice = [
        {"kind": die.kind, "value": die.value, "box": die.box, "sure": die.sure, "text": words.face(die.value)}
        for die in look.dice
    ]
    advice = [{"kind": kind, "text": words.term("advice", kind)} for kind in look.advice]
    return reply({"picture": picture, "dice": dice, "advice": advice, "area": look.area, "calibrated": look.calibrated})


@blueprint.post("/api/camera/area")
def set_area() -> Response:
    """Watch only the tray."""
    _camera_controls().set_area(parse(TrayArea, json_body()).area)
    return reply({})


@blueprint.post("/api/camera/calibration")
def calibrate() -> Response:
    """Teach one face of the Monster Die."""
    colour = parse(Calibrating, json_body()).colour
    if not _camera_controls().calibrate(colour):
        raise Rejection(409, "no_single_die", _("Put the Monster Die in the tray by itself."))
    return reply({})


@blueprint.delete("/api/camera/calibration")
def forget_calibration() -> Response:
    """Forget the Monster Die's calibration."""
    _camera_controls().forget_calibration()
    return reply({})


@blueprint.post("/api/tray")
def throw() -> Response:
    """In the demo, throw dice into the virtual tray."""
    (service().tray or abort(404)).throw()
    return state_reply(service().table.view)


@blueprint.post("/api/tray/cards")
def lay() -> Response:
    """In the demo, lay cards or tiles in the virtual tray."""
    tray, numbers = service().tray or abort(404), parse(Laying, json_body()).cards
    if max(numbers) >= len(tray.deck):
        abort(404)
    tray.lay(numbers)
    return state_reply(service().table.view)
