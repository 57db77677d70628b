"""The rules, the command line, the API and the pages."""

import itertools
import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from companion.rules.engine import apply
from companion.rules.model import commands as c
from companion.rules.model.pieces import Colour
from companion.rules.quest.forecast import forecast
from companion.rules.quest.monster_turn import move_monsters
from companion.rules.quest.ruleset import dungeon_of
from companion.rules.shared.combat import tally
from companion.rules.shared.odds import _rolls_below, odds
from companion.rules.shared.play import Play
from tools.benchmark import tables
from tools.benchmark.clients import Connection, Pages
from tools.benchmark.timing import report, timed
from tools.process import serving
from vision.dice.tray import draw_tray
from vision.pictures import jpeg

Folders = dict[str, Path]


def rules(_: Folders) -> None:
    """By processor time, without clauses and then with ten on everything in play."""
    for label, told in (("", tables.position), (", ten clauses on all", tables.with_clauses)):
        plays = [told("large", seed).read() for seed in range(30)]
        turns = [partial(_monster_turn, play, colour) for play in plays for colour in Colour]
        report(f"Monster Turn, 18 monsters in 34 rooms{label}", _each(turns))
        report(f"forecast for the same{label}", _each([partial(forecast, play) for play in plays]))
        for monsters in (2, 12):
            start = told("large")
            assert start.game
            places = [(1, 0)] * monsters + [(2, 0)] * 18
            mob = [c.EditMonster(monster=m.id, at=at) for m, at in zip(start.game.monsters, places, strict=False)]
            now = apply(start.game, start.box, [*mob, c.MoveMunchkin(player=Colour.BLUE, at=(1, 0))])
            play = now.read()
            sums = timed(partial(_odds, play), 200, _rolls_below.cache_clear, time.process_time)
            report(f"sum and odds of a {monsters}-monster fight, no cache{label}", sums)
            report(f"the same with a helper{label}", _each([partial(_odds, play, Colour.RED)] * 60))
            card = partial(apply, now.game, now.box, [c.PlayCard(team="monsters", amount=1)])
            report(f"a card in that fight, through the rules{label}", _each([card] * 30))


def _each(actions: Sequence[Callable[[], object]]) -> list[float]:
    return [ms for action in actions for ms in timed(action, 3, clock=time.process_time)]


def _monster_turn(play: Play, colour: Colour) -> object:
    return move_monsters(*dungeon_of(play), colour)


def _odds(play: Play, *helpers: Colour) -> object:
    return odds(tally(play, play.open_fight(), [play.current, *map(play.player, helpers)]))


def command_line(folders: Folders) -> None:
    scratch = folders["small"].parent

    def run(*arguments: str | Path) -> None:
        subprocess.run([sys.executable, "-m", "companion", *map(str, arguments)], check=True, capture_output=True)

    for side, monsters in ((3, 2), (6, 18), (100, 1000)):
        chance = random.Random(side)
        cells = list(itertools.product(range(side), repeat=2))
        rooms = [{"at": at, "arrows": {"red": chance.choice("NESW")}} for at in cells]
        mob = [{"id": f"m{n}", "at": chance.choice(cells), "base": "red"} for n in range(monsters)]
        (file := scratch / "dungeon.json").write_text(json.dumps({"roll": "red", "rooms": rooms, "monsters": mob}))
        report(f"monster-turn, {len(cells)} rooms, start-up included", timed(partial(run, "monster-turn", file), 5))
    (picture := scratch / "tray.jpg").write_bytes(jpeg(draw_tray([("d6", 3, "red"), ("d6", 6, None)], 1), 800))
    report("read, one picture, start-up included", timed(partial(run, "read", "--expect", "d6", picture), 5))


def start_up(folders: Folders) -> None:
    def start(folder: Path) -> None:
        with serving(folder) as (_, url):
            Connection(url).fetch("/table")

    for name, folder in folders.items():
        report(f"{name}: start to the table page", timed(partial(start, folder), 5))


def _to_eight_pages(name: str, api: Connection, pages: Pages) -> None:
    def tap(command: dict[str, Any]) -> float:
        time.sleep(0.005)
        return timed(lambda: pages.wait_for(api.tap(command)), 1)[0]

    play = [command.model_dump(mode="json") for command in itertools.islice(tables.idle_play(random.Random(3)), 400)]
    runs = [(command["type"], tap(command)) for command in play][20:]
    report(f"{name}: command to eight pages", [ms for _, ms in runs])
    report(f"{name}:   of those, the Monster Turn", [ms for kind, ms in runs if kind == "roll"])
    report(f"{name}: undo to eight pages", [tap({"type": "undo"}) for _ in range(100)])
    report(f"{name}: redo to eight pages", [tap({"type": "redo"}) for _ in range(100)])
    game = api.game
    api.do("move_munchkin", player=game["turn"], at=game["monsters"][0]["at"])
    cards = [tap({"type": "play_card", "team": team, "amount": 1}) for team in ["munchkins", "monsters"] * 10]
    report(f"{name}: card in a fight to eight pages", cards)
    for _ in range(len(cards) + 1):
        api.do("undo")


def api_and_pages(folders: Folders) -> None:
    for name, folder in folders.items():
        with serving(folder) as (_, url):
            api = Connection(url)
            time.sleep(2)  # The service compiles its templates just after it starts.
            with closing(Pages(url)) as pages:
                _to_eight_pages(name, api, pages)
            report(
                f"{name}: API command, with the state",
                timed(partial(api.do, "adjust", player="blue", stat="gear", by=1), 50),
            )
            paths = ["/api/state", "/table", "/", "/panels/log", "/panels/box", "/panels/games", "/panels/summary"]
            for path in (*paths, "/api/box", f"/api/games/{api.game['id']}"):
                report(f"{name}: GET {path}", timed(partial(api.fetch, path), 3 if "games/" in path else 20))
            box = api.fetch("/api/box")[2]
            report(f"{name}: import the box", timed(partial(api.fetch, "/api/box", box), 5))
