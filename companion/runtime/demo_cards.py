"""The demo's cards and tiles, which the project draws itself. Every one of them is invented."""

from dataclasses import dataclass, field
from typing import Any

from companion.rules.model.clauses import Clause, clause
from companion.rules.model.commands import Arrow
from companion.rules.model.pieces import Colour, Side
from vision.cards.drawing import draw_card, draw_tile
from vision.pixels import Picture


@dataclass(frozen=True, eq=False)
class Component:
    """`facts` are as the reader would give them, and `words` are printed on it. A known one's `text` means those.

    `arrows` are a tile's sides for blue, yellow, red, green, orange and purple.
    """

    kind: str
    name: str
    facts: dict[str, Any] = field(default_factory=dict)
    words: str = ""
    text: tuple[Clause, ...] = ()
    arrows: str = ""

    def drawn(self) -> tuple[Picture, list[Arrow]]:
        """Its picture, and where its arrows are on that."""
        if self.kind != "room":
            style = 0 if self.kind in ("monster", "curse", "enhancer") else 1
            return draw_card({"kind": self.kind, "name": self.name, **self.facts}, self.words, style), []
        sides = {str(colour): side for colour, side in zip(Colour, self.arrows, strict=True) if side != "-"}
        picture, arrows = draw_tile(self.name, sides, self.words)
        return picture, [Arrow(colour=Colour(a.colour), side=Side(a.side), x=a.x, y=a.y) for a in arrows]


def _room(name: str, arrows: str, words: str = "", *text: Clause, **facts: Any) -> Component:
    return Component("room", name, facts, words, text, arrows)


def _card(kind: str, name: str, words: str = "", *text: Clause, **facts: Any) -> Component:
    return Component(kind, name, facts, words, text)


def _monster(name: str, numbers: tuple[int, int, int], words: str = "", *text: Clause, **facts: Any) -> Component:
    return _card(
        "monster", name, words, *text, **dict(zip(("level", "dice", "treasures"), numbers, strict=True)), **facts
    )


_HIT = "Bad Stuff: Take 1 hit.", clause("caught", {"health": -1})
_LEVEL = "Bad Stuff: Lose 1 level.", clause("caught", {"levels": -1})
_HEAL = "Deal: Pay 200 Gold to heal 2 Health.", clause("deal", {"health": 2}, pay={"gold": 200})

# fmt: off
KNOWN = (
    _card("one_shot", "Bottled Sneeze", bonus=3, value=100),
    _card("enhancer", "Extra Grumpy", bonus=5, treasures=1),
    _card("item", "Colander Hat", bonus=2, slot="headgear", value=400),
    _card("curse", "Sudden Homework", "Lose 1 level.", clause("play", {"levels": -1})),
    _monster("Grumpy Teapot", (6, 1, 2), *_HIT),
    _monster("Sprinting Turnip", (3, 1, 1), *_HIT, speed="fast"),
    _monster("Overdue Librarian", (12, 2, 3), *_LEVEL, scary=True, undead=True, speed="slow"),
    _monster("Backwards Heron", (8, 1, 2), *_LEVEL, contrary=True, bonus_elf=3),
    _monster("Sulking Wardrobe", (10, 2, 3), "Bad Stuff: Lose your Armor.", clause("caught", {"lose": "armor"}),
             speed="lurking"),
    _monster("Battering Lamb", (14, 2, 4), "Smashes doors.", smashes_doors=True, scary=True),
    _monster("Accordion Eel", (4, 1, 2), *_HIT, bonus_wizard=-2),
    _monster("Mild Draught", (1, 1, 1), "Moves through walls.", passes_wall=True),
    _room("Damp Pantry", "E-SESN", "+1 to Search.", search=1),
    _room("Sock Vault", "SEE-WS", "Dwarves get +2 in combat.", clause("fight", {"bonus": 2}, if_={"is": "dwarf"})),
    _room("Leaky Aviary", "EESW-E", "Elves roll an extra die in combat.", icon_elf=1),
    _room("Hall of Spoons", "WS-SEW", *_HEAL, deal=1),
    _room("Moth Library", "-NEENW", "Wizards roll an extra die in combat.", icon_wizard=1),
    _room("Soup Cellar", "NW-NEE", "-1 to Search.", search=-1),
    _room("Echo Closet", "SWWSN-", "No Search.", search="none"),
    _room("Turnip Shrine", "WNN-WS", "Clerics roll an extra die in combat.", icon_cleric=1),
    _room("Gravy Springs", "NE-WSE", "+2 to Search.", search=2),
    _room("Upside-Down Gym", "ESWN-N", "Lose 1 Health when you enter.", clause("enter", {"health": -1})),
)
NEW = (
    _monster("Soggy Bagpipe", (5, 1, 2), "Bad Stuff: Take 2 hits.", bonus_dwarf=2),
    _card("item", "Sensible Boots", bonus=1, slot="footgear", value=300, run_away=1),
    _card("one_shot", "Pocket Thunder", bonus=4, value=200),
    _room("Button Mine", "W-ENNE", "Dwarves get +1 in combat."),
    _monster("Stern Doormat", (9, 2, 3), "Ignores Thieves.\nBad Stuff: Lose 2 levels.", scary=True),
    _room("Complaints Desk", "-WNESS", _HEAL[0]),
    _card("curse", "Stiff Breeze", "Lose your Headgear."),
)
"""Of these the box knows nothing until they are shown."""
# fmt: on
