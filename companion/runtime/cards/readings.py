"""From what the reader says of a card to the facts of a box entry."""

from contextlib import suppress
from typing import Any, cast

from companion.rules.model import facts
from companion.rules.model.box import unaccented
from companion.rules.model.clauses import Clause
from companion.rules.model.commands import ShownKind
from companion.rules.model.facts import CATALOGUE, MAX_NOTE, Value
from companion.rules.model.text import MAX_CLAUSES, Text, TextFault, read_text
from companion.table.filling import listed_as
from vision.cards.reader import Reading
from vision.cards.terms import RACES_AND_CLASSES, language_of

IN_THE_CLAUSES = ("run_away", "spares_level")
KINDS_BY_NAME: dict[str, ShownKind] = {
    **dict.fromkeys(("halfbreed", "mezzosangue", "bastardo", "felver", "puoliverinen"), "half_breed"),
    **dict.fromkeys(("supermunchkin", "szupermancskin"), "super_munchkin"),
    "cheat": "cheat",
}
"""The cards that the rulebooks name, by their letters alone."""


def as_draft(reading: Reading) -> dict[str, Any]:
    """The fields of a draft that has been read. What the box cannot hold is left out, and marked."""
    read: dict[str, Any] = {name: value for name, value in reading.facts.items() if name not in IN_THE_CLAUSES}
    kind, doubtful = cast("ShownKind", read.pop("kind")), set(reading.doubtful.difference(IN_THE_CLAUSES))
    name = _tidy_name(str(read.pop("name", "")))
    if kind in ("race", "class") and (trait := language_of([name]).terms(name)) in RACES_AND_CLASSES:
        name = trait.title()
    if named := KINDS_BY_NAME.get("".join(filter(str.isalpha, unaccented(name)))):
        kind, doubtful = named, doubtful - {"kind"}
    if size := read.pop("size", None):
        read[facts.KEYWORDS.name] = (size,)
    text = _text(reading)
    if len(text) < len(reading.clauses) or not reading.doubtful.isdisjoint(IN_THE_CLAUSES):
        doubtful.add(facts.TEXT.name)
    note = " ".join(reading.note.split())
    read |= {"name": name} if name else {}
    read |= {"text": text} if text else {}
    read |= {"note": note[:MAX_NOTE], "flavour": not reading.note_is_rule} if note and not named else {}
    if kind == "room" and text.has("deal"):
        read["deal"] = 1
    elif kind == "room" and note and reading.note_is_rule:
        doubtful.add("deal")  # The text that was not understood may be one.
    catalogue = CATALOGUE[listed_as(kind)]
    held: dict[str, Value] = {n: value for n, value in read.items() if n in catalogue and catalogue[n].can_be(value)}
    doubtful |= read.keys() - held.keys() | ({"note"} if len(note) > MAX_NOTE else set())
    return {"jpeg": reading.jpeg, "kind": kind, "facts": held, "doubtful": frozenset(doubtful)}


def _tidy_name(name: str) -> str:
    """Cards shout their names; lists and sentences need not."""
    words = name.split()
    return " ".join("-".join(map(str.capitalize, word.split("-"))) for word in words) if name.isupper() else name


def _text(reading: Reading) -> Text:
    clauses: list[Clause] = []
    for written in reading.clauses[:MAX_CLAUSES]:
        with suppress(TextFault):
            clauses += read_text([written])
    return Text(clauses)
