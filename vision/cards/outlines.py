"""Which of a picture's rectangles are cards or tiles, and not the tray, a die, or a frame printed on a card."""

import cv2
import numpy as np

from vision.cards.cutouts import Corners, area, carried, frame, grown, shared_area, size_of, warp
from vision.cards.rectangles import rectangles
from vision.pixels import Picture, shrink

LONGEST = 640
PRINTED, FULL = 0.24, 0.6
"""Shares of a rectangle with fine detail: the least that a card has, and more than any tray of dice has."""
_SIDE, _CELLS = 144, 12
_WRITING_SIDE = 256


def outlines(picture: Picture) -> list[Corners]:
    """The corners of everything flat, rectangular and printed. Each starts with a short side."""
    scale = min(1, LONGEST / max(picture.shape[:2]))
    small = _brightened(shrink(picture, scale))
    grey = np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), np.uint8)
    found = rectangles(small)
    details: dict[int, float] = {}

    def detail(index: int) -> float:
        if index not in details:
            details[index] = _detail(grey, found[index])
        return details[index]

    cards: list[Corners] = []
    for index, corners in enumerate(found):
        if any(shared_area(corners, card) > 0.25 * min(area(corners), area(card)) for card in cards):
            continue
        if detail(index) < PRINTED:
            continue
        inner = [each for at, each in enumerate(found) if _is_inside(each, corners) and detail(at) >= PRINTED]
        may_be_tray = area(corners) > 0.4 * grey.size and detail(index) < FULL
        # What is printed on a card is square to it, and a tray or a row of cards has no writing of its own.
        if any(_is_askew(each, corners) and _has_writing(grey, each, []) for each in inner):
            continue
        if not (inner or may_be_tray) or _has_writing(grey, corners, inner):
            cards.append(corners)
    return [_portrait(np.asarray((corners + 0.5) / scale - 0.5, np.float32)) for corners in cards]


def _brightened(picture: Picture) -> Picture:
    brightest = float(np.percentile(picture[::6, ::6], 98))
    return np.asarray(cv2.convertScaleAbs(picture, alpha=min(3, 230 / max(brightest, 1))), np.uint8)


def _detail(grey: Picture, corners: Corners) -> float:
    """The share of a rectangle that has fine detail. Straight lines are none."""
    inside = warp(grey, grown(corners, 0.9), _SIDE, _SIDE)
    bends = np.sqrt(np.abs(cv2.cornerMinEigenVal(inside, 3)))
    inked = bends * 255 > max(4, 0.04 * np.percentile(inside[::3, ::3], 85))
    cell = _SIDE // _CELLS
    return float((inked.reshape(_CELLS, cell, _CELLS, cell).mean(axis=(1, 3)) > 0.05).mean())


def _has_writing(grey: Picture, corners: Corners, without: list[Corners]) -> bool:
    """Whether there is a row of strokes along or across the rectangle, with a blank beside it."""
    width, height = np.round(np.array(size := size_of(corners)) / max(size) * _WRITING_SIDE).astype(int).tolist()
    inside = warp(grey, corners, width, height)
    is_own = np.zeros_like(inside)
    is_own[6:-6, 6:-6] = 1
    to_inside = cv2.getPerspectiveTransform(corners, frame(width, height))
    for other in without:
        cv2.fillConvexPoly(is_own, carried(grown(other, 1.08), to_inside).round().astype(np.int32), (0,))
    for view, own in ((inside, is_own), (inside.T, is_own.T)):
        slope = np.abs(cv2.Sobel(view, cv2.CV_32F, 1, 0))
        strokes = np.where(slope > max(30, 0.25 * np.percentile(view[::3, ::3], 85)), own, 0).astype(np.float32)
        rows = cv2.blur(strokes, (15, 3))
        is_row = cv2.erode(rows, np.ones((1, 27), np.uint8)) > 0.3
        is_blank = cv2.blur(rows, (27, 1)) < 0.08
        if (is_row & (cv2.dilate(is_blank.astype(np.uint8), np.ones((15, 1), np.uint8)) > 0)).sum() > 25:
            return True
    return False


def _is_inside(inner: Corners, outer: Corners) -> bool:
    return area(inner) < min(0.6 * area(outer), 1.15 * shared_area(inner, outer))


def _is_askew(one: Corners, other: Corners) -> bool:
    return bool(abs(np.sin(2 * (_angle(one) - _angle(other)))) > 0.25)


def _angle(corners: Corners) -> float:
    across, down = corners[1] - corners[0] + corners[2] - corners[3]
    return float(np.arctan2(down, across))


def _portrait(corners: Corners) -> Corners:
    """Starting with the upper of the short sides."""
    width, height = size_of(corners)
    first = min((0, 2) if width < height else (1, 3), key=lambda side: corners[side, 1] + corners[(side + 1) % 4, 1])
    return np.roll(corners, -first, axis=0).astype(np.float32)
