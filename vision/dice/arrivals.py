"""Things of a die's size that have arrived in the tray but were not read. They make a throw a question."""

import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from vision.dice import motion
from vision.dice.motion import FINE, SQUARE, Mask, Thumbnail
from vision.dice.patches import Place
from vision.pixels import Floats, Picture, shrink

DIE_PIXELS = 14
"""The pictures are compared at no more than this width of a die."""
AREAS = (0.3, 5)
"""The least and most that a die covers, with its shadow, in squares of its size."""
FAINTEST = 14
"""The least change in plain levels: in the dark, less than this is a large ratio."""
STARK = 0.45
"""Some part of a die, if only a pip, changes a log level by this much. A crease in a cloth does not."""
ALIKE = 0.55
"""The correlation from which a place looks as it did."""
PIP_CONTRAST, PIP_AREA = 0.2, 0.015
"""How far a pip stands out, as a share of the ground's brightness, and the least it covers, in squares of a die."""


def unread(view: Thumbnail, earlier: Thumbnail, dice: Sequence[Place], slack: float) -> list[Place]:
    """Where something like the `dice` that were read lies in `view`, and did not lie `earlier`."""
    size = statistics.median(die.size for die in dice)
    scale = min(FINE * view.scale, DIE_PIXELS / size)
    now, before = (motion.logarithms(shrink(one.fine, scale / FINE / view.scale)) for one in (view, earlier))
    width = size * scale
    read = np.zeros(now.shape[:2], np.uint8)
    for die in dice:
        cv2.circle(read, (round(die.x * scale), round(die.y * scale)), round(0.75 * die.size * scale), (1,), -1)

    changed = motion.differences(now, before, slack * scale / view.scale)[0]
    relit = np.exp(before + motion.light_change(now, before))
    changed &= np.abs(np.exp(now) - relit).max(2) > FAINTEST
    light = np.exp(now) / relit
    # A die of the ground's shade shows only as pips and a sliver of shadow, so near parts are joined.
    joined = np.asarray(cv2.morphologyEx(changed & (1 - read), cv2.MORPH_CLOSE, _disc(0.5 * width)), np.uint8)
    solid = cv2.morphologyEx(joined & (1 - read), cv2.MORPH_OPEN, _disc(0.45 * width))
    count, labels, stats, centres = cv2.connectedComponentsWithStats(solid)
    found = []
    for label in range(1, count):
        if not AREAS[0] < stats[label, cv2.CC_STAT_AREA] / width**2 < AREAS[1]:
            continue
        blob = (labels == label).astype(np.uint8)
        around = np.asarray(cv2.dilate(blob, SQUARE), np.uint8)
        is_faint = np.quantile(np.abs(np.log(light[blob > 0])).max(1), 0.97) < STARK
        if is_faint or ((around & read).any() and _is_shadow(blob, light, width)):
            continue
        if motion.is_new_outline(around & (1 - read), now, before) and not _is_alike(around, now, before, width):
            x, y = (centres[label] / scale).tolist()
            found.append(Place(x, y, size))
    return found


def _disc(width: float) -> Picture:
    return np.asarray(cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(width) | 1,) * 2), np.uint8)


def _is_alike(blob: Mask, now: Floats, before: Floats, width: float) -> bool:
    """Whether the place has the pattern that it had, only in another light or a little creased."""
    near = cv2.dilate(blob, _disc(0.6 * width)) > 0
    one, other = (grey - grey.mean() for grey in (now[near].mean(1), before[near].mean(1)))
    return bool(one @ other > ALIKE * np.linalg.norm(one) * np.linalg.norm(other))


def _is_shadow(blob: Mask, light: Floats, width: float) -> bool:
    """A shadow dims the ground and has no pips. `light` is each pixel's ratio to what it was."""
    grey, disc = light.mean(2), _disc(0.35 * width)
    spots = np.maximum(*(cv2.morphologyEx(grey, hat, disc) for hat in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)))
    pips = np.count_nonzero(spots[cv2.erode(blob, disc, borderValue=(0,)) > 0] > PIP_CONTRAST)
    return bool(np.median(grey[blob > 0]) < 1 and pips < PIP_AREA * width**2)
