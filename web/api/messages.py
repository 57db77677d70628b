"""Reading a request's JSON, and writing the reply's."""

from typing import Any, TypeVar

from flask import Response, request
from flask_babel import gettext as _
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from companion.storage.typed_json import first_fault, parse_json
from companion.table import View
from web.api import Json
from web.api.state import state_json
from web.http.errors import Rejection

Model = TypeVar("Model", bound=BaseModel)


def reply(value: Any) -> Response:
    """`value` as JSON."""
    return Response(to_json(value), mimetype="application/json")


def malformed(cause: str) -> Rejection:
    """The 400 to raise."""
    return Rejection(400, "malformed", _("That request is malformed: %(cause)s", cause=cause))


def json_body() -> Json:
    """The request's JSON object. Raises Rejection."""
    try:
        body = parse_json(request.get_data())
    except ValueError as error:
        raise malformed(str(error)) from None
    if not isinstance(body, dict):
        raise malformed("the body must be a JSON object")
    return body


def parse(model: type[Model], body: Json) -> Model:
    """Raises Rejection, which names the first fault."""
    try:
        return model.model_validate(body)
    except ValidationError as error:
        raise malformed(first_fault(error)) from None


def state_reply(view: View) -> Response:
    """The whole state, or only its revision for a sender who prefers that."""
    is_minimal = "return=minimal" in request.headers.get("Prefer", "")
    return reply({"revision": view.revision} if is_minimal else state_json(view))
