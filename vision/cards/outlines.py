"""Which of a picture's rectangles are cards or tiles, and not the tray, a die, or a frame printed on a card."""

from functools import cache

import cv2
import numpy as np

from vision.cards.cutouts import Corners, area, carried, frame, grown, is_square, overlap, shared_area, size_of, warp
from vision.cards.rectangles import rectangles
from vision.pixels import Picture, percentile, shrink

LONGEST = 640
LEAST_DETAIL = 0.24
WRITING = 6.8
"""Strokes in the space of a word, more than rows of dice have."""
AROUND_PRINT = 1.4
"""In cards' lengths."""
_INK = 0.003
_LEAST_INKED, _LIKE_A_CARD = 0.12, 0.4
"""The share of a card that has fine detail, at the least; and the same as a share of that of the cards beside it."""
_SIDE, _CELLS = 144, 12
_WRITING_SIDE, _WORD = 256, 51


def outlines(picture: Picture) -> list[Corners]:
    """The corners of everything flat, rectangular and printed. Each starts with a short side."""
    scale = min(1, LONGEST / max(picture.shape[:2]))
    grey = _brightened(shrink(picture, scale))
    found = rectangles(grey)

    @cache
    def is_printed(index: int) -> bool:
        return _is_printed(grey, found[index].corners)

    cards: list[Corners] = []
    for index, rectangle in enumerate(found):
        corners = rectangle.corners
        if not any(overlap(corners, card) for card in cards) and is_printed(index):
            inner = [
                other.corners
                for at, other in enumerate(found)
                if other.seen > min(0.8, rectangle.seen - 0.1) and _is_inside(other.corners, corners) and is_printed(at)
            ]
            if not _holds_cards(grey, corners, inner):
                cards.append(corners)
    return [_portrait(np.asarray((corners + 0.5) / scale - 0.5, np.float32)) for corners in cards]


def may_be_die(picture: Picture, corners: Corners) -> bool:
    """Whether an outline could be the face of a die close to the camera: square, not huge, and with no writing."""
    if not is_square(corners) or area(corners) > 0.15 * picture.shape[0] * picture.shape[1]:
        return False
    scale = min(1, LONGEST / max(picture.shape[:2]))
    return _strokes(_brightened(shrink(picture, scale)), corners * np.float32(scale), []) < WRITING + 1.7


def print_outside(picture: Picture, cards: list[Corners]) -> Corners | None:
    """A square around the place that is most like one more of these cards, if any has enough fine detail for that."""
    scale = min(1, LONGEST / 2 / max(picture.shape[:2]))
    grey = _brightened(shrink(picture, scale))
    inked = (cv2.cornerMinEigenVal(grey, 3) > _INK).astype(np.float32)
    length = float(np.median([max(size_of(corners)) for corners in cards]))
    window = (max(1, round(0.6 * length * scale)),) * 2
    on_cards = cv2.blur(inked, window, borderType=cv2.BORDER_CONSTANT).max()
    for corners in cards:
        cv2.fillConvexPoly(inked, (grown(corners, 1.12) * scale).round().astype(np.int32), (0,))
    _, most, _, middle = cv2.minMaxLoc(cv2.blur(inked, window, borderType=cv2.BORDER_CONSTANT))
    if most < max(_LEAST_INKED, _LIKE_A_CARD * on_cards):
        return None
    side = AROUND_PRINT * length
    return np.asarray(frame(side, side) + np.divide(middle, scale) - side / 2, np.float32)


def _brightened(picture: Picture) -> Picture:
    grey = np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.uint8)
    brightest = percentile(grey[::6, ::6], 98)
    return np.asarray(cv2.convertScaleAbs(grey, alpha=min(3, 230 / max(brightest, 1))), np.uint8)


def _is_printed(grey: Picture, corners: Corners) -> bool:
    """Clear writing makes up for little other detail, and the other way round."""
    if (detail := _detail(grey, corners)) < LEAST_DETAIL:
        return False
    strokes = _strokes(grey, corners, [])
    may_be_tray = area(corners) > 0.4 * grey.size and not is_square(corners)
    return strokes + 8 * detail > (11.3 if may_be_tray and strokes < WRITING else 9.4)


def _detail(grey: Picture, corners: Corners) -> float:
    """The share of a rectangle that has fine detail. Straight lines are none."""
    inside = warp(grey, grown(corners, 0.9), _SIDE, _SIDE)
    bends = np.sqrt(np.abs(cv2.cornerMinEigenVal(inside, 3)))
    inked = bends * 255 > max(4, 0.04 * percentile(inside[::3, ::3], 85))
    cell = _SIDE // _CELLS
    return float((inked.reshape(_CELLS, cell, _CELLS, cell).mean(axis=(1, 3)) > 0.05).mean())


def _strokes(grey: Picture, corners: Corners, without: list[Corners]) -> float:
    """The most strokes in a word's space of any row that has a blank beside it, as a line of writing has."""
    width, height = np.round(np.array(size := size_of(corners)) / max(size) * _WRITING_SIDE).astype(int).tolist()
    inside = warp(grey, corners, width, height)
    is_own = np.zeros_like(inside)
    is_own[6:-6, 6:-6] = 1
    to_inside = cv2.getPerspectiveTransform(corners, frame(width, height))
    for other in without:
        cv2.fillConvexPoly(is_own, carried(grown(other, 1.08), to_inside).round().astype(np.int32), (0,))
    best = 0.0
    for view, own in ((inside, is_own), (inside.T, is_own.T)):
        slope = cv2.Sobel(view, cv2.CV_32F, 1, 0)
        least = max(20, 0.16 * percentile(view[::3, ::3], 85))
        rises, falls = (
            (way * slope > least) & (way * np.roll(slope, 1, axis=1) <= least) & (own > 0) for way in (1, -1)
        )
        strokes = np.minimum(*(cv2.blur(each.astype(np.float32), (_WORD, 3)) for each in (rises, falls))) * _WORD
        is_blank = cv2.blur((rises | falls).astype(np.float32), (_WORD, 3)) * _WORD < 3
        is_beside_blank = cv2.dilate(is_blank.astype(np.uint8) * own, np.ones((15, 1), np.uint8)) > 0
        best = max(best, (strokes * is_beside_blank).max())
    return best


def _holds_cards(grey: Picture, corners: Corners, inner: list[Corners]) -> bool:
    """A tray or a row of cards has no writing of its own, and what is printed on a card is square to it."""
    written = [each for each in inner if _strokes(grey, each, []) > WRITING + 1]
    if any(_is_askew(each, corners) for each in written):
        return True
    return bool(inner) and _strokes(grey, corners, inner) < WRITING + (1 if written else -1)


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
