"""The demo's dice tray, which stands in for the camera."""

import queue
import random

from companion.rules.model.pieces import FACES, DieKind
from companion.table import Table
from hardware.frames import Frame, FrameSource
from vision.dice.tray import WIDTH, TrayDie, draw_tray
from vision.pictures import jpeg

DICE_PER_PLAYER = 2


class VirtualTray(FrameSource):
    """A frame source whose pictures are drawn, and which the real reader then reads."""

    table: Table

    def __init__(self) -> None:
        self.picture: bytes | None = None
        self._frames: queue.Queue[Frame] = queue.Queue(maxsize=1)

    def throw(self) -> None:
        prompt = self.table.view.prompt
        kind: DieKind = prompt.dice.kind if prompt.dice else "monster" if prompt.kind == "move" else "d6"
        count = min(DICE_PER_PLAYER, prompt.dice.count) if prompt.dice else 1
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
