"""The demo's box and game. Every room and monster here is invented."""

from functools import cache
from typing import Any, cast

from companion.rules.model import commands as c
from companion.rules.model import facts
from companion.rules.model.box import Box
from companion.rules.model.commands import ShownKind
from companion.rules.model.events import BoxImported
from companion.rules.model.facts import Value
from companion.rules.model.pieces import ENTRANCE, Cell, Colour, Link, Side, beside
from companion.rules.model.text import Text
from companion.runtime.demo_cards import KNOWN, Component
from companion.storage import Edit
from companion.storage.entries import picture_name
from companion.table import Sender, Table
from companion.table.filling import arrow_facts, listed_as, plain
from vision.cards.cutouts import kept

# The rooms that are laid: each one's place, and its links to the north, east, south and west.
ROOMS: dict[str, tuple[Cell, str]] = {
    "Damp Pantry": ((-1, 0), "doow"),
    "Sock Vault": ((1, 0), "dodo"),
    "Leaky Aviary": ((0, -1), "wdod"),
    "Hall of Spoons": ((1, -1), "dldd"),
    "Moth Library": ((0, 1), "oodh"),
    "Soup Cellar": ((1, 1), "ddwo"),
    "Echo Closet": ((2, 0), "odoo"),
    "Turnip Shrine": ((2, 1), "owdd"),
}
LINKS = {"o": Link.OPEN, "d": Link.DOOR, "l": Link.LOCKED, "h": Link.HIDDEN, "w": Link.WALL}

MONSTERS: dict[str, tuple[Cell, Colour]] = {
    "Grumpy Teapot": ((1, 0), Colour.RED),
    "Sprinting Turnip": ((-1, 0), Colour.GREEN),
    "Overdue Librarian": ((0, 1), Colour.YELLOW),
    "Backwards Heron": ((2, 1), Colour.BLUE),
}

PLAYERS: list[tuple[Colour, dict[str, Any], Cell, dict[str, int]]] = [
    (Colour.BLUE, {"races": ["dwarf"], "classes": ["warrior"]}, (1, 0), {"level": 3, "gear": 3, "gold": 400}),
    (Colour.YELLOW, {"races": ["elf"]}, (1, -1), {"level": 4, "gear": 2, "health": -1}),
    (Colour.RED, {"classes": ["wizard"]}, (0, -1), {"level": 2, "gear": 4, "gold": 800}),
    (Colour.GREEN, {"races": ["halfling"], "classes": ["thief"]}, (1, 1), {"level": 5, "gear": 1, "health": -2}),
]


def _plain(kind: str) -> dict[str, Value]:
    return {name: fact.likely for name, fact in facts.CATALOGUE[kind].items() if fact.likely is not None}


@cache
def _kept(known: Component) -> tuple[bytes, list[c.Arrow]]:
    picture, arrows = known.drawn()
    return kept(picture), arrows


def demo_box() -> tuple[Box, dict[str, bytes]]:
    """With its pictures by name."""
    box, pictures = Box(), {}
    box.learn("general", {**_plain("general"), "ransacked": -2})
    box.learn("entrance", {**_plain("entrance"), "deal": "none"})
    for known in KNOWN:
        (jpeg, arrows), kind = _kept(known), cast("ShownKind", known.kind)
        pictures[name := picture_name(jpeg)] = jpeg
        told = {**known.facts, **arrow_facts(arrows), "picture": name, "text": Text(known.text) or None}
        box.learn(box.named(listed_as(kind), known.name), {**plain(kind, "quest"), **told})
    return box, pictures


def set_up_demo(table: Table) -> None:
    """Blue is about to fight, with two friends next door."""
    box, pictures = demo_box()
    table.learn(box, BoxImported(len(KNOWN)), Sender(), Edit(pictures=pictures))
    script: list[c.Command] = [c.NewGame(players=tuple(c.Seat(colour=row[0]) for row in PLAYERS), in_progress=True)]
    for name, (at, links) in ROOMS.items():
        script.append(c.LayRoom(at=at, name=name))
        sides = [(side, LINKS[link]) for side, link in zip(Side, links, strict=True)]
        script += [c.SetLink(at=at, side=side, link=link) for side, link in sides if beside(at, side) != ENTRANCE]
    script += [c.AddMonster(name=name, at=at, base=base) for name, (at, base) in MONSTERS.items()]
    for colour, character, at, stats in PLAYERS:
        script += [c.SetCharacter(player=colour, **character), c.MoveMunchkin(player=colour, at=at)]
        script += [c.Adjust.model_validate({"player": colour, "stat": stat, "by": by}) for stat, by in stats.items()]
    for command in (*script, c.StartTurn(player=Colour.BLUE)):
        table.submit(command)
