"""Where a clause comes from, so that every result can name it."""

from dataclasses import dataclass
from typing import Literal

from companion.rules.model.clauses import Clause, Result
from companion.rules.model.facts import Subject

SourceKind = Literal["room", "monster", "item", "trait", "card", "table"]
"""A `trait` is a race or class, and `table` an adjustment to one roll."""


@dataclass(slots=True)
class Source:
    """Something in play that has a text. `key` tells it from everything else in its game.

    It goes by its `name`, or else by its `subject`. `fact` is set for a short way of writing a clause, such as an icon,
    and `card` is the id that Discard takes.
    """

    kind: SourceKind
    key: str
    subject: Subject | None = None
    name: str | None = None
    fact: str | None = None
    card: int | None = None


@dataclass(slots=True)
class Citation:
    """One clause of a source. `then` is the part of its result that counts here."""

    source: Source
    number: int
    clause: Clause
    then: Result

    @property
    def ref(self) -> str:
        """What Overrule takes."""
        return f"{self.source.key}#{self.source.fact or self.number}"
