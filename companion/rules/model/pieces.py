"""The games' fixed vocabulary, and the geometry of the board."""

from enum import StrEnum
from functools import lru_cache
from typing import Literal, get_args


class Colour(StrEnum):
    BLUE = "blue"
    YELLOW = "yellow"
    RED = "red"
    GREEN = "green"
    ORANGE = "orange"
    PURPLE = "purple"


class Side(StrEnum):
    N = "N"
    E = "E"
    S = "S"
    W = "W"


class Link(StrEnum):
    """What lies between two rooms."""

    OPEN = "open"
    DOOR = "door"
    LOCKED = "locked"
    HIDDEN = "hidden"
    WALL = "wall"
    CLUTTERED = "cluttered"
    """The expansion's passageway, which costs 2 Moves and has gold in it."""


class Race(StrEnum):
    ELF = "elf"
    DWARF = "dwarf"
    HALFLING = "halfling"


class Class(StrEnum):
    WARRIOR = "warrior"
    WIZARD = "wizard"
    THIEF = "thief"
    CLERIC = "cleric"


Mode = Literal["quest", "cards"]
Sex = Literal["male", "female"]
Team = Literal["munchkins", "monsters"]
DieKind = Literal["d6", "d10", "monster"]
Face = int | Colour
Slot = Literal["none", "headgear", "armor", "footgear", "one_hand", "two_hands"]
Token = Literal["ransacked", "looted_out"]
Stat = Literal["level", "gear", "health", "gold", "big_items", "moves"]
EffectKind = Literal["combat", "dice", "run_away", "max_health", "moves"]
PlainBadStuff = Literal["as_printed", "cannot_apply", "hits_1", "hits_2", "levels_1", "levels_2", "levels_3", "death"]
BadStuff = Literal[PlainBadStuff, "as_taught"]
RollKind = Literal["fight", "search", "run_away"]
CardKind = Literal[
    "curse", "go_up_a_level", "one_shot", "enhancer", "race", "class", "half_breed", "super_munchkin", "cheat", "trap",
    "other",
]  # fmt: skip

SLOTS_OF: dict[str, tuple[Slot, ...]] = {slot: (slot,) for slot in get_args(Slot)} | {
    "hands": ("one_hand", "two_hands")
}
"""The slots that a clause means by each word."""

FACES: dict[DieKind, tuple[Face, ...]] = {"d6": (*range(1, 7),), "d10": (*range(1, 11),), "monster": (*Colour,)}

Cell = tuple[int, int]
"""A place for a room: x grows east and y grows south."""

ENTRANCE: Cell = (0, 0)
OPPOSITE = {Side.N: Side.S, Side.S: Side.N, Side.E: Side.W, Side.W: Side.E}
OFFSET = {Side.N: (0, -1), Side.S: (0, 1), Side.E: (1, 0), Side.W: (-1, 0)}


def beside(at: Cell, side: Side) -> Cell:
    """The place next to `at` on that side."""
    dx, dy = OFFSET[side]
    return at[0] + dx, at[1] + dy


def side_towards(at: Cell, other: Cell) -> Side | None:
    """The side of `at` that touches `other`, if they touch."""
    return next((side for side in Side if beside(at, side) == other), None)


@lru_cache(maxsize=4096)
def link_key(at: Cell, side: Side) -> str:
    """The one name of a link, whichever of its two rooms it is seen from."""
    if side in (Side.N, Side.W):
        at, side = beside(at, side), OPPOSITE[side]
    return f"{at[0]},{at[1]},{side}"


def parse_link_key(key: str) -> tuple[Cell, Side]:
    """The reverse of `link_key`."""
    x, y, side = key.split(",")
    return (int(x), int(y)), Side(side)


ENTRANCE_LINKS = {link_key(ENTRANCE, side): side for side in Side}
