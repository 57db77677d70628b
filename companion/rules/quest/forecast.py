"""Where the next Monster Turn may take the monsters."""

from collections import defaultdict
from typing import NamedTuple

from companion.rules.model.facts import SMASHES, Unknown
from companion.rules.model.pieces import Cell, Colour
from companion.rules.quest.monster_turn import smashers_first, walk
from companion.rules.quest.ruleset import dungeon_of
from companion.rules.shared.play import Play


class Forecast(NamedTuple):
    """`rooms`: the colours on which a monster is sure to end in each room. `unknown`: the colours on which some
    monster's end depends on a fact not yet known, so that any room may get more."""

    rooms: dict[Cell, list[Colour]]
    unknown: list[Colour]


def forecast(play: Play) -> Forecast:
    dungeon, monsters = dungeon_of(play)
    monsters = smashers_first(monsters)
    rooms: dict[Cell, list[Colour]] = defaultdict(list)
    unknown = []
    for colour in Colour:
        links = dict(dungeon.links)
        paths, is_unsure, doors_may_open = [], False, False
        for monster in monsters:
            try:
                paths.append((walk(dungeon, links, monster, colour), monster))
            except Unknown:
                is_unsure = True
                doors_may_open |= monster.card.get(SMASHES) is not False
        # A Fast monster may have met a shut door earlier, whatever it stopped for in the end.
        sure = [
            path
            for path, monster in paths
            if not (doors_may_open and (path.stop in ("locked", "hidden") or monster.card.facts.get("speed") == "fast"))
        ]
        for at in {path.rooms[-1] for path in sure}:
            rooms[at].append(colour)
        if is_unsure:
            unknown.append(colour)
    return Forecast(dict(rooms), unknown)
