"""What was picked on a device (its colour, language and sound), which its scripts keep in cookies."""

import re
from contextlib import suppress

from flask import Response, request

from companion.rules.model.refusals import Refusal
from web.http.guard import YEAR, is_own_screen
from web.service import service

COOKIES = ("colour", "language", "sound")
WORD = re.compile("[a-z]{1,20}")


def keep(response: Response) -> Response:
    """Set the cookies again with each page and stream: Safari deletes after a week those that a script has set."""
    if response.status_code != 200 or not (request.path in ("/", "/table") or request.path.startswith("/live/")):
        return response
    picked = {name: value for name in COOKIES if WORD.fullmatch(value := request.cookies.get(name, ""))}
    if request.path.endswith("/table") and is_own_screen():  # The kiosk's browser forgets everything at each boot.
        table = service().table
        saved = table.setting("sound")
        if picked.setdefault("sound", saved or "off") != (saved or "off"):
            with suppress(Refusal):  # A full disk must not take the page away.
                table.save_setting("sound", picked["sound"])
    for name, value in picked.items():
        response.set_cookie(name, value, max_age=YEAR, samesite="Lax")
    return response
