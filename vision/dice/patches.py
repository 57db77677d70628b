"""What the networks are shown and what their outputs mean. Training and reading share every number here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.pixels import Bounds, Floats, Picture, shrink

BOX_SPAN = 1.25
"""The width of a die's box in die sizes."""
BLURRED = 0.135
"""The width of a die's sharpest edges, in die sizes, beyond which pips run together."""
PORTRAIT_SIDE = 128

FINDER_STRIDE = 8
FINDER_SIZES = (8.0, 40.0)
"""The die sizes, in its own pixels, that the finder answers to."""
FINDER_UNIT = 18.0

FACE_SIDE, FACE_SPAN = 48, 1.6
"""A face patch's pixels, and its width in die sizes."""
NUMERAL_SIDE, NUMERAL_SPAN = 40, 1.15

KIND, PIPS, COLOUR, BODY = slice(0, 4), slice(4, 10), slice(10, 16), slice(16, 23)
"""The face network's classes. `KIND` ends with "no die" and `BODY` with "some other colour"."""
COCKED, CENTRE, SIZE, FACE_POSE = 23, slice(24, 26), 26, slice(27, 31)
TILT, TILT_UNIT = slice(31, 33), 0.25
"""The way the top face is turned from the camera, as long as the sine of the angle, in `TILT_UNIT`s."""
FACE_OUTPUTS = 33
NO_DIE = 3

NUMERAL, NUMERAL_POSE = slice(0, 10), slice(10, 14)
"""A pose is the top mark's offset from the patch's centre in `OFFSET_UNIT`s, then its downward direction."""
NUMERAL_OUTPUTS = 14
OFFSET_UNIT = 0.125
"""Of a patch's width."""


@dataclass(frozen=True)
class Place:
    """Where a die is. `size` is the side of a square as large as its outline; `angle` turns a patch cut there."""

    x: float
    y: float
    size: float
    angle: float = 0

    @classmethod
    def of(cls, box: Bounds) -> "Place":
        left, top, right, bottom = box
        return cls((left + right) / 2, (top + bottom) / 2, max(right - left, bottom - top, 1) / BOX_SPAN)

    def box(self, picture: Picture) -> Bounds:
        """The square around the die, cut to the picture."""
        height, width = picture.shape[:2]
        half = self.size * BOX_SPAN / 2
        left, right = (min(width, max(0, round(self.x + step))) for step in (-half, half))
        top, bottom = (min(height, max(0, round(self.y + step))) for step in (-half, half))
        return left, top, right, bottom

    def moved(self, offset: Floats, span: float) -> tuple[float, float]:
        """The picture's point that a network names by `offset` in a patch `span` sizes wide."""
        across, down = (float(part) * OFFSET_UNIT * span * self.size for part in offset)
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.x + cos * across - sin * down, self.y + sin * across + cos * down

    def distance(self, other: "Place") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def overlaps(self, other: "Place") -> bool:
        """Whether two dice could not both lie there: they are one, or one is a part of the other."""
        smaller, larger = sorted((self.size, other.size))
        return self.distance(other) < (0.58 if larger < 1.25 * smaller else 0.68) * larger


def cut(picture: Picture, place: Place, span: float, side: int) -> Picture:
    """The square `span` die sizes wide around `place`. Beyond the picture its edge pixels repeat."""
    # A large die is sampled more finely and then shrunk, which averages its noise away.
    reduction = place.size * span / side
    large = side * (1 if reduction < 1.45 else 2 if reduction < 5 else 4)
    step = place.size * span / large
    cos, sin, half = step * math.cos(place.angle), step * math.sin(place.angle), (large - 1) / 2
    matrix = np.array([[cos, -sin, place.x - (cos - sin) * half], [sin, cos, place.y - (sin + cos) * half]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(picture, matrix, (large, large), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return shrink(np.asarray(patch, np.uint8), side / large)


def portrait(picture: Picture, box: Bounds) -> Picture:
    """One die, `PORTRAIT_SIDE` pixels square, to show to the players."""
    return cut(picture, Place.of(box), 1.7, PORTRAIT_SIDE)


def blank(picture: Picture) -> float:
    """The level that `exposed` turns into zero: about half of the picture's highlights."""
    means, spreads = cv2.meanStdDev(picture)
    return float((means + 1.5 * spreads).max()) / 2 + 4


def exposed(picture: Picture) -> Floats:
    """Network input that keeps the colours and evens out the exposure."""
    planes = picture.transpose(2, 0, 1).astype(np.float32, order="C")
    planes *= 1 / blank(picture)
    planes -= 1
    # Stored channel by channel, as the network will take it.
    return planes.transpose(1, 2, 0)


def contrasted(picture: Picture) -> Floats:
    """Network input that keeps only shapes: the middle of the patch has no mean and unit spread."""
    margin = len(picture) // 5
    means, spreads = cv2.meanStdDev(picture[margin:-margin, margin:-margin])
    even = (picture - means.T.astype(np.float32)) / np.float32(spreads.mean() + 4)
    return np.asarray(np.clip(even, -4, 4), np.float32)


def batch(inputs: Sequence[Floats]) -> Floats:
    """Pictures stacked in the order a network takes: picture, channel, row, column."""
    return np.array([one.transpose(2, 0, 1) for one in inputs])


def edge_width(picture: Picture, place: Place) -> float:
    """A die's contrast over its steepest slope, in die sizes."""
    span, side = 1.4, 64
    patch = cut(picture, place, span, side).astype(np.float32)
    slopes = np.hypot(*(cv2.Sobel(patch, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (0, 1)))
    contrast = np.ptp(np.quantile(patch, (0.02, 0.98), axis=(0, 1)), axis=0).max()
    return float(contrast / (np.quantile(slopes.max(2), 0.99) + 1e-3)) * span / side
