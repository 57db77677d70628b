"""The game: its state, the commands that change it, and the stream that follows it."""

from typing import Annotated, Literal

from flask import Blueprint, Response
from flask_babel import gettext as _
from pydantic import BaseModel, Field, StrictInt, StringConstraints
from pydantic_core import to_json

from companion.rules.model.commands import COMMANDS
from companion.rules.model.pieces import Colour
from companion.table import Sender, View
from web.api.messages import json_body, malformed, parse, reply, state_reply
from web.api.state import state_json
from web.http.errors import Rejection
from web.http.streams import stream
from web.service import service

blueprint = Blueprint("game", __name__)


CommandId = Annotated[str, StringConstraints(min_length=1, max_length=200)] | StrictInt


class Envelope(BaseModel):
    """What any command may carry besides its own fields."""

    id: CommandId | None = Field(default=None, description="Made up by the sender. A repeated id is applied once.")
    revision: Annotated[StrictInt, Field(ge=0)] | None = Field(default=None, description="The revision the sender saw.")
    via: Literal["api", "phone", "table"] = Field(default="api", description="For the log.")
    who: Colour | None = Field(default=None, description="For the log.")


class Withdrawal(BaseModel):
    """The id of a command whose reply never came."""

    id: CommandId


@blueprint.get("/api/state")
def state() -> Response:
    """The game and its prompt."""
    return reply(state_json(service().table.view))


@blueprint.post("/api/commands")
def command() -> Response:
    """Carry out one command. Answers with the new state once it is on disk."""
    body = json_body()
    envelope = parse(Envelope, body)
    kind = COMMANDS.get(str(body.get("type")))
    if not kind:
        raise malformed(f"type: there is no command {ascii(body.get('type'))[:40]}")
    parsed = parse(kind, {key: value for key, value in body.items() if key not in Envelope.model_fields})
    sender = Sender(envelope.via, envelope.who, None if envelope.id is None else str(envelope.id), envelope.revision)
    table = service().table
    with table.writing:
        if sender.id in service().withdrawn:
            raise Rejection(409, "withdrawn", _("That command was withdrawn by its sender."))
        view = table.submit(parsed, sender)
    return state_reply(view)


@blueprint.post("/api/withdrawals")
def withdraw() -> Response:
    """Find out whether a command counted. If it has not, it is refused should it still arrive."""
    command_id, table = str(parse(Withdrawal, json_body()).id), service().table
    with table.writing:
        has_counted = table.journal.has_receipt(command_id)
        if not has_counted:
            service().withdrawn.append(command_id)
        return reply({"counted": has_counted, "revision": table.view.revision})


@blueprint.get("/api/events")
def events() -> Response:
    """Server-sent events: the state on connecting and after changes, with the revision as each event's id."""
    sent = -1

    def render(view: View) -> str | None:
        nonlocal sent
        is_new, sent = view.revision > sent, view.revision
        return to_json(state_json(view)).decode() if is_new else None

    return stream(render)
