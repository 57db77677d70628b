"""Panels open over a page on demand.

Each module here is one, at /panels/NAME, and has `present(screen) -> Part`. It reads its address with `query`. Its
template extends panel.html. It is gone (410) when the rules refuse to find what it is about.
"""

from importlib import import_module
from pkgutil import iter_modules

from flask import abort

from companion.rules.model.refusals import Refusal
from web.pages.games import GAMES, screen_of
from web.pages.part import Part
from web.service import service

NAMES = frozenset(module.name for module in iter_modules(__path__))


def panel(name: str) -> str:
    """The HTML of the panel of that name."""
    if name not in NAMES:
        abort(404)
    screen = screen_of(service().table.view)
    if name not in screen.own.panels and any(name in game.panels for game in GAMES.values()):
        abort(410)
    try:
        part: Part = import_module(f"{__name__}.{name}").present(screen)
    except Refusal:
        abort(410)
    return part.__html__()
