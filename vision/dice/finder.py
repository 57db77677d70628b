"""Finding where dice may be, at every size."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.dice.networks import WEIGHTS, Network
from vision.dice.patches import FINDER_SIZES, FINDER_STRIDE, FINDER_UNIT, Place, exposed
from vision.pixels import Floats, Picture, resized

WORKING_SIDE = 288
"""A picture is searched at the area of a square this wide, so a die needs about 1/34 of that side."""
LEVELS = (1, 3, 9)
"""Smaller copies, in which larger dice come down to the sizes that the network knows."""
MOST = 40


@dataclass(frozen=True)
class Candidate:
    place: Place
    odds: float
    """The log odds that a die is there."""


class Finder:
    def __init__(self, folder: Path = WEIGHTS) -> None:
        self._networks = [Network("finder", folder) for _ in LEVELS]

    def find(self, picture: Picture, faintest: float) -> list[Candidate]:
        """Up to `MOST` places whose log odds are above `faintest`, the likeliest first."""
        height, width = picture.shape[:2]
        found, copy = [], picture
        for level, network in zip(LEVELS, self._networks, strict=True):
            # Each copy is a whole number of cells, as in training.
            cells = WORKING_SIDE / level / FINDER_STRIDE / math.sqrt(height * width)
            columns, rows = (max(2, round(side * cells)) for side in (width, height))
            copy = resized(copy, columns * FINDER_STRIDE, rows * FINDER_STRIDE)
            answers = network([exposed(copy)])[0]
            scale = math.sqrt(height * width / (rows * columns)) / FINDER_STRIDE
            row, column = np.nonzero(answers[0] > faintest)
            odds, across, down, growth = answers[:, row, column]
            size = FINDER_UNIT * np.exp(np.minimum(growth, 5))
            x, y = (column + 0.5 + across) * width / columns - 0.5, (row + 0.5 + down) * height / rows - 0.5
            # Near the ends of its range, the next copy judges better.
            is_known = (FINDER_SIZES[0] * 0.8 < size) & (size < FINDER_SIZES[1] * 1.15)
            found.append(np.array([x, y, size * scale, odds], np.float32)[:, is_known])
        return _apart(np.hstack(found))


def _apart(found: Floats) -> list[Candidate]:
    """The likeliest of the columns of x, y, size and odds, less second estimates of the same die."""
    kept: list[Candidate] = []
    while found.size and len(kept) < MOST:
        x, y, size, odds = found[:, found[3].argmax()].tolist()
        kept.append(Candidate(Place(x, y, size), odds))
        is_near = np.hypot(found[0] - x, found[1] - y) < 0.25 * (found[2] + size)
        found = found[:, ~(is_near & (found[2] < 1.6 * size) & (size < 1.6 * found[2]))]
    return kept
