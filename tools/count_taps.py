"""Count the taps of scripted 40-turn games on the table screen, with an empty box and with a learned one.

Run as `python -m tools.count_taps [SEED...]`. docs/play.md describes the script.
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean
from typing import Any

from companion.rules.model.commands import Command
from companion.rules.model.facts import ARROW, ICON
from companion.rules.model.pieces import FACES, beside
from companion.table.throws import SeenDie
from tools.drivers.browser import Device, chromium, table_screen
from tools.drivers.players import plain
from tools.drivers.server import Server
from web.pages.taps import as_json

TURNS, PLAYERS, STARTING_GEAR = 40, 4, 3
LINKS = ["open"] * 7 + ["door"] * 8 + ["locked", "hidden"] + ["wall"] * 3
Facts = dict[str, Any]


def invent_box(chance: random.Random) -> dict[str, list[Facts]]:
    """What is printed on the table's rooms and monsters, in the order they will be drawn."""
    rooms, monsters = [], []
    for number in range(24):
        arrows = {fact.name: chance.choice([*"NESW", "none"]) for fact in ARROW.values()}
        icon = {chance.choice(list(ICON.values())).name: chance.choice([1, -1])} if chance.random() < 0.4 else {}
        search = chance.choice([0, 0, 1, -1, 2, "none"])
        rooms.append(plain("room", name=f"Room {chr(65 + number)}", search=search, **arrows, **icon))
    for number in range(40):
        level = min(chance.randint(1, 16), chance.randint(1, 16))
        numbers = {"level": level, "dice": 1 + level // 10, "treasures": 1 + level // 5, "scary": level > 12}
        speed = chance.choice(["normal"] * 5 + ["fast", "slow", "lurking"])
        monsters.append(plain("monster", name=f"Beast {number + 1}", speed=speed, bad_stuff="hits_1", **numbers))
    return {"room": rooms, "monster": monsters}


class Script:
    """Four players at one table screen. The camera reads every die, and is sure of it."""

    def __init__(self, server: Server, screen: Device, seed: int, *, is_learned: bool) -> None:
        self.server, self.table, self.screen = server, server.table, screen
        self.seed, self.dice, self.chance = seed, random.Random(f"dice {seed}"), random.Random(f"choices {seed}")
        self.decks = invent_box(random.Random(seed))
        self.printed = {"general": plain("general", ransacked=-2), "entrance": plain("entrance")}
        self.taps: Counter[str] = Counter()
        self.gear_due = 0
        for subject, facts in self.printed.items() if is_learned else ():
            server.players.do("learn", subject=subject, facts=facts)
        for kind, deck in self.decks.items() if is_learned else ():
            for facts in deck:
                server.players.do("learn", kind=kind, facts=facts)

    def tap(self, purpose: str, target: Any) -> None:
        if isinstance(target, Command):
            wanted = as_json(target).replace("\\", "\\\\").replace("'", "\\'")
            target = self.screen[f"button[data-do='{wanted}']"].first
        self.screen.settle().tap(target)
        self.taps[purpose] += 1

    def choices(self, kind: str) -> list[Any]:
        return [choice for choice in self.table.view.choices if choice.type == kind]

    def play(self) -> float:
        """Mean taps per turn."""
        self.server.players.new_game(PLAYERS)
        for player in self.table.view.game.players:
            self.server.players.place(player.colour, gear=STARTING_GEAR)
        while (game := self.table.view.game).turn.number <= TURNS and game.winners is None:
            before = self.table.view.revision
            self.step()
            assert self.table.view.revision == before + 1, "a tap had no effect"
        return self.taps.total() / min(TURNS, game.turn.number)

    def step(self) -> None:
        prompt = self.table.view.prompt
        if prompt.dice:
            kind, body = prompt.dice.kind, prompt.player if prompt.dice.kind == "d6" else None
            count = min(2, prompt.dice.count)
            assert self.table.see([SeenDie(kind, self.dice.choice(FACES[kind]), body) for _ in range(count)], None)
        elif prompt.kind == "question":
            self.answer(prompt.topic.subject, prompt.topic.fact.name)
        elif self.choices("pick"):
            self.draw(self.choices("pick")[0].kind)
        elif prompt.kind == "fight":
            self.fight()
        elif prompt.kind == "move":
            self.move()
        elif prompt.kind == "bad_stuff":
            self.tap("fights", next(choice for choice in prompt.choices if choice.bad_stuff == "hits_1"))
        else:
            self.gear_due = prompt.kind == "won" and self.chance.choice([1, 2])
            self.tap("bases" if prompt.kind == "pick_base" else "fights", prompt.choices[0])

    def answer(self, subject: str, fact: str) -> None:
        truth = (
            {"link": random.Random(f"{subject} {self.seed}").choice(LINKS)} if fact == "link" else self.printed[subject]
        )
        true = [tell for tell in self.choices("tell") if tell.facts.items() <= truth.items()]
        self.tap("links" if fact == "link" else "facts", true[0] if true else self.choices("tell")[0])

    def draw(self, kind: str) -> None:
        box = self.table.view.box
        known = {box[pick.subject].facts["name"]: pick for pick in self.choices("pick")[1:]}
        in_play = {facts["name"] for _, facts in box.of_kind(kind)} - known.keys()
        facts = next(facts for facts in self.decks[kind] if facts["name"] not in in_play)
        self.decks[kind].remove(facts)
        self.decks[kind].append(facts)
        if pick := known.get(facts["name"]):
            self.tap("draws", pick)
        else:
            self.tap("names", self.screen.page.get_by_role("searchbox"))
            self.screen.page.keyboard.insert_text(facts["name"])
            self.tap("draws", f"A new {kind}")
        subjects = (subject for subject, told in self.table.view.box.of_kind(kind) if told["name"] == facts["name"])
        self.printed[next(subjects)] = facts

    def fight(self) -> None:
        """With less than an even chance, take a helper who makes it even, or else play one card."""
        board, fight = self.table.view.scoreboard, self.table.view.game.fight
        helpers = [c for c in self.choices("invite") if (odds := board.with_helper[c.player]) and odds.chance >= 0.5]
        if board.odds.chance >= 0.5 or fight.one_shots:
            self.tap("fights", "Roll!")
        elif helpers:
            self.tap("help and cards", helpers[0])
        else:
            is_direct = self.screen.settle().button("Munchkins +5").count()
            for button in ["Munchkins +5"] if is_direct else ["A card for: Munchkins", "+5"]:
                self.tap("help and cards", button)

    def move(self) -> None:
        """Explore one room if there is one next door, else walk one; search if that is allowed; end the turn."""
        game = self.table.view.game
        at = game.find(game.turn.player).at
        walks = self.choices("walk")
        dark = [walk for walk in walks if not game.room_at(beside(at, walk.side))]
        if self.gear_due:
            self.tap("gear", f"Gear +{self.gear_due}")
            self.gear_due = 0
        elif dark and not game.turn.explored:
            self.tap("walks", self.chance.choice(dark))
        elif walks and not game.turn.spent:
            self.tap("walks", self.chance.choice(walks))
        elif self.choices("search"):
            self.tap("searches", "Search")
        else:
            self.tap("ending turns", "End turn")


def main(seeds: list[int]) -> None:
    with chromium() as browser:
        for box in ("empty", "learned"):
            means = []
            for seed in seeds:
                with tempfile.TemporaryDirectory() as folder:
                    server = Server(Path(folder))
                    screen = table_screen(browser, server)
                    script = Script(server, screen, seed, is_learned=box == "learned")
                    means.append(script.play())
                    game = server.table.view.game
                    screen.close()
                    server.stop()
                parts = ", ".join(f"{purpose} {count}" for purpose, count in script.taps.most_common())
                played = f"{min(TURNS, game.turn.number)} turns, {len(game.rooms)} rooms"
                print(f"{box} box, seed {seed}: {means[-1]:.1f} taps per turn ({played}; {parts})", flush=True)
            print(f"{box} box: {mean(means):.1f} taps per turn")


if __name__ == "__main__":
    main([int(seed) for seed in sys.argv[1:]] or [1, 2, 3])
