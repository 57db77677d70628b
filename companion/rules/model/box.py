"""The box: everything learned about the owner's components, which all games share."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from companion.rules.model.facts import NAME, Facts, Kind, Known, Value, kind_of

MERGED_INTO = "merged_into"
"""All that is left of an entry that was merged: the subject that it is now, for the saved games that name it."""

Change = tuple[str, str, Value | None, Value | None]
"""A subject, one of its facts, and that fact's value before and after."""


def fold(name: str) -> str:
    """A name without its case and stray spaces. Two names that fold alike are one; Säde and Sade are two."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def unaccented(name: str) -> str:
    """A name without its accents either, for sorting and searching."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", fold(name)) if not unicodedata.combining(letter))


@dataclass
class Box:
    """Everything learned about the owner's components. Entries are replaced, never changed, so copies are cheap."""

    entries: dict[str, Facts] = field(default_factory=dict)
    serials: dict[str, int] = field(default_factory=dict)
    """The last number given out for each kind. Undo leaves it alone, so that a subject never means two things."""
    ids: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What each subject goes by in files, in this box and in any other. Storage gives them out, and undo keeps them."""

    def __getitem__(self, subject: str) -> Known:
        subject = self.current(subject)
        return Known(subject, self.entries.get(subject, {}))

    def copy(self) -> "Box":
        return Box(dict(self.entries), dict(self.serials), self.ids)

    def current(self, subject: str) -> str:
        """The subject itself, or the one that it has been merged into."""
        passed: tuple[str, ...] = ()
        while (into := self.entries.get(subject, {}).get(MERGED_INTO)) and subject not in passed:
            subject, passed = str(into), (*passed, subject)
        return subject

    def of_kind(self, kind: str) -> Iterator[Known]:
        return (
            Known(subject, facts)
            for subject, facts in self.entries.items()
            if kind_of(subject) == kind and MERGED_INTO not in facts
        )

    def has_subject(self, subject: str) -> bool:
        kind, _, number = subject.partition("-")
        is_numbered = re.fullmatch("[1-9][0-9]{0,9}", number) and int(number) <= self.serials.get(kind, 0)
        return subject in ("general", "entrance") or bool(is_numbered)

    def find(self, kind: str, name: str) -> str | None:
        """The subject of that name, if there is one."""
        wanted = fold(name)
        return next((known.subject for known in self.of_kind(kind) if fold(known.get(NAME) or "") == wanted), None)

    def named(self, kind: Kind, name: str | None) -> str:
        """The subject of that name, which is new if the name is new or None."""
        if name and (subject := self.find(kind, name)):
            return subject
        subject = self.add(kind)
        self.learn(subject, {NAME.name: name or None})
        return subject

    def add(self, kind: str) -> str:
        """A new subject, of which nothing is known."""
        self.serials[kind] = self.serials.get(kind, 0) + 1
        return f"{kind}-{self.serials[kind]}"

    def learn(self, subject: str, facts: Mapping[str, Value | None]) -> None:
        """Set facts. None makes one unknown again."""
        self._set(self.current(subject), facts)

    def forget(self, subject: str) -> Facts:
        """Drop all that is known of a subject, and give it."""
        return self.entries.pop(self.current(subject), {})

    def merge(self, source: str, into: str) -> None:
        """Make two entries one. Where they disagree, `into` keeps its own."""
        source, into = self.current(source), self.current(into)
        if source != into:
            self._set(into, {**self[source].facts, **self[into].facts})
            self.entries[source] = {MERGED_INTO: into}

    def changes_since(self, old: "Box") -> list[Change]:
        changes: list[Change] = []
        for subject in {**old.entries, **self.entries}:
            if (before := old.entries.get(subject)) is not (after := self.entries.get(subject)):
                before, after = before or {}, after or {}
                names = (name for name in {**before, **after} if before.get(name) != after.get(name))
                changes += [(subject, name, before.get(name), after.get(name)) for name in names]
        return changes

    def replayed(self, changes: Iterable[Change], *, backwards: bool, is_relied_on: bool = False) -> "Box":
        """A copy with the changes made or unmade, except where the same fact has been changed since.

        The box `is_relied_on` once another game has been played with it. Then nothing that is known is taken away.
        """
        box = self.copy()
        for subject, name, before, after in changes:
            expected, wanted = (after, before) if backwards else (before, after)
            is_taken = name == NAME.name and is_relied_on and wanted and self.find(kind_of(subject), str(wanted))
            takes_away = is_relied_on and (expected is not None or name == MERGED_INTO)
            if box.entries.get(subject, {}).get(name) == expected and not takes_away and not is_taken:
                box._set(subject, {name: wanted})
        return box

    def _set(self, subject: str, facts: Mapping[str, Value | None]) -> None:
        known = {name: value for name, value in {**self.entries.get(subject, {}), **facts}.items() if value is not None}
        if known:
            self.entries[subject] = known
        else:
            self.entries.pop(subject, None)
