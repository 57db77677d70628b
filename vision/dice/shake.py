"""How the camera itself has moved between two thumbnails, when its stand trembles or a hand holds it."""

import math
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pixels import Floats

Shift = Floats
"""A 2 by 3 matrix from one thumbnail's pixels to another's."""
Pixel = TypeVar("Pixel", np.uint8, np.float32)

UNMOVED: Shift = np.eye(2, 3, dtype=np.float32)
STRONGEST = 0.1
"""Contrast is capped at this log level, so that a few dice do not outvote the grain of the table."""
ALIKE = 0.35
"""The least correlation between two patterns that shows them to be one."""
NEGLIGIBLE, TREMBLE = 0.06, 4.0
"""The least movement, and the most that is only a tremble, in thumbnail pixels of about 80 across."""
_STEPS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.003)


def pattern(levels: Floats) -> Floats:
    """The edges and grain in a thumbnail's log levels."""
    grey = cv2.transform(levels, np.full((1, 3), 1 / 3))
    return np.asarray(np.clip(grey - cv2.blur(grey, (7, 5)), -STRONGEST, STRONGEST), np.float32)


def between(earlier: Floats, now: Floats, guess: Shift = UNMOVED) -> Shift:
    """The slide and turn from the pattern `earlier` to `now`; `guess` itself if they have too little in common."""
    (x, y), _ = cv2.phaseCorrelate(earlier.copy(), now.copy())
    slide = np.array([[1, 0, x], [0, 1, y]], np.float32)
    start = max(guess, slide, key=lambda shift: _likeness(earlier, now, shift))
    try:
        shift = np.asarray(
            cv2.findTransformECC(earlier, now, start.copy(), cv2.MOTION_EUCLIDEAN, _STEPS)[1], np.float32
        )
    except cv2.error:  # OpenCV's way to say that the two are unrelated.
        return guess
    if _likeness(earlier, now, shift) < max(ALIKE, _likeness(earlier, now, guess)):
        return guess
    return shift if reach(now, shift) > NEGLIGIBLE else UNMOVED


def _likeness(earlier: Floats, now: Floats, shift: Shift) -> float:
    one, other = cv2.warpAffine(earlier, shift, now.shape[::-1]).ravel(), now.ravel()
    return float(one @ other) / math.sqrt(float(one @ one) * float(other @ other) + 1e-12)


def reach(thumbnail: Floats, shift: Shift, start: Shift = UNMOVED) -> float:
    """How many pixels the corner that moves furthest moves, from where `start` had put it."""
    rows, columns = thumbnail.shape[:2]
    corners = np.array([(0, columns, 0, columns), (0, 0, rows, rows), (1, 1, 1, 1)])
    return float(np.hypot(*(shift - start) @ corners).max())


def inside(thumbnail: Floats, shift: Shift) -> tuple[slice, slice]:
    """The rows and columns that are in view both before and after `shift`, clear of the border."""
    margin = math.ceil(reach(thumbnail, shift)) + 1
    return slice(margin, -margin), slice(margin, -margin)


def undone(shift: Shift) -> Shift:
    return np.asarray(cv2.invertAffineTransform(shift), np.float32)


def enlarged(shift: Shift, times: float) -> Shift:
    """The same shift for a picture so many `times` as wide as a thumbnail."""
    return shift * np.array([1, 1, times], np.float32)


def moved(image: NDArray[Pixel], shift: Shift, times: float = 1, onto: NDArray[Pixel] | None = None) -> NDArray[Pixel]:
    """`image`, `times` as wide as a thumbnail, after `shift`. What comes into view is taken from `onto`, if given."""
    border = cv2.BORDER_REPLICATE if onto is None else cv2.BORDER_TRANSPARENT
    page = None if onto is None else onto.copy()
    warped = cv2.warpAffine(image, enlarged(shift, times), image.shape[1::-1], page, borderMode=border)
    return np.asarray(warped, image.dtype)
