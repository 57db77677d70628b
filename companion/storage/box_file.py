"""The box as one readable file that owners can share."""

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, JsonValue, create_model
from pydantic_core import to_jsonable_python

from companion.rules.model import refusals
from companion.rules.model.box import Box
from companion.rules.model.clauses import MAX_WORDS
from companion.rules.model.facts import (
    CATALOGUE,
    KEYWORDS,
    MARKS,
    MAX_NOTE,
    NAME,
    NOTE,
    PICTURE,
    SINGLES,
    TRAIT_SUBJECTS,
    Fact,
    Value,
    fact_named,
)
from companion.rules.model.text import TextFault
from companion.storage.entries import MAX_ENTRIES, MAX_IDS, MAX_PICTURE_BYTES, MAX_PICTURES, picture_name
from companion.storage.faults import FaultyFile
from companion.storage.merging import Arrival
from companion.storage.typed_json import Versioned, read_file, tidy

FORMAT, VERSION = "quest-companion box", 2
LISTS = {kind: kind + ("es" if kind.endswith("s") else "s") for kind in CATALOGUE if kind not in SINGLES}
"""The key under which the file lists each kind."""

WrittenEntry = dict[str, JsonValue]
"""An entry as a file has it: its facts, its `id`, and its `picture` in Base64."""
FindPicture = Callable[[str], bytes | None]
Recode = Callable[[bytes], bytes]
"""Decodes a stranger's picture and gives it as a small JPEG of our own making. Raises ValueError."""


class _Head(Versioned):
    model_config = ConfigDict(extra="forbid")
    format: Literal["quest-companion box"]


_PARTS: dict[str, Any] = dict.fromkeys(SINGLES, (WrittenEntry, {}))
_PARTS |= dict.fromkeys(LISTS.values(), (Annotated[list[WrittenEntry], Field(max_length=MAX_ENTRIES)], []))
BoxFile = create_model("BoxFile", __base__=_Head, **_PARTS)


def export_box(box: Box, find_picture: FindPicture | None = None) -> bytes:
    """One line for each entry. Pictures go with it only if there is a way to find them."""

    def line(subject: str) -> str:
        return json.dumps(written_entry(box, subject, find_picture), ensure_ascii=False)

    parts = [
        f'"format": "{FORMAT}"',
        f'"version": {VERSION}',
    ]
    parts += [f'"{kind}": {line(kind)}' for kind in SINGLES if kind in box.entries or kind not in TRAIT_SUBJECTS]
    for kind, key in LISTS.items():
        lines = ",".join(f"\n    {line(known.subject)}" for known in box.in_order(kind))
        parts.append(f'"{key}": [{lines}\n  ]' if lines else f'"{key}": []')
    return ("{\n  " + ",\n  ".join(parts) + "\n}\n").encode()


def written_entry(box: Box, subject: str, find_picture: FindPicture | None) -> WrittenEntry:
    """An entry for a file. Its `id` has a word for each identity that it is known by."""
    facts = box[subject].facts
    ordered = {name: facts[name] for name in CATALOGUE[subject.partition("-")[0]] if name in facts}
    written: WrittenEntry = to_jsonable_python(ordered | dict(facts))
    written.pop(PICTURE.name, None)
    if ids := box.ids.get(subject):
        written["id"] = " ".join(ids)
    if find_picture and PICTURE.name in facts and (jpeg := find_picture(str(facts[PICTURE.name]))):
        written[PICTURE.name] = base64.b64encode(jpeg).decode()
    else:
        written.pop(MARKS.name, None)
    return written


def read_box(data: bytes, recode: Recode) -> list[Arrival]:
    """The entries of a box file. Raises Refusal."""
    file = read_file(data, BoxFile, FORMAT, VERSION)
    entries = [(kind, kind, getattr(file, kind)) for kind in SINGLES]
    for kind, key in LISTS.items():
        entries += [(kind, f"{key}[{place}]", written) for place, written in enumerate(getattr(file, key))]
    return read_entries(entries, recode)


def read_entries(entries: list[tuple[str, str, WrittenEntry]], recode: Recode) -> list[Arrival]:
    """Check entries, each given with its kind and its place in the file. Raises Refusal."""
    if sum(PICTURE.name in map(tidy, written) for _, _, written in entries) > MAX_PICTURES:
        raise FaultyFile.of("too_many", PICTURE.name, allowed=MAX_PICTURES)
    return [_read_entry(*entry, recode) for entry in entries]


def _read_entry(kind: str, place: str, written: WrittenEntry, recode: Recode) -> Arrival:
    if isinstance(name := written.get(NAME.name), str):
        place += f" ({name[:40]})"
    facts: dict[str, Value] = {}
    ids: tuple[str, ...] = ()
    jpeg = None
    for key, value in written.items():
        at, fact = f"{place}.{key[:40]}", fact_named(tidy(key), kind)
        if not fact and tidy(key) != "id":
            raise FaultyFile.of("unknown_key", at)
        if value is None or (isinstance(value, str) and not value.strip()):
            continue
        if not fact:
            ids = tuple(word for word in tidy(str(value)).split() if word.isalnum() and len(word) <= 32)[:MAX_IDS]
        elif fact.name == PICTURE.name:
            jpeg, facts[PICTURE.name] = _picture(value, at, recode)
        elif not fact.can_be(meant := _as_meant(fact, value, at)):
            raise _not_allowed(fact, at, value)
        elif facts.setdefault(fact.name, meant) != meant:
            raise FaultyFile.of("given_twice", at)
    return Arrival(kind, facts, ids, jpeg)


def _picture(value: JsonValue, place: str, recode: Recode) -> tuple[bytes, str]:
    with suppress(ValueError, refusals.BadPicture):
        if isinstance(value, str) and len(given := base64.b64decode(value)) <= MAX_PICTURE_BYTES:
            jpeg = recode(given)
            return jpeg, picture_name(jpeg)
    raise FaultyFile.of("bad_picture", place, allowed=MAX_PICTURE_BYTES // 1000)


def _not_allowed(fact: Fact[Any], place: str, value: JsonValue) -> FaultyFile:
    if fact is NAME:
        return FaultyFile.of("bad_name", place, value)
    if fact is NOTE:
        return FaultyFile.of("bad_note", place, allowed=MAX_NOTE)
    if fact is KEYWORDS:
        return FaultyFile.of("bad_keywords", place, allowed=MAX_WORDS)
    numbers = [f"{fact.numbers[0]}…{fact.numbers[-1]}"] if fact.numbers else []
    words = [json.dumps(option).strip('"') for option in fact.options if option not in fact.numbers]
    allowed = ", ".join(numbers + words)
    return FaultyFile.of("not_allowed" if allowed else "bad_value", place, value, allowed)


def _as_meant(fact: Fact[Any], value: JsonValue, place: str) -> Any:
    """The value behind a typed word, whatever its case and stray spaces. Free text is only trimmed."""
    try:
        value = fact.tidied(value)
    except TextFault as fault:
        raise FaultyFile.in_text(fault, place) from None
    if not isinstance(value, str):
        return value
    if not fact.options:
        return value.strip()
    word = tidy(value)
    with suppress(ValueError):
        return int(word)
    return next((option for option in fact.options if str(option).lower() == word), value)
