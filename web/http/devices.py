"""Tells one browser from another, so that what a phone photographs is shown to that phone alone."""

import re
import secrets

from flask import Response, g, request

from web.http.guard import YEAR

COOKIE = "device"
TOKEN = re.compile("[0-9a-f]{32}")


def device() -> str:
    """The secret of the browser or program that is asking. One that has none is given one with the reply."""
    if TOKEN.fullmatch(token := request.cookies.get(COOKIE, "")):
        return token
    return str(g.setdefault("new_device", secrets.token_hex(16)))


def keep(response: Response) -> Response:
    """Send a new device its secret."""
    if "new_device" in g:
        response.set_cookie(COOKIE, g.new_device, max_age=YEAR, httponly=True, samesite="Lax")
    return response
