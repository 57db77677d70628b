"""Pictures: those of art.svg, and those made on the spot."""

from base64 import b64encode
from functools import lru_cache

import segno
from markupsafe import Markup

from companion.rules.model.state import Munchkin


@lru_cache(maxsize=512)
def art(name: str, css: str = "icon") -> Markup:
    """The picture of art.svg that has this id."""
    return Markup('<svg class="%s" aria-hidden="true"><use href="#%s"/></svg>') % (css, name)


def icon(name: str) -> Markup:
    return art(f"i-{name}")


def shape(colour: str) -> Markup:
    """Each colour has a shape of its own."""
    return art(f"c-{colour}")


def pawn(player: Munchkin) -> Markup:
    return art("tomb" if player.dead else f"pawn-{player.colour}", "pawn")


def jpeg(data: bytes) -> str:
    """As an address that holds the picture itself."""
    return f"data:image/jpeg;base64,{b64encode(data).decode()}"


@lru_cache(maxsize=16)
def qr(text: str) -> str:
    """A QR code, as an address that holds the picture itself."""
    return segno.make_qr(text, error="m").svg_data_uri(border=3, omitsize=True, light="#fff")


def wifi_qr(name: str, password: str) -> str:
    from segno.helpers import make_wifi_data  # Few tables have a hotspot.

    return qr(make_wifi_data(name, password, "WPA"))
