"""Pictures as arrays: what the dice reader and the card reader share."""

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
"""Rows, columns, then blue, green and red."""
Floats = NDArray[np.float32]
Bounds = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


def shrink(picture: Picture, scale: float) -> Picture:
    """`picture` at `scale` times its width and height."""
    height, width = picture.shape[:2]
    return resized(picture, max(1, round(width * scale)), max(1, round(height * scale)))


def resized(picture: Picture, width: int, height: int) -> Picture:
    """Resize without aliasing. Exact halvings come first because OpenCV does them many times faster."""
    while picture.shape[1] >= 2 * width and picture.shape[0] >= 2 * height:
        rows, columns = picture.shape[0] // 2, picture.shape[1] // 2
        even = picture[: rows * 2, : columns * 2]
        picture = np.asarray(cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA), np.uint8)
    return np.asarray(cv2.resize(picture, (width, height)), np.uint8)


def percentile(values: NDArray[np.generic], percent: float) -> float:
    """The value with that share of the others below it. For a few thousand, many times faster than numpy's."""
    rank = round((values.size - 1) * percent / 100)
    return float(np.partition(values, rank, axis=None)[rank])
