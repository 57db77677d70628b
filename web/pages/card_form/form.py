"""The form's body and its foot, for a panel to put in a `<form data-changes>` with a command of its own."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from companion.rules.model.facts import CATALOGUE, NAME
from web.pages.card_form.contents import Contents, Some
from web.pages.card_form.fields import field_name, icons, row, ticks, values_of
from web.pages.card_form.tile import tile_form
from web.pages.part import Part, Parts
from web.pages.parts.pictures import Picture
from web.pages.screen import Screen
from web.pages.texts import _


class NameField(Part, template="card_form/name.html"):
    field: str
    name: str
    is_doubted: bool


class Folds(Part, template="card_form/folds.html"):
    """Rows that are seldom needed, each folded."""

    label: str
    rows: Parts


class PlainFacts(Part, template="card_form/plain.html"):
    """All that was read as plain, folded together."""

    parts: Parts


class CardForm(Part, template="card_form/form.html", keep=4):
    """`beside` is the picture or the tile, and what belongs under it."""

    kind: str
    beside: Parts
    fields: Parts
    has_unknown: bool


def card_form(
    screen: Screen, contents: Contents, *, under: Parts = (), more: Parts = (), name: str = "facts.name"
) -> CardForm:
    """`under` goes under the picture, and `more` after the facts. `name` is the name's field, if it is to have one."""
    face: Parts = (Picture(contents.picture),) if contents.picture else ()
    if contents.kind == "room":
        face = (tile_form(screen.words, contents),)
    has_name = name and NAME.name in CATALOGUE[contents.kind]
    title = (NameField(name, contents.known.get(NAME) or "", NAME.name in contents.doubtful),) if has_name else ()
    is_open = any(contents.shown(fact) is None and fact.likely is not None for fact in contents.plan.facts)
    has_unknown = is_open and not contents.confirms and contents.kind != "card"
    *facts, plain = _fields(screen, contents)
    fields = (*facts, *title) if contents.kind == "room" else (*title, *facts)  # A tile's icons matter most.
    return CardForm(contents.kind, (*face, *under), (*fields, *more, plain), has_unknown)


def _fields(screen: Screen, contents: Contents) -> Iterator[Part]:
    """The last has what is folded away."""
    words, plan = screen.words, contents.plan
    if plan.icons:
        yield icons(words, contents, 1)
    yield from (row(words, contents, fact) for fact in plan.rows)
    if plan.last and not _ends_with_last(contents):
        yield row(words, contents, plan.last)
    yield ticks(words, contents, "", plan.flags)
    if plan.icons:
        yield icons(words, contents, 2)

    def folds(label: str, facts: Some) -> Part:
        return Folds(label, tuple(row(words, contents, fact, is_rare=True) for fact in facts))

    groups: tuple[tuple[Some, Callable[[Some], Part]], ...] = (
        (plan.gait, partial(ticks, words, contents, words.fact("speed"))),
        (plan.bonuses, partial(folds, _("Bonus against"))),
        (plan.rare, partial(folds, "")),
    )
    folded = []
    for facts, present in groups:
        plain = tuple(fact for fact in facts if contents.is_read and contents.is_plain(fact))
        yield present(tuple(fact for fact in facts if fact not in plain))
        folded += [present(plain)] if plain else []
    yield PlainFacts(tuple(folded))


def _ends_with_last(contents: Contents) -> bool:
    last = contents.plan.last
    return bool(contents.confirms and last and last.name not in contents.known.facts)


class Ending(NamedTuple):
    """A value of the last fact, which also sends the form."""

    value: str
    label: str
    spoken: str


class Foot(Part, template="card_form/foot.html"):
    """The button that sends the form, or one for each value of the fact `name`. `other` then leaves that untold."""

    label: str
    name: str
    endings: tuple[Ending, ...]
    other: str


def foot(screen: Screen, contents: Contents, label: str) -> Foot:
    if not (last := contents.plan.last) or not _ends_with_last(contents):
        return Foot(label, "", (), "")
    fact = screen.words.fact(last.name)
    endings = tuple(Ending(json.dumps(value), str(value), f"{fact}: {value}") for value in values_of(last))
    heading = _("Last, tap its Treasures:") if contents.kind == "monster" else _("Last, tap its value in gold:")
    return Foot(heading, field_name(last), endings, _("Later") if last.likely is None else "")
