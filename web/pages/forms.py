"""Form fields. A field's value is JSON unless it is text, and a dot in its name nests it in the command."""

import json
from collections.abc import Callable, Iterable

from web.pages.part import Part


class Chip(Part, template="forms/chip.html", keep=256):
    """A radio button, or with a name that ends in [] a tick box."""

    name: str
    value: str
    label: str | Part
    is_checked: bool
    kind: str


def chip(name: str, value: object, label: str | Part, *, is_checked: bool = False) -> Chip:
    return Chip(name, json.dumps(value), label, is_checked, "checkbox" if name.endswith("[]") else "radio")


class Chips(Part, template="forms/chips.html"):
    """With `other`, the chips' name, any other number can be typed."""

    legend: str
    chips: tuple[Chip, ...]
    css: str = "wide"
    other: str = ""


def numbers(
    name: str, legend: str, values: Iterable[int], chosen: int | None, label: Callable[[int], str] = str
) -> Chips:
    return Chips(legend, tuple(chip(name, value, label(value), is_checked=value == chosen) for value in values))


class Switch(Part, template="forms/switch.html"):
    name: str
    label: str
    is_on: bool


class TextField(Part, template="forms/text.html"):
    name: str
    label: str
    value: str = ""


class OtherNumber(Part, template="forms/other_number.html"):
    """A form for any number that the buttons beside it leave out."""

    name: str


class Filter(Part, template="forms/filter.html"):
    """Filters the list in its `.picker` as you type. What is typed also names a new entry."""

    label: str
