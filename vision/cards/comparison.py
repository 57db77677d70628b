"""Whether a picture shows this very card: the two are laid over each other and compared part by part."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.cutouts import Corners, area, carried, frame, size_of, warp
from vision.pixels import Floats, Picture, shrink

_WINDOW = (11, 11)
_MARGIN = 14
"""Pixels along the edges that are not compared: a cut-out may be with or without the card's border."""


@dataclass(frozen=True)
class Comparison:
    """How a known card and the place where it may lie agree."""

    corners: Corners
    agreement: float
    """The share of the known card's print that is seen."""
    reprinted: int
    """The pixels of the largest patch in which other print stands on the same paper."""
    crispness: float
    """How closely the print agrees where it does, from 0 to 1."""


def is_plausible(corners: Corners) -> bool:
    """Whether a flat card could look like that."""
    is_clockwise = cv2.isContourConvex(corners) and cv2.contourArea(corners, oriented=True) > 2000
    if not is_clockwise:
        return False
    sides = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    return bool(sides.max() < 4 * sides.min() and area(corners) > 0.6 * np.prod(size_of(corners)))


def compare(known: Picture, picture: Picture, corners: Corners) -> Comparison | None:
    """Compare a known card with what lies at roughly these corners. None if that cannot be lined up with it."""
    height, width = known.shape[:2]
    expected = _detail(known)
    for _ in range(2):
        if not is_plausible(corners):
            return None
        lined_up = _lined_up(expected, _detail(warp(picture, corners, width, height)))
        if lined_up is None:
            return None
        step = carried(frame(width, height), lined_up)
        corners = carried(step, cv2.getPerspectiveTransform(frame(width, height), corners))
        if np.abs(step - frame(width, height)).max() < 4:
            break
    if not is_plausible(corners):
        return None
    return _judged(known, warp(picture, corners, width, height), corners)


def _grey(picture: Picture) -> Floats:
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.float32)


def _detail(picture: Picture) -> Picture:
    """At half size, the print without the light."""
    grey = cv2.pyrDown(_grey(picture))
    detail = grey - cv2.blur(grey, (9, 9))
    return np.asarray(np.clip(128 + 50 * detail / (cv2.blur(np.abs(detail), (15, 15)) + 2), 0, 255), np.uint8)


def _lined_up(expected: Picture, seen: Picture) -> cv2.typing.MatLike | None:
    points = cv2.goodFeaturesToTrack(expected, 90, 0.05, 11)
    if points is None or len(points) < 8:
        return None
    moved, found, _ = cv2.calcOpticalFlowPyrLK(expected, seen, points, points.copy(), winSize=(15, 15), maxLevel=1)
    if found.sum() < 8:
        return None
    homography, agree = cv2.findHomography(2 * points[found > 0], 2 * moved[found > 0], cv2.RANSAC, 2, maxIters=200)
    return None if homography is None or agree.sum() < 12 else homography


def _judged(known: Picture, seen: Picture, corners: Corners) -> Comparison:
    known, seen = (each[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] for each in (known, seen))
    one, other = (cv2.GaussianBlur(grey, (0, 0), 1.2) - cv2.blur(grey, (9, 9)) for grey in (_grey(known), _grey(seen)))
    expected, found, both = (cv2.blur(product, _WINDOW) for product in (one * one, other * other, one * other))
    alike = both / np.sqrt(np.maximum(expected * found, 1e-3))
    is_printed, is_inked = (energy > 9 + 0.12 * np.percentile(energy[::3, ::3], 85) for energy in (expected, found))
    agrees = is_printed & (alike > 0.6)
    if not agrees.any():
        return Comparison(corners, 0, 0, 0)
    differs = (is_printed | is_inked) & (alike < 0.6) & _is_same_paper(known, seen)
    sizes = cv2.connectedComponentsWithStats(differs.astype(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    return Comparison(
        corners, float(agrees.sum() / is_printed.sum()), int(sizes.max(initial=0)), float(np.median(alike[agrees]))
    )


def _is_same_paper(known: Picture, seen: Picture) -> NDArray[np.bool_]:
    """False where a finger, a die or glare has changed the colour between the strokes."""
    papers = [np.log(cv2.medianBlur(shrink(each, 0.25), 7).astype(np.float32) + 20) for each in (known, seen)]
    change = papers[1] - papers[0]
    rows, columns = np.indices(change.shape[:2], np.float32).reshape(2, -1) / len(change)
    lights = np.stack([np.ones_like(rows), rows, columns], axis=1)
    light = cv2.solve(lights[::7], change.reshape(-1, 3)[::7], flags=cv2.DECOMP_NORMAL | cv2.DECOMP_LU)[1]
    unlit = np.abs(change - (lights @ light).reshape(change.shape)).max(axis=2)
    changed = cv2.dilate((unlit > 0.2).astype(np.uint8), np.ones((7, 7), np.uint8))
    return np.asarray(cv2.resize(changed, known.shape[1::-1], interpolation=cv2.INTER_NEAREST) == 0)
