"""The one interface behind which every source of pictures sits."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hardware.faults import DeviceError, Fault

Pixels = NDArray[np.uint8]
Area = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the picture."""

WHOLE: Area = (0, 0, 1, 1)
STILL_WIDTH = 2304
"""Pixels across a still: a card under the camera is then over 600 long."""


class CameraError(DeviceError):
    """A source cannot be opened or has stopped delivering."""


class OutOfFramesError(Exception):
    """A recording has nothing more to give, so there is no point in reopening it."""


@dataclass(frozen=True, eq=False)
class Frame:
    """A picture in B, G, R order. `is_throw` marks a still of settled dice, as opposed to one frame of a stream.

    `is_dimmed` marks the first frame after the exposure was lowered for something in the tray, under the same light.
    """

    pixels: Pixels
    is_throw: bool = False
    is_dimmed: bool = False


@dataclass(frozen=True)
class Optics:
    """What a real camera is asked for: picture width in pixels, mains frequency, and distance to the tray if known."""

    width: int = 1280
    mains_hz: int = 50
    focus_cm: float | None = None


class FrameSource(ABC):
    """A camera or a recording. Only `cue` may be called from another thread."""

    area: Area = WHOLE
    """Where the tray is. A real camera sets its exposure, colour and focus for that part."""
    is_adjusting = False
    """Whether frames are being held back, because exposure, colour or focus is not right yet."""
    has_stills = False
    """Whether `still` may give more than `read` does."""
    fault: Fault | None = None
    """Something to tell that does not stop the source."""

    @abstractmethod
    def read(self) -> Frame | None:
        """The next frame, or None if there is nothing new. Blocks for 3 s at most.

        Raises CameraError or OutOfFramesError.
        """

    def still(self) -> Pixels | None:
        """The same view in more pixels than a frame has, or None. Raises CameraError."""
        return None

    def cue(self) -> None:  # noqa: B027
        """Note that a throw is awaited. Real cameras ignore it."""

    def close(self) -> None:  # noqa: B027
        """Release the device."""
