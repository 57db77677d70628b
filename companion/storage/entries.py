"""The box as records, its pictures, and the limits that keep it small enough to be imported again."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from pydantic import TypeAdapter

from companion.rules.model import refusals
from companion.rules.model.box import MERGED_INTO, Box
from companion.rules.model.facts import PICTURE, Facts, Value, kind_of

MAX_ENTRIES = 10_000
MAX_FACTS_BYTES = 6 * 2**20
MAX_IDS = 16
MAX_PICTURES = 800
MAX_PICTURE_BYTES = 80_000
MAX_FILE = 96 * 2**20
"""Of a box or a game. The fullest box, with its pictures in Base64, is smaller."""

_ENTRY = TypeAdapter(tuple[dict[str, Value], tuple[str, ...]])


class StoredEntry(NamedTuple):
    """A subject as it is stored."""

    facts: Facts
    ids: tuple[str, ...]

    def to_bytes(self) -> bytes:
        return _ENTRY.dump_json((dict(self.facts), self.ids))


def new_id() -> str:
    """An identity for an entry, which no other box will give out."""
    return secrets.token_hex(6)


def picture_name(jpeg: bytes) -> str:
    """What a picture is kept under, which follows from its content alone. Raises Refusal."""
    if len(jpeg) > MAX_PICTURE_BYTES or not jpeg.startswith(b"\xff\xd8\xff"):
        raise refusals.BadPicture()
    return hashlib.sha256(jpeg).hexdigest()[:32]


def load_box(stored: Mapping[str, bytes], serials: Mapping[str, int]) -> Box:
    """The box that these records hold."""
    box, ids = Box(serials=dict(serials)), {}
    for subject, value in stored.items():
        facts, names = _ENTRY.validate_json(value)
        if facts:
            box.entries[subject] = facts
        kind, _, number = subject.partition("-")
        if number:
            ids[subject] = names
            box.serials[kind] = max(box.serials.get(kind, 0), int(number))
    return replace(box, ids=ids)


def identified(box: Box, old: Box) -> Box:
    """With an id for each subject that is new since `old`."""
    new = (f"{kind}-{n + 1}" for kind, last in box.serials.items() for n in range(old.serials.get(kind, 0), last))
    ids = {subject: (new_id(),) for subject in new if subject not in box.ids}
    return replace(box, ids={**box.ids, **ids}) if ids else box


def changed_entries(box: Box, old: Box) -> dict[str, bytes]:
    """The records that differ from those of `old`, in the box's own order."""
    subjects = [change[0] for change in box.changes_since(old)]
    if box.ids is not old.ids:
        subjects += [subject for subject, ids in box.ids.items() if old.ids.get(subject) != ids]
    return {
        subject: StoredEntry(box.entries.get(subject, {}), box.ids.get(subject, ())).to_bytes()
        for subject in dict.fromkeys(subjects)
    }


def check_limits(box: Box, sizes: Mapping[str, int], old: Box, old_sizes: Mapping[str, int]) -> None:
    """Raises Refusal if the box has grown past a limit. `sizes` are those of the records."""

    def measures(box: Box, sizes: Mapping[str, int]) -> tuple[int, int, int]:
        entries = {s: facts for s, facts in box.entries.items() if MERGED_INTO not in facts and kind_of(s) != s}
        pictures = sum(PICTURE.name in facts for facts in box.entries.values())
        return len(entries), sum(sizes.get(subject, 0) for subject in box.entries), pictures

    for place, (now, limit) in enumerate(
        zip(measures(box, sizes), (MAX_ENTRIES, MAX_FACTS_BYTES, MAX_PICTURES), strict=True)
    ):
        if now > limit and now > measures(old, old_sizes)[place]:
            raise refusals.BoxFull()
