"""What is printed on the components. Every fact is known or unknown, and unknown is not "none"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast, get_args

from pydantic_core import CoreSchema, core_schema

from companion.rules.model.clauses import MAX_WORD, MAX_WORDS, fold
from companion.rules.model.pieces import CardKind, Cell, Class, Colour, Link, Mode, PlainBadStuff, Race, Sex, Side, Slot
from companion.rules.model.text import Text, read_text

Value = bool | int | str | tuple[str, ...] | Text
Facts = Mapping[str, Value]
Kind = Literal["room", "monster", "item", "card"]
Family = Literal["arrow", "icon", "bonus", "passes", "cost", "link", "keyword"]
T = TypeVar("T", bound=Value)

MAX_NAME, MAX_NOTE = 40, 500
UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


class Subject(str):
    """The key of an entry in the box: a kind and a number, such as "room-3", or one of SINGLES."""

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
        if self is MARKS:
            return isinstance(value, str) and bool(re.fullmatch("([a-z]{3,6}:[0-9]{1,3},[0-9]{1,3} ?){1,6}", value))
        if self is NOTE:
            return (
                isinstance(value, str)
                and 0 < len(value) <= MAX_NOTE
                and not UNPRINTABLE.search(" ".join(value.split()))
            )
        if self is TEXT:
            return isinstance(value, Text) or value == ()
        if self is KEYWORDS:
            return isinstance(value, tuple) and len(value) <= MAX_WORDS and all(map(_is_word, value))
        if type(value) is int and value in self.numbers:
            return True
        return any(value == option and isinstance(value, type(option)) and _is_flag(value) == _is_flag(option)
                   for option in self.options)  # fmt: skip

    def tidied(self, value: Any) -> Any:
        """A list as it is kept, whatever its case and stray spaces. Raises TextFault for a malformed text."""
        if self is TEXT:
            return read_text(value)
        if self is KEYWORDS and isinstance(value, str):
            return (fold(value),)
        if self is KEYWORDS and isinstance(value, list | tuple) and all(isinstance(word, str) for word in value):
            return tuple(dict.fromkeys(map(fold, value)))
        return value


def _is_word(word: object) -> bool:
    return isinstance(word, str) and 0 < len(word) <= MAX_WORD and not UNPRINTABLE.search(word)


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
MARKS: Fact[str] = Fact("marks")
"""Where a room's arrows are on its picture, in hundredths, such as "red:50,8 blue:92,50". It is never asked for."""
TEXT: Fact[Text] = Fact("text")
NOTE: Fact[str] = Fact("note")
FLAVOUR = Fact("flavour", (False, True))
"""The note changes nothing, so the odds do not leave it out."""
KEYWORDS: Fact[tuple[str, ...]] = Fact("keywords")
"""All of them. Until they are known, each one that a clause needs is a fact of its own: see `keyword_fact`."""
GAME: Fact[str] = Fact("game", get_args(Mode))
"""Without it a monster is Quest's, and an Item or other card serves both games."""
SEX_IS = {sex: Fact("sex", get_args(Sex), sex) for sex in get_args(Sex)}
"""The question for a munchkin's sex, by the answer that is likely."""

ARROW = {colour: _one_of("arrow", colour, (*map(str, Side), "none")) for colour in Colour}
ICON = {who: _one_of("icon", who, (0, 1, -1, 2, -2), 0) for who in ("everyone", *TRAITS)}
SEX_ICON = {sex: _one_of("icon", sex, (0, 1, -1, 2, -2), 0) for sex in get_args(Sex)}
SEARCH: Fact[int | str] = Fact("search", (0, 1, 2, -1, -2, "none"), 0)
DEAL: Fact[int | str] = Fact("deal", (1, 0, 2, 3, "none"), 1)
DEAL_ONCE = _yes_or_no("deal_once")

LEVEL = Fact("level", (*range(1, 21),), numbers=range(1, 100))
DICE = Fact("dice", (0, 1, 2, 3, 4), 1, range(11))
TREASURES = Fact("treasures", (0, 1, 2, 3, 4, 5), numbers=range(21))
LEVELS = Fact("levels", (1, 2), numbers=range(1, 6))
"""What a kill gives in the card game."""
RUN_AWAY = Fact("run_away", (0, 1, 2, -1, -2), numbers=range(-6, 7))
SPARES_LEVEL = Fact("spares_level", (0, 3, 4, 5), numbers=range(21))
"""It does not chase a munchkin of that Level or below."""
SCARY = _yes_or_no("scary")
UNDEAD = _yes_or_no("undead")
BONUS = {who: _one_of("bonus", who, (0, 1, 2, 3, 4, 5, 6, -1, -2, -3, -4, -5), 0, range(-20, 21)) for who in TRAITS}
SPEED = Fact("speed", ("normal", "fast", "slow", "lurking"), "normal")
CONTRARY = _yes_or_no("contrary")
SMASHES = _yes_or_no("smashes_doors")
PASSES = {link: _one_of("passes", link, (False, True), False) for link in (Link.LOCKED, Link.HIDDEN, Link.WALL)}
BAD_STUFF: Fact[str] = Fact("bad_stuff", tuple(kind for kind in get_args(PlainBadStuff) if kind != "cannot_apply"))

ITEM_BONUS = Fact("bonus", (*range(7),), 1, range(-20, 21))
SLOT: Fact[str] = Fact("slot", get_args(Slot), "none")
BIG = _yes_or_no("big")
VALUE = Fact("value", (*range(0, 1001, 100),), 0, range(10_001))
ONLY: Fact[str] = Fact("only", ("anyone", "human", *map(str, TRAITS), *get_args(Sex)), "anyone")
NOT_FOR: Fact[str] = Fact("not_for", ("nobody", *ONLY.options[1:]))

CARD_KIND: Fact[str] = Fact("kind", get_args(CardKind))
EXTRA_TREASURES = Fact("treasures", (0, 1, 2, -1), numbers=range(-20, 21))
"""Of an enhancer."""
LASTS: Fact[str] = Fact("lasts", ("kept", "next_fight", "turn"))
"""How long a card stays on its munchkin, if it has clauses for later."""

COST = {
    link: _one_of("cost", link, (*range(1, likely + 2),), likely, range(1, 10))
    for link, likely in ((Link.OPEN, 1), (Link.DOOR, 1), (Link.LOCKED, 3), (Link.HIDDEN, 3))
}
RANSACKED = Fact("ransacked", (0, -1, -2, -3, -4))
LINK = Fact("link", (*map(str, Link),))
ENTRANCE_LINK = {side: _one_of("link", side, LINK.options[:-1], "open") for side in Side}


def _by_name(*facts: Fact[Any]) -> dict[str, Fact[Any]]:
    return {fact.name: fact for fact in facts}


def trait_subject(mode: Mode, trait: Race | Class) -> Subject:
    """Each game has its own entry for each race and class."""
    return Subject(f"{mode}_{trait}")


TRAIT_SUBJECTS = {trait_subject(mode, trait): trait for mode in get_args(Mode) for trait in TRAITS}
SINGLES = ("general", "entrance", *TRAIT_SUBJECTS)
"""The subjects that every box has, each of which is a kind of its own."""

_SAID = (TEXT, NOTE, FLAVOUR, PICTURE)
CATALOGUE: dict[str, dict[str, Fact[Any]]] = {
    "general": _by_name(*COST.values(), RANSACKED, NOTE),
    "entrance": _by_name(*ENTRANCE_LINK.values(), *ICON.values(), *SEX_ICON.values(), DEAL, DEAL_ONCE, *_SAID),
    "room": _by_name(
        NAME, *ARROW.values(), *ICON.values(), *SEX_ICON.values(), SEARCH, DEAL, DEAL_ONCE, *_SAID, MARKS,
    ),
    "card": _by_name(NAME, GAME, CARD_KIND, ITEM_BONUS, EXTRA_TREASURES, VALUE, SLOT, LASTS, *_SAID),
    "monster": _by_name(
        NAME, GAME, LEVEL, DICE, TREASURES, LEVELS, SCARY, UNDEAD, SPEED, CONTRARY, SMASHES, *PASSES.values(),
        *BONUS.values(), RUN_AWAY, SPARES_LEVEL, BAD_STUFF, KEYWORDS, *_SAID,
    ),
    "item": _by_name(NAME, GAME, ITEM_BONUS, SLOT, BIG, VALUE, ONLY, NOT_FOR, RUN_AWAY, KEYWORDS, *_SAID),
    **{subject: _by_name(*_SAID) for subject in TRAIT_SUBJECTS},
}  # fmt: skip
"""The facts of each kind of subject."""
FACTS = _by_name(LINK, SEX_IS["male"], *(fact for facts in CATALOGUE.values() for fact in facts.values()))


@lru_cache(maxsize=1024)
def keyword_fact(word: str) -> Fact[bool]:
    """Whether a monster has one keyword."""
    return {"undead": UNDEAD, "scary": SCARY}.get(word) or _one_of("keyword", word, (False, True), False)


def keyword_of(name: str) -> str | None:
    """The keyword that a fact of this name is about, if any."""
    word = name.removeprefix("keyword_")
    is_keyword = _is_word(word) and word == fold(word) and keyword_fact(word).name == name
    return word if is_keyword else None


def fact_named(name: str, kind: str | None = None) -> Fact[Any] | None:
    """A fact of that kind of subject, or of any."""
    if fact := (FACTS if kind is None else CATALOGUE.get(kind, {})).get(name):
        return fact
    word = keyword_of(name) if kind in (None, "monster") else None
    return keyword_fact(word) if word else None


def kind_of(subject: str) -> str:
    """A subject without its number, such as "room"."""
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
