"""What is told to one phone alone: what it has missed, and that its colour is on another phone."""

import threading
import time
from collections.abc import Callable

from flask import Blueprint, current_app, request
from flask.blueprints import BlueprintSetupState

from companion.rules.model.pieces import Colour
from web.http.devices import device
from web.pages import query
from web.pages.games import screen_of
from web.pages.parts.missed import MOST_STEPS, missed
from web.pages.texts import _
from web.service import service

MOST_PHONES = 64
AWAY = 2 * 3600
"""Seconds of silence after which a phone has gone home, rather than to sleep."""

blueprint = Blueprint("phones", __name__)


class Phones:
    """Each tells its colour whenever it connects."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._seen: dict[str, tuple[str, float]] = {}

    def note(self, phone: str, colour: str) -> None:
        with self._lock:
            self._seen.pop(phone, None)
            self._seen[phone] = colour, self._clock()
            if len(self._seen) > MOST_PHONES:
                del self._seen[next(iter(self._seen))]

    def has_another(self, phone: str, colour: str) -> bool:
        with self._lock:
            others = [seen for name, seen in self._seen.items() if name != phone]
        return any(theirs == colour and self._clock() - at < AWAY for theirs, at in others)


@blueprint.record_once
def _install(state: BlueprintSetupState) -> None:
    state.app.extensions["phones"] = Phones()


def owner() -> str:
    """Whose phone this is, as was tapped on it."""
    return next((owner for owner in (*Colour, "all") if owner == request.cookies.get("colour")), "")


@blueprint.before_app_request
def _note() -> None:
    if request.endpoint == "pages.live_phone":
        current_app.extensions["phones"].note(device(), owner())


@blueprint.get("/phone/twin")
def twin() -> dict[str, str]:
    """What to tell a phone that has just picked its colour: nothing, unless another has the same."""
    screen = screen_of(service().table.view)
    player = screen.view.game and screen.game.find(owner())
    if not player or not current_app.extensions["phones"].has_another(device(), player.colour):
        return {}
    name = screen.words.player(player.colour)
    return {"text": _("Another phone is %(player)s already. To be someone else, tap Menu › Who are you?", player=name)}


@blueprint.get("/phone/missed")
def what_was_missed() -> str:
    """Since the revision that the phone last showed. The latest step is in the news."""
    table, since = service().table, query.number("since")
    view = table.view
    steps = table.history(min(max(view.revision - since, 0), MOST_STEPS)) if view.game else []
    part = missed(screen_of(view), [step for step in steps[1:] if step.revision > since], owner())
    return part.__html__() if part else ""
