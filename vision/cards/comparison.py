"""Whether a picture shows this very card: the two are laid over each other and compared part by part."""

from dataclasses import dataclass
from enum import IntEnum
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.cutouts import Corners, area, carried, frame, size_of, warp
from vision.pixels import Floats, Picture, percentile, shrink

_WINDOW = (11, 11)
_ALIKE = 0.6
_DIGIT = 150
"""The pixels that differ, at the least, when one digit does."""
_CLOSE_MARGIN, _MORE_MARGIN = 6, 8
"""Pixels along the edges that are not compared, and further ones where only the known card's own print is: a cut-out
may be with or without the card's border."""
_Pixel = TypeVar("_Pixel", bound=np.generic)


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
    verdict: Verdict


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
    return Comparison(corners, *_judged(known, warp(picture, corners, width, height)))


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


def _judged(known: Picture, seen: Picture) -> tuple[float, Verdict]:
    known, seen = _within(known, _CLOSE_MARGIN), _within(seen, _CLOSE_MARGIN)
    inner = _within(known, _MORE_MARGIN), _within(seen, _MORE_MARGIN)
    alike, is_printed, is_inked = _alike(*inner)
    agrees = is_printed & (alike > _ALIKE)
    agreement = float(agrees.sum() / max(1, is_printed.sum()))
    crispness = percentile(alike[agrees], 50) if agrees.any() else 0
    if agreement < 0.45:
        return agreement, Verdict.LIKELY if crispness < 0.9 and _rough_agreement(*inner) > 0.45 else Verdict.OTHER
    change, is_legible = _paper_change(known, seen), ~_is_burnt_out(seen)
    is_other_paper = _within(_around(_is_other_paper(change), 7, seen), _MORE_MARGIN)
    differs = (is_printed | is_inked) & (alike < _ALIKE) & ~is_other_paper
    if agreement <= 0.82 or _largest(differs) >= 30:
        reprinted = _largest(differs & _within(is_legible, _MORE_MARGIN))
        is_twin = crispness > 0.965 and reprinted > (_DIGIT if _rough_agreement(*inner) > 0.8 else 10 * _DIGIT)
        return agreement, Verdict.TWIN if is_twin else Verdict.LIKELY
    is_odd = _has_odd_stroke(known, seen, is_legible & ~_around(_is_covered(change), 5, seen))
    return agreement, Verdict.LIKELY if is_odd else Verdict.SAME


def _rough_agreement(known: Picture, seen: Picture) -> float:
    """The agreement from afar, which a shaken photo still has."""
    alike, is_printed, _ = _alike(shrink(known, 0.25), shrink(seen, 0.25))
    return float((alike[is_printed] > 0.75).sum() / max(1, is_printed.sum()))


def _within(picture: NDArray[_Pixel], margin: int) -> NDArray[_Pixel]:
    return picture[margin:-margin, margin:-margin]


def _largest(differs: NDArray[np.bool_]) -> int:
    """A small patch at the edge may be a fingertip of the paper's colour, so it counts for no more than a doubt."""
    left, top, width, height, size = cv2.connectedComponentsWithStats(differs.astype(np.uint8))[2][1:].T
    is_at_edge = (left == 0) | (top == 0) | (left + width == differs.shape[1]) | (top + height == len(differs))
    return int(np.where(is_at_edge & (size < 6 * _DIGIT), np.minimum(size, _DIGIT), size).max(initial=0))


def _alike(known: Picture, seen: Picture) -> tuple[Floats, NDArray[np.bool_], NDArray[np.bool_]]:
    """Around each pixel: how the two pictures' print correlates, and whether each has any."""
    one, other = (_print(_grey(each), 1.2) for each in (known, seen))
    expected, found, both = (cv2.blur(product, _WINDOW) for product in (one * one, other * other, one * other))
    is_printed, is_inked = (energy > 9 + 0.12 * percentile(energy[::3, ::3], 85) for energy in (expected, found))
    return both / np.sqrt(np.maximum(expected * found, 1e-3)), is_printed, is_inked


def _has_odd_stroke(known: Picture, seen: Picture, is_in_view: NDArray[np.bool_]) -> bool:
    """Whether any stroke agrees far worse than the rest. A 6 and an 8 differ by less than `_alike` can see."""
    one, other = _equally_sharp(*(_print(_grey(each), 0.8) for each in (known, seen)))
    expected, found, both = (cv2.GaussianBlur(each, (9, 9), 2) for each in (one * one, other * other, one * other))
    is_judged = _within(is_in_view & (expected > 4 + 0.25 * percentile(expected[::4, ::4], 90)), 4)
    unlike = _within(1 - both / np.sqrt(expected * found + 1e-3), 4) * is_judged
    usual = percentile(unlike[is_judged][::5], 75) if is_judged.any() else 0
    return bool(cv2.blur(unlike, (3, 3)).max() > 0.05 + 11 * usual)


def _print(grey: Floats, smoothing: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), smoothing) - cv2.blur(grey, (9, 9)), np.float32)


def _equally_sharp(one: Floats, other: Floats) -> tuple[Floats, Floats]:
    """With the sharper one blurred. A slight blur adds the Laplacian, times half its variance."""

    def softened(picture: Floats, like: Floats) -> Floats:
        parts = np.stack([picture[::3, ::3].ravel(), cv2.Laplacian(picture, cv2.CV_32F)[::3, ::3].ravel()], axis=1)
        gain, spread = np.linalg.lstsq(parts, like[::3, ::3].ravel(), rcond=None)[0]
        variance = min(4, 2 * spread / gain) if gain > 0 else 0
        return np.asarray(cv2.GaussianBlur(picture, (0, 0), variance**0.5), np.float32) if variance > 0.1 else picture

    return softened(one, other), softened(other, one)


def _is_burnt_out(picture: Picture) -> NDArray[np.bool_]:
    """Where glare has left no stroke dark."""
    darkest = cv2.erode(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.ones((7, 7), np.uint8))
    return np.asarray(darkest > 200)


def _paper_change(known: Picture, seen: Picture) -> Floats:
    """At a quarter of the size, the logarithm of how much brighter each colour has become between the strokes."""
    papers = [np.log(cv2.medianBlur(shrink(each, 0.25), 7).astype(np.float32) + 20) for each in (known, seen)]
    return np.asarray(papers[1] - papers[0], np.float32)


def _around(is_changed: NDArray[np.bool_], reach: int, picture: Picture) -> NDArray[np.bool_]:
    grown = cv2.dilate(is_changed.astype(np.uint8), np.ones((reach, reach), np.uint8))
    return np.asarray(cv2.resize(grown, picture.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0)


def _is_covered(change: Floats) -> NDArray[np.bool_]:
    """Where something small lies on the card. Light changes the paper's colour more gradually."""
    levels = np.clip(128 + 100 * (change - change.mean(axis=(0, 1))), 0, 255).astype(np.uint8)
    light = cv2.medianBlur(cv2.copyMakeBorder(levels, 12, 12, 12, 12, cv2.BORDER_REFLECT), 25)[12:-12, 12:-12]
    return np.asarray(cv2.absdiff(levels, light).max(axis=2) > 16)


def _is_other_paper(change: Floats) -> NDArray[np.bool_]:
    """Where a hand, a die or glare has changed the colour more than an even light could."""
    rows, columns = np.indices(change.shape[:2], np.float32).reshape(2, -1) / len(change)
    lights = np.stack([np.ones_like(rows), rows, columns], axis=1)
    light = cv2.solve(lights[::7], change.reshape(-1, 3)[::7], flags=cv2.DECOMP_NORMAL | cv2.DECOMP_LU)[1]
    return np.asarray(np.abs(change - (lights @ light).reshape(change.shape)).max(axis=2) > 0.2)
