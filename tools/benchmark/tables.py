"""Data folders to time: a small game, the largest, and the largest with a long past."""

import random
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from companion.rules.engine import Position, apply
from companion.rules.model import commands as c
from companion.rules.model import facts
from companion.rules.model.box import Box
from companion.rules.model.clauses import clause
from companion.rules.model.events import BoxImported
from companion.rules.model.pieces import ENTRANCE_LINKS, Class, Colour, Link, Race, Side, link_key
from companion.rules.model.text import Text
from companion.storage import Edit, Journal, Step
from companion.table import Sender, Table
from tools.drivers.players import NAMES, plain

EVENING = 1000
"""Steps in an evening's game: some 100 turns of 10."""
SIZES = {"small": (2, 5, 2), "large": (6, 34, 18)}
"""Players, rooms and monsters."""


def laid_out(size: str, seed: int = 0) -> tuple[Box, list[c.Command]]:
    """A fully known box, and the commands that lay out a game with it. The munchkins are in the Entrance."""
    players, rooms, monsters = SIZES[size]
    chance, box = random.Random(seed), Box()
    box.learn("general", plain("general", ransacked=-2))
    box.learn("entrance", plain("entrance"))
    colours = list(Colour)[:players]
    seats = tuple(c.Seat(colour=colour, name=name) for colour, name in zip(colours, NAMES, strict=False))
    script: list[c.Command] = [c.NewGame(players=seats, in_progress=True)]
    cells = sorted(((x, y) for x in range(-4, 5) for y in range(-4, 5)), key=lambda at: at[0] ** 2 + at[1] ** 2)[
        1:rooms
    ]
    for number, at in enumerate(cells):
        arrows = {fact.name: chance.choice("NESWNESW-").replace("-", "none") for fact in facts.ARROW.values()}
        box.learn(face := box.named("room", f"Chamber {number}"), plain("room", **arrows))
        script.append(c.LayRoom(at=at, subject=face))
        for side in Side:
            if link_key(at, side) not in ENTRANCE_LINKS:
                script.append(
                    c.SetLink(at=at, side=side, link=chance.choice([*list(Link)[:5], *[Link.OPEN, Link.DOOR] * 3]))
                )
    for number in range(monsters):
        speed = chance.choice(["normal"] * 3 + ["fast", "slow"])
        card = plain("monster", level=chance.randint(1, 18), speed=speed, smashes_doors=number == 7)
        box.learn(subject := box.named("monster", f"Beast {number}"), card)
        script.append(c.AddMonster(at=chance.choice(cells), subject=subject, base=colours[number % players]))
    return box, [*script, c.StartTurn(player=Colour.BLUE)]


def position(size: str, seed: int = 0) -> Position:
    return apply(None, *laid_out(size, seed))


def with_clauses(size: str, seed: int = 0) -> Position:
    """Ten clauses on each room, monster, race and class, and on each munchkin's five Items and one lasting card.

    Five of the ten are weighed in every combat sum, and one whenever a monster steps into a room.
    """
    text = Text(
        [
            clause(("fight", "search"), {"dice": 1}, if_={"level": "even"}),
            clause("fight", {"bonus": 1}, if_={"is": ["flight", "dwarf"]}),
            clause("fight", {"bonus": 1}, if_={"monster": "huge"}, unless={"wears": "armor"}),
            clause("fight", {"monster_bonus": 1}, if_={"is": "elf"}),
            clause("fight", {"bonus": -1}, if_={"alone": True, "level_at_most": 4}),
            clause("monster_enters", {"forbid": "entry"}, if_={"monster": "huge"}),
            clause("always", {"grants": "flight"}, if_={"is": "wizard"}),
            clause("run_away", {"roll": 1}),
            clause("caught", {"lose": "headgear"}),
            clause("win", {"treasures": 1}, if_={"is": "elf"}),
        ]
    )
    box, script = laid_out(size, seed)
    items = [box.named("item", f"Trinket {number}") for number in range(5)]
    card = box.named("card", "Omen")
    for subject in (*box.entries, *facts.TRAIT_SUBJECTS):
        box.learn(subject, {"text": text} if subject != "general" else {})
    for number, (subject, _) in enumerate(list(box.of_kind("monster"))):
        box.learn(subject, {"keywords": ("slimy", "tiny" if number % 4 else "huge")})
    for colour in list(Colour)[: SIZES[size][0]]:
        script.append(c.SetCharacter(player=colour, races=(Race.ELF,), classes=(Class.WIZARD,)))
        script += [c.PutInPlay(player=colour, subject=subject) for subject in (*items, card)]
    return apply(None, box, script)


def idle_play(chance: random.Random) -> Iterator[c.Command]:
    """Turns without end in which the munchkins stay in the Entrance, so that every monster stays in play."""
    while True:
        for _ in range(4):
            yield from (c.Adjust(player=Colour.YELLOW, stat="gear", by=by) for by in (1, -1))
        yield c.EndTurn()
        yield c.Roll(kind="monster", values=(chance.choice(list(Colour)),))


def build(folder: Path, size: str, steps: int = 0, saved_games: int = 0) -> Path:
    box, script = laid_out(size)
    with closing(Journal(folder)) as journal:
        table = Table(journal)
        table.learn(box, BoxImported(1), Sender())
        evening, now = [], position(size)
        for _, command in zip(range(EVENING if saved_games else 0), idle_play(random.Random(1)), strict=False):
            now = apply(now.game, now.box, [command])
            assert now.game
            evening.append((Step([command.model_dump(mode="json")], now.events), now.game.to_json()))
        for _ in range(saved_games):
            edit = Edit()
            journal.append(edit, journal.add_game(edit, "2026-01-01"), evening)
            journal.save(edit)
        for command in script:
            table.submit(command)
        for number, command in zip(range(steps), idle_play(random.Random(2)), strict=False):
            table.submit(command, Sender(id=f"past-{number}"))
    return folder
