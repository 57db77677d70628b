"""Which entry of the box a draft goes into, and with which facts."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, cast

from companion.rules.model import facts, refusals
from companion.rules.model.box import Box, fold, game_facts
from companion.rules.model.commands import Arrow, ConfirmDraft, Learn, ShownKind
from companion.rules.model.facts import CATALOGUE, NAME, PICTURE, Fact, Facts, Kind, Known, Subject, Value
from companion.rules.model.pieces import Colour, Mode, Side
from companion.rules.model.text import Text
from companion.rules.shared.card_text.playing import kind_of_card
from companion.rules.shared.learning import check_facts
from companion.storage.entries import picture_name
from companion.table.drafts import Draft

_OF_QUEST_ALONE: tuple[Fact[Any], ...] = (
    facts.DICE,
    facts.SPEED,
    facts.CONTRARY,
    facts.SMASHES,
    *facts.PASSES.values(),
)


class Filled(NamedTuple):
    """A draft's form. `listed` is its key in the catalogue, and `subject` the entry that it goes into, if one exists.

    `differing` is what was read where that entry knows otherwise. It is not among the `values`.
    """

    kind: ShownKind
    listed: str
    subject: Subject | None
    values: Facts
    doubtful: frozenset[str]
    differing: Facts


def listed_as(kind: ShownKind) -> Kind:
    """The kind of entry that the box keeps it as."""
    return kind if kind in ("room", "monster", "item") else "card"


def shown_kind(known: Known) -> ShownKind:
    """The kind that a draft of this entry would have."""
    return "room" if Subject(known.subject).kind in ("room", "entrance") else cast("ShownKind", kind_of_card(known))


def plain(kind: ShownKind, mode: Mode) -> dict[str, Value]:
    """What a component that says nothing about them has for its facts."""
    listed = listed_as(kind)
    if listed == "card":
        return {facts.CARD_KIND.name: kind}
    unwanted = _OF_QUEST_ALONE if mode == "cards" else ()
    values = {f.name: f.likely for f in CATALOGUE[listed].values() if f.likely is not None and f not in unwanted}
    others: dict[str, dict[str, Value]] = {"room": {"deal": "none"}, "item": {"bonus": 0}, "monster": {"keywords": ()}}
    return values | others[listed]


def arrow_facts(arrows: Iterable[Arrow]) -> dict[str, Value]:
    """A tile with these arrows and no others. With none at all they stay unknown, as no tile is without."""
    by_colour = {arrow.colour: arrow for arrow in arrows}
    marks = " ".join(f"{colour}:{round(a.x * 100)},{round(a.y * 100)}" for colour, a in by_colour.items())
    sides = {fact.name: str(by_colour[c].side) if c in by_colour else "none" for c, fact in facts.ARROW.items()}
    return {**sides, facts.MARKS.name: marks} if by_colour else {}


def marked_arrows(known: Known) -> list[Arrow]:
    """The arrows whose places on the entry's picture are known, but for any that was corrected to another side."""
    arrows = []
    for mark in (known.get(facts.MARKS) or "").split():
        name, _, place = mark.partition(":")
        across, _, down = place.partition(",")
        if name in facts.ARROW and across.isdecimal() and down.isdecimal():
            x, y, side = min(1, int(across) / 100), min(1, int(down) / 100), known.get(facts.ARROW[Colour(name)])
            if {"N": y < 0.5, "E": x > 0.5, "S": y > 0.5, "W": x < 0.5}.get(side or ""):
                arrows.append(Arrow(colour=Colour(name), side=Side(side or ""), x=x, y=y))
    return arrows


def fill(draft: Draft, box: Box, mode: Mode, kind: ShownKind | None = None, subject: str | None = None) -> Filled:
    """As read, or as another `kind` or `subject`. Raises Refusal."""
    if subject and not (box.has_subject(subject) and PICTURE.name in CATALOGUE[Subject(subject).kind]):
        raise refusals.NoSuchSubject()
    recognised = draft.subject if draft.subject and box[draft.subject].facts and not kind else None
    found = subject or recognised or _by_name(box, mode, kind or draft.kind, draft.facts.get(NAME.name))
    known = box[found] if found else Known("", {})
    is_placed = bool(found and (known.facts or found in facts.SINGLES) and (subject or recognised))
    shown = shown_kind(known) if is_placed or (known.facts and not kind) else kind or draft.kind
    listed = Subject(known.subject).kind if found else listed_as(shown)
    entry = Subject(known.subject) if found else None
    if recognised and entry == box.current(recognised):
        return Filled(shown, listed, entry, known.facts, frozenset(), {})
    catalogue = CATALOGUE[listed]
    read = {} if listed in facts.TRAIT_SUBJECTS else {**draft.facts, **arrow_facts(draft.arrows)}
    read = {name: value for name, value in read.items() if name in catalogue and catalogue[name].can_be(value)}
    values = {name: value for name, value in plain(shown, mode).items() if name in catalogue} | read
    if "deal" in draft.doubtful and "deal" not in read:
        values.pop("deal", None)
    if facts.GAME.name in catalogue and not found:
        values |= game_facts(listed, mode)
    if any(name.startswith("keyword_") for name in known.facts):
        values.pop(facts.KEYWORDS.name, None)  # A whole list would settle them anew.
    differing = {name: value for name, value in read.items() if known.facts.get(name, value) != value}
    doubtful = draft.doubtful | {facts.ARROW[arrow.colour].name for arrow in draft.arrows if not arrow.sure}
    doubtful = frozenset(name for name in doubtful if name not in known.facts and (name in catalogue or not found))
    for name in (NAME.name, facts.MARKS.name):
        differing.pop(name, None)
    return Filled(shown, listed, entry, {**values, **known.facts}, doubtful, differing)


def _by_name(box: Box, mode: Mode, kind: ShownKind, name: object) -> str | None:
    if not isinstance(name, str) or not name:
        return None
    if kind in ("race", "class") and (trait := next((each for each in facts.TRAITS if each == fold(name)), None)):
        return facts.trait_subject(mode, trait)
    if kind == "room":
        return box.find("room", name) or ("entrance" if fold(name) == "entrance" else None)
    return box.find(listed_as(kind), name, mode)


def lesson(draft: Draft, command: ConfirmDraft, box: Box, mode: Mode) -> tuple[Subject, Learn | None]:
    """The entry that a confirmed draft is, and what it has to learn for that. Raises Refusal."""
    form = fill(draft, box, mode, command.kind, command.subject)
    told: dict[str, Any] = {name: None if value == "" else value for name, value in command.facts.items()}
    if command.arrows is not None:
        told = dict.fromkeys(arrow_facts(draft.arrows)) | arrow_facts(command.arrows) | told
    if NAME.name in told and not command.subject and not (draft.subject and not command.kind):
        form = _renamed(draft, form, told, box, mode)
    if NAME.name not in CATALOGUE[form.listed]:
        told.pop(NAME.name, None)
    known = box[form.subject].facts if form.subject else {}
    values = {**form.values, **check_facts(form.listed, told)}
    if command.kind and form.listed == "card":
        values[facts.CARD_KIND.name] = command.kind
    if command.new_picture or PICTURE.name not in known:
        values[PICTURE.name] = picture_name(draft.jpeg)
        if values.get(facts.MARKS.name) == known.get(facts.MARKS.name):
            values[facts.MARKS.name] = arrow_facts(draft.arrows).get(facts.MARKS.name) if known else None
    elif facts.MARKS.name in values and not draft.subject:  # They are places on the picture that is not kept.
        values[facts.MARKS.name] = known.get(facts.MARKS.name)
    news = {name: _as_json(value) for name, value in values.items() if known.get(name) != value}
    if form.subject:
        return form.subject, Learn(subject=form.subject, facts=news) if news else None
    kind = listed_as(form.kind)
    return Subject(box.copy().add(kind)), Learn(kind=kind, facts=news)


def _renamed(draft: Draft, form: Filled, told: Mapping[str, Any], box: Box, mode: Mode) -> Filled:
    """Under the name that was typed, which may be another entry's. The form did not show what that one knows."""
    name = {NAME.name: told[NAME.name]} if told[NAME.name] else {}
    rest = {fact: value for fact, value in draft.facts.items() if fact != NAME.name}
    other = fill(replace(draft, facts={**rest, **name}, subject=None), box, mode, form.kind)
    if other.subject and other.subject != form.subject:
        known = box[other.subject].facts
        changes = check_facts(other.listed, {fact: value for fact, value in told.items() if fact != NAME.name})
        if any(known.get(fact, value) != value for fact, value in changes.items() if fact != facts.MARKS.name):
            raise refusals.NameTaken(str(told[NAME.name]))
    return other


def _as_json(value: Value | None) -> Any:
    return [each.model_dump(mode="json") for each in value] if isinstance(value, Text) else value
