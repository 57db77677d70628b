"""Whether a picture shows this very card: the two are laid over each other and compared part by part."""

from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.cutouts import Corners, area, carried, frame, size_of, warp
from vision.pixels import Floats, Picture, shrink

_WINDOW = (11, 11)
_ALIKE = 0.6
_DIGIT = 150
"""The pixels that differ, at the least, when one digit does."""
_MARGIN = 14
"""Pixels along the edges that are not compared: a cut-out may be with or without the card's border."""


class Verdict(IntEnum):
    """What lies where a known card may lie. The greater, the more like it."""

    OTHER = 0
    TWIN = 1
    """It has the same border and drawing, and says something else."""
    LIKELY = 2
    SAME = 3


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
    rough_agreement: float
    """`agreement` from afar, which a shaken photo still has."""

    @property
    def verdict(self) -> Verdict:
        if self.agreement < 0.45:
            return Verdict.LIKELY if self.rough_agreement > 0.45 and self.crispness < 0.9 else Verdict.OTHER
        if self.crispness > 0.965 and self.reprinted > (_DIGIT if self.rough_agreement > 0.8 else 10 * _DIGIT):
            return Verdict.TWIN
        return Verdict.SAME if self.agreement > 0.82 and self.reprinted < 30 else Verdict.LIKELY


def _is_plausible(corners: Corners) -> bool:
    """Whether a flat card could look like that."""
    is_clockwise = cv2.isContourConvex(corners) and cv2.contourArea(corners, oriented=True) > 2000
    if not is_clockwise:
        return False
    sides = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    return bool(sides.max() < 4 * sides.min() and area(corners) > 0.6 * np.prod(size_of(corners)))


def compare(known: Picture, picture: Picture, corners: Corners) -> Comparison | None:
    """Compare a known card with what lies at roughly these corners. None if no card could lie like that."""
    height, width = known.shape[:2]
    expected = _detail(known)
    for _ in range(2):
        if not _is_plausible(corners):
            return None
        lined_up = _lined_up(expected, _detail(warp(picture, corners, width, height)))
        if lined_up is None:
            break
        step = carried(frame(width, height), lined_up)
        corners = carried(step, cv2.getPerspectiveTransform(frame(width, height), corners))
        if np.abs(step - frame(width, height)).max() < 4:
            break
    if not _is_plausible(corners):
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
    alike, is_printed, is_inked = _alike(known, seen)
    agrees = is_printed & (alike > _ALIKE)
    differs = (is_printed | is_inked) & (alike < _ALIKE) & _is_same_paper(known, seen)
    roughly_alike, is_roughly_printed, _ = _alike(shrink(known, 0.25), shrink(seen, 0.25))
    return Comparison(
        corners,
        float(agrees.sum() / max(1, is_printed.sum())),
        _largest(differs),
        float(np.median(alike[agrees])) if agrees.any() else 0,
        float((roughly_alike[is_roughly_printed] > 0.75).sum() / max(1, is_roughly_printed.sum())),
    )


def _largest(differs: NDArray[np.bool_]) -> int:
    """A small patch at the edge may be a fingertip of the paper's colour, so it counts for no more than a doubt."""
    left, top, width, height, size = cv2.connectedComponentsWithStats(differs.astype(np.uint8))[2][1:].T
    is_at_edge = (left == 0) | (top == 0) | (left + width == differs.shape[1]) | (top + height == len(differs))
    return int(np.where(is_at_edge & (size < 6 * _DIGIT), np.minimum(size, _DIGIT), size).max(initial=0))


def _alike(known: Picture, seen: Picture) -> tuple[Floats, NDArray[np.bool_], NDArray[np.bool_]]:
    """Around each pixel: how the two pictures' print correlates, and whether each has any."""
    one, other = (cv2.GaussianBlur(grey, (0, 0), 1.2) - cv2.blur(grey, (9, 9)) for grey in (_grey(known), _grey(seen)))
    expected, found, both = (cv2.blur(product, _WINDOW) for product in (one * one, other * other, one * other))
    is_printed, is_inked = (energy > 9 + 0.12 * np.percentile(energy[::3, ::3], 85) for energy in (expected, found))
    return both / np.sqrt(np.maximum(expected * found, 1e-3)), is_printed, is_inked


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
