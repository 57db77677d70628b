"""What metering needs to know of one frame: the tray's floor, and the brightest and whitest things on it."""

from functools import cached_property
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.frames import Area, Pixels

Levels = NDArray[np.float64]
"""Blue, green and red, from 0 to 255."""

SAMPLES_ACROSS = 320
CLIPPED = 245
PATCH = np.ones((3, 3), np.uint8)
"""Only what is this many samples wide counts, which a die's face is and a glint on its edge is not."""
LEAST_PATCHES = 8
DETAIL_LEVELS = 30
SAME_THING = 0.7


class Glance:
    """The part of `pixels` inside `area`. Each figure is worked out when it is first asked for."""

    def __init__(self, pixels: Pixels, area: Area) -> None:
        height, width = pixels.shape[:2]
        left, top = min(int(area[0] * width), width - 1), min(int(area[1] * height), height - 1)
        self._tray = pixels[top : max(top + 1, int(area[3] * height)), left : max(left + 1, int(area[2] * width))]
        step = max(1, width // SAMPLES_ACROSS)
        size = max(1, self._tray.shape[1] // step), max(1, self._tray.shape[0] // step)
        self._samples = cv2.resize(self._tray, size, interpolation=cv2.INTER_NEAREST)

    @cached_property
    def floor(self) -> Levels:
        """Each channel's median, which a few dice do not move."""
        return cast("Levels", np.median(self._samples[::4, ::4].reshape(-1, 3), axis=0))

    @cached_property
    def _patches(self) -> list[Pixels]:
        return [np.asarray(channel, np.uint8) for channel in cv2.split(cv2.erode(self._samples, PATCH))]

    @cached_property
    def brightness(self) -> Pixels:
        """Of the patch around each sample, in its brightest channel: orange clips in red long before it looks white."""
        blue, green, red = self._patches
        return cast("Pixels", np.maximum(np.maximum(blue, green), red))

    @cached_property
    def _top(self) -> float:
        return _highest(self.brightness)

    def top(self, ignored: NDArray[np.bool_] | None = None) -> float:
        """The level of the brightest thing, leaving out the samples in `ignored`."""
        return self._top if ignored is None else _highest(self.brightness * ~ignored)

    @cached_property
    def _whiteness(self) -> Pixels:
        blue, green, red = self._patches
        return cast("Pixels", np.minimum(np.minimum(blue, green), red))

    @cached_property
    def _whitest(self) -> NDArray[np.bool_]:
        return self._whiteness >= _highest(self._whiteness)

    @cached_property
    def white(self) -> Levels:
        """The colour of the thing whose darkest channel is brightest."""
        return np.array(cv2.mean(self._samples, self._whitest.view(np.uint8))[:3])

    def is_white_inside(self) -> bool:
        """Whether that thing lies clear of the edges, as a hand and the tray's rim do not."""
        pale = self._whiteness >= SAME_THING * self._whiteness[self._whitest].min()
        things = cv2.connectedComponents(pale.view(np.uint8))[1]
        edges = np.concatenate([things[0], things[-1], things[:, 0], things[:, -1]])
        return not np.isin(things[self._whitest], edges).any()

    def is_white_where_it_was(self, earlier: "Glance") -> bool:
        if self._whiteness.shape != earlier._whiteness.shape:
            return False
        return bool(self._whiteness[earlier._whitest].mean() >= SAME_THING * self._whiteness[self._whitest].min())

    @cached_property
    def has_detail(self) -> bool:
        """Whether there is anything to focus on."""
        smooth = cv2.blur(self._samples[..., 1], PATCH.shape)
        return _highest(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, PATCH)) > DETAIL_LEVELS

    @cached_property
    def sharpness(self) -> float:
        """How steep the steepest edges are. It compares two pictures of one scene, and means nothing alone."""
        return float(np.quantile(cv2.morphologyEx(self._tray[..., 1], cv2.MORPH_GRADIENT, PATCH), 0.9995))

    def resembles(self, other: "Glance") -> bool:
        """Whether nothing has moved between the two."""
        ours, theirs = self.brightness, other.brightness
        return ours.shape == theirs.shape and _highest(cv2.absdiff(ours, theirs)) < DETAIL_LEVELS


def _highest(levels: cv2.typing.MatLike) -> float:
    """The highest level that `LEAST_PATCHES` samples reach."""
    counts = cv2.calcHist([levels], [0], None, [256], [0, 256]).ravel()
    return float(255 - np.argmax(np.cumsum(counts[::-1]) >= min(LEAST_PATCHES, levels.size)))
