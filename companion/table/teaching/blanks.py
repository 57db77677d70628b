"""The blanks of a clause, and the clauses that are one change away from it."""

import json
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from companion.rules.model.clauses import Clause

Section = Literal["", "if", "unless", "pay", "then"]
"""A part of a clause. The empty one is the clause itself."""


class Blank(NamedTuple):
    """Where one value stands in a clause. `place` counts within a list."""

    section: Section
    key: str
    place: int = 0

    def __str__(self) -> str:
        return f"{self.section}.{self.key}.{self.place}"


@lru_cache(maxsize=2048)
def written(clause: Clause) -> str:
    """As the box file has it."""
    return clause.model_dump_json()


def values_in(clause: Clause, section: Section) -> dict[str, list[Any]]:
    """What a section says, with every value in a list."""
    whole = json.loads(written(clause))
    part = (whole.get(section) or {}) if section else whole
    return {key: each if isinstance(each, list) else [each] for key, each in part.items() if not isinstance(each, dict)}


def is_list(key: str) -> bool:
    """Whether that key can have several values."""
    return key in ("when", "rolled", "is", "level", "wears", "monster", "forbid", "grants", "lose", "lose_all")


def filled(clause: Clause, blank: Blank, value: object) -> Clause | None:
    """The clause with that value in the blank, or for None without the blank. None where that is no clause."""
    whole, values = json.loads(written(clause)), values_in(clause, blank.section).get(blank.key, [])
    if value in values and blank.key != "lose" and values.index(value) != blank.place:
        return None
    values[blank.place : blank.place + 1] = [] if value is None else [value]
    part = whole.setdefault(blank.section, {}) if blank.section else whole
    part[blank.key] = (values if is_list(blank.key) else values[-1]) if values else None
    try:
        return Clause.model_validate(whole)
    except ValidationError:
        return None


def next_blank(clause: Clause, section: Section, key: str) -> Blank:
    """Where one more value of that key would go."""
    return Blank(section, key, len(values_in(clause, section).get(key, [])) if is_list(key) else 0)
