"""The table screen and the phone: each a page, and one stream that keeps its parts current."""

import gzip
import time
from collections.abc import Callable
from functools import lru_cache
from typing import get_args

from flask import Blueprint, Response, abort, request
from flask.blueprints import BlueprintSetupState
from flask_babel import get_locale
from pydantic_core import to_json

from companion.rules.model import facts, pieces
from companion.rules.model.pieces import Colour
from companion.table import View, menu
from companion.words import signed
from web.http.languages import LANGUAGES
from web.http.streams import stream
from web.pages import markup, panels
from web.pages.screen import Parts, Screen, Screens, screen_of
from web.service import service

COMPRESSED = ("text/html", "text/css", "text/javascript")
SAME_FLOOR = '<g data-key="floor" data-keep></g>'
"""Stands for rooms and links that the page has already, which are most of a large game's bytes."""

blueprint = Blueprint("pages", __name__)
blueprint.add_url_rule("/panels/<name>", view_func=panels.panel)


@blueprint.record_once
def _install(state: BlueprintSetupState) -> None:
    state.app.extensions["screens"] = Screens()
    templates = state.app.jinja_env
    templates.trim_blocks = templates.lstrip_blocks = True
    templates.globals |= {function.__name__: function for function in (*markup.FUNCTIONS, signed, get_locale)}
    templates.globals |= {
        "LANGUAGES": LANGUAGES,
        "pieces": pieces,
        "facts": facts,
        "menu": menu,
        "options_of": get_args,
    }


@blueprint.after_app_request
def _compress(response: Response) -> Response:
    if response.status_code == 200 and response.mimetype in COMPRESSED:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(gzip.compress(response.get_data(), compresslevel=5))
            response.content_encoding = "gzip"
    return response


def _me() -> str:
    """Whose phone this is, as was tapped on it."""
    return next((me for me in (*Colour, "all") if me == request.cookies.get("colour")), "")


@lru_cache(maxsize=4)
def _without_floor(stage: str, floor: str | None) -> str | None:
    """None if the stage does not show that floor."""
    before, found, after = str(stage).partition(floor) if floor else ("", "", "")
    return f"{before}{SAME_FLOOR}{after}" if found else None


def _live(parts_of: Callable[[Screen], Parts]) -> Response:
    """Each event has the parts that differ from the last one's, and the seconds since the turn and prompt began."""
    sent: Parts = {}
    sent_floor = None

    def render(view: View) -> str:
        nonlocal sent_floor
        screen = screen_of(view)
        parts = parts_of(screen)
        changed: dict[str, str] = {name: html for name, html in parts.items() if sent.get(name) != html}
        if "stage" in changed:
            short = _without_floor(changed["stage"], screen.floor)
            if short and sent_floor == screen.floor:
                changed["stage"] = short
            sent_floor = screen.floor if short else None
        sent.update(parts)
        now = time.monotonic()
        ages = {"turn": round(now - view.turn_began, 2), "prompt": round(now - view.prompt_began, 2)}
        return to_json({"revision": view.revision, "ages": ages, "parts": changed}).decode()

    return stream(render)


@blueprint.get("/table")
def table() -> str:
    screen = screen_of(service().table.view)
    return screen.render("table.html", parts=screen.table())


@blueprint.get("/")
def phone() -> str:
    screen = screen_of(service().table.view)
    return screen.render("phone.html", parts=screen.phone(_me()), me=_me())


@blueprint.get("/live/table")
def live_table() -> Response:
    return _live(Screen.table)


@blueprint.get("/live/phone")
def live_phone() -> Response:
    me = _me()
    return _live(lambda screen: screen.phone(me))


@blueprint.get("/tray.jpg")
def tray() -> Response:
    """The demo's last throw, as the reader saw it."""
    picture = (service().tray or abort(404)).picture or abort(404)
    return Response(picture, mimetype="image/jpeg")
