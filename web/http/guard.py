"""The table code, which guards everything but /healthz and the static files."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlencode

from flask import Flask, Response, after_this_request, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from web.http.errors import Rejection, rejected
from web.service import service

COOKIE = "table_code"
YEAR = 365 * 24 * 3600
WINDOW = 60
GUESSES_EACH, GUESSES_IN_ALL = 10, 60
"""Wrong codes in any `WINDOW` seconds, from one address and from all together."""
OWN_NAMES = ("localhost", "127.0.0.1", "[::1]")


class Guard:
    """Checks the code before each request, and limits guessing."""

    def __init__(self, app: Flask, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._wrong: deque[tuple[float, str]] = deque()
        self._admitted: dict[str, str] = {}
        app.before_request(self._check)

    def _check(self) -> ResponseReturnValue | None:
        if request.path == "/healthz" or request.path.startswith("/static/"):
            return None
        if request.origin not in (None, request.host_url.rstrip("/")):
            raise Rejection(403, "other_site", _("Another site may not use this table."))
        code = service().table.view.code
        typed = request.args.get("code") if request.method == "GET" else None
        bearer = request.headers.get("Authorization")
        offered = bearer.strip().partition(" ")[2] if bearer else typed or request.cookies.get(COOKIE)
        if request.path == "/table" and not (bearer or typed) and is_own_screen():
            remember(code)
            return None
        try:
            self._verify(offered, code)
        except Rejection as rejection:
            return _turn_away(rejection, has_tried=bool(typed))
        if bearer and request.path in ("/", "/table"):
            remember(code)
        elif typed and request.url_rule and not request.path.startswith("/api/"):
            remember(code)
            rest = urlencode([(key, value) for key, value in request.args.items() if key != "code"])
            return redirect(f"{request.path}?{rest}".rstrip("?"))
        return None

    def _verify(self, offered: str | None, code: str) -> None:
        if not offered:
            raise Rejection(401, "no_code", _("Enter the table code, which is on the table screen."))
        # A sender can write any X-Forwarded-For, so it tells apart those who are in, but never earns more guesses.
        address = request.remote_addr or ""
        device = f"{address} {request.headers.get('X-Forwarded-For', '')[-45:]}"
        is_right = secrets.compare_digest(_plain(offered), _plain(code))
        with self._lock:
            # Those who are in stay in, whatever anyone guesses. To the rest a right guess must look like a wrong one.
            if is_right and (self._admitted.get(device) == code or _is_loopback()):
                return
            now = self._clock()
            while self._wrong and self._wrong[0][0] < now - WINDOW:
                self._wrong.popleft()
            own = sum(other == address for _when, other in self._wrong)
            if own >= GUESSES_EACH or len(self._wrong) >= GUESSES_IN_ALL:
                raise Rejection(429, "too_many_guesses", _("Too many wrong codes. Wait a minute."), WINDOW)
            if not is_right:
                self._wrong.append((now, address))
                raise Rejection(401, "wrong_code", _("That is not the table code."))
            self._admitted[device] = code


def _plain(code: str) -> bytes:
    return "".join(code.split()).upper().encode(errors="replace")


def _is_loopback() -> bool:
    """From this machine itself, and not through a proxy on it."""
    if "Forwarded" in request.headers or "X-Forwarded-For" in request.headers:
        return False
    try:
        return ip_address((request.remote_addr or "").removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False


def is_own_screen() -> bool:
    """This machine's browser, on this machine's own name: another site's name can be made to lead here too."""
    name = request.host if request.host.endswith("]") else request.host.rsplit(":", 1)[0]
    return _is_loopback() and name in OWN_NAMES


def remember(code: str) -> None:
    """Have this browser send the code from now on."""

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(COOKIE, code, max_age=YEAR, httponly=True, samesite="Lax")
        return response


def _turn_away(rejection: Rejection, *, has_tried: bool) -> Response:
    """A person gets the page that asks for the code, and a program the usual error."""
    response = rejected(rejection)
    if "text/html" in request.headers.get("Accept", "") and not request.path.startswith("/api/"):
        error = rejection.message if has_tried else None
        response = make_response(render_template("join.html", error=error), rejection.status)
    if rejection.code == "wrong_code" and not has_tried:
        response.delete_cookie(COOKIE)  # An old code, sent again and again, would count as guessing.
    return response
