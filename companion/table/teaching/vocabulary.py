"""What may stand in each blank, the likeliest first, and what may be added to a clause."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, get_args

from companion.rules.model import facts
from companion.rules.model.box import Box
from companion.rules.model.clauses import Ban, Clause, Counted, LevelIs, Loss, Moment, Worn
from companion.rules.model.pieces import Class, Mode, Race, Sex
from companion.rules.model.text import MOMENTS, Text
from companion.table.teaching.blanks import Blank, Section, filled, next_blank, values_in

QUICK = 6

_WHO = (*map(str, Race), *map(str, Class), "human", *get_args(Sex))
_STEPS = (1, -1, 2, -2, 3, -3, 4, -4, 5, -5)
_POINTS = (2, 3, 4, 5, -2, -3, 1, *range(6, 11), 15, 20, -1, *range(-4, -11, -1))
_YES, _EITHER = (True,), (True, False)

_CONDITIONS: dict[str, tuple[Any, ...]] = {
    "is": _WHO, "level": get_args(LevelIs), "level_at_most": (3, 1, 2, *range(4, 20)), "monster": (),
    "wears": get_args(Worn), "alone": _EITHER, "helping": _EITHER, "outlevels": _EITHER, "kill": _EITHER,
}  # fmt: skip
VALUES: dict[Section, dict[str, tuple[Any, ...]]] = {
    "": {
        "when": MOMENTS, "whom": ("other", "everyone"), "times": (*range(1, 6),), "rolled": (*range(1, 7),), "name": (),
    },
    "if": _CONDITIONS,
    "unless": _CONDITIONS,
    "pay": {
        "gold": (*range(100, 601, 100), *range(700, 1001, 100), 1500, 2000), "cards": (*range(1, 6),),
        "items": (1, 2, 3, 300, 500, 1000, 100, 200, 400, 600, 700, 800), "itself": _YES,
    },
    "then": {
        "bonus": _POINTS, "dice": _STEPS[:6], "monster_bonus": _POINTS, "roll": _STEPS, "counts": get_args(Counted),
        "forbid": get_args(Ban), "ignores": _YES, "escapes": _YES, "wins_ties": _YES,
        "health": (-1, -2, -3, 1, 2, 3, -4, 4, 5, 10, "-die", "die"),
        "gold": (100, 200, 300, 500, -100, -200, 400, *range(600, 1001, 100), *range(-300, -1001, -100), "die", "-die"),
        "levels": (-1, -2, -3, 1, 2, "-die", 3, -4, -5, "die", "lowest"), "treasures": _STEPS, "dxm": _STEPS,
        "lose": get_args(Loss), "lose_all": (), "die": _YES, "moves": _STEPS[:6], "max_health": _STEPS[:6],
        "grants": (), "per_kill": _YES, "may_win": _YES, "treasures_at_least": (*range(1, 6),),
        "steals": ("item", "small"), "lifts": _YES, "removes": ("gone", "defeated", "killed"),
        "sends": ("munchkin", "monster"), "link": ("wall", "open", "door", "locked", "hidden"),
        "remind": (),
    },
}  # fmt: skip
"""Every key of the vocabulary. Any other number, and any word of the owner's, can be typed."""

KEYWORDS, ABILITIES, ITEM_WORDS = ("undead", "scary", "huge", "large", "small", "tiny"), ("flight",), ("fire",)
WORDS = ("is", "monster", "grants", "lose_all")
LINES = ("name", "remind")

_EACH_ITS_OWN = ("whom", "counts", "forbid", "removes", "sends")
_NOT_IN: dict[Mode, frozenset[str]] = {
    "quest": frozenset({"may_win"}),
    "cards": frozenset({
        "dice", "health", "gold", "moves", "max_health", "sends", "link", "search", "entry", "deal", "enter",
        "monster_enters", "power",
    }),
}  # fmt: skip


def words_in(box: Box, kind: str) -> list[str]:
    """The keywords of that kind of entry: the usual ones, then the owner's."""
    own = (word for known in box.of_kind(kind) for word in known.get(facts.KEYWORDS) or ())
    return list(dict.fromkeys((*(KEYWORDS if kind == "monster" else ITEM_WORDS), *sorted(own))))


def _abilities(box: Box) -> list[str]:
    texts = [text for entry in box.entries.values() if isinstance(text := entry.get(facts.TEXT.name), Text)]
    asked = (word for text in texts for each in text for part in (each.if_, each.unless) if part for word in part.is_)
    granted = (word for text in texts for each in text for word in each.then.grants)
    return [word for word in dict.fromkeys((*ABILITIES, *sorted({*granted, *asked}))) if word not in _WHO]


def values_for(blank: Blank, box: Box, mode: Mode) -> list[Any]:
    """What a tap can put in the blank."""
    match blank.key:
        case "is":
            return [*_WHO, *_abilities(box)]
        case "grants":
            return _abilities(box)
        case "monster" | "lose_all":
            return words_in(box, "monster" if blank.key == "monster" else "item")
    return [value for value in VALUES[blank.section][blank.key] if value not in _NOT_IN[mode]]


def likely_values(blank: Blank, now: object, box: Box, mode: Mode) -> list[Any]:
    """The few that are shown before the blank is tapped, among them the one that is there."""
    values = values_for(blank, box, mode)[: len(_WHO) if blank.key == "is" else QUICK]
    return values if now in values else [*values[:-1], now]


@lru_cache(maxsize=1024)
def is_idle(clause: Clause) -> bool:
    """Whether some of its result is of no use at any of its moments."""
    return bool(Text([clause]).idle)


def additions(clause: Clause, section: Section, box: Box, mode: Mode) -> Iterator[tuple[Blank, Clause]]:
    """The clause with one more key in that section, for each key that would do something there."""
    said = values_in(clause, section)
    for key in (key for key in VALUES[section] if key not in _NOT_IN[mode] and key not in ("when", "name")):
        blank = next_blank(clause, section, key)
        if key in said and key not in ("forbid", "lose"):
            continue
        for value in _starts(blank, box, mode):
            if (more := filled(clause, blank, value)) and (is_idle(clause) or not is_idle(more)):
                yield blank, more


def beginnings(moment: Moment, box: Box, mode: Mode) -> Iterator[tuple[Blank, Clause]]:
    """A clause for each thing that can happen at that moment."""
    for key in (key for key in VALUES["then"] if key not in (*_NOT_IN[mode], "per_kill", "may_win")):
        for value in _starts(blank := Blank("then", key), box, mode):
            if not is_idle(clause := Clause.model_validate({"when": moment, "then": {key: value}})):
                yield blank, clause


def _starts(blank: Blank, box: Box, mode: Mode) -> list[Any]:
    """A line of the owner's starts as an ellipsis."""
    values = values_for(blank, box, mode) or ["…"]
    return values if blank.key in _EACH_ITS_OWN else values[:1]


def is_for(clause: Clause, mode: Mode) -> bool:
    """Whether that game has everything that it speaks of."""
    return _NOT_IN[mode].isdisjoint((*clause.when, *clause.then.given, *(clause.pay.given if clause.pay else ())))
