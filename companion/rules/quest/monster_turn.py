"""The Monster Turn: where each monster goes, and why it stops there."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple, cast

from companion.rules.model.facts import ARROW, CONTRARY, LINK, PASSES, SMASHES, SPEED, Known, Unknown
from companion.rules.model.pieces import OPPOSITE, Cell, Colour, Link, Side, beside, link_key
from companion.rules.model.state import Path, Stop

DOORS = frozenset((Link.DOOR, Link.LOCKED, Link.HIDDEN))


class Walker(NamedTuple):
    """A monster about to move. `target` is where the living munchkin of its base's colour stands.

    `is_barred` says whether the text of one of the dungeon's `guarded` rooms keeps it out, and may raise Unknown.
    """

    id: str
    at: Cell
    card: Known
    target: Cell | None
    is_barred: Callable[[Cell], bool] = bool


@dataclass
class Dungeon:
    """The board as monsters see it. A link that is not in `links` is unknown."""

    rooms: Mapping[Cell, Known]
    links: Mapping[str, Link]
    entrance: Cell | None
    guarded: frozenset[Cell] = frozenset()

    def __post_init__(self) -> None:
        self.arrivals = _arrivals(frozenset(self.rooms))


@lru_cache(maxsize=4)
def _arrivals(rooms: frozenset[Cell]) -> dict[tuple[Cell, Side], Cell]:
    """Where each step ends. Darkness: the next room in the row or column, wrapping round to its far end."""
    arrivals = {}
    for axis, forward, back in ((1, Side.E, Side.W), (0, Side.S, Side.N)):
        lines = defaultdict(list)
        for at in sorted(rooms):
            lines[at[axis]].append(at)
        for line in lines.values():
            for at, ahead in pairwise([*line, line[0]]):
                arrivals[at, forward], arrivals[ahead, back] = ahead, at
    return arrivals


def move_monsters(dungeon: Dungeon, monsters: Sequence[Walker], colour: Colour) -> dict[str, Path]:
    """Each monster's path, by id. Raises Unknown at the first fact that the outcome depends on."""
    links = dict(dungeon.links)
    paths = {monster.id: walk(dungeon, links, monster, colour) for monster in smashers_first(monsters)}
    return {monster.id: paths[monster.id] for monster in monsters}


def smashers_first(monsters: Sequence[Walker]) -> list[Walker]:
    """Door smashers, then those that may turn out to be, then the rest."""
    rank = {True: 0, None: 1, False: 2}
    return sorted(monsters, key=lambda monster: rank[monster.card.get(SMASHES)])


def walk(dungeon: Dungeon, links: dict[str, Link], monster: Walker, colour: Colour) -> Path:
    """One monster's path. The doors it smashes are opened in `links`."""
    path = Path([monster.at])
    path.stop = _follow(dungeon, links, monster, colour, path)
    if path.stop != "barred":
        path.barred_at = None
    return path


def _follow(dungeon: Dungeon, links: dict[str, Link], monster: Walker, colour: Colour, path: Path) -> Stop:
    card, rooms, arrow = monster.card, path.rooms, ARROW[colour]
    if monster.at == monster.target:
        return "gotcha"
    if card.get(SPEED) == "lurking":
        return "lurking"
    heading = cast("Side | Literal['none']", dungeon.rooms[monster.at].need(arrow))
    if heading == "none":
        return "no_arrow"
    speed = card.need(SPEED)
    if card.need(CONTRARY):
        heading = OPPOSITE[heading]

    last, visited = None, {monster.at}
    stop: Stop | None = None
    while heading != "none" and not (stop := _step(dungeon, links, monster, path, visited, heading)):
        if rooms[-1] == monster.target:
            return "gotcha"
        if speed == "slow":
            return "slow"
        last = heading
        heading = cast("Side | Literal['none']", dungeon.rooms[rooms[-1]].need(arrow))
    if speed == "fast" and last:
        return _step(dungeon, links, monster, path, visited, last) or (
            "gotcha" if rooms[-1] == monster.target else "fast"
        )
    return stop or "no_arrow"


def _step(
    dungeon: Dungeon, links: dict[str, Link], monster: Walker, path: Path, visited: set[Cell], side: Side
) -> Stop | None:
    """Take one step, or say what prevents it. Checks that need no facts come first, so that none is asked in vain."""
    at, card = path.rooms[-1], monster.card
    entered = [dungeon.arrivals[at, side]]
    if entered[0] == dungeon.entrance:
        entered.append(beside(entered[0], side))
    key = link_key(at, side)
    if entered[-1] not in dungeon.rooms or not visited.isdisjoint(entered):
        link = links.get(key)
        if link in PASSES and card.get(PASSES[link]) is False and (link == "wall" or card.get(SMASHES) is False):
            return cast("Stop", str(link))
        return "backtrack" if entered[-1] in dungeon.rooms else "entrance"
    question = None
    try:
        for room in entered:
            if room in dungeon.guarded and monster.is_barred(room):
                path.barred_at = room
                return "barred"
    except Unknown as unknown:
        question = unknown  # A link may stop it anyway.
    for room in (at, *entered[:-1]):
        if stop := _barrier(links, card, room, side):
            return stop
    if question:
        raise question
    if links[key] in DOORS and beside(at, side) != dungeon.entrance and card.need(SMASHES):
        links[key] = Link.OPEN
        path.smashed.append(key)
    path.rooms += entered
    visited.update(entered)
    return None


def _barrier(links: Mapping[str, Link], card: Known, at: Cell, side: Side) -> Stop | None:
    key = link_key(at, side)
    link = links.get(key)
    if link is None:
        raise Unknown(key, LINK, at, side)
    if link not in PASSES or card.get(PASSES[link]) or (link != "wall" and card.need(SMASHES)):
        return None
    return None if card.need(PASSES[link]) else cast("Stop", str(link))
