"""quest-companion demo"""

import queue
import random
import sys
import tempfile
import webbrowser
from pathlib import Path

import click

from companion.cli.serve import code_option, host_option, overridden, port_option
from companion.rules.model.pieces import FACES, DieKind
from companion.runtime.demo_game import set_up_demo
from companion.runtime.service import keep_running, running
from companion.storage.settings import Settings
from companion.table import Table
from hardware.frames import Frame
from vision.dice.tray import WIDTH, TrayDie, draw_tray
from vision.pictures import jpeg

DICE_PER_PLAYER = 2


class VirtualTray:
    """A frame source whose pictures are drawn, and which the real reader then reads."""

    table: Table

    def __init__(self) -> None:
        self.picture: bytes | None = None
        self._frames: queue.Queue[Frame] = queue.Queue(maxsize=1)

    def throw(self) -> None:
        prompt = self.table.view.prompt
        kind: DieKind = prompt.dice.kind if prompt.dice else "monster" if prompt.kind == "move" else "d6"
        count = min(DICE_PER_PLAYER, prompt.about["count"]) if prompt.dice else 1
        body = prompt.player if kind == "d6" else None
        dice: list[TrayDie] = [(kind, random.choice(FACES[kind]), body) for _ in range(count)]
        pixels = draw_tray(dice, random.getrandbits(32))
        self.picture = jpeg(pixels, WIDTH)
        self._frames.put(Frame(pixels, is_throw=True), timeout=5)

    def read(self) -> Frame | None:
        try:
            return self._frames.get(timeout=0.2)
        except queue.Empty:
            return None

    def cue(self) -> None:
        """The player throws when they like."""

    def close(self) -> None:
        """There is no device to release."""


@click.command()
@host_option
@port_option
@code_option
def demo(code: str | None, **given: str | int | None) -> None:
    """Try a game in progress, with an invented box and a virtual dice tray. Nothing of it is kept."""
    settings = overridden(Settings(buttons="none"), given)
    tray = VirtualTray()
    with tempfile.TemporaryDirectory() as data_dir, running(settings, Path(data_dir), code, lambda: tray) as run:
        tray.table, run.service.tray = run.service.table, tray
        set_up_demo(tray.table)
        if sys.stdout.isatty():
            webbrowser.open(f"{run.url}/table")
        keep_running(run)
