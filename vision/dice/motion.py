"""Cheap looks at thumbnails of the tray: did anything move, and what lies on the bare tray?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.dice import shake
from vision.dice.patches import Place
from vision.dice.shake import UNMOVED, Shift
from vision.pixels import Floats, Picture, resized

PIXELS = 80 * 60
FINE = 4
SQUARE = np.ones((3, 3), np.uint8)
SLACK = 0.5
"""How many pixels out of place a picture may still be once the camera's movement has been taken out."""
# Levels are logarithms, so a change of light adds a constant. The offset keeps dark noise small.
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 16)
MOVED, NOISIEST = 0.12, 20
"""The least change of log level that is movement, and the most that noise can be, in plain levels."""
DIFFERENT = 0.2
TINTED = 0.14
LAMP_SWITCH = 0.75
HAND_AREA = 0.025
"""The least share of the tray that a hand covers."""
RECTANGULAR = 0.88
"""A card fills this share of the rectangle around it; a disc fills 0.79."""
LONGEST_SHADOW = 3
"""In die sizes."""

Mask = Picture
"""One byte per thumbnail pixel: 0 or 1."""


def _largest(channels: Floats) -> Floats:
    return np.maximum(np.maximum(channels[..., 0], channels[..., 1]), channels[..., 2])


def _detail(levels: Floats) -> Floats:
    return np.asarray(cv2.subtract(levels, cv2.blur(levels, (7, 3))), np.float32)


def logarithms(picture: Picture) -> Floats:
    return np.asarray(cv2.LUT(picture, _LOGARITHM), np.float32)


def _leeway(levels: Floats, slack: float) -> Floats:
    """How much each pixel may change when the picture is `slack` of a pixel out of place."""
    return np.asarray(cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, SQUARE) * (slack / 2), np.float32)


@dataclass(frozen=True)
class Thumbnail:
    """A frame's log `levels`, and a plain copy `FINE` times as wide."""

    fine: Picture
    levels: Floats
    scale: float
    """Thumbnail pixels per frame pixel."""

    @classmethod
    def of(cls, frame: Picture, fineness: int = FINE) -> "Thumbnail":
        """With less `fineness` it is cheaper, and good only for `differs_from`."""
        height, width = frame.shape[:2]
        scale = (PIXELS / (height * width)) ** 0.5
        columns, rows = max(8, round(width * scale)), max(8, round(height * scale))
        fine = np.asarray(cv2.resize(frame, (fineness * columns, fineness * rows)), np.uint8)
        return cls(fine, logarithms(resized(fine, columns, rows)), scale)

    @cached_property
    def detail(self) -> Floats:
        """What is left of the levels without the light, soft shadows and flicker bands."""
        return _detail(self.levels)

    @cached_property
    def pattern(self) -> Floats:
        """What the camera's own movement is told by."""
        return shake.pattern(self.levels)

    def moved(self, by: Shift) -> "Thumbnail":
        fine = shake.moved(self.fine, by, FINE)
        return Thumbnail(fine, logarithms(resized(fine, *self.levels.shape[1::-1])), self.scale)

    def differs_from(self, earlier: "Thumbnail", by: Shift = UNMOVED) -> bool:
        """Whether anything has moved, other than the whole picture `by` so much."""
        if by is not UNMOVED:
            earlier = earlier.moved(by)
        if abs(cv2.mean(self.levels)[1] - cv2.mean(earlier.levels)[1]) > LAMP_SWITCH / 2:
            return True
        change = cv2.absdiff(self.detail, earlier.detail)
        plain = cv2.multiply(change, cv2.exp(cv2.max(self.levels, earlier.levels)))
        # Most of the picture is still, so the mean change measures the camera's noise.
        noise = min(NOISIEST, 7 * max(cv2.mean(plain)))
        if by is UNMOVED:
            return int(np.count_nonzero((change > MOVED) & (plain > noise))) >= 4
        moving = (change > MOVED + _leeway(self.levels, SLACK)) & (plain > noise)
        return int(np.count_nonzero(moving[shake.inside(self.levels, by)])) >= 4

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
        return logarithms(np.asarray(painted, np.uint8))


def light_change(levels: Floats, earlier: Floats) -> Floats:
    """What the lamp and the exposure added to each channel."""
    return np.asarray(np.median((levels - earlier)[::3, ::3].reshape(-1, 3), 0), np.float32)


def differences(levels: Floats, earlier: Floats, slack: float = 0) -> tuple[Mask, Mask]:
    """Where the picture differs from `earlier` under the same light; and where its hue does, unlike in a shadow."""
    change = levels - earlier - light_change(levels, earlier)
    if slack:
        leeway = _leeway(earlier, slack)
        change -= np.clip(change, -leeway, leeway)
    highest, lowest = _largest(change), -_largest(-change)
    largest = np.maximum(highest, -lowest)
    tinted = highest - lowest > TINTED + 0.2 * np.minimum(largest, 0.8)
    return (tinted | (largest > DIFFERENT)).astype(np.uint8), tinted.astype(np.uint8)


def share(mask: Mask, within: Mask) -> float:
    return cv2.countNonZero(mask & within) / max(1, cv2.countNonZero(within))


def is_new_outline(outline: Mask, levels: Floats, earlier: Floats) -> bool:
    """A thing's outline is an edge now and was none before. The place that a thing has left is the other way round."""
    now, before = (
        max(cv2.mean(cv2.morphologyEx(one, cv2.MORPH_GRADIENT, SQUARE), outline)) for one in (levels, earlier)
    )
    return now > 1.3 * before + 0.06


def _shadows(view: Thumbnail, bare: Floats, dice: Sequence[Place]) -> Mask:
    """What is darker near dice. A shadow falls to one side, whereas a dark hand that holds a die is all around it."""
    darker = (_largest(view.levels - bare - light_change(view.levels, bare)) < -TINTED).astype(np.uint8)
    lying = [die for die in dice if share(darker, view.mask([die], 2.2) - view.mask([die], 1.5)) < 0.7]
    return darker & view.mask(lying, 2 * LONGEST_SHADOW)


def _is_card(blob: Mask) -> bool:
    """Whether it is a rectangle that lies wholly in the picture."""
    (edge,), _ = cv2.findContours(blob, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    is_inside = blob[1:-1, 1:-1].sum() == blob.sum()
    return bool(is_inside and cv2.contourArea(edge) > RECTANGULAR * np.prod(cv2.minAreaRect(edge)[1]))


def hands(view: Thumbnail, bare: Floats, places: Sequence[Place], slack: float) -> Mask:
    """Large things that reach in from outside the picture, other than the dice at `places` and their shadows."""
    levels, dice = view.levels, view.mask(places, 1.5) | _shadows(view, bare, places)
    solid = cv2.morphologyEx(differences(levels, bare, slack)[1], cv2.MORPH_OPEN, SQUARE)
    count, labels = cv2.connectedComponents(solid)
    found = np.zeros_like(dice)
    for label in range(1, count):
        blob = (labels == label).astype(np.uint8)
        # A hand may match the colour of the tray's rim, so it need only come near the border.
        margin = max(1, min(blob.shape) // 10)
        if (blob > dice).mean() < HAND_AREA or blob[margin:-margin, margin:-margin].sum() == blob.sum():
            continue
        if _is_card(blob):
            continue
        outline = np.asarray(cv2.morphologyEx(blob, cv2.MORPH_GRADIENT, SQUARE), np.uint8) & (1 - dice)
        if is_new_outline(outline, levels, bare):
            found |= blob
    return found
