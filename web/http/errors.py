"""Every refusal leaves as {"error": {"code", "message"}}."""

from flask import Response, jsonify
from flask_babel import gettext as _
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from companion.rules.model.refusals import Refusal


class Rejection(Exception):
    """A request that never reached the table."""

    def __init__(self, status: int, code: str, message: str, retry_after: int | None = None) -> None:
        self.status, self.code, self.message, self.retry_after = status, code, message, retry_after


def rejected(error: Rejection) -> Response:
    """The reply to a request that never reached the table."""
    response = jsonify(error={"code": error.code, "message": error.message})
    response.status_code = error.status
    if error.retry_after:
        response.headers["Retry-After"] = str(error.retry_after)
    if error.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def refused(refusal: Refusal, message: str) -> Response:
    """The reply to a command or file that the table refused."""
    is_malformed = refusal.code in ("bad_file", "newer_file", "bad_fact", "bad_clause")
    return rejected(Rejection(400 if is_malformed else 409, refusal.code, message))


def failed(error: HTTPException, limit: int | None) -> Response:
    """The reply to one of Flask's own errors. `limit` is the largest body that the route takes."""
    message = error.description or error.name
    if isinstance(error, RequestEntityTooLarge):
        message = _("That is too large: the limit is %(size)s kB.", size=(limit or 0) // 1024)
    response = rejected(Rejection(error.code or 500, error.name.lower().replace(" ", "_"), message))
    response.headers.extend((key, value) for key, value in error.get_headers() if key == "Allow")
    return response
