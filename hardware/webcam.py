"""A USB webcam, through OpenCV."""

import contextlib
import os
import struct
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from hardware.frames import CameraError, Frame, Optics
from hardware.metering import Metering

# Only USB cameras are listed here. On a Pi, /dev/video0 may be a part of the graphics chip.
WEBCAMS = Path("/dev/v4l/by-id")

# From linux/videodev2.h and linux/v4l2-controls.h.
VIDIOC_S_CTRL = 0xC008561C
CID_POWER_LINE_FREQUENCY = 0x00980918
POWER_LINE = {50: 1, 60: 2}
EXPOSURE_MANUAL, EXPOSURE_AUTOMATIC = 1, 3


def find_webcams() -> list[str]:
    """The device of each USB camera that is plugged in now."""
    return sorted(str(path) for path in WEBCAMS.glob("*-video-index0"))


def _set_mains_frequency(device: str, hertz: int) -> None:
    """OpenCV has no property for this, and not every webcam has the control."""
    import fcntl

    with contextlib.suppress(OSError), Path(device).open("rb", buffering=0) as file:
        fcntl.ioctl(file, VIDIOC_S_CTRL, struct.pack("Ii", CID_POWER_LINE_FREQUENCY, POWER_LINE[hertz]))


class WebcamSource:
    """The webcam at a device path, or with a number as OpenCV counts them."""

    def __init__(self, device: str | int, optics: Optics, clock: Callable[[], float] = time.monotonic) -> None:
        is_linux = sys.platform == "linux"
        if is_linux:
            device = f"/dev/video{device}" if isinstance(device, int) else device
            if not Path(device).exists():
                raise CameraError(f"No webcam is plugged in at {device}.")
            if not os.access(device, os.R_OK | os.W_OK):
                raise CameraError(f"This user may not open {device}. Add it to the group 'video'.")
            _set_mains_frequency(device, optics.mains_hz)
            os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")  # Seconds; OpenCV would wait 10.
        self._capture = cv2.VideoCapture(device, cv2.CAP_V4L2 if is_linux else cv2.CAP_ANY)
        if not self._capture.isOpened():
            raise CameraError(f"The webcam {device} cannot be opened. Is another program using it?")
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, optics.width)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, optics.width * 9 // 16)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)  # A longer queue would hand a slow reader old frames.
        self._clock = clock
        self._metering = Metering(self)

    def read(self) -> Frame | None:
        is_read, picture = self._capture.read()
        if not is_read:
            raise CameraError("The webcam sends no pictures. Check its USB cable.")
        pixels = np.asarray(picture, np.uint8)
        return Frame(pixels) if self._metering.is_usable(pixels, self._clock()) else None

    def cue(self) -> None:
        pass

    def close(self) -> None:
        try:
            self.unlock()  # A webcam keeps its controls for the next program.
        finally:
            self._capture.release()

    def measure(self) -> None:
        self.unlock()

    def is_measuring(self) -> bool:
        return False

    def lock(self) -> bool:
        return self._set_automatic(False)

    def unlock(self) -> None:
        self._set_automatic(True)

    def _set_automatic(self, is_on: bool) -> bool:
        accepted = [
            self._capture.set(cv2.CAP_PROP_AUTOFOCUS, float(is_on)),
            self._capture.set(cv2.CAP_PROP_AUTO_WB, float(is_on)),
            self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, EXPOSURE_AUTOMATIC if is_on else EXPOSURE_MANUAL),
        ]
        return any(accepted)
