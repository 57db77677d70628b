"""The box: everything learned about the owner's components, which all games share."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from companion.rules.model.clauses import fold as fold
from companion.rules.model.facts import GAME, NAME, SINGLES, Facts, Kind, Known, Value, kind_of
from companion.rules.model.pieces import Mode

MERGED_INTO = "merged_into"
"""All that is left of an entry that was merged: the subject that it is now, for the saved games that name it."""

Change = tuple[str, str, Value | None, Value | None]
"""A subject, one of its facts, and that fact's value before and after."""


def unaccented(name: str) -> str:
    """A name without its accents either, for sorting and searching."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", fold(name)) if not unicodedata.combining(letter))


def name_key(kind: str, facts: Facts) -> str:
    """What no two entries share, or nothing for one without a name. The card game's names are apart from Quest's."""
    game = "cards" if facts.get(GAME.name) == "cards" else "quest"
    return f"{kind} {game} {fold(str(facts[NAME.name]))}" if NAME.name in facts else ""


def game_facts(kind: str, mode: Mode | None) -> dict[str, str]:
    """What marks a new entry as one of that game. Rooms and Quest's monsters need no mark."""
    is_implied = kind == "room" or (kind, mode) == ("monster", "quest")
    return {GAME.name: mode} if mode and not is_implied else {}


@dataclass
class Box:
    """Everything learned about the owner's components. Entries are replaced, never changed, so copies are cheap."""

    entries: dict[str, Facts] = field(default_factory=dict)
    serials: dict[str, int] = field(default_factory=dict)
    """The last number given out for each kind. Undo leaves it alone, so that a subject never means two things."""
    ids: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What each subject goes by in files, in this box and in any other. Storage gives them out, and undo keeps them."""

    def __getitem__(self, subject: str) -> Known:
        if MERGED_INTO in (facts := self.entries.get(subject, {})):
            facts = self.entries.get(subject := self.current(subject), {})
        return Known(subject, facts)

    def copy(self) -> "Box":
        return Box(dict(self.entries), dict(self.serials), self.ids)

    def current(self, subject: str) -> str:
        """The subject itself, or the one that it has been merged into."""
        passed: tuple[str, ...] = ()
        while (into := self.entries.get(subject, {}).get(MERGED_INTO)) and subject not in passed:
            subject, passed = str(into), (*passed, subject)
        return subject

    def of_kind(self, kind: str, mode: Mode | None = None) -> Iterator[Known]:
        """With a `mode`, only those of that game."""
        unmarked = "quest" if kind in ("room", "monster") else mode
        return (
            Known(subject, facts)
            for subject, facts in self.entries.items()
            if kind_of(subject) == kind and MERGED_INTO not in facts and mode in (None, facts.get(GAME.name, unmarked))
        )

    def in_order(self, kind: str, mode: Mode | None = None) -> list[Known]:
        """As `of_kind`, by name and then those without one."""
        return sorted(self.of_kind(kind, mode), key=lambda known: unaccented(known.get(NAME) or "~"))

    def has_subject(self, subject: str) -> bool:
        kind, _, number = subject.partition("-")
        is_numbered = re.fullmatch("[1-9][0-9]{0,9}", number) and int(number) <= self.serials.get(kind, 0)
        return subject in SINGLES or bool(is_numbered)

    def find(self, kind: str, name: str, mode: Mode | None = None) -> str | None:
        """The subject of that name, if there is one: the game's own before one that serves both."""
        wanted = fold(name)
        found = (known for known in self.of_kind(kind, mode) if fold(known.get(NAME) or "") == wanted)
        return min(found, key=lambda known: known.get(GAME) != mode, default=Known("", {})).subject or None

    def namesake(self, subject: str, facts: Facts) -> str | None:
        """The other entry whose name this one would have, with these facts."""
        kind = kind_of(subject)
        key = name_key(kind, {**self[subject].facts, **facts})
        others = (known for known in self.of_kind(kind) if key and known.subject != subject)
        return next((known.subject for known in others if name_key(kind, known.facts) == key), None)

    def named(self, kind: Kind, name: str | None, mode: Mode | None = None) -> str:
        """The subject of that name, which is new if the name is new or None. A new one belongs to the game `mode`."""
        if name and (subject := self.find(kind, name, mode)):
            return subject
        subject = self.add(kind)
        self.learn(subject, {NAME.name: name or None, **game_facts(kind, mode)})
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
            is_taken = name == NAME.name and is_relied_on and wanted and self.namesake(subject, {name: wanted})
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
