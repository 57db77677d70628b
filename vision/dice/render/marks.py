"""What is printed on a face, as a square of ink cover (0 to 255) that spans two units each way."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pixels import Picture

TILE = 96
Points = NDArray[np.float64]

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def arc(x: float, y: float, wide: float, tall: float, start: float = 0, end: float = 360) -> Points:
    """Points along an ellipse, with angles in degrees clockwise from east."""
    angles = np.radians(np.linspace(start, end, 20))
    return np.stack([x + wide * np.cos(angles), y + tall * np.sin(angles)], 1)


_SIX = [arc(0, 0.38, 0.58, 0.62), arc(0.3, 0.3, 0.88, 1.3, 180, 275)]
STROKES: dict[int, list[Points]] = {
    0: [arc(0, 0, 0.6, 1)],
    1: [np.array([(-0.35, -0.65), (0.08, -1), (0.08, 1)])],
    2: [np.vstack([arc(0, -0.48, 0.55, 0.52, 185, 395), [(-0.58, 1), (0.6, 1)]])],
    3: [arc(-0.03, -0.53, 0.52, 0.47, 200, 450), arc(-0.03, 0.46, 0.6, 0.54, 270, 520)],
    4: [np.array([(0.3, 1), (0.3, -1), (-0.65, 0.45), (0.68, 0.45)])],
    5: [np.vstack([[(0.5, -1), (-0.38, -1)], arc(-0.03, 0.36, 0.62, 0.64, 225, 510)])],
    6: _SIX,
    7: [np.array([(-0.6, -1), (0.6, -1), (-0.2, 1)])],
    8: [arc(0, -0.54, 0.48, 0.46), arc(0, 0.46, 0.58, 0.54)],
    9: [-stroke for stroke in _SIX],
}
"""Single-line numerals, as an engraver cuts them, two units tall."""


def _fixed_point(points: Points) -> NDArray[np.int32]:
    return np.rint(((points + 1) * TILE / 2 - 0.5) * 16).astype(np.int32)


def filled(shapes: Sequence[Points]) -> Picture:
    tile = np.zeros((TILE, TILE), np.uint8)
    for shape in shapes:
        cv2.fillPoly(tile, [_fixed_point(shape)], (255,), cv2.LINE_AA, 4)
    return tile


def stroked(lines: Sequence[Points], width: float) -> Picture:
    tile = np.zeros((TILE, TILE), np.uint8)
    thickness = max(1, round(width * TILE / 2))
    cv2.polylines(tile, [_fixed_point(line) for line in lines], False, (255,), thickness, cv2.LINE_AA, 4)
    return tile


def spots(centres: Sequence[tuple[float, float]], radius: float) -> Picture:
    return filled([arc(x, y, radius, radius) for x, y in centres])


def pips(count: int, radius: float = 0.19, spread: float = 0.5) -> Picture:
    return spots([(x * spread, y * spread) for x, y in PIPS[count]], radius)


def numeral(value: int, height: float = 0.8, width: float = 0.1) -> Picture:
    """A d10's face: 10 is printed as 0, and 6 and 9 are underlined."""
    underline = [np.array([(-0.5, 1.45), (0.5, 1.45)])] if value in (6, 9) else []
    return stroked([stroke * height / 2 for stroke in STROKES[value % 10] + underline], width)
