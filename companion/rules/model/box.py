"""The box: everything learned about the owner's components, which all games share."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from companion.rules.model.facts import NAME, Facts, Kind, Known, Value


def fold(name: str) -> str:
    """A name without its case, accents and stray spaces."""
    letters = (c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return " ".join("".join(letters).split())


Change = tuple[str, str, Value | None, Value | None]
"""A subject, one of its facts, and that fact's value before and after."""


@dataclass
class Box:
    """Everything learned about the owner's components. Entries are replaced, never changed, so copies are cheap."""

    entries: dict[str, Facts] = field(default_factory=dict)
    serials: dict[str, int] = field(default_factory=dict)
    """The last number given out for each kind. Undo leaves it alone, so that a subject never means two things."""

    def __getitem__(self, subject: str) -> Known:
        return Known(subject, self.entries.get(subject, {}))

    def copy(self) -> "Box":
        return Box(dict(self.entries), dict(self.serials))

    def of_kind(self, kind: str) -> Iterator[Known]:
        return (Known(subject, facts) for subject, facts in self.entries.items() if subject.startswith(kind))

    def has_subject(self, subject: str) -> bool:
        kind, _, number = subject.partition("-")
        is_numbered = re.fullmatch("[1-9][0-9]{0,9}", number) and int(number) <= self.serials.get(kind, 0)
        return subject in ("general", "entrance") or bool(is_numbered)

    def named(self, kind: Kind, name: str | None) -> str:
        """The subject of that name, which is new if the name is new or None."""
        if name:
            wanted = fold(name)
            for known in self.of_kind(kind):
                if fold(known.get(NAME) or "") == wanted:
                    return known.subject
        self.serials[kind] = self.serials.get(kind, 0) + 1
        subject = f"{kind}-{self.serials[kind]}"
        self.learn(subject, {NAME.name: name or None})
        return subject

    def learn(self, subject: str, facts: Mapping[str, Value | None]) -> None:
        """Set facts. None makes one unknown again."""
        merged = {name: value for name, value in {**self[subject].facts, **facts}.items() if value is not None}
        if merged:
            self.entries[subject] = merged
        else:
            self.entries.pop(subject, None)

    def changes_since(self, old: "Box") -> list[Change]:
        changes: list[Change] = []
        for subject in {**old.entries, **self.entries}:
            if (before := old.entries.get(subject)) is not (after := self.entries.get(subject)):
                before, after = before or {}, after or {}
                names = (name for name in {**before, **after} if before.get(name) != after.get(name))
                changes += [(subject, name, before.get(name), after.get(name)) for name in names]
        return changes

    def replayed(self, changes: Iterable[Change], *, backwards: bool) -> "Box":
        """A copy with the changes made or unmade, except where another game has changed the same fact since."""
        box = self.copy()
        for subject, name, before, after in changes:
            expected, wanted = (after, before) if backwards else (before, after)
            if box[subject].facts.get(name) == expected:
                box.learn(subject, {name: wanted})
        return box
