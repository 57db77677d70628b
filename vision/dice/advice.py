"""What is wrong with the camera's picture, in words that a player can act on."""

import statistics
from typing import Literal

import numpy as np

from vision.dice.patches import BLURRED, Place, edge_width
from vision.dice.reading import Reading
from vision.pixels import Picture, shrink

Advice = Literal["dark", "blurred", "glare", "small"]

DARK = 60
"""The level under which even the brightest things are too dim."""
GLARE = 0.02
"""The share of the tray that may be burnt out to white."""
SMALL_PIXELS, SMALL_SHARE = 24, 1 / 27
"""The least die size: in pixels, to read it; and against the side of a square as large as the picture, to find it."""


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
    if places and statistics.median(edge_width(picture, place) for place in places) > BLURRED:
        faults.append("blurred")
    if burnt.mean() > GLARE:
        faults.append("glare")
    least = max(SMALL_PIXELS, SMALL_SHARE * (height * width) ** 0.5)
    if places and statistics.median(place.size for place in places) < least:
        faults.append("small")
    return tuple(faults)
