"""The fields for facts. Each is named `facts.NAME`."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from companion.rules.model import facts as f
from companion.rules.model.facts import Fact, Value
from companion.words import Words
from web.pages.card_form.contents import Contents
from web.pages.forms import Chip, chip
from web.pages.part import Part, Parts

SHORT_ROW = 7
"""The most chips of a row that stays open once its fact is known."""


def field_name(fact: Fact[Any]) -> str:
    return f"facts.{fact.name}"


class Row(Part, template="card_form/row.html", keep=128):
    """A chip for each value of one fact. One that `is_folded` shows only its value until it is tapped."""

    name: str
    label: str
    value: str
    chips: tuple[Chip, ...]
    has_words: bool
    takes_any_number: bool
    is_folded: bool
    is_doubted: bool


def row(words: Words, contents: Contents, fact: Fact[Any], *, is_rare: bool = False) -> Row:
    now, is_doubted = contents.shown(fact), fact.name in contents.doubtful
    values = values_of(fact, *([] if now is None else [now]), *((10, -5) if _is_cards_bonus(contents, fact) else ()))
    is_settled = fact.name in contents.known.facts and (
        len(values) > SHORT_ROW or (contents.is_read and contents.kind != "room")
    )
    is_silent = now is None or (fact.family == "bonus" and not now)
    return Row(
        name=field_name(fact),
        label=words.which(fact) or "" if fact.family == "bonus" else words.fact(fact.name),
        value="?" if now is None and fact.likely is not None else "" if is_silent else words.value(fact.name, now),
        chips=tuple(chip(field_name(fact), v, words.value(fact.name, v), is_checked=v == now) for v in values),
        has_words=all(isinstance(value, str) for value in values),
        takes_any_number=bool(fact.numbers),
        is_folded=(is_rare or is_settled) and not is_doubted,
        is_doubted=is_doubted,
    )


def _is_cards_bonus(contents: Contents, fact: Fact[Any]) -> bool:
    """Enhancers have larger numbers than Items."""
    return contents.kind == "card" and fact is f.ITEM_BONUS


def values_of(fact: Fact[Any], *others: Value) -> list[Value]:
    """Numbers in their order, and then words."""
    values = dict.fromkeys((*fact.options, *others))
    return [*sorted(v for v in values if isinstance(v, int)), *(v for v in values if not isinstance(v, int))]


class Tick(Part, template="card_form/tick.html", keep=512):
    """Gives its fact one value, and unticks the others of its name. With none of them ticked, the fact is `off`."""

    name: str
    value: str
    off: str
    label: str | Part
    spoken: str
    css: str
    is_checked: bool


def tick(
    contents: Contents, fact: Fact[Any], value: Value, label: str | Part, *, spoken: str = "", css: str = ""
) -> Tick:
    now, off = contents.shown(fact), "none" if fact.family == "arrow" else fact.likely
    if now is None and fact.family != "arrow":
        css += " unknown"
    if fact.name in contents.doubtful and now in (value, off, None):
        css += " unsure"
    return Tick(field_name(fact), json.dumps(value), json.dumps(off), label, spoken, css.strip(), now == value)


class Ticks(Part, template="card_form/ticks.html", keep=32):
    label: str
    ticks: Parts


def ticks(words: Words, contents: Contents, label: str, facts: Iterable[Fact[Any]]) -> Ticks:
    """One for each value but the plain one."""
    each = (
        tick(contents, fact, value, words.fact(fact.name) if value is True else words.value(fact.name, value))
        for fact in facts
        for value in fact.options
        if value != fact.likely
    )
    return Ticks(label, tuple(each))


class Whose(NamedTuple):
    """The icons for one race, class or sex, or for everyone."""

    name: str
    ticks: Parts


class Icons(Part, template="card_form/icons.html", keep=4):
    """A green and a red icon for everyone, each race and each class. Those for two of a colour are folded away."""

    all: tuple[Whose, ...]
    count: int
    is_used: bool


def icons(words: Words, contents: Contents, count: int) -> Icons:
    def one(fact: Fact[Any], value: int, sign: str, colour: str) -> Tick:
        spoken = f"{words.which(fact)}: {words.value(fact.name, value)}"
        return tick(contents, fact, value, sign * abs(value), spoken=spoken, css=f"tinted {colour}")

    facts = contents.plan.icons
    pairs = (Whose(words.which(i) or "", (one(i, count, "+", "green"), one(i, -count, "−", "red"))) for i in facts)
    return Icons(tuple(pairs), count, any(contents.shown(fact) in (count, -count) for fact in facts))
