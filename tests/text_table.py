"""A small table for trying clauses: a box file is imported, and every question gets its likely answer.

Blue and Red are Level 1 with no gear. In Quest, rooms A, B and C lie in a row east of the Entrance, with open links and
green arrows that point east but for C's, and both munchkins stand in A. A monster is Level 5, with one Treasure.
"""

import json

from companion.rules.engine import apply
from companion.rules.model import events
from companion.rules.shared.stats import stat_of
from companion.storage.box_file import read_box
from companion.storage.merging import merge
from tests.referee import Referee, offered, sums

A, B, C = (1, 0), (2, 0), (3, 0)


def says(when, then, **rest):
    """A clause as a file has it, with `if_` for `if`."""
    return {"when": when, "then": then, **{key.rstrip("_"): value for key, value in rest.items()}}


def entries(kind, told):
    """Each is given as its facts, or as its clauses alone."""
    return [
        kind | {"name": name} | (facts if isinstance(facts, dict) else {"text": facts}) for name, facts in told.items()
    ]


class TextTable(Referee):
    """`asked` lists the topics of the questions that were answered, and `told` all events since the last command."""

    def __init__(self, mode="quest", rooms=(), monsters=(), items=(), cards=(), options=(), **singles):
        super().__init__()
        self.mode, self.asked, self.told, self.is_answering = mode, [], [], True
        plain = {"dice": 1, "speed": "normal"} if mode == "quest" else {"game": "cards", "levels": 1}
        faces = entries({"arrow_green": "E", "search": 0}, {"A": {}, "B": {}, "C": {}} | dict(rooms))
        faces[2]["arrow_green"] = "none"
        file = {"format": "quest-companion box", "version": 2, "rooms": faces, **singles}
        file["monsters"] = entries({"level": 5, "treasures": 1, **plain}, {"M": {}} | dict(monsters))
        file |= {"items": entries({}, dict(items)), "cards": entries({}, dict(cards))}
        self.position = apply(None, merge(self.box, read_box(json.dumps(file).encode(), bytes)).box)
        seats = [{"colour": "blue"}, {"colour": "red"}]
        self.do("new_game", mode=mode, players=seats, in_progress=mode == "quest", options=dict(options))
        if mode == "quest":
            for at, name in zip((A, B, C), "ABC", strict=True):
                self.do("lay_room", at=at, name=name)
            for at in ((0, 0), A, B):
                self.do("set_link", at=at, side="E", link="open")
            for colour in ("blue", "red"):
                self.place(colour, A)

    def post(self, command):
        self.told = list(super().post(command).events)
        while self.is_answering and self.prompt.kind in ("question", "bad_stuff"):
            self.asked.append(self.prompt.topic)
            self.told += super().post(self.prompt.likely or self.prompt.choices[0]).events
        return self.position

    def give(self, *names, player="blue", **more):
        """List known Items. Gives the last one's id."""
        for name in names:
            self.do("add_item", player=player, name=name, **more)
        return self.player(player).items[-1].id

    def start(self, player="blue"):
        return self.do("start_turn", player=player)

    def fight(self, *names, at=A):
        """Blue meets these monsters, or M."""
        first, *others = names or ["M"]
        if self.mode == "cards":
            self.do("start_fight", player="blue", name=first)
        for name in others if self.mode == "cards" else (first, *others):
            self.do("add_monster", name=name, **({"at": at, "base": "red"} if self.mode == "quest" else {}))
        return self.start() if self.mode == "quest" else self.position

    def decide(self, winner):
        """One-shot cards and any dice bring it about."""
        self.do("play_card", team=winner, amount=100)
        if self.prompt.kind == "fight":
            self.do("announce")
        while self.prompt.kind in ("roll_munchkins", "roll_monsters"):
            self.roll(1)
        self.do("resolve", winner=winner)
        return self.do("run_to", side="E") if self.prompt.kind == "run_to" else self.position

    def caught(self, *names):
        """Blue loses to a monster, and fails to Run Away."""
        self.fight(*names)
        self.decide("monsters")
        return self.roll(1)

    def monster_turn(self):
        """With both munchkins out of the way. Gives where the monsters end."""
        for colour in ("blue", "red"):
            self.place(colour, (0, 0))
        self.start()
        self.do("end_turn")
        return [monster.at for monster in self.roll("green").game.monsters]

    def stat(self, stat, player="blue"):
        return stat_of(self.read(), self.player(player), stat)

    def offers(self, type):
        return bool(offered(self.position, type))

    def drawn(self, deck, player="blue"):
        """Cards that the last command has them draw."""
        return sum(e.count for e in self.told if isinstance(e, events.Draws) and (e.player, e.deck) == (player, deck))

    @property
    def dice(self):
        return [pool.size for pool in sums(self.position).munchkins.pools]

    @property
    def totals(self):
        tally = sums(self.position)
        return tally.munchkins.total, tally.monsters.total

    @property
    def facts_asked(self):
        return [topic.fact.name for topic in self.asked if hasattr(topic, "fact")]
