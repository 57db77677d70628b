"""The JSON API."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar

from flask import Blueprint, Response, abort, request
from flask_babel import gettext as _
from pydantic import BaseModel, ConfigDict, Field, StrictInt, StringConstraints, ValidationError, model_validator
from pydantic_core import to_json

from companion.rules.model.commands import COMMANDS, Learn
from companion.rules.model.pieces import Colour
from companion.storage.box_file import Conflict, export_box
from companion.storage.typed_json import first_fault, parse_json
from companion.table import Sender, View, archive, buttons
from companion.table.devices import CameraControls
from companion.table.menu import Button
from companion.words import Words
from web.api.state import Json, command_json, state_json
from web.http.errors import Rejection
from web.http.guard import remember
from web.http.streams import stream
from web.pages.markup import jpeg
from web.service import service

MAX_BOX_FILE = 2 * 1024 * 1024
MAX_GAME_FILE = 32 * 1024 * 1024

Model = TypeVar("Model", bound=BaseModel)
Fraction = Annotated[float, Field(ge=0, le=1)]

blueprint = Blueprint("api", __name__)


class Envelope(BaseModel):
    """What any command may carry besides its own fields."""

    id: Annotated[str, StringConstraints(min_length=1, max_length=200)] | StrictInt | None = Field(
        default=None, description="Made up by the sender. A repeated id is applied once."
    )
    revision: Annotated[StrictInt, Field(ge=0)] | None = Field(default=None, description="The revision the sender saw.")
    via: Literal["api", "phone", "table"] = Field(default="api", description="For the log.")
    who: Colour | None = Field(default=None, description="For the log.")


class Press(BaseModel):
    """A tap of one of the four buttons."""

    button: Button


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


def _reply(value: Any) -> Response:
    return Response(to_json(value), mimetype="application/json")


def _malformed(cause: str) -> Rejection:
    return Rejection(400, "malformed", _("That request is malformed: %(cause)s", cause=cause))


def _body() -> Json:
    try:
        body = parse_json(request.get_data())
    except ValueError as error:
        raise _malformed(str(error)) from None
    if not isinstance(body, dict):
        raise _malformed("the body must be a JSON object")
    return body


def _parse(model: type[Model], body: Json) -> Model:
    try:
        return model.model_validate(body)
    except ValidationError as error:
        raise _malformed(first_fault(error)) from None


def _state(view: View) -> Response:
    is_minimal = "return=minimal" in request.headers.get("Prefer", "")
    return _reply({"revision": view.revision} if is_minimal else state_json(view))


def _download(data: bytes, name: str) -> Response:
    return Response(data, mimetype="application/json", headers={"Content-Disposition": f"attachment; filename={name}"})


def _conflicts(conflicts: Sequence[Conflict]) -> list[Json]:
    """Each with the command that takes the file's side."""
    words = Words(service().table.view)
    return [
        {
            **conflict._asdict(),
            "text": words.conflict(conflict),
            "command": command_json(Learn(subject=conflict.subject, facts={conflict.fact: conflict.theirs})),
        }
        for conflict in conflicts
    ]


def _eyes() -> CameraControls:
    if eyes := service().eyes:
        return eyes
    raise Rejection(409, "no_camera", _("There is no camera."))


@blueprint.get("/healthz")
def health() -> Response:
    """Whether the service is up. Needs no code."""
    return _reply({"status": "ok"})


@blueprint.get("/api/state")
def state() -> Response:
    """The game and its prompt."""
    return _reply(state_json(service().table.view))


@blueprint.post("/api/commands")
def command() -> Response:
    """Carry out one command. Answers with the new state once it is on disk."""
    body = _body()
    envelope = _parse(Envelope, body)
    kind = COMMANDS.get(str(body.get("type")))
    if not kind:
        raise _malformed(f"type: there is no command {ascii(body.get('type'))[:40]}")
    parsed = _parse(kind, {key: value for key, value in body.items() if key not in Envelope.model_fields})
    sender = Sender(envelope.via, envelope.who, None if envelope.id is None else str(envelope.id), envelope.revision)
    return _state(service().table.submit(parsed, sender))


@blueprint.get("/api/events")
def events() -> Response:
    """Server-sent events: the state on connecting and after changes, with the revision as each event's id."""
    sent = -1

    def render(view: View) -> str | None:
        nonlocal sent
        is_new, sent = view.revision > sent, view.revision
        return to_json(state_json(view)).decode() if is_new else None

    return stream(render)


@blueprint.post("/api/press")
def press() -> Response:
    """Tap one of the four buttons, as a keyboard does."""
    table = service().table
    buttons.press(table, _parse(Press, _body()).button)
    return _state(table.view)


@blueprint.get("/api/box")
def box_file() -> Response:
    """The box as a file."""
    return _download(export_box(service().table.view.box), "quest-box.json")


@blueprint.post("/api/box")
def import_box() -> Response:
    """Add a box file's facts. Where the two disagree the box keeps its own, and the conflict is listed."""
    request.max_content_length = MAX_BOX_FILE
    added, conflicts = archive.import_box(service().table, request.get_data(), Sender())
    return _reply({"added": added, "conflicts": _conflicts(conflicts)})


@blueprint.get("/api/games")
def games() -> Response:
    """The saved games, newest first."""
    return _reply(
        [
            {"id": number, "date": date, "mode": game.mode, "turn_number": game.turn.number, "winners": game.winners}
            | {"players": [{"colour": p.colour, "name": p.name, "level": p.level} for p in game.players]}
            for number, date, game in archive.saved_games(service().table)
        ]
    )


@blueprint.get("/api/games/<int(max=9007199254740992):number>")
def game_file(number: int) -> Response:
    """A saved game as a file, with its whole history."""
    return _download(archive.export_game(service().table, number), f"quest-game-{number}.json")


@blueprint.post("/api/games")
def import_game() -> Response:
    """Add a game file to the saved games, and its rooms and monsters to the box."""
    request.max_content_length = MAX_GAME_FILE
    number, conflicts = archive.import_game(service().table, request.get_data(), Sender())
    return _reply({"id": number, "conflicts": _conflicts(conflicts)})


@blueprint.post("/api/code")
def change_code() -> Response:
    """Make up a new table code, which drops every other device."""
    code = service().table.change_code()
    remember(code)
    return _reply({"code": code})


@blueprint.get("/api/camera")
def camera() -> Response:
    """What the camera sees now, or null. With ?calibrating=1, no die counts as a roll for the next few seconds."""
    look = _eyes().preview(calibrating="calibrating" in request.args)
    if not look:
        return _reply(None)
    words = Words(service().table.view)
    picture = jpeg(look.jpeg)
    dice = [
        {"kind": die.kind, "value": die.value, "box": die.box, "sure": die.sure, "text": words.face(die.value)}
        for die in look.dice
    ]
    advice = [{"kind": kind, "text": words.term("advice", kind)} for kind in look.advice]
    return _reply(
        {"picture": picture, "dice": dice, "advice": advice, "area": look.area, "calibrated": look.calibrated}
    )


@blueprint.post("/api/camera/area")
def set_area() -> Response:
    """Watch only the tray."""
    _eyes().set_area(_parse(TrayArea, _body()).area)
    return _reply({})


@blueprint.post("/api/camera/calibration")
def calibrate() -> Response:
    """Teach one face of the Monster Die."""
    colour = _parse(Calibrating, _body()).colour
    if not _eyes().calibrate(colour):
        raise Rejection(409, "no_single_die", _("Put the Monster Die in the tray by itself."))
    return _reply({})


@blueprint.delete("/api/camera/calibration")
def forget_calibration() -> Response:
    """Forget the Monster Die's calibration."""
    _eyes().forget_calibration()
    return _reply({})


@blueprint.post("/api/tray")
def throw() -> Response:
    """In the demo, throw dice into the virtual tray."""
    (service().tray or abort(404)).throw()
    return _state(service().table.view)
