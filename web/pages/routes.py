"""The table screen and the phone: each a page, and one stream that keeps its parts current."""

import gzip
import threading
import time
from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response, abort, current_app, render_template, request
from flask.blueprints import BlueprintSetupState
from flask_babel import get_locale
from jinja2 import StrictUndefined
from pydantic_core import to_json

from companion.rules.model.facts import MAX_NAME
from companion.table import View
from companion.table.drafts import MAX_PHOTO_BYTES
from web.http.devices import device
from web.http.streams import stream
from web.pages import assets, layouts, markup, panels, phones, previews, taps
from web.pages.games import screen_of
from web.pages.layouts import Html
from web.pages.parts.shown import hand
from web.pages.screen import Screen
from web.service import service

COMPRESSED = ("text/html", "text/css", "text/javascript")

blueprint = Blueprint("pages", __name__)
blueprint.add_url_rule("/panels/<name>", view_func=panels.panel)
blueprint.add_url_rule("/preview", view_func=previews.preview)
blueprint.add_url_rule("/static/styles.css", view_func=assets.styles)
blueprint.add_url_rule("/static/<name>.js", view_func=assets.script)


class _StreamedScreens:
    """The latest view's screen in each language, which all streams share."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: dict[str, Screen] = {}

    def of(self, view: View) -> Screen:
        language = get_locale().language
        with self._lock:
            if language not in self._latest or self._latest[language].view is not view:
                self._latest[language] = screen_of(view, is_streamed=True)
            return self._latest[language]


@blueprint.record_once
def _install(state: BlueprintSetupState) -> None:
    state.app.extensions["screens"] = _StreamedScreens()
    templates = state.app.jinja_env
    templates.undefined = StrictUndefined
    templates.trim_blocks = templates.lstrip_blocks = True
    templates.globals |= {f.__name__: f for f in (markup.art, markup.icon, markup.shape, taps.opens, get_locale)}
    templates.globals |= {"MAX_NAME": MAX_NAME, "MAX_PHOTO_BYTES": MAX_PHOTO_BYTES}


@blueprint.after_app_request
def _compress(response: Response) -> Response:
    if response.status_code == 200 and response.mimetype in COMPRESSED:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(gzip.compress(response.get_data(), compresslevel=5))
            response.content_encoding = "gzip"
    return response


def _on_this_phone(screen: Screen, owner: str, device: str) -> Html:
    return screen.once(layouts.phone, owner) | {"hand": hand(screen, device)}


def _live(layout: Callable[[Screen], Html]) -> Response:
    """Each event has the parts that differ from the last one's, and the seconds since the turn and prompt began."""
    screens: _StreamedScreens = current_app.extensions["screens"]
    sent: Html = {}

    def render(view: View) -> str:
        nonlocal sent
        parts = layout(screens.of(view))
        changed = {name: html for name, html in parts.items() if sent.get(name) != html}
        sent, now = parts, time.monotonic()
        ages = {"turn": round(now - view.turn_began, 2), "prompt": round(now - view.prompt_began, 2)}
        return to_json({"revision": view.revision, "ages": ages, "parts": changed}).decode()

    return stream(render)


@blueprint.get("/table")
def table() -> str:
    view = service().table.view
    return render_template("table.html", parts=layouts.table(screen_of(view)), revision=view.revision)


@blueprint.get("/")
def phone() -> str:
    view, owner = service().table.view, phones.owner()
    is_watching = view.prompt.player and owner not in (view.prompt.player, "all")
    parts = _on_this_phone(screen_of(view), owner, device())
    return render_template("phone.html", parts=parts, revision=view.revision, owner=owner, is_watching=is_watching)


@blueprint.get("/live/table")
def live_table() -> Response:
    return _live(lambda screen: screen.once(layouts.table))


@blueprint.get("/live/phone")
def live_phone() -> Response:
    return _live(partial(_on_this_phone, owner=phones.owner(), device=device()))


@blueprint.get("/tray.jpg")
def tray() -> Response:
    """The demo's last throw, as the reader saw it."""
    picture = (service().tray or abort(404)).picture or abort(404)
    return Response(picture, mimetype="image/jpeg")


@blueprint.get("/tray/<int:number>.jpg")
def tray_card(number: int) -> Response:
    """One of the cards and tiles that can be laid in the demo's tray."""
    tray = service().tray or abort(404)
    picture = tray.thumbnail(number) if number < len(tray.deck) else abort(404)
    return Response(picture, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})
