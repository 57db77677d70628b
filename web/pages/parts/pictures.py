"""The owner's own pictures of their cards and tiles."""

from dataclasses import replace

from companion.rules.model.facts import PICTURE, Known
from companion.rules.model.state import Monster
from web.pages.part import Part
from web.pages.screen import Screen
from web.pages.widgets import Standie, standie


def picture_of(known: Known) -> str:
    """The address of an entry's picture, or nothing."""
    name = known.get(PICTURE)
    return f"/api/pictures/{name}" if name else ""


class Thumb(Part, template="parts/thumb.html", keep=256):
    """A small picture, for a button."""

    address: str


def thumb(screen: Screen, subject: str | None) -> Thumb | None:
    address = picture_of(screen.view.box[subject]) if subject else ""
    return Thumb(address) if address else None


class Picture(Part, template="parts/picture.html"):
    """In a panel. A tap makes it fill the screen, and another puts it back."""

    address: str


def picture(screen: Screen, subject: str | None) -> Picture | None:
    small = thumb(screen, subject)
    return Picture(small.address) if small else None


def pictured_standie(screen: Screen, monster: Monster) -> Standie:
    """A monster by its card, if the box has a picture of that."""
    return replace(standie(monster), card=picture_of(screen.view.box[monster.subject]))
