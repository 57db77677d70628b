"""Small pieces of markup that templates call as functions."""

from base64 import b64encode
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

import segno
from markupsafe import Markup
from pydantic_core import to_json

from companion.rules.model.commands import Command
from companion.rules.shared.odds import Odds
from web.api.state import command_json

MONSTER_PICTURES = 4


def as_json(command: Command | str | None = None, /, **fields: Any) -> str:
    """A command, or one of that type, or only some of a command's fields."""
    if isinstance(command, Command):
        return to_json(command_json(command)).decode()
    return to_json({"type": command, **fields} if command else fields).decode()


def do(command: Command | str | None = None, /, **fields: Any) -> Markup:
    """The attribute that makes a button send a command. Fields without a type complete the enclosing `base`."""
    return Markup('data-do="%s"') % as_json(command, **fields)


def base(command: str, /, **fields: Any) -> Markup:
    """The attribute that gives the start of a command to the form fields and buttons within."""
    return Markup('data-base="%s"') % as_json(command, **fields)


@lru_cache(maxsize=2048)
def opens(panel: str, /, **arguments: object) -> Markup:
    """The attribute that makes a button open a panel."""
    return Markup('data-open="%s"') % f"{panel}?{urlencode(arguments)}".rstrip("?")


@lru_cache(maxsize=512)
def art(name: str, css: str = "icon") -> Markup:
    return Markup('<svg class="%s" aria-hidden="true"><use href="#%s"/></svg>') % (css, name)


def icon(name: str) -> Markup:
    return art(f"i-{name}")


def monster_art(subject: str) -> str:
    """We have no picture of any real monster, so each is given one of ours, always the same."""
    return f"monster-{sum(subject.encode()) % MONSTER_PICTURES}"


@lru_cache(maxsize=512)
def standie_shapes(subject: str, base: str | None, is_boss: bool) -> Markup:
    """A monster on its base, 40 units square."""
    shapes = f'<use href="#{monster_art(subject)}" x="2" width="36" height="36"/>'
    if base:
        shapes = f'<ellipse class="base {base}" cx="20" cy="34" rx="19" ry="5.5"/>{shapes}'
        shapes += '<circle class="badge" cx="32" cy="32" r="7.5"/>'
        shapes += f'<use href="#c-{base}" x="26" y="26" width="12" height="12"/>'
    return Markup(shapes + '<use href="#crown" x="11" y="-3" width="18" height="14"/>' * is_boss)


def jpeg(data: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(data).decode()}"


@lru_cache(maxsize=16)
def qr(text: str) -> str:
    return segno.make_qr(text, error="m").svg_data_uri(border=3, omitsize=True, light="#fff")


def wifi_qr(name: str, password: str) -> str:
    from segno.helpers import make_wifi_data  # Few tables have a hotspot.

    return qr(make_wifi_data(name, password, "WPA"))


def percent(odds: Odds) -> int:
    """Rounded, but never to 0 or 100 unless it is exactly that."""
    return round(100 * odds.chance) if odds.wins in (0, odds.outcomes) else min(99, max(1, round(100 * odds.chance)))


FUNCTIONS = (as_json, do, base, opens, art, icon, standie_shapes, jpeg, qr, wifi_qr, percent)
