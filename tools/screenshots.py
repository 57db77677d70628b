"""Make the README's screenshots: `python -m tools.screenshots`.

With `--all FOLDER` it writes every phase at every size there instead, to look through.
"""

import argparse
import re
import tempfile
from itertools import chain, takewhile
from pathlib import Path

from playwright.sync_api import Browser

from companion.runtime.demo_game import set_up_demo
from companion.runtime.virtual_tray import VirtualTray
from tools.drivers import scenes
from tools.drivers.browser import PHONES, SCREENS, chromium, phone, table_screen
from tools.drivers.players import COLOURS, NAMES
from tools.drivers.server import Server

FOLDER = Path(__file__).parents[1] / "docs" / "screenshots"
SHOWN = {
    ("fight", "medium"): "table-fight",
    ("monster-turn", "medium"): "table-monster-turn",
    ("cards", "medium"): "table-cards",
    ("fight-ahead", "usual"): "phone",
}


def shoot_play(browser: Browser, server: Server, folder: Path, *, everything: bool) -> None:
    """The scenes of both games: all at every size, or those that the docs show. Each is taken on a fresh page."""
    quest = scenes.quest(server)
    for scene in chain(quest if everything else takewhile(lambda name: name != "ambush", quest), scenes.cards(server)):
        for size in (*SCREENS, *PHONES):
            if name := f"{size}-{scene}" if everything else SHOWN.get((scene, size)):
                device = (table_screen if size in SCREENS else phone)(browser, server, size=size)
                if size in PHONES and scene != "lobby" and not device["dialog[open]"].count():
                    device.tap(server.players.game["players"][0]["name"])
                device.page.screenshot(path=folder / f"{name}.png")
                device.close()


def shoot_learning(browser: Browser, server: Server, tray: VirtualTray, folder: Path) -> None:
    """A clause being taught on a phone, and the form of a card that the reader has just read in the tray."""
    set_up_demo(server.table)
    for colour, name in zip(COLOURS[:4], NAMES, strict=False):
        server.players.do("set_character", player=colour, name=name)
    hand = phone(browser, server, "Ana").open_panel(f"text?subject={server.players.game['monsters'][0]['subject']}")
    hand.tap(re.compile("the monster gets"))
    hand.page.screenshot(path=folder / "phone-teach.png")
    hand.close()

    screen = table_screen(browser, server, "medium")
    tray.lay([tray.deck.index(("monster", "Soggy Bagpipe"))])
    screen["dialog[open] img"].first.wait_for()
    screen.settle().page.wait_for_function("[...document.images].every(image => image.complete)")
    screen.page.screenshot(path=folder / "table-card.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    everything = parser.parse_args().all
    folder, tray = everything or FOLDER, VirtualTray()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as data, chromium() as browser:
        server = Server(Path(data, "play"))
        shoot_play(browser, server, folder, everything=bool(everything))
        server.stop()
        server = Server(Path(data, "learning"), lambda: tray)
        shoot_learning(browser, server, tray, folder)
        server.stop()


if __name__ == "__main__":
    main()
