"""The box as one readable file that owners can share."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError

from companion.rules.model.box import Box, fold
from companion.rules.model.facts import CATALOGUE, NAME, Fact, Facts, Kind, Value
from companion.rules.model.outcomes import Refusal
from companion.storage.typed_json import first_fault, parse_json, tidy

VERSION = 1
MAX_ENTRIES = 2000
LISTS: dict[Kind, str] = {"room": "rooms", "monster": "monsters", "item": "items"}

Written = dict[str, JsonValue]
Entries = Annotated[list[Written], Field(max_length=MAX_ENTRIES)]
Model = TypeVar("Model", bound=BaseModel)


class Versioned(BaseModel):
    version: int


class BoxFile(Versioned):
    model_config = ConfigDict(extra="forbid")
    format: Literal["quest-companion box"]
    general: Written = {}
    entrance: Written = {}
    rooms: Entries = []
    monsters: Entries = []
    items: Entries = []


class Conflict(NamedTuple):
    """The box and an imported file disagree. The box keeps `ours`."""

    subject: str
    fact: str
    ours: Value
    theirs: Value


def read_file(data: bytes, model: type[Model], version: int) -> Model:
    """One of our exported files. Raises Refusal."""
    try:
        written = parse_json(data)
        if isinstance(written, dict):
            written = {tidy(key): value for key, value in written.items()}
        if Versioned.model_validate(written).version > version:
            raise Refusal("newer_file")
        return model.model_validate(written)
    except ValueError as error:
        cause = first_fault(error) if isinstance(error, ValidationError) else str(error)
        raise Refusal("bad_file", cause=cause) from None


def export_box(box: Box) -> bytes:
    def ordered(kind: str, facts: Facts) -> Facts:
        return {name: facts[name] for name in CATALOGUE[kind] if name in facts}

    written: dict[str, Any] = {"format": "quest-companion box", "version": VERSION}
    written |= {kind: ordered(kind, box[kind].facts) for kind in ("general", "entrance")}
    for kind, key in LISTS.items():
        entries = [ordered(kind, known.facts) for known in box.of_kind(kind)]
        written[key] = sorted(entries, key=lambda facts: fold(str(facts.get("name", "~"))))
    return json.dumps(written, indent=2, ensure_ascii=False).encode() + b"\n"


def import_box(box: Box, data: bytes) -> tuple[Box, list[Conflict]]:
    """A copy of the box with the file's facts added, and those that disagree with it. Raises Refusal."""
    file = read_file(data, BoxFile, VERSION)
    entries = {"general": file.general, "entrance": file.entrance}
    for kind, key in LISTS.items():
        entries |= {f"{kind}-{place}": facts for place, facts in enumerate(getattr(file, key), 1)}
    merged, _, conflicts = merge(box, entries)
    return merged, conflicts


def merge(box: Box, entries: Mapping[str, Written]) -> tuple[Box, dict[str, str], list[Conflict]]:
    """Add another box's entries to a copy of ours. Also gives our subject for each of theirs.

    Entries are the same component if they have the same name or, having none, the same facts.
    """
    box = box.copy()
    subjects, conflicts = {}, []
    named = {
        (kind, fold(str(facts.get("name")))): s for kind in LISTS for s, facts in box.of_kind(kind) if "name" in facts
    }
    unnamed: dict[frozenset[tuple[str, Value]], list[str]] = {}
    for subject, facts in box.entries.items():
        unnamed.setdefault(frozenset(facts.items()), []).append(subject)
    for theirs, written in entries.items():
        facts, kind = _checked(theirs, written), theirs.partition("-")[0]
        if kind not in LISTS:
            subject = kind
        elif name := facts.get("name"):
            key = kind, fold(str(name))
            subject = named[key] = named.get(key) or box.named(kind, None)
        else:
            twins = unnamed.get(frozenset(facts.items()), [])
            subject = twins.pop() if twins and twins[-1].startswith(kind) else box.named(kind, None)
        subjects[theirs] = subject
        ours = box[subject].facts
        conflicts += [Conflict(subject, k, ours[k], v) for k, v in facts.items() if k != "name" and ours.get(k, v) != v]
        box.learn(subject, {**facts, **ours})
    return box, subjects, conflicts


def _checked(subject: str, written: Written) -> Facts:
    kind, _, number = subject.partition("-")
    if kind not in CATALOGUE:
        raise Refusal("bad_file", cause=f"{subject[:40]!r} is no room, monster or item")
    facts: dict[str, Value] = {}
    for key, value in written.items():
        fact = CATALOGUE[kind].get(tidy(key))
        if fact and (value is None or value == ""):
            continue
        if fact and fact.can_be(meant := _as_meant(fact, value)) and facts.setdefault(fact.name, meant) == meant:
            continue
        place = f"{kind} {str(written.get('name') or number)[:40]}".strip()
        cause = f"{key[:40]} cannot be {json.dumps(value)[:60]}" if fact else f"{key[:40]!r} is not a fact of a {kind}"
        raise Refusal("bad_file", cause=f"{place}: {cause}")
    return facts


def _as_meant(fact: Fact[Any], value: JsonValue) -> Any:
    """The value behind a typed word, whatever its case and stray spaces."""
    if not isinstance(value, str):
        return value
    if fact is NAME:
        return value.strip()
    word = tidy(value)
    with suppress(ValueError):
        return int(word)
    return next((option for option in fact.options if str(option).lower() == word), value)
