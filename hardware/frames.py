"""The one interface behind which every source of pictures sits."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]


class CameraError(Exception):
    """A source cannot be opened or has stopped delivering. The message is fit to show to a player."""


class OutOfFramesError(CameraError):
    """A recording has nothing more to give, so there is no point in reopening it."""


@dataclass(frozen=True, eq=False)
class Frame:
    """A picture in B, G, R order. `is_throw` marks a still of settled dice, as opposed to one frame of a stream."""

    pixels: Pixels
    is_throw: bool = False


@dataclass(frozen=True)
class Optics:
    """What a real camera is asked for: picture width in pixels, mains frequency, and distance to the tray if known."""

    width: int = 1280
    mains_hz: int = 50
    focus_cm: float | None = None


class FrameSource(Protocol):
    """A camera or a recording. Only `cue` may be called from another thread."""

    def read(self) -> Frame | None:
        """Return the next frame, or None if there is nothing new. Blocks for about 2 s at most. Raises CameraError."""

    def cue(self) -> None:
        """Note that a throw is awaited. Real cameras ignore it."""

    def close(self) -> None:
        """Release the device."""
