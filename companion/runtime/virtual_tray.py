"""The demo's tray, which stands in for the camera."""

import queue
import random
from collections.abc import Sequence

from companion.rules.model.pieces import FACES, DieKind
from companion.runtime.demo_cards import KNOWN, NEW
from companion.table import Table
from hardware.frames import Frame, FrameSource
from vision.cards.drawing import scatter
from vision.dice.tray import WIDTH, TrayDie, draw_tray
from vision.pictures import jpeg
from vision.pixels import Picture, resized

DICE_PER_PLAYER = 2
DECK = (*NEW, *KNOWN)
WITH_CARDS = 1600, 1200
"""Pixels, as in a camera's larger still."""
THUMBNAIL = 200


class VirtualTray(FrameSource):
    """A frame source whose pictures are drawn, and which the real reader then reads."""

    table: Table
    deck = tuple((card.kind, card.name) for card in DECK)

    def __init__(self) -> None:
        self.picture: bytes | None = None
        self._frames: queue.Queue[Frame] = queue.Queue(maxsize=1)

    def throw(self) -> None:
        prompt = self.table.view.prompt
        kind: DieKind = prompt.dice.kind if prompt.dice else "monster" if prompt.kind == "move" else "d6"
        count = min(DICE_PER_PLAYER, prompt.dice.count) if prompt.dice else 1
        body = prompt.player if kind == "d6" else None
        dice: list[TrayDie] = [(kind, random.choice(FACES[kind]), body) for _ in range(count)]
        self._show(draw_tray(dice, random.getrandbits(32)))

    def thumbnail(self, number: int) -> bytes:
        return jpeg(DECK[number].drawn()[0], THUMBNAIL)

    def lay(self, numbers: Sequence[int]) -> None:
        empty, cards = draw_tray([], 0), [DECK[number].drawn()[0] for number in numbers]
        self._frames.put(Frame(empty, is_throw=True), timeout=30)
        self._show(scatter(resized(empty, *WITH_CARDS), cards, random.getrandbits(32)))

    def _show(self, pixels: Picture) -> None:
        self.picture = jpeg(pixels, WIDTH)
        self._frames.put(Frame(pixels, is_throw=True), timeout=30)

    def read(self) -> Frame | None:
        try:
            return self._frames.get(timeout=0.2)
        except queue.Empty:
            return None
