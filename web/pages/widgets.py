"""Small parts that the others are made of."""

from markupsafe import Markup

from companion.rules.model.pieces import Colour
from companion.rules.model.state import Monster
from companion.table.actions import Action
from web.pages.markup import shape
from web.pages.part import Part, Parts
from web.pages.taps import NOTHING, do

MONSTER_PICTURES = 4


class Button(Part, template="parts/widgets/button.html", keep=1024):
    """`tap` is from `taps`. `spoken` names it to screen readers, where the label leaves the rest to the layout.

    With a `key` it stays the same element while its command changes.
    """

    label: str | Part
    tap: Markup
    picture: Markup | Part = NOTHING
    css: str = ""
    spoken: str = ""
    is_on: bool | None = None
    key: str = ""


def button_for(action: Action, label: str | Part, picture: Markup | Part = NOTHING, *, spoken: str = "") -> Button:
    css = "danger" if action.is_drastic else ""
    return Button(label, do(action.command), picture, css, spoken, action.is_on, action.trait)


def tinted(colour: Colour, label: str | Part, tap: Markup, css: str = "") -> Button:
    """A button in a player's colour, with that colour's shape."""
    return Button(label, tap, shape(colour), f"tinted {colour} {css}")


class Tile(Part, template="parts/widgets/tile.html", keep=128):
    """A button with a big number, and what it counts."""

    number: int | str
    label: str
    tap: Markup


class Remark(Part, template="parts/widgets/remark.html", keep=64):
    """A label, with something smaller after it."""

    label: str
    small: str


class Group(Part, template="parts/widgets/group.html", keep=128):
    """Parts in one element, such as a "grid words". It is left out while it is empty."""

    css: str
    parts: Parts
    heading: str = ""
    hint: str = ""


class Run(Part, template="parts/widgets/run.html", keep=32):
    """Parts one after the other."""

    parts: Parts


class Confirm(Part, template="parts/widgets/confirm.html"):
    """A button for what cannot be taken back lightly. It opens a question, and only the answer under that does it."""

    label: str
    question: str
    answer: str
    tap: Markup


class Opener(Part, template="parts/widgets/opener.html"):
    """A button whose panel also opens by itself, once, when the button comes into sight on a page."""

    label: str
    tap: Markup
    picture: Markup | Part = NOTHING
    css: str = ""


class Standie(Part, template="parts/widgets/standie.html", keep=128):
    """A monster on its base, 40 units square. On the map it is only the shapes."""

    picture: int
    base: Colour | None
    is_boss: bool
    is_on_the_map: bool
    card: str = ""
    """The address of its card's picture, which then stands in for ours."""


def standie(monster: Monster, *, is_on_the_map: bool = False) -> Standie:
    """We have no picture of any real monster, so each is given one of ours, always the same."""
    return Standie(sum(monster.subject.encode()) % MONSTER_PICTURES, monster.base, monster.boss, is_on_the_map)
