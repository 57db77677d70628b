"""Kills the service at random moments while six clients write: python -m tools.kill_test [KILLS]

Each client adds 1 to its own player's gear. After a kill it sends its unanswered command again under the same id, as a
page does, so its gear must then equal the number of commands it has sent.
"""

import http.client
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.drivers.players import COLOURS, Players
from tools.process import serving


def survive_kills(data_dir: Path, kills: int) -> int:
    """The number of commands acknowledged. Raises AssertionError if any was lost or doubled."""
    chance, acknowledged = random.Random(0), dict.fromkeys(COLOURS, 0)

    def add_one(players: Players, colour: str) -> None:
        number = acknowledged[colour] + 1
        state = players.do("adjust", id=f"{colour}-{number}", player=colour, stat="gear", by=1)
        assert state["game"]["players"][COLOURS.index(colour)]["gear"] == number
        acknowledged[colour] = number

    def write_until_killed(players: Players, colour: str) -> None:
        try:
            while True:
                add_one(players, colour)
        except (OSError, http.client.HTTPException):
            return

    for run in range(kills + 1):
        with serving(data_dir) as (process, url), ThreadPoolExecutor(len(COLOURS)) as pool:
            players = Players(url)
            if not run:
                players.new_game(6)
            for player in players.game["players"]:
                assert player["gear"] - acknowledged[player["colour"]] in (0, 1)
            if run == kills:
                for colour in COLOURS:
                    add_one(players, colour)
                break
            writers = [pool.submit(write_until_killed, players, colour) for colour in COLOURS]
            time.sleep(chance.uniform(0.02, 0.4))
            process.kill()
            for writer in writers:
                writer.result()
    return sum(acknowledged.values())


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    with tempfile.TemporaryDirectory() as folder:
        print(f"{count} kills, {survive_kills(Path(folder), count)} commands, each there exactly once")
