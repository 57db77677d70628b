"""When a camera should measure the light, and when it should hold still.

Left automatic, a camera changes the whole picture whenever a hand passes, and hunts for focus on plain felt.
So it measures for a moment, is locked, and measures again only once the room's light has changed for good.
"""

from enum import Enum, auto
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from hardware.frames import Pixels

MEASURE_SECONDS = 1.5
GIVE_UP_SECONDS = 6.0
APPLY_SECONDS = 0.7  # New controls reach the picture several frames later.
LASTING_SECONDS = 3.0  # Longer than a hand rests over the tray.
BRIGHTNESS_RATIO = 1.25
TINT_RATIO = 1.15
DARK_FLOOR = 16  # Keeps the noise of a near-black channel from counting as a large ratio.

Light = NDArray[np.float64]


class Adjustable(Protocol):
    """The controls of a camera that metering works."""

    def measure(self) -> None:
        """Hand exposure, white balance and focus to the camera."""

    def is_measuring(self) -> bool:
        """Whether the camera says that it needs more time."""

    def lock(self) -> bool:
        """Hold what the camera chose. False if it has no such controls."""

    def unlock(self) -> None:
        """Go back to automatic exposure and white balance."""


class _Stage(Enum):
    START = auto()
    MEASURING = auto()
    APPLYING = auto()
    LOCKED = auto()
    AUTOMATIC = auto()


def _light_of(pixels: Pixels) -> Light:
    """The logarithm of each channel's median, which a few dice do not move."""
    light: Light = np.log(np.median(pixels[::16, ::16].reshape(-1, 3), axis=0) + DARK_FLOOR)
    return light


def _differs(one: Light, other: Light) -> bool:
    change = one - other
    return bool(abs(change.mean()) > np.log(BRIGHTNESS_RATIO) or np.ptp(change) > np.log(TINT_RATIO))


class Metering:
    """Watches a camera's frames and works its controls."""

    def __init__(self, camera: Adjustable) -> None:
        self._camera = camera
        self._stage = _Stage.START
        self._since = 0.0
        self._metered: Light = np.zeros(3)
        self._recent: Light = np.zeros(3)

    def is_usable(self, pixels: Pixels, now: float) -> bool:
        """Take in a frame seen at `now` seconds. False while the camera is adjusting itself."""
        light = _light_of(pixels)
        waited = now - self._since
        match self._stage:
            case _Stage.START:
                self._camera.measure()
                self._enter(_Stage.MEASURING, light, now)
            case _Stage.MEASURING:
                if waited >= (GIVE_UP_SECONDS if self._camera.is_measuring() else MEASURE_SECONDS):
                    self._enter(_Stage.APPLYING if self._camera.lock() else _Stage.AUTOMATIC, light, now)
            case _Stage.APPLYING if waited >= APPLY_SECONDS:
                # Some webcams jump to a stale manual exposure. Automatic is better than locked and wrong.
                has_jumped = _differs(light, self._metered)
                if has_jumped:
                    self._camera.unlock()
                self._enter(_Stage.AUTOMATIC if has_jumped else _Stage.LOCKED, self._metered, now)
            case _Stage.LOCKED | _Stage.AUTOMATIC:
                if not _differs(light, self._metered) or _differs(light, self._recent):
                    self._recent, self._since = light, now
                elif waited >= LASTING_SECONDS:
                    self._stage = _Stage.START
        return self._stage in (_Stage.LOCKED, _Stage.AUTOMATIC)

    def _enter(self, stage: _Stage, light: Light, now: float) -> None:
        self._stage, self._since = stage, now
        self._metered = self._recent = light
