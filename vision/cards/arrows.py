"""A tile's arrows: what a tap on one means, and where the others are likely to be.

No look is assumed. An arrow is a coloured mark near the side that it points to, and the rest is learned.
"""

import threading
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.inks import Ink, colour_of, mark_at
from vision.pictures import load_picture
from vision.pixels import Floats, Picture, resized

SIDES = ("N", "E", "S", "W")
_SIZE, _REACH = 320, 32
"""Pixels across a tile, and from an arrow's middle to the edge of the patch around it."""
_MOST_EXAMPLES = 24
_ALIKE = 0.62


@dataclass(frozen=True)
class Arrow:
    """`x` and `y` are shares of the tile's width and height, from its top left. `sure` is about the colour."""

    colour: str
    side: str
    x: float
    y: float
    sure: bool = True


@dataclass(frozen=True)
class _Example:
    """A confirmed arrow, turned to point north."""

    edges: Floats
    mask: Floats
    inset: float
    ink: Ink


@dataclass(frozen=True)
class _Look:
    edges: Floats
    mask: Floats
    insets: tuple[int, int]


class Arrows:
    """What this box's arrows look like. Threads may share it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._examples: dict[str, list[tuple[str, _Example]]] = {}

    def learn(self, key: str, jpeg: bytes, arrows: Iterable[Arrow]) -> None:
        """Learn from a tile whose arrows its owner has confirmed, instead of anything learned under that key."""
        tile = _tile(jpeg)
        examples = [(arrow.colour, _example(tile, arrow)) for arrow in arrows]
        with self._lock:
            self._examples[key] = examples

    def forget(self, key: str) -> None:
        with self._lock:
            self._examples.pop(key, None)

    def at(self, jpeg: bytes, x: float, y: float) -> Arrow:
        """The arrow that a tap on a tile's cut-out means, placed at the middle of its mark."""
        tile = _tile(jpeg)
        place = np.clip([x, y], 0, 1) * (_SIZE - 1)
        near = next((each for each in self._found(tile) if np.hypot(each[1].x - x, each[1].y - y) < 0.05), None)
        if near:
            return near[1]
        mask = mark_at(tile, place)
        x, y = (_middle(mask) / _SIZE).tolist()
        colour, sure = colour_of(Ink.of(tile, mask), self._inks())
        return Arrow(colour, SIDES[int(np.argmin([y, 1 - x, 1 - y, x]))], x, y, sure)

    def propose(self, jpeg: bytes) -> list[Arrow]:
        """The arrows that a tile seems to have, at most one of each colour. None until something has been learned."""
        best: dict[str, Arrow] = {}
        for _, arrow in sorted(self._found(_tile(jpeg)), key=lambda each: -each[0]):
            best.setdefault(arrow.colour, arrow)
        return list(best.values())

    def _learned(self) -> list[tuple[str, _Example]]:
        with self._lock:
            return [example for examples in self._examples.values() for example in examples]

    def _inks(self) -> list[tuple[str, Ink]]:
        return [(colour, example.ink) for colour, example in self._learned()]

    def _found(self, tile: Picture) -> list[tuple[float, Arrow]]:
        look = _look([example for _, example in self._learned()[:_MOST_EXAMPLES]])
        if look is None:
            return []
        found, inks = [], self._inks()
        for quarters, side in enumerate(SIDES):
            turned = np.ascontiguousarray(np.rot90(tile, quarters))
            for score, x, y in _matches(turned, look):
                ink = Ink.of(_patch(turned, x, y), look.mask > 0.7 * look.mask.max())
                if ink.is_colour:
                    colour, sure = colour_of(ink, inks)
                    across, down = _turned(np.array([x, y]), -quarters) / _SIZE
                    found.append((score, Arrow(colour, side, float(across), float(down), sure)))
        return found


def _tile(jpeg: bytes) -> Picture:
    return resized(load_picture(jpeg), _SIZE, _SIZE)


def _middle(mask: NDArray[np.bool_]) -> Floats:
    return np.asarray(np.argwhere(mask).mean(axis=0)[::-1], np.float32)


def _turned(place: Floats, quarters: int) -> Floats:
    """Where a place is once the tile has been turned anticlockwise."""
    for _ in range(quarters % 4):
        place = np.array([place[1], _SIZE - 1 - place[0]], np.float32)
    return place


def _patch(tile: Picture, x: float, y: float) -> Picture:
    return np.asarray(cv2.getRectSubPix(tile, (2 * _REACH + 1, 2 * _REACH + 1), (float(x), float(y))), np.uint8)


def _edges(picture: Picture) -> Floats:
    """Which way edges run, whatever the colours on either side. Faint ones count nearly as much as strong ones."""
    smooth = cv2.GaussianBlur(picture, (0, 0), 0.8)
    across, down = cv2.Sobel(smooth, cv2.CV_32F, 1, 0), cv2.Sobel(smooth, cv2.CV_32F, 0, 1)
    ways = np.dstack([(across**2 - down**2).sum(axis=2), 2 * (across * down).sum(axis=2)])
    strength = (across**2 + down**2).sum(axis=2, keepdims=True)
    return np.asarray(cv2.GaussianBlur(ways / (strength + 120**2), (0, 0), 0.8), np.float32)


def _example(tile: Picture, arrow: Arrow) -> _Example:
    quarters = SIDES.index(arrow.side)
    turned = np.ascontiguousarray(np.rot90(tile, quarters))
    place = np.asarray(np.clip([arrow.x, arrow.y], 0, 1) * (_SIZE - 1), np.float32)
    mask = mark_at(turned, _turned(place, quarters))
    x, y = _middle(mask)
    shape = np.asarray(_patch(mask.astype(np.uint8), x, y), np.float32)
    return _Example(_edges(_patch(turned, x, y)), shape, float(y), Ink.of(turned, mask))


def _look(examples: list[_Example]) -> _Look | None:
    """The mean of those examples whose shapes agree, without what lay around them."""
    if not examples:
        return None
    masks = np.array([example.mask.ravel() for example in examples])
    overlap = np.array(
        [np.minimum(mask, masks).sum(axis=1) / (np.maximum(mask, masks).sum(axis=1) + 1) for mask in masks]
    )
    typical = overlap.sum(axis=1).argmax()
    agreeing = [each for at, each in enumerate(examples) if at == typical or overlap[typical, at] > 0.5]
    mask = np.mean([example.mask for example in agreeing], axis=0)
    if mask.sum() < 20:
        return None
    near = cv2.dilate((mask > 0.5 * mask.max()).astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7)))
    edges = np.mean([example.edges for example in agreeing], axis=0) * near[..., None]
    insets = [round(example.inset) for example in agreeing]
    return _Look(edges, mask, (max(0, min(insets) - 20), min(_SIZE // 2, max(insets) + 20)))


def _matches(tile: Picture, look: _Look) -> list[tuple[float, int, int]]:
    """The scores and places of the marks along the north side that have the look."""
    top, bottom = look.insets
    padded = np.asarray(cv2.copyMakeBorder(tile, _REACH, _REACH, _REACH, _REACH, cv2.BORDER_REPLICATE), np.uint8)
    edges = _edges(padded[top : max(top, bottom) + 2 * _REACH + 1])
    near = (np.abs(look.edges).sum(axis=2) > 0).astype(np.float32)
    energy = cv2.matchTemplate((edges**2).sum(axis=2), near, cv2.TM_CCORR)
    own = float((look.edges**2).sum()) + 1e-3
    scores = cv2.matchTemplate(edges, look.edges, cv2.TM_CCORR) / np.sqrt(own * np.maximum(energy, 0.3 * own))
    peaks = np.argwhere((scores > _ALIKE) & (scores == cv2.dilate(scores, np.ones((21, 21), np.uint8))))
    return [(float(scores[row, column]), int(column), int(row) + top) for row, column in peaks]
