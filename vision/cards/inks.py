"""The coloured mark at a place on a tile, and which of the Monster Die's colours it has."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pixels import Floats, Picture

HUES = {"red": 358.0, "orange": 28.0, "yellow": 54.0, "green": 125.0, "blue": 215.0, "purple": 285.0}
"""In degrees, until the owner's own tiles have shown better."""
FINGER = 0.03
"""How far a tap may miss, as a share of the tile."""


@dataclass(frozen=True)
class Ink:
    hue: float
    saturation: float
    brightness: float
    spread: float
    """How much the mark's pixels differ among themselves, as a share of their brightness."""

    @classmethod
    def of(cls, picture: Picture, mask: NDArray[np.bool_]) -> "Ink":
        pixels = picture[mask].astype(np.float32)
        usual = np.median(pixels, axis=0)
        hue, saturation, brightness = cv2.cvtColor(usual[None, None], cv2.COLOR_BGR2HSV)[0, 0]
        spread = np.percentile(np.abs(pixels - usual).max(axis=1), 75) / (brightness + 1)
        return cls(float(hue), float(saturation), float(brightness) / 255, float(spread))

    @property
    def is_colour(self) -> bool:
        return self.saturation > 0.25 and self.brightness > 0.27 and self.spread < 0.3


def colour_of(ink: Ink, confirmed: Iterable[tuple[str, Ink]]) -> tuple[str, bool]:
    """The colour's name, and whether it is clearly that one."""
    shifts: dict[str, list[float]] = {colour: [] for colour in HUES}
    for colour, each in confirmed:
        if each.is_colour and abs(shift := _between(HUES[colour], each.hue)) < 50:
            shifts[colour].append(shift)
    hues = {colour: hue + float(np.median(shifts[colour] or [0])) for colour, hue in HUES.items()}
    (least, colour), (second, _), *_ = sorted((abs(_between(hue, ink.hue)), colour) for colour, hue in hues.items())
    return colour, ink.is_colour and least < 0.55 * second


def _between(hue: float, other: float) -> float:
    return (other - hue + 180) % 360 - 180


def mark_at(tile: Picture, place: Floats) -> NDArray[np.bool_]:
    """The patch of one colour near a place that is vivid and unlike the ground around it. Never empty."""
    size = len(tile)
    reach = round(0.13 * size)
    left, top = np.maximum(0, np.round(place).astype(int) - reach)
    window = np.s_[top : round(place[1]) + reach + 1, left : round(place[0]) + reach + 1]
    lab = np.asarray(cv2.cvtColor(cv2.medianBlur(tile[window], 3), cv2.COLOR_BGR2Lab), np.float32)
    lab = (lab - np.array([0, 128, 128], np.float32)) * np.array([0.3, 1, 1], np.float32)
    rows, columns = np.indices(lab.shape[:2])
    closeness = np.exp(-((columns + left - place[0]) ** 2 + (rows + top - place[1]) ** 2) / (2 * (FINGER * size) ** 2))
    best, mark = -1.0, closeness > 0.5
    untried = closeness * (np.hypot(lab[..., 1], lab[..., 2]) + 1)
    for _ in range(10):
        seed = np.unravel_index(cv2.blur(untried, (3, 3)).argmax(), untried.shape)
        colour = lab[seed]
        alike = np.linalg.norm(lab - colour, axis=2) < 9 + 0.15 * np.hypot(*colour[1:])
        labels = cv2.connectedComponents(cv2.dilate(alike.astype(np.uint8), np.ones((3, 3), np.uint8)))[1]
        patch = alike & (labels == labels[seed])
        # The ground runs on out of the window, and a mark does not.
        is_ground = patch.mean() > 0.25 or (patch & (closeness < 0.0005)).mean() > 0.01
        score = float(np.sqrt(closeness[patch].sum()) * np.hypot(*colour[1:])) * (0.2 if is_ground else 1)
        if score > best:
            best, mark = score, patch
        untried[patch] = 0
        untried[seed] = 0
    mask = np.zeros(tile.shape[:2], bool)
    mask[window] = mark
    return mask
