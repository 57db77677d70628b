"""Panels: what opens over a page on demand. Each is a template, and its query names what it is about."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import abort, request

from companion.rules.model.facts import CATALOGUE, kind_of
from companion.rules.model.pieces import Cell
from companion.rules.model.state import Item, Options
from companion.rules.shared.gear import broken_limits
from companion.table import View, archive
from web.pages.screen import Screen, screen_of
from web.service import service

T = TypeVar("T")
Context = dict[str, Any]

LOG_PAGE = 40
ALWAYS = {"menu", "new", "box", "entry", "games", "settings", "rules", "join", "camera", "tray"}
IN_A_GAME = {"log", "summary", "throw", "seats", "me", "player", "stat", "effect", "item", "trade", "monster", "pick"}
IN_A_FIGHT = {"fight", "cards", "die"}
ON_THE_BOARD = {"map", "room"}


def _found(thing: T | None) -> T:
    """A panel about something that has left the game is gone too, and the page closes it."""
    return abort(410) if thing is None else thing


def _number(text: str) -> int:
    try:
        return int(text[:16])
    except ValueError:
        abort(400)


def _cell(text: str) -> Cell:
    x, _, y = text.partition(",")
    return _number(x), _number(y)


def _item(screen: Screen, number: int) -> Item | None:
    players = _found(screen.game).players
    return next((item for player in players for item in player.items if item.id == number), None)


def _one_of(text: str, *options: str) -> str:
    return text if text in options else abort(400)


ARGUMENTS: dict[str, Callable[[Screen, str], object]] = {
    "player": lambda screen, text: _found(screen.game).find(text),
    "monster": lambda screen, text: next((m for m in _found(screen.game).monsters if m.id == text), None),
    "room": lambda screen, text: _found(screen.game).room_at(_cell(text)),
    "item": lambda screen, text: _item(screen, _number(text)),
    "subject": lambda screen, text: text if screen.view.box.has_subject(text) and kind_of(text) in CATALOGUE else None,
    "stat": lambda screen, text: text if text in _found(screen.play).rules.stats else None,
    "kind": lambda _, text: _one_of(text, "room", "monster", "item"),
    "team": lambda _, text: _one_of(text, "munchkins", "monsters"),
    "how": lambda _, text: _one_of(text, "give", "drop", "buy_level"),
    "field": lambda _, text: _one_of(text, "at", "to"),
    "index": lambda _, text: _number(text),
    "before": lambda _, text: _number(text),
    "owner": lambda _, text: text,
    "then": lambda _, text: text,
}
"""How each argument is looked up. `then` is the start of a command, which a pick in the panel completes."""

NEEDS = {
    "player": ["player"],
    "stat": ["player", "stat"],
    "effect": ["player"],
    "item": ["player"],
    "trade": ["player", "how"],
    "monster": ["monster"],
    "room": ["room"],
    "pick": ["kind", "then"],
    "cards": ["team"],
    "die": ["owner", "index"],
    "throw": ["index"],
    "entry": ["kind"],
}


def _is_available(name: str, screen: Screen) -> bool:
    if name in IN_A_FIGHT:
        return bool(screen.game and screen.game.fight and not screen.game.fight.outcome)
    if name in ON_THE_BOARD:
        return screen.has_board
    if name in IN_A_GAME:
        return bool(screen.game)
    return name in ALWAYS or abort(404)


def _more(name: str, context: Context, view: View) -> Context:
    """What a panel needs besides the view and its arguments."""
    table = service().table
    match name:
        case "new":
            return {"default_options": Options()}
        case "player":
            return {"limits": broken_limits(view.position.read(), context["player"])}
        case "throw":
            is_doubted = "owner" in context
            roll = _found(_found(view.sighting).roll if is_doubted else _found(view.throw).roll)
            return {"is_doubted": is_doubted, "roll": roll} if 0 <= context["index"] < len(roll.values) else abort(410)
        case "log":
            return {"steps": table.history(LOG_PAGE, context.get("before", 2**62)), "page": LOG_PAGE}
        case "games":
            return {"games": archive.saved_games(table)}
        case "summary":
            return {"summary": archive.summary(table)}
    return {}


def panel(name: str) -> str:
    screen = screen_of(service().table.view)
    if not _is_available(name, screen):
        abort(410)
    context = {key: _found(ARGUMENTS[key](screen, text)) for key, text in request.args.items() if key in ARGUMENTS}
    if "subject" in context:
        context["kind"] = kind_of(str(context["subject"]))
    if any(key not in context for key in NEEDS.get(name, ())):
        abort(400)
    return screen.render(f"panels/{name}.html", **context, **_more(name, context, screen.view))
