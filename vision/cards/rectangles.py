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


def rectangles(picture: Picture) -> list[Corners]:
    """The rectangles in a picture some 600 pixels long, the best first. They may overlap, but no two are alike."""
    lines = _lines(picture)
    if lines is None:
        return []
    crossing, is_corner = _crossings(lines)
    sides = _rings(is_corner)
    starts, ends = crossing[sides, np.roll(sides, 1, axis=1)], crossing[sides, np.roll(sides, -1, axis=1)]
    lengths = ends - starts
    across, down = lengths[:, ::2].mean(axis=1), lengths[:, 1::2].mean(axis=1)
    corners = lines.middle[sides] + lines.along[sides] * starts[..., None]
    size = np.array(picture.shape[1::-1])
    plausible = (
        (lengths.min(axis=1) > SHORTEST_SIDE * size.max())
        & (np.maximum(across, down) < MOST_ELONGATED * np.minimum(across, down))
        & (np.abs(lengths[:, :2] - lengths[:, 2:]) < 0.15 * (lengths[:, :2] + lengths[:, 2:])).all(axis=1)
        & (np.abs(corners / size - 0.5) < 0.62).all(axis=(1, 2))
    )
    sides, starts, ends, lengths, corners = (each[plausible] for each in (sides, starts, ends, lengths, corners))
    seen = _seen(picture, lines, sides, starts + 0.06 * lengths, ends - 0.06 * lengths)  # Corners may be rounded.
    score = (lengths * (seen**2 - 0.55)).sum(axis=1)
    good = (seen.min(axis=1) > 0.45) & (seen.mean(axis=1) > 0.76)
    return _distinct(corners[good][np.argsort(-score[good])])


def _lines(picture: Picture) -> _Lines | None:
    found = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE, 0.7, quant=1.4).detect(
        cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    )[0]
    if found is None:
        return None
    ends = np.asarray(found, np.float32).reshape(-1, 2, 2)
    length = np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1)
    longest = np.argsort(-length)[: min(MOST_EDGES, int((length > SHORTEST_EDGE * max(picture.shape)).sum()))]
    if len(longest) < 4:
        return None
    ends, length = ends[longest], length[longest]
    along = (ends[:, 1] - ends[:, 0]) / length[:, None]
    return _Lines(np.tile(ends.mean(axis=1), (2, 1)), np.vstack([along, -along]), np.tile(length, 2))


def _crossings(lines: _Lines) -> tuple[Floats, NDArray[np.bool_]]:
    """How far from its middle each line meets each other one, and whether it may turn clockwise into it there."""
    (x, y), (across, down) = lines.middle.T, lines.along.T
    sine = np.outer(across, down) - np.outer(down, across)
    crossing = ((x - x[:, None]) * down - (y - y[:, None]) * across) / np.where(np.abs(sine) < 0.1, 0.1, sine)
    length = lines.length[:, None]
    ahead = (crossing > 0.5 * length - 8) & (crossing < 4 * length)
    behind = (-crossing > 0.5 * length - 8) & (-crossing < 4 * length)
    return crossing, (sine > 0.87) & ahead & behind.T


def _rings(is_corner: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Every four lines that turn into one another, starting with the lowest numbered."""
    later = np.triu(np.ones_like(is_corner), 1)
    first, second = np.nonzero(is_corner & later)
    pair, third = np.nonzero(is_corner[second] & later[first])
    first, second = first[pair], second[pair]
    triple, fourth = np.nonzero(is_corner[third] & (is_corner.T & later)[first])
    return np.stack([first[triple], second[triple], third[triple], fourth], axis=1)


def _seen(picture: Picture, lines: _Lines, sides: NDArray[np.intp], starts: Floats, ends: Floats) -> Floats:
    """The share of each side along which the picture has an edge that runs the same way."""
    reach = max(picture.shape) // _STEP
    count = len(lines.length) // 2
    along = lines.along[:count, None]
    normal = along[..., ::-1] * np.array([-1, 1], np.float32)
    places = lines.middle[:count, None] + along * (np.arange(-reach, reach + 1, dtype=np.float32) * _STEP)[:, None]
    grey = cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    slopes = cv2.merge([cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)])
    sampled = cv2.remap(slopes, places[..., 0], places[..., 1], cv2.INTER_LINEAR)
    over = sampled[..., 0] * normal[..., 0] + sampled[..., 1] * normal[..., 1]
    lengthwise = sampled[..., 0] * along[..., 0] + sampled[..., 1] * along[..., 1]
    is_edge = np.abs(over) > np.maximum(14, 3.5 * np.abs(lengthwise))
    totals = np.cumsum(np.vstack([is_edge, is_edge[:, ::-1]]), axis=1)
    first, last = (np.clip(end / _STEP + reach, 0, 2 * reach).astype(int) for end in (starts, ends))
    return np.asarray((totals[sides, last] - totals[sides, first]) / np.maximum(1, last - first), np.float32)


def _distinct(ranked: Floats) -> list[Corners]:
    """Without those that differ from a better one by no more than the width of a card's border."""
    chosen: list[Corners] = []
    while len(ranked) and len(chosen) < 60:
        best = ranked[0]
        chosen.append(np.ascontiguousarray(best, np.float32))
        apart = np.linalg.norm(ranked[:, :, None] - best, axis=3).min(axis=2).max(axis=1)
        ranked = ranked[apart > 0.08 * np.linalg.norm(best[0] - best[2])]
    return chosen
