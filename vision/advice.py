"""What is wrong with the camera's picture, in words that a player can act on."""

import statistics
from typing import Literal

import cv2
import numpy as np

from vision.patches import Place, cut, shrink
from vision.reading import Picture, Reading

Advice = Literal["dark", "blurred", "glare", "small"]

DARK = 60
"""The level under which even the brightest things are too dim."""
GLARE = 0.02
"""The share of the tray that may be burnt out to white."""
SMALL_PIXELS, SMALL_SHARE = 24, 1 / 27
"""The least die size: in pixels, to read it; and against the side of a square as large as the picture, to find it."""
BLURRED = 0.075
"""The width of a die's sharpest edges, in die sizes, beyond which pips run together."""


def advise(picture: Picture, reading: Reading) -> tuple[Advice, ...]:
    """The faults in `picture`. Blur and size are judged on the dice in its `reading`, so they need a die in view."""
    height, width = picture.shape[:2]
    scale = min(1, 240 / max(height, width))
    small = shrink(picture, scale)
    burnt = small.min(2) >= 250
    for die in reading.dice:
        left, top, right, bottom = (round(edge * scale) for edge in die.box)
        burnt[top:bottom, left:right] = False
    places = [Place.of(die.box) for die in reading.dice]
    faults: list[Advice] = []
    if np.quantile(small.max(2), 0.998) < DARK:
        faults.append("dark")
    if places and statistics.median(_edge_width(picture, place) for place in places) > BLURRED:
        faults.append("blurred")
    if burnt.mean() > GLARE:
        faults.append("glare")
    least = max(SMALL_PIXELS, SMALL_SHARE * (height * width) ** 0.5)
    if places and statistics.median(place.size for place in places) < least:
        faults.append("small")
    return tuple(faults)


def _edge_width(picture: Picture, place: Place) -> float:
    """A die's contrast over its steepest slope, in die sizes."""
    span, side = 1.4, 64
    patch = cut(picture, place, span, side).astype(np.float32)
    slopes = np.hypot(*(cv2.Sobel(patch, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (0, 1)))
    contrast = np.ptp(np.quantile(patch, (0.02, 0.98), axis=(0, 1)), axis=0).max()
    return float(contrast / (np.quantile(slopes.max(2), 0.99) + 1e-3)) * span / side
