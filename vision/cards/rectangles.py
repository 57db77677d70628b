"""Rectangles in a picture, seen at a slant or partly covered: four straight edges that meet."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.cutouts import Corners
from vision.pixels import Floats, Picture

MOST_EDGES = 140
SHORTEST_EDGE = 0.035
SHORTEST_SIDE = 0.11
"""Both are shares of the picture's length."""
MOST_ELONGATED = 2.0
_STEP = 2
"""Pixels between the places at which a line is tested for an edge."""


@dataclass(frozen=True)
class _Lines:
    """Edges, each once in either direction."""

    middle: Floats
    along: Floats
    length: Floats


@dataclass(frozen=True)
class Rectangle:
    """`seen` is the share of its faintest side along which there is an edge."""

    corners: Corners
    seen: float


def rectangles(grey: Picture) -> list[Rectangle]:
    """The rectangles in a picture some 600 pixels long, the best first. They may overlap, but no two are alike."""
    smooth = cv2.GaussianBlur(grey, (3, 3), 0)
    slopes = np.asarray(cv2.merge([cv2.Sobel(smooth, cv2.CV_32F, *way) for way in ((1, 0), (0, 1))]), np.float32)
    lines = _lines(grey, slopes)
    if lines is None:
        return []
    crossing, is_corner = _crossings(lines)
    sides = _rings(is_corner)
    starts, ends = crossing[sides, np.roll(sides, 1, axis=1)], crossing[sides, np.roll(sides, -1, axis=1)]
    lengths = ends - starts
    across, down = lengths[:, ::2].mean(axis=1), lengths[:, 1::2].mean(axis=1)
    corners = lines.middle[sides] + lines.along[sides] * starts[..., None]
    size = np.array(grey.shape[::-1])
    plausible = (
        (lengths.min(axis=1) > SHORTEST_SIDE * size.max())
        & (np.maximum(across, down) < MOST_ELONGATED * np.minimum(across, down))
        & (np.abs(lengths[:, :2] - lengths[:, 2:]) < 0.15 * (lengths[:, :2] + lengths[:, 2:])).all(axis=1)
        & (np.abs(corners / size - 0.5) < 0.62).all(axis=(1, 2))
    )
    sides, starts, ends, lengths, corners = (each[plausible] for each in (sides, starts, ends, lengths, corners))
    seen = _seen(slopes, lines, sides, starts + 0.06 * lengths, ends - 0.06 * lengths)  # Corners may be rounded.
    good = np.flatnonzero((seen.min(axis=1) > 0.4) & (seen.mean(axis=1) > 0.76))
    ranked = good[np.argsort(-(lengths * (seen**2 - 0.55)).sum(axis=1)[good])]
    chosen: list[Rectangle] = []
    while len(ranked) and len(chosen) < 60:
        best = np.ascontiguousarray(corners[ranked[0]], np.float32)
        chosen.append(Rectangle(best, float(seen[ranked[0]].min())))
        # Those that differ by no more than the width of a card's border are the same one.
        apart = np.linalg.norm(corners[ranked, :, None] - best, axis=3).min(axis=2).max(axis=1)
        ranked = ranked[apart > 0.08 * np.linalg.norm(best[0] - best[2])]
    return chosen


def _lines(grey: Picture, slopes: Floats) -> _Lines | None:
    found = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE, 0.65, quant=1.6).detect(grey)[0]
    if found is None:
        return None
    ends = np.asarray(found, np.float32).reshape(-1, 2, 2)
    length = np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1)
    longest = np.argsort(-length)[: min(MOST_EDGES, int((length > SHORTEST_EDGE * max(grey.shape)).sum()))]
    if len(longest) < 4:
        return None
    ends, length = _settled(ends[longest], slopes), length[longest]
    along = _unit(ends[:, 1] - ends[:, 0])
    return _Lines(np.tile(ends.mean(axis=1), (2, 1)), np.vstack([along, -along]), np.tile(length, 2))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32)


def _normal(along: Floats) -> Floats:
    return np.asarray(along[..., ::-1] * [-1, 1], np.float32)


def _slope(slopes: Floats, places: Floats, *ways: Floats) -> list[Floats]:
    """How steeply the picture brightens at each line's places, in each of the ways given for that line."""
    sampled = cv2.remap(slopes, places.astype(np.float32), None, cv2.INTER_LINEAR)
    return [sampled[..., 0] * way[:, :1] + sampled[..., 1] * way[:, 1:] for way in ways]


def _settled(ends: Floats, slopes: Floats) -> Floats:
    """The edges moved onto the steepest slope nearby. The detector lets glare and rounded corners pull them askew."""
    normal = _normal(_unit(ends[:, 1] - ends[:, 0]))
    shares, offsets = np.linspace(0.1, 0.9, 14), np.linspace(-3, 3, 13)
    stops = ends[:, None, 0] + shares[:, None] * (ends[:, None, 1] - ends[:, None, 0])
    places = np.asarray(stops[:, :, None] + offsets[:, None] * normal[:, None, None], np.float32)
    steep = _slope(slopes, places.reshape(len(ends), -1, 2), normal)[0].reshape(places.shape[:3])
    steep *= np.sign(steep[:, :, 5:8].sum(axis=(1, 2), keepdims=True))
    first, second = np.median(offsets[steep.argmax(axis=2)].reshape(-1, 2, 7), axis=2).T
    beyond = (second - first) * shares[3] / (shares[10] - shares[3])
    return np.asarray(ends + np.stack([first - beyond, second + beyond], 1)[..., None] * normal[:, None], np.float32)


def _crossings(lines: _Lines) -> tuple[Floats, NDArray[np.bool_]]:
    """How far from its middle each line meets each other one, and whether it may turn clockwise into it there."""
    (x, y), (across, down) = lines.middle.T, lines.along.T
    sine = np.outer(across, down) - np.outer(down, across)
    crossing = ((x - x[:, None]) * down - (y - y[:, None]) * across) / np.where(np.abs(sine) < 0.1, 0.1, sine)
    length = lines.length[:, None]
    ahead = (crossing > 0.43 * length - 8) & (crossing < 4 * length)
    behind = (-crossing > 0.43 * length - 8) & (-crossing < 4 * length)
    return crossing, (sine > 0.87) & ahead & behind.T


def _rings(is_corner: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Every four lines that turn into one another, starting with the lowest numbered."""
    later = np.triu(np.ones_like(is_corner), 1)
    first, second = np.nonzero(is_corner & later)
    pair, third = np.nonzero(is_corner[second] & later[first])
    first, second = first[pair], second[pair]
    triple, fourth = np.nonzero(is_corner[third] & (is_corner.T & later)[first])
    return np.stack([first[triple], second[triple], third[triple], fourth], axis=1)


def _seen(slopes: Floats, lines: _Lines, sides: NDArray[np.intp], starts: Floats, ends: Floats) -> Floats:
    """The share of each side along which the picture has an edge that runs the same way."""
    reach, count = max(slopes.shape) // _STEP, len(lines.length) // 2
    along, steps = lines.along[:count], np.arange(-reach, reach + 1, dtype=np.float32) * _STEP
    places = lines.middle[:count, None] + along[:, None] * steps[:, None]
    over, lengthwise = _slope(slopes, places, _normal(along), along)
    is_edge = np.abs(over) > np.maximum(14, 3.5 * np.abs(lengthwise))
    totals = np.cumsum(np.vstack([is_edge, is_edge[:, ::-1]]), axis=1)
    first, last = (np.clip(end / _STEP + reach, 0, 2 * reach).astype(int) for end in (starts, ends))
    return np.asarray((totals[sides, last] - totals[sides, first]) / np.maximum(1, last - first), np.float32)
