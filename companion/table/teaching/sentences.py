"""The sentences that are offered for each kind of component, the likeliest first."""

from functools import cache
from typing import Any

from companion.rules.model.clauses import Clause, Moment, clause
from companion.rules.model.pieces import Mode
from companion.table.teaching.vocabulary import is_for

ELF, ODD, UNDEAD, NOVICE = {"is": "elf"}, {"level": "odd"}, {"monster": "undead"}, {"level_at_most": 3}


def _each(when: Moment, *results: dict[str, Any], **rest: Any) -> list[Clause]:
    return [clause(when, then, **rest) for then in results]


def _room() -> list[Clause]:
    return [
        clause(("fight", "search"), {"dice": 1}, if_=ODD),
        clause("deal", {"health": 1}, pay={"gold": 100}),
        clause("fight", {"forbid": "help"}),
        clause("fight", {"monster_bonus": 2}, if_=UNDEAD),
        clause("fight", {"bonus": 2}, if_=ELF),
        clause("monster_enters", {"forbid": "entry"}, if_={"monster": "huge"}),
        clause("enter", {"health": -1}, unless={"is": "flight"}),
        clause("run_away", {"roll": -1}),
        *_each("fight", {"counts": "level"}, {"bonus": -2}, {"monster_bonus": 2}),
        clause("search", {"roll": 1}, if_=ELF),
        *_each("deal", {"treasures": 1}, {"dxm": 1}, {"levels": 1}, pay={"gold": 500}),
        *_each("deal", {"gold": 300}, {"treasures": 1}, pay={"items": 1}),
        clause("deal", {"dxm": 1}, pay={"cards": 1}),
        clause("deal", {"health": 1}),
        clause("turn", {"health": 1}),
        clause("win", {"treasures": 1}),
    ]


def _monster() -> list[Clause]:
    return [
        clause("caught", {"levels": -1}),
        clause("meet", {"ignores": True}, if_=NOVICE),
        clause("fight", {"monster_bonus": 3}, if_=ELF),
        clause("caught", {"lose": "armor"}),
        *_each("caught", {"health": -2}, {"die": True}),
        clause("run_away", {"roll": -1}),
        *_each("fight", {"forbid": "help"}, {"counts": "level"}),
        clause("run_away", {"escapes": True}, if_=NOVICE),
        clause("run_away", {"forbid": "escape"}),
        clause("meet", {"ignores": True}, if_=ELF),
        clause("win", {"treasures": 1}, if_=ELF),
        *_each("caught", {"lose": "item"}, {"lose": "class"}, {"gold": -200}, {"levels": "-die"}),
    ]


def _item() -> list[Clause]:
    return [
        clause("fight", {"bonus": 2}, if_=UNDEAD),
        clause("fight", {"bonus": 2}, if_=ELF),
        clause("run_away", {"roll": 1}),
        *_each("always", {"moves": 1}, {"max_health": 1}, {"grants": "flight"}),
        *_each("fight", {"dice": 1}, {"wins_ties": True}),
        clause("search", {"roll": 1}),
        *_each("use", {"health": 2}, {"escapes": True}, {"bonus": 3}, pay={"itself": True}),
    ]


def _trait() -> list[Clause]:
    return [
        clause("use", {"bonus": 1}, pay={"cards": 1}, times=3),
        clause("run_away", {"roll": 1}),
        *_each("power", {"bonus": 3}, {"dice": 1}, {"health": 1}, {"escapes": True}, {"treasures": 1}),
        clause("power", {"steals": "small"}, whom="other"),
        clause("use", {"roll": 1}, pay={"cards": 1}, times=3),
        clause("fight", {"bonus": 3}, if_=UNDEAD),
        clause("fight", {"wins_ties": True}),
        clause("search", {"roll": 1}),
        *_each("always", {"moves": 1}, {"max_health": 1}),
    ]


def _harm() -> list[Clause]:
    return [
        *_each("play", {"levels": -1}, {"lose": "armor"}),
        clause("fight", {"bonus": -2}),
        *_each("play", {"health": -1}, {"lose": "item"}, {"lose": "race"}, {"lose": "class"}, {"gold": -200}),
        clause("run_away", {"roll": -1}),
        *_each("always", {"moves": -1}, {"max_health": -1}),
        *_each("fight", {"dice": -1}, {"forbid": "help"}),
    ]


def _trap() -> list[Clause]:
    return [
        clause("play", {"health": -1}, unless={"is": "thief"}),
        clause("play", {"health": -1}, rolled=(1, 2, 3)),
        *_each("play", {"lose": "footgear"}, {"levels": -1}, {"gold": -200}),
    ]


def _enhancer() -> list[Clause]:
    return [
        clause("run_away", {"roll": -1}),
        clause("fight", {"monster_bonus": 3}, if_=ELF),
        clause("win", {"treasures_at_least": 1}),
    ]


def _other() -> list[Clause]:
    return [
        *_each("play", {"health": 2}, {"gold": 300}, {"treasures": 1}, {"levels": 1}, {"removes": "gone"}),
        *_each("play", {"escapes": True}, {"lifts": True}, {"moves": 1}, {"dice": 1}),
        *_each("play", {"sends": "munchkin"}, {"sends": "monster"}, {"link": "wall"}),
    ]


_BY_KIND = {
    "room": _room, "entrance": _room, "monster": _monster, "item": _item, "race": _trait, "class": _trait,
    "curse": _harm, "trap": _trap, "enhancer": _enhancer,
}  # fmt: skip
_OWN: tuple[Moment, ...] = ("fight", "win", "run_away", "search", "turn", "enter", "meet", "caught", "always", "use")
_MOMENTS: dict[object, tuple[Moment, ...]] = {
    _room: ("fight", "search", "deal", "enter", "monster_enters", "run_away", "win", "turn", "meet", "always", "use"),
    _monster: ("caught", "fight", "meet", "run_away", "win", "use", "always"),
    _item: _OWN,
    _trait: ("power", *_OWN),
}


@cache
def sentences(kind: str, mode: Mode) -> tuple[Clause, ...]:
    """`kind` is `room`, `monster`, `item`, or a kind of card."""
    return tuple(each for each in _BY_KIND.get(kind, _other)() if is_for(each, mode))


def moments(kind: str, mode: Mode) -> list[Moment]:
    """Those at which such a component has a say. A clause can still be moved to any other."""
    listed = _MOMENTS.get(_BY_KIND.get(kind), ("play", *_OWN))
    return [moment for moment in listed if is_for(clause(moment, {"die": True}), mode)]
