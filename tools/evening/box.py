"""What is printed on the components of an invented box. Nothing here knows of the screens."""

import random
from dataclasses import dataclass, field
from itertools import cycle, product

from companion.rules.model.clauses import clause
from companion.rules.model.pieces import Colour
from tools.drivers.players import plain

TILES, MONSTERS, ITEMS = 24, 40, 36
LINKS = ["open"] * 7 + ["door"] * 8 + ["locked", "hidden"] + ["wall"] * 3
GENERAL = {"general": plain("general", ransacked=-2), "entrance": plain("entrance")}


@dataclass(frozen=True, eq=False)
class Component:
    """`says` has each paragraph with the clause that it means. A monster's plain Bad Stuff is not counted as text."""

    kind: str
    name: str
    facts: dict = field(default_factory=dict)
    says: tuple = ()
    has_text: bool = False

    @property
    def listed(self):
        return self.kind if self.kind in ("room", "monster", "item") else "card"

    @property
    def clauses(self):
        return [meaning for _, meaning in self.says]

    @property
    def is_trait(self):
        return self.kind in ("race", "class")

    def entry(self, mode):
        """All its facts, as a box that is fully taught has them."""
        usual = plain(self.listed) if self.listed != "card" else {"kind": self.kind}
        game = {} if self.kind == "room" or (self.kind, mode) == ("monster", "quest") else {"game": mode}
        text = [each.model_dump(mode="json") for each in self.clauses]
        return usual | game | self.facts | {"name": self.name, "text": text}


DEALS = (
    ("Deal: Pay 200 Gold to heal 2 Health.", clause("deal", {"health": 2}, pay={"gold": 200})),
    ("Deal: Pay 300 Gold to draw 1 Treasure.", clause("deal", {"treasures": 1}, pay={"gold": 300})),
    ("Deal: Discard a card to draw 1 DxM.", clause("deal", {"dxm": 1}, pay={"cards": 1})),
    ("Deal: Pay 100 Gold to draw 2 DxM.", clause("deal", {"dxm": 2}, pay={"gold": 100})),
)
ROOM_TEXT = (
    ("Dwarves get +2 in combat.", clause("fight", {"bonus": 2}, if_={"is": "dwarf"})),
    ("Lose 1 Health when you enter.", clause("enter", {"health": -1})),
    ("Nobody can help you.", clause("fight", {"forbid": "help"})),
    ("Undead monsters get +3 here.", clause("fight", {"monster_bonus": 3}, if_={"monster": "undead"})),
    ("-1 to Run Away.", clause("run_away", {"roll": -1})),
    ("Roll an extra die in combat if your Level is even.", clause("fight", {"dice": 1}, if_={"level": "even"})),
    ("Wizards get -2 in combat.", clause("fight", {"bonus": -2}, if_={"is": "wizard"})),
    ("Draw an extra Treasure when you win here.", clause("win", {"treasures": 1})),
)
MONSTER_TEXT = (
    ("+4 against Dwarves.", clause("fight", {"monster_bonus": 4}, if_={"is": "dwarf"})),
    ("Nobody can help you.", clause("fight", {"forbid": "help"})),
    ("Bad Stuff: Lose your Footgear.", clause("caught", {"lose": "footgear"})),
    ("+1 to Run Away.", clause("run_away", {"roll": 1})),
    ("Ignores Thieves.", clause("meet", {"ignores": True}, if_={"is": "thief"})),
    ("Bad Stuff: Lose your Armor.", clause("caught", {"lose": "armor"})),
    ("-2 against Wizards.", clause("fight", {"monster_bonus": -2}, if_={"is": "wizard"})),
)
BAD_STUFF = {
    "hits_1": ("Bad Stuff: Take 1 hit.", clause("caught", {"health": -1})),
    "hits_2": ("Bad Stuff: Take 2 hits.", clause("caught", {"health": -2})),
    "levels_1": ("Bad Stuff: Lose 1 level.", clause("caught", {"levels": -1})),
    "levels_2": ("Bad Stuff: Lose 2 levels.", clause("caught", {"levels": -2})),
}
CURSES = (
    *[("Lose 1 level.", clause("play", {"levels": -1}))] * 6,
    *((f"Lose your {what}.", clause("play", {"lose": what.lower()})) for what in ("Headgear", "Armor", "Footgear")),
    ("Lose your Race.", clause("play", {"lose": "race"})),
    ("Lose your Class.", clause("play", {"lose": "class"})),
    ("Lose 2 levels.", clause("play", {"levels": -2})),
)
TRAITS = (
    *(Component("race", name) for name in ("Elf", "Dwarf", "Halfling")),
    *(Component("class", name) for name in ("Warrior", "Wizard", "Thief", "Cleric")),
)
_ADJECTIVES = "Damp Brisk Crooked Dusty Echoing Faded Gloomy Humble Itchy Jolly Lumpy Musty Noisy Peevish Rusty Soggy"
_NOUNS = {
    "room": "Pantry Attic Cellar Gallery Laundry Nursery",
    "monster": "Kettle Heron Turnip Doormat Bagpipe Walrus",
    "item": "Ladle Bonnet Apron Clogs Poker Muffler",
    "curse": "Omen Hiccup",
    "one_shot": "Tonic Fizz",
    "enhancer": "Temper",
}


def _names(kind, chance):
    names = [" ".join(words) for words in product(_ADJECTIVES.split(), _NOUNS[kind].split())]
    return iter(chance.sample(names, len(names)))


def _tiles(chance):
    """Both faces of a third of the tiles have text, and half of those a Deal."""
    names, deals, texts = _names("room", chance), cycle(DEALS), cycle(ROOM_TEXT)

    def face(number):
        facts = {f"arrow_{colour}": chance.choice([*"NESW", "none"]) for colour in Colour}
        if chance.random() < 0.4:
            facts[f"icon_{chance.choice(TRAITS).name.lower()}"] = chance.choice([1, -1])
        facts["search"] = chance.choice([0, 0, 1, -1, 2, "none"])
        says = () if number % 3 else (next(texts if number % 2 else deals),)
        facts["deal"] = 1 if says and "deal" in says[0][1].when else "none"
        return Component("room", next(names), facts, says, bool(says))

    return [(face(number), face(number)) for number in range(TILES)]


def _monsters(chance, mode):
    """Two of each Level. A third have text besides plain Bad Stuff."""
    names, texts = _names("monster", chance), cycle(MONSTER_TEXT)
    for number in range(MONSTERS):
        level = 1 + number // 2
        facts = {"level": level, "treasures": min(5, 1 + level // 6 + number % 2), "undead": chance.random() < 0.15}
        if mode == "quest":
            speed = chance.choice(["normal"] * 5 + ["fast", "slow", "lurking"])
            facts |= {"dice": 1 + level // 11, "scary": level > 15, "speed": speed}
        else:
            facts["levels"] = 1 + (level > 15)
        says = [] if number % 3 else [next(texts)]
        if not any("caught" in meaning.when for _, meaning in says):
            says.append(chance.choice([said for kind, said in BAD_STUFF.items() if mode == "quest" or "lev" in kind]))
        yield Component("monster", next(names), facts, tuple(says), not number % 3)


def _items(chance):
    names = _names("item", chance)
    slots = cycle(("headgear", "armor", "footgear", "one_hand", "two_hands", "none"))
    for number in range(ITEMS):
        bonus = chance.choice([1, 2, 2, 3, 3, 4, 5])
        facts = {"bonus": bonus, "slot": next(slots), "big": number % 7 == 0, "value": 100 * (bonus + number // 6)}
        yield Component("item", next(names), facts)


def _thrown(chance):
    names = _names("one_shot", chance)
    yield from (Component("one_shot", next(names), {"bonus": by, "value": 100}) for by in (2, 3, 5) * 4)
    names = _names("enhancer", chance)
    for by, more in ((5, 1), (10, 2), (-5, -1), (5, 1)):
        yield Component("enhancer", next(names), {"bonus": by, "treasures": more})


class Box:
    """One game's components."""

    def __init__(self, mode, seed):
        chance = random.Random(f"box {seed}")
        self.mode, names = mode, _names("curse", chance)
        self.tiles = _tiles(chance) if mode == "quest" else []
        self.monsters, self.items = list(_monsters(chance, mode)), list(_items(chance))
        self.curses = [Component("curse", next(names), {}, (said,)) for said in CURSES]
        self.thrown = list(_thrown(chance))

    @property
    def components(self):
        """But for the races and classes, which every box knows."""
        return [
            *(face for tile in self.tiles for face in tile),
            *self.monsters,
            *self.items,
            *self.curses,
            *self.thrown,
        ]
