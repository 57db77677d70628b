"""The demo's box and game. Every room and monster here is invented."""

from typing import Any

from companion.rules.model import commands as c
from companion.rules.model import facts
from companion.rules.model.box import Box
from companion.rules.model.events import BoxImported
from companion.rules.model.facts import Value
from companion.rules.model.pieces import ENTRANCE, Cell, Colour, Link, Side, beside
from companion.table import Sender, Table

# Name: arrows for blue, yellow, red, green, orange and purple; other facts; its place and links (N, E, S, W) if laid.
ROOMS: dict[str, tuple[str, dict[str, Value], Cell | None, str]] = {
    "Damp Pantry": ("E-SESN", {"search": 1}, (-1, 0), "doow"),
    "Sock Vault": ("SEE-WS", {"icon_thief": 1}, (1, 0), "dodo"),
    "Leaky Aviary": ("EESW-E", {"icon_elf": 1}, (0, -1), "wdod"),
    "Hall of Spoons": ("WS-SEW", {"deal": 1}, (1, -1), "dldd"),
    "Moth Library": ("-NEENW", {"icon_wizard": 1, "icon_warrior": -1}, (0, 1), "oodh"),
    "Soup Cellar": ("NW-NEE", {"search": -1}, (1, 1), "ddwo"),
    "Echo Closet": ("SWWSN-", {"search": "none"}, (2, 0), "odoo"),
    "Turnip Shrine": ("WNN-WS", {"icon_cleric": 1}, (2, 1), "owdd"),
    "Gravy Springs": ("NE-WSE", {"search": 2}, None, ""),
    "Complaints Desk": ("-WNESS", {"deal": 1, "deal_once": True}, None, ""),
    "Upside-Down Gym": ("ESWN-N", {"icon_everyone": -1}, None, ""),
    "Button Mine": ("W-ENNE", {"icon_dwarf": 1}, None, ""),
}
LINKS = {"o": Link.OPEN, "d": Link.DOOR, "l": Link.LOCKED, "h": Link.HIDDEN, "w": Link.WALL}

# Name: Level, dice, Treasures, other facts, and its place and base if it is out.
MONSTERS: dict[str, tuple[int, int, int, dict[str, Value], tuple[Cell, Colour] | None]] = {
    "Grumpy Teapot": (6, 1, 2, {}, ((1, 0), Colour.RED)),
    "Sprinting Turnip": (3, 1, 1, {"speed": "fast"}, ((-1, 0), Colour.GREEN)),
    "Overdue Librarian": (12, 2, 3, {"scary": True, "undead": True, "speed": "slow"}, ((0, 1), Colour.YELLOW)),
    "Backwards Heron": (8, 1, 2, {"contrary": True, "bonus_elf": 3}, ((2, 1), Colour.BLUE)),
    "Sulking Wardrobe": (10, 2, 3, {"speed": "lurking"}, None),
    "Battering Lamb": (14, 2, 4, {"smashes_doors": True, "scary": True}, None),
    "Mild Draught": (1, 1, 1, {"passes_wall": True}, None),
    "Accordion Eel": (4, 1, 2, {"bonus_wizard": -2}, None),
}

PLAYERS: list[tuple[Colour, dict[str, Any], Cell, dict[str, int]]] = [
    (Colour.BLUE, {"races": ["dwarf"], "classes": ["warrior"]}, (1, 0), {"level": 3, "gear": 3, "gold": 400}),
    (Colour.YELLOW, {"races": ["elf"]}, (1, -1), {"level": 4, "gear": 2, "health": -1}),
    (Colour.RED, {"classes": ["wizard"]}, (0, -1), {"level": 2, "gear": 4, "gold": 800}),
    (Colour.GREEN, {"races": ["halfling"], "classes": ["thief"]}, (1, 1), {"level": 5, "gear": 1, "health": -2}),
]


def _plain(kind: str) -> dict[str, Value]:
    return {name: fact.likely for name, fact in facts.CATALOGUE[kind].items() if fact.likely is not None}


def demo_box() -> Box:
    box = Box()
    box.learn("general", {**_plain("general"), "ransacked": -2})
    box.learn("entrance", {**_plain("entrance"), "deal": "none"})
    for name, (arrows, others, _, _) in ROOMS.items():
        told = {fact.name: arrow.replace("-", "none") for fact, arrow in zip(facts.ARROW.values(), arrows, strict=True)}
        box.learn(box.named("room", name), {**_plain("room"), "deal": "none", **told, **others})
    for name, (level, dice, treasures, others, _) in MONSTERS.items():
        numbers = {"level": level, "dice": dice, "treasures": treasures}
        box.learn(box.named("monster", name), {**_plain("monster"), **numbers, **others})
    return box


def set_up_demo(table: Table) -> None:
    """Blue is about to fight, with two friends next door."""
    table.learn(demo_box(), BoxImported(len(ROOMS) + len(MONSTERS)), Sender())
    script: list[c.Command] = [c.NewGame(players=tuple(c.Seat(colour=row[0]) for row in PLAYERS), in_progress=True)]
    for name, (_, _, at, links) in ROOMS.items():
        if at:
            script.append(c.LayRoom(at=at, name=name))
            sides = [(side, LINKS[link]) for side, link in zip(Side, links, strict=True)]
            script += [c.SetLink(at=at, side=side, link=link) for side, link in sides if beside(at, side) != ENTRANCE]
    script += [c.AddMonster(name=name, at=out[0], base=out[1]) for name, (*_, out) in MONSTERS.items() if out]
    for colour, character, at, stats in PLAYERS:
        script += [c.SetCharacter(player=colour, **character), c.MoveMunchkin(player=colour, at=at)]
        script += [c.Adjust.model_validate({"player": colour, "stat": stat, "by": by}) for stat, by in stats.items()]
    for command in (*script, c.StartTurn(player=Colour.BLUE)):
        table.submit(command)
