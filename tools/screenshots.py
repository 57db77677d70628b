"""Make the README's screenshots: `python -m tools.screenshots`.

With `--all FOLDER` it writes every phase at every size there instead, to look through.
"""

import argparse
import tempfile
from itertools import chain
from pathlib import Path

from tools.drivers import scenes
from tools.drivers.browser import PHONES, SCREENS, chromium, phone, table_screen
from tools.drivers.server import Server

FOLDER = Path(__file__).parents[1] / "docs" / "screenshots"
SHOWN = {
    ("fight", "medium"): "table-fight",
    ("monster-turn", "medium"): "table-monster-turn",
    ("cards", "medium"): "table-cards",
    ("fight-ahead", "usual"): "phone",
    ("move", "usual"): "phone-map",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    everything = parser.parse_args().all
    (everything or FOLDER).mkdir(parents=True, exist_ok=True)
    sizes = [*SCREENS, *PHONES] if everything else {size for _, size in SHOWN}
    with tempfile.TemporaryDirectory() as data, chromium() as browser:
        server = Server(Path(data))
        devices = {size: (table_screen if size in SCREENS else phone)(browser, server, size=size) for size in sizes}
        for scene in chain(scenes.quest(server), scenes.cards(server)):
            for size, device in devices.items():
                if scene == "first-turn" and size in PHONES:
                    device.settle().tap("Ana")
                if name := f"{size}-{scene}" if everything else SHOWN.get((scene, size)):
                    device.settle()
                    if scene not in ("death", "boss"):
                        device["#moment"].wait_for(state="hidden")
                    device.page.screenshot(path=(everything or FOLDER) / f"{name}.png")
        server.stop()


if __name__ == "__main__":
    main()
