"""What is printed on the components. Every fact is known or unknown, and unknown is not "none"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast, get_args

from pydantic_core import CoreSchema, core_schema

from companion.rules.model.pieces import BadStuff, Cell, Class, Colour, Link, Race, Sex, Side, Slot

Value = bool | int | str
Facts = Mapping[str, Value]
Kind = Literal["room", "monster", "item"]
Family = Literal["arrow", "icon", "bonus", "passes", "cost", "link"]
T = TypeVar("T", bound=Value)

MAX_NAME = 40
UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


class Subject(str):
    """The key of an entry in the box: "general", "entrance", or a kind and a number, such as "room-3"."""

    @property
    def kind(self) -> str:
        return self.partition("-")[0]

    @property
    def number(self) -> str:
        return self.partition("-")[2]

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        return core_schema.no_info_after_validator_function(cls, core_schema.str_schema())


@dataclass(frozen=True)
class Fact(Generic[T]):
    """One thing a component may say. `options` are the one-tap answers; `numbers` are also allowed in the editor."""

    name: str
    options: tuple[T, ...] = ()
    likely: T | None = None
    numbers: range = range(0)
    family: Family | None = None
    which: str = ""
    """Of a fact in a family, such as arrow_red: the colour, race, class, link or side that it is about."""

    def can_be(self, value: object) -> bool:
        if self is NAME:
            return isinstance(value, str) and 0 < len(value) <= MAX_NAME and not UNPRINTABLE.search(value)
        if self is PICTURE:
            return isinstance(value, str) and bool(re.fullmatch("[0-9a-f]{32}", value))
        if type(value) is int and value in self.numbers:
            return True
        return any(value == option and isinstance(value, type(option)) and _is_flag(value) == _is_flag(option)
                   for option in self.options)  # fmt: skip


def _is_flag(value: object) -> bool:
    return isinstance(value, bool)


def _yes_or_no(name: str) -> Fact[bool]:
    return Fact(name, (False, True), False)


def _one_of(
    family: Family, which: str, options: tuple[T, ...], likely: T | None = None, numbers: range = range(0)
) -> Fact[T]:
    return Fact(f"{family}_{which.lower()}", options, likely, numbers, family, which)


TRAITS: tuple[Race | Class, ...] = (*Race, *Class)
NAME: Fact[str] = Fact("name")
PICTURE: Fact[str] = Fact("picture")
"""The id of a stored picture of the component. It is never asked for."""

ARROW = {colour: _one_of("arrow", colour, (*map(str, Side), "none")) for colour in Colour}
ICON = {who: _one_of("icon", who, (0, 1, -1, 2, -2), 0) for who in ("everyone", *TRAITS)}
SEARCH: Fact[int | str] = Fact("search", (0, 1, 2, -1, -2, "none"), 0)
DEAL: Fact[int | str] = Fact("deal", (1, 0, 2, 3, "none"), 1)
DEAL_ONCE = _yes_or_no("deal_once")

LEVEL = Fact("level", (*range(1, 21),), numbers=range(1, 100))
DICE = Fact("dice", (0, 1, 2, 3, 4), 1, range(11))
TREASURES = Fact("treasures", (0, 1, 2, 3, 4, 5), numbers=range(21))
SCARY = _yes_or_no("scary")
UNDEAD = _yes_or_no("undead")
BONUS = {who: _one_of("bonus", who, (0, 1, 2, 3, 4, 5, 6, -1, -2, -3, -4, -5), 0, range(-20, 21)) for who in TRAITS}
SPEED = Fact("speed", ("normal", "fast", "slow", "lurking"), "normal")
CONTRARY = _yes_or_no("contrary")
SMASHES = _yes_or_no("smashes_doors")
PASSES = {link: _one_of("passes", link, (False, True), False) for link in (Link.LOCKED, Link.HIDDEN, Link.WALL)}
BAD_STUFF: Fact[str] = Fact("bad_stuff", tuple(kind for kind in get_args(BadStuff) if kind != "cannot_apply"))

ITEM_BONUS = Fact("bonus", (*range(7),), 1, range(-20, 21))
SLOT: Fact[str] = Fact("slot", get_args(Slot), "none")
BIG = _yes_or_no("big")
VALUE = Fact("value", (*range(0, 1001, 100),), 0, range(10_001))
ONLY: Fact[str] = Fact("only", ("anyone", "human", *map(str, TRAITS), *get_args(Sex)), "anyone")

COST = {
    link: _one_of("cost", link, (*range(1, likely + 2),), likely, range(1, 10))
    for link, likely in ((Link.OPEN, 1), (Link.DOOR, 1), (Link.LOCKED, 3), (Link.HIDDEN, 3))
}
RANSACKED = Fact("ransacked", (0, -1, -2, -3, -4))
LINK = Fact("link", (*map(str, Link),))
ENTRANCE_LINK = {side: _one_of("link", side, LINK.options, "open") for side in Side}


def _by_name(*facts: Fact[Any]) -> dict[str, Fact[Any]]:
    return {fact.name: fact for fact in facts}


CATALOGUE = {
    "general": _by_name(*COST.values(), RANSACKED),
    "entrance": _by_name(*ENTRANCE_LINK.values(), *ICON.values(), DEAL, DEAL_ONCE, PICTURE),
    "room": _by_name(NAME, *ARROW.values(), *ICON.values(), SEARCH, DEAL, DEAL_ONCE, PICTURE),
    "monster": _by_name(
        NAME, LEVEL, DICE, TREASURES, SCARY, UNDEAD, SPEED, CONTRARY, SMASHES, *PASSES.values(), *BONUS.values(),
        BAD_STUFF, PICTURE,
    ),
    "item": _by_name(NAME, ITEM_BONUS, SLOT, BIG, VALUE, ONLY, PICTURE),
}  # fmt: skip
"""The facts of each kind of subject."""
FACTS = _by_name(LINK, *(fact for facts in CATALOGUE.values() for fact in facts.values()))


def kind_of(subject: str) -> str:
    return Subject(subject).kind


class Unknown(Exception):
    """The outcome depends on a fact that the table has not told yet. For a link, `at` and `side` say which."""

    def __init__(self, subject: str, fact: Fact[Any], at: Cell | None = None, side: Side | None = None) -> None:
        self.subject, self.fact, self.at, self.side = subject, fact, at, side


class Known(NamedTuple):
    """What is known of one subject."""

    subject: str
    facts: Facts

    def get(self, fact: Fact[T]) -> T | None:
        return cast("T | None", self.facts.get(fact.name))

    def need(self, fact: Fact[T]) -> T:
        """The fact's value. Raises Unknown, which becomes a question to the table."""
        try:
            return cast("T", self.facts[fact.name])
        except KeyError:
            raise Unknown(self.subject, fact) from None
