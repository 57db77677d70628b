"""Writes the loop of pictures that the virtual camera plays: an empty tray, then a blue 2 and a red 5 lying in it."""

import sys
from pathlib import Path

import cv2

from vision.dice.tray import TrayDie, draw_tray

FRAMES_EACH = 60
THROW: list[TrayDie] = [("d6", 2, "blue"), ("d6", 5, "red")]

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for number, dice in enumerate([[], THROW]):
        jpeg = cv2.imencode(".jpg", cv2.resize(draw_tray(dice, 1), (640, 480), interpolation=cv2.INTER_AREA))[1]
        for repeat in range(FRAMES_EACH):
            (folder / f"{number * FRAMES_EACH + repeat}.jpg").write_bytes(jpeg.tobytes())
