"""Finding where dice may be, at every size."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.networks import WEIGHTS, Network
from vision.patches import FINDER_SIZES, FINDER_STRIDE, FINDER_UNIT, Place, exposed, shrink
from vision.reading import Picture
from vision.render.solids import Floats

WORKING_SIDE = 288
"""A picture is searched at the area of a square this wide, so a die needs about 1/34 of that side."""
LEVELS = (1, 3, 9)
"""Smaller copies, in which larger dice come down to the sizes that the network knows."""
FAINTEST = -1.0
MOST = 40


@dataclass(frozen=True)
class Candidate:
    place: Place
    odds: float
    """The log odds that a die is there."""


class Finder:
    def __init__(self, folder: Path = WEIGHTS) -> None:
        self._network = Network("finder", folder)

    def find(self, picture: Picture) -> list[Candidate]:
        """Up to `MOST` places worth a closer look, the likeliest first."""
        height, width = picture.shape[:2]
        sheet, panels = _sheet(shrink(picture, WORKING_SIDE / math.sqrt(height * width)))
        cells = self._network([sheet])[0]
        found = []
        for left, top, wide, tall in panels:
            rows, columns = (slice(at // FINDER_STRIDE, _cells(at + run)) for at, run in ((top, tall), (left, wide)))
            panel = cells[:, rows, columns]
            for row, column in np.argwhere(panel[0] > FAINTEST).tolist():
                odds, across, down, growth = panel[:, row, column].tolist()
                size = FINDER_UNIT * math.exp(growth)
                x = (column + 0.5 + across) * FINDER_STRIDE * width / wide - 0.5
                y = (row + 0.5 + down) * FINDER_STRIDE * height / tall - 0.5
                # Near the ends of its range, the next copy judges better.
                if FINDER_SIZES[0] * 0.8 < size < FINDER_SIZES[1] * 1.15:
                    found.append(Candidate(Place(x, y, size * width / wide), odds))
        kept: list[Candidate] = []
        for candidate in sorted(found, key=lambda candidate: -candidate.odds):
            if len(kept) < MOST and not any(candidate.place.is_same(other.place) for other in kept):
                kept.append(candidate)
        return kept


def _cells(pixels: int) -> int:
    return -(-pixels // FINDER_STRIDE)


def _sheet(picture: Picture) -> tuple[Floats, list[tuple[int, int, int, int]]]:
    """The picture with its smaller copies beside it, for one pass of the network; and each copy's rectangle."""
    copies = [picture]
    for level in LEVELS[1:]:
        copies.append(shrink(copies[-1], picture.shape[1] / level / copies[-1].shape[1]))
    is_wide = picture.shape[1] >= picture.shape[0]
    # The copies are stacked along the picture's shorter side, each a cell's width from the last.
    beside, along = (_cells(max(picture.shape[:2])) + 1) * FINDER_STRIDE, 0
    corners = [(0, 0)]
    for copy in copies[1:]:
        corners.append((beside, along) if is_wide else (along, beside))
        along += (_cells(min(copy.shape[:2])) + 1) * FINDER_STRIDE
    panels = [(left, top, copy.shape[1], copy.shape[0]) for (left, top), copy in zip(corners, copies, strict=True)]
    size = max(top + tall for _, top, _, tall in panels), max(left + wide for left, _, wide, _ in panels)
    # Gaps have the picture's mean colour, or the smallest copy would stand out like a die.
    rows, columns = (_cells(side) * FINDER_STRIDE for side in size)
    sheet = np.asarray(cv2.resize(np.array([[cv2.mean(copies[-1])[:3]]], np.uint8), (columns, rows)), np.uint8)
    for (left, top, wide, tall), copy in zip(panels, copies, strict=True):
        sheet[top : top + tall, left : left + wide] = copy
    return exposed(sheet), panels
