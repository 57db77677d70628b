"""The table itself: whether it is up, its buttons, its code and its bug report."""

from typing import Annotated

from flask import Blueprint, Response
from pydantic import BaseModel, Field, StrictInt

from companion.rules.model import refusals
from companion.table import buttons
from companion.table.menu import Button
from web.api.messages import json_body, parse, reply, state_reply
from web.http.guard import remember
from web.service import service

blueprint = Blueprint("table", __name__)


class Press(BaseModel):
    """A tap of one of the four buttons."""

    button: Button
    revision: Annotated[StrictInt, Field(ge=0)] | None = Field(
        default=None, description="The revision the sender saw. The press is refused if the prompt has passed since."
    )


@blueprint.get("/healthz")
def health() -> Response:
    """Whether the service is up. Needs no code."""
    return reply({"status": "ok"})


@blueprint.post("/api/press")
def press() -> Response:
    """Tap one of the four buttons, as a keyboard does."""
    table, pressed = service().table, parse(Press, json_body())
    with table.writing:
        if pressed.revision is not None and pressed.revision < table.view.revisions.prompt:
            raise refusals.Stale()
        buttons.press(table, pressed.button)
    return state_reply(table.view)


@blueprint.post("/api/code")
def change_code() -> Response:
    """Make up a new table code, which drops every other device."""
    code = service().table.change_code()
    remember(code)
    return reply({"code": code})


@blueprint.get("/api/report")
def bug_report() -> Response:
    """A text file for a bug report: versions, devices, timings and the log, with no code, password or names."""
    disposition = {"Content-Disposition": "attachment; filename=quest-companion-report.txt"}
    return Response(service().bug_report(), mimetype="text/plain", headers=disposition)
