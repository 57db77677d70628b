"""Cheap looks at thumbnails of the tray: did anything move, and what lies on the bare tray?"""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice.patches import Place
from vision.pixels import Floats, Picture

PIXELS = 80 * 60
# Levels are logarithms, so a change of light adds a constant. The offset keeps dark noise small.
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 16)
MOVED, NOISIEST = 0.12, 20
"""The least change of log level that is movement, and the most that noise can be, in plain levels."""
DIFFERENT = 0.2
TINTED = 0.14
LAMP_SWITCH = 0.75
HAND_AREA = 0.025
"""The least share of the tray that a hand covers."""

Mask = Picture
"""One byte per thumbnail pixel: 0 or 1."""


def _largest(channels: Floats) -> Floats:
    return np.maximum(np.maximum(channels[..., 0], channels[..., 1]), channels[..., 2])


def _detail(levels: Floats) -> Floats:
    return np.asarray(cv2.subtract(levels, cv2.blur(levels, (7, 3))), np.float32)


@dataclass(frozen=True)
class Thumbnail:
    """A frame's log `levels`, and their `detail`: what is left without the light, soft shadows and flicker bands."""

    levels: Floats
    detail: Floats
    scale: float
    """Thumbnail pixels per frame pixel."""

    @classmethod
    def of(cls, frame: Picture) -> "Thumbnail":
        height, width = frame.shape[:2]
        scale = (PIXELS / (height * width)) ** 0.5
        size = max(8, round(width * scale)), max(8, round(height * scale))
        small = cv2.resize(cv2.resize(frame, (2 * size[0], 2 * size[1])), size)
        levels = np.asarray(cv2.LUT(small, _LOGARITHM), np.float32)
        return cls(levels, _detail(levels), scale)

    def has_moved_since(self, earlier: "Thumbnail") -> bool:
        change = cv2.absdiff(self.detail, earlier.detail)
        plain = cv2.multiply(change, cv2.exp(cv2.max(self.levels, earlier.levels)))
        # Most of the picture is still, so the mean change measures the camera's noise.
        noise = min(NOISIEST, 7 * max(cv2.mean(plain)))
        return int(np.count_nonzero((change > MOVED) & (plain > noise))) >= 4

    def mask(self, places: Iterable[Place], span: float) -> Mask:
        """Discs `span` die sizes wide."""
        mask = np.zeros(self.levels.shape[:2], np.uint8)
        for place in places:
            mask |= self.path(place, place, span)
        return mask

    def path(self, start: Place, end: Place, span: float) -> Mask:
        """A stroke `span` die sizes wide."""
        mask = np.zeros(self.levels.shape[:2], np.uint8)
        ends = [(int(place.x * self.scale), int(place.y * self.scale)) for place in (start, end)]
        cv2.line(mask, ends[0], ends[1], (1,), max(2, round(start.size * span * self.scale)))
        return mask

    def without(self, places: Iterable[Place]) -> Floats:
        """The levels with the dice at `places` painted over from their surroundings."""
        picture = np.clip(np.exp(self.levels) - 15.5, 0, 255).astype(np.uint8)
        painted = cv2.inpaint(picture, self.mask(places, 2), 2, cv2.INPAINT_NS)
        return np.asarray(cv2.LUT(painted, _LOGARITHM), np.float32)


def light_change(levels: Floats, earlier: Floats) -> Floats:
    """What the lamp and the exposure added to each channel."""
    return np.asarray(np.median((levels - earlier)[::3, ::3].reshape(-1, 3), 0), np.float32)


def differences(levels: Floats, earlier: Floats) -> tuple[Mask, Mask]:
    """Where the picture differs from `earlier` under the same light; and where its hue does, unlike in a shadow."""
    change = levels - earlier - light_change(levels, earlier)
    highest, lowest = _largest(change), -_largest(-change)
    largest = np.maximum(highest, -lowest)
    tinted = highest - lowest > TINTED + 0.2 * np.minimum(largest, 0.8)
    return (tinted | (largest > DIFFERENT)).astype(np.uint8), tinted.astype(np.uint8)


def share(mask: Mask, within: Mask) -> float:
    return cv2.countNonZero(mask & within) / max(1, cv2.countNonZero(within))


def hands(view: Thumbnail, bare: Floats, dice: Mask) -> Mask:
    """Large things that reach in from outside the picture."""
    square = np.ones((3, 3), np.uint8)
    solid = cv2.morphologyEx(differences(view.levels, bare)[1], cv2.MORPH_OPEN, square)
    count, labels = cv2.connectedComponents(solid)
    found = np.zeros_like(dice)
    for label in range(1, count):
        blob = (labels == label).astype(np.uint8)
        # A hand may match the colour of the tray's rim, so it need only come near the border.
        margin = max(1, min(blob.shape) // 10)
        if (blob > dice).mean() < HAND_AREA or blob[margin:-margin, margin:-margin].sum() == blob.sum():
            continue
        # Its outline is an edge now and was none before. The place that a thing has left is the other way round.
        outline = np.asarray(cv2.morphologyEx(blob, cv2.MORPH_GRADIENT, square), np.uint8) & (1 - dice)
        now, before = (
            max(cv2.mean(cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, square), outline))
            for levels in (view.levels, bare)
        )
        if now > 1.3 * before + 0.06:
            found |= blob
    return found


def camera_shift(levels: Floats, earlier: Floats) -> tuple[float, float]:
    """How far the bare tray has moved, in thumbnail pixels; no distance if it has too little pattern to tell."""
    before, now = (_detail(image).sum(2) for image in (earlier, levels))
    (x, y), _ = cv2.phaseCorrelate(before.copy(), now.copy())

    def likeness(image: Floats) -> float:
        return float(cv2.matchTemplate(image, now, cv2.TM_CCOEFF_NORMED)[0, 0])

    is_better = likeness(shifted(before, (x, y))) > max(0.35, likeness(before) + 0.1)
    return (x, y) if is_better else (0, 0)


def shifted(levels: Floats, shift: tuple[float, float]) -> Floats:
    matrix = np.array([[1, 0, shift[0]], [0, 1, shift[1]]], np.float32)
    return np.asarray(cv2.warpAffine(levels, matrix, levels.shape[1::-1], borderMode=cv2.BORDER_REPLICATE), np.float32)
