"""A card's corners in a picture, and the straightened picture of the card alone."""

import math
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import load_picture
from vision.pixels import Picture, shrink

Corners = NDArray[np.float32]
"""Four rows of x and y, clockwise. Where a card's top is known, its top left corner comes first."""

KEPT_LONGEST = 720
KEPT_BYTES = 55_000
SQUARE = 1.18
"""What is less elongated than this is a tile."""


def frame(width: float, height: float) -> Corners:
    """The corners of a whole picture."""
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) - np.float32(0.5)


def size_of(corners: Corners) -> tuple[float, float]:
    """Width and height, each the mean of two opposite sides."""
    top, right, bottom, left = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    return float(top + bottom) / 2, float(left + right) / 2


def is_square(corners: Corners) -> bool:
    """Whether these are the corners of a tile rather than a card."""
    return max(size := size_of(corners)) < SQUARE * min(size)


def area(corners: Corners) -> float:
    return float(cv2.contourArea(corners))


def grown(corners: Corners, factor: float) -> Corners:
    """Scaled about the middle."""
    return np.asarray(corners + (factor - 1) * (corners - corners.mean(axis=0)), np.float32)


def shared_area(one: Corners, other: Corners) -> float:
    """What is left of one after cutting along each side of the other.

    OpenCV's intersectConvexConvex can give 0 when a corner lies on a side, as with outlines that share an edge.
    """
    points, ends = ([complex(x, y) for x, y in corners.tolist()] for corners in (one, other))
    way = math.copysign(1, cv2.contourArea(other, oriented=True))
    for start, end in pairwise([*ends, ends[0]]):
        depths = [(point, way * ((point - start) * (end - start).conjugate()).imag) for point in points]
        points = []
        for (point, depth), (following, next_depth) in pairwise(depths + depths[:1]):
            points += [point] if depth >= 0 else []
            if depth * next_depth < 0:
                points.append(point + (following - point) * depth / (depth - next_depth))
    return abs(sum((point.conjugate() * following).imag for point, following in pairwise(points + points[:1]))) / 2


def overlap(one: Corners, other: Corners) -> bool:
    """Whether they share too much to be two cards."""
    return shared_area(one, other) > 0.3 * min(area(one), area(other))


def carried(points: NDArray[np.float32], homography: cv2.typing.MatLike) -> NDArray[np.float32]:
    """Where a homography takes the points."""
    return np.asarray(cv2.perspectiveTransform(points[None], homography)[0], np.float32)


def warp(picture: Picture, corners: Corners, width: int, height: int) -> Picture:
    """What lies within the corners, as a picture of that size."""
    left, top, across, down = cv2.boundingRect(corners)
    origin = np.clip([left - 2, top - 2], 0, np.array(picture.shape[1::-1]) - 1)
    part = picture[origin[1] : max(top + down, 0) + 2, origin[0] : max(left + across, 0) + 2]
    inside = corners - origin
    scale = max(width, height) / max(size_of(corners))
    if scale < 0.7:  # Warping alone would alias.
        small = shrink(part, scale * 1.15)
        part, inside = small, (inside + 0.5) * np.divide(small.shape[1::-1], part.shape[1::-1]) - 0.5
    homography = cv2.getPerspectiveTransform(inside.astype(np.float32), frame(width, height))
    flags = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_LINEAR
    warped = cv2.warpPerspective(part, homography, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(warped, np.uint8)


def cut_out(picture: Picture, corners: Corners, longest: int) -> Picture:
    """The card alone and straight, `longest` pixels long, with the first corner at its top left."""
    width, height = (1, 1) if is_square(corners) else size_of(corners)
    scale = longest / max(width, height)
    return warp(picture, corners, max(1, round(width * scale)), max(1, round(height * scale)))


def kept(cutout: Picture) -> bytes:
    """The JPEG to store: the best quality that fits `KEPT_BYTES`, with no metadata."""
    small = shrink(cutout, min(1, KEPT_LONGEST / max(cutout.shape[:2])))
    for quality in (88, 80, 70, 58, 45, 30, 15):
        data = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_OPTIMIZE, 1])[1]
        if data.size <= KEPT_BYTES:
            break
    return data.tobytes()


def turned(jpeg: bytes, quarters: int) -> bytes:
    """A stored cut-out, turned clockwise."""
    return kept(np.ascontiguousarray(np.rot90(load_picture(jpeg), -quarters)))
