"""A USB webcam, through OpenCV."""

import contextlib
import math
import os
import struct
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from hardware.frames import STILL_WIDTH, CameraError, Optics, Pixels
from hardware.glance import Levels
from hardware.metering import MeteredSource, Steps, whole_flickers

# Only USB cameras are listed here. On a Pi, /dev/video0 may be a part of the graphics chip.
WEBCAMS = Path("/dev/v4l/by-id")

# From linux/videodev2.h and linux/v4l2-controls.h.
VIDIOC_S_CTRL = 0xC008561C
CID_POWER_LINE_FREQUENCY = 0x00980918
POWER_LINE = {50: 1, 60: 2}
EXPOSURE_MANUAL, EXPOSURE_AUTOMATIC = 1, 3
EXPOSURE_UNITS_A_SECOND = 10_000

LONGEST_EXPOSURE = EXPOSURE_UNITS_A_SECOND / 15  # Many offer a whole second, and then send one frame in it.
SILENT_SECONDS = 1.0  # A damaged frame now and then is normal.
RETRY_SECONDS = 0.05
STILL_FRAMES = 4  # The first ones after a change of size are often dark or torn.
AUTOFOCUS_SECONDS = 2.0
AS_SHARP = 0.85
FOCUS_UNITS_A_DIOPTRE = 8.5  # An estimate for the usual scale of 0 to 250. Webcams do not tell their own.
INDOOR_MIREDS = 240  # A million over 4200 K, between a warm lamp and daylight.
MIREDS_A_TINT = 140  # How far a lamp's colour moves when the logarithm of its red over its blue grows by one.


def find_webcams() -> list[str]:
    """The device of each USB camera that is plugged in now."""
    return sorted(str(path) for path in WEBCAMS.glob("*-video-index0"))


def _set_mains_frequency(device: str, hertz: int) -> None:
    """OpenCV has no property for this, and not every webcam has the control."""
    import fcntl

    with contextlib.suppress(OSError), Path(device).open("rb", buffering=0) as file:
        fcntl.ioctl(file, VIDIOC_S_CTRL, struct.pack("Ii", CID_POWER_LINE_FREQUENCY, POWER_LINE[hertz]))


class WebcamSource(MeteredSource):
    """The webcam at a device path, or with a number as OpenCV counts them."""

    def __init__(self, device: str | int, optics: Optics, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(clock)
        is_linux = sys.platform == "linux"
        if is_linux:
            device = f"/dev/video{device}" if isinstance(device, int) else device
            if not Path(device).exists():
                raise CameraError("no_camera", f"No webcam is plugged in at {device}.")
            if not os.access(device, os.R_OK | os.W_OK):
                raise CameraError("camera_forbidden", f"This user may not open {device}.")
            _set_mains_frequency(device, optics.mains_hz)
            os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")  # Seconds; OpenCV would wait 10.
        self._capture = cv2.VideoCapture(device, cv2.CAP_V4L2 if is_linux else cv2.CAP_ANY)
        if not self._capture.isOpened():
            raise CameraError("camera_busy", f"The webcam {device} cannot be opened.")
        self._optics = optics
        self._silent_since: float | None = None
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)  # A longer queue would hand a slow reader old frames.
        # The driver grants the nearest size that it has. One of another shape would show another view.
        (wide, high), (width, height) = self._resize(STILL_WIDTH), self._resize(optics.width)
        self.has_stills = wide > width and math.isclose(wide * height, high * width, rel_tol=0.01)

    def _resize(self, width: int) -> tuple[float, float]:
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, width * 9 // 16)
        return self._capture.get(cv2.CAP_PROP_FRAME_WIDTH), self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT)

    def capture(self) -> Pixels | None:
        with contextlib.suppress(cv2.error):  # Which an empty frame raises.
            is_read, picture = self._capture.read()
            if is_read:
                self._silent_since = None
                return np.asarray(picture, np.uint8)
        if self._silent_since is None:
            self._silent_since = self._clock()
        elif self._clock() - self._silent_since > SILENT_SECONDS:
            raise CameraError("camera_silent", "The webcam sends no pictures.")
        time.sleep(RETRY_SECONDS)
        return None

    def still(self) -> Pixels | None:
        try:
            return self._change_to(STILL_WIDTH)
        finally:
            self._change_to(self._optics.width)

    def _change_to(self, width: int) -> Pixels | None:
        """Gives the first picture of that width that can be trusted."""
        self._resize(width)
        pictures = [picture for _ in range(STILL_FRAMES) if (picture := self.capture()) is not None]
        return pictures[-1] if pictures else None

    def close(self) -> None:
        try:
            # A webcam keeps its controls for the next program.
            self.unlock()
            self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        finally:
            self._capture.release()

    def unlock(self) -> None:
        self._capture.set(cv2.CAP_PROP_AUTO_WB, 1)
        self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, EXPOSURE_AUTOMATIC)

    def lock(self) -> bool:
        self._exposure = self._capture.get(cv2.CAP_PROP_EXPOSURE)
        if self._exposure <= 0 or not self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, EXPOSURE_MANUAL):
            return False
        self._capture.set(cv2.CAP_PROP_AUTO_WB, 0)  # What it found is not kept, as it takes the felt for grey.
        return True

    def possible(self, gain: float) -> float:
        # The mains frequency that a webcam is told steers only its automatic exposure.
        flicker = EXPOSURE_UNITS_A_SECOND / (2 * self._optics.mains_hz)
        return max(1, whole_flickers(min(self._exposure * gain, LONGEST_EXPOSURE), flicker)) / self._exposure

    def adjust(self, gain: float, tint: Levels) -> None:
        self._capture.set(cv2.CAP_PROP_EXPOSURE, round(self._exposure * gain))
        mireds = INDOOR_MIREDS - MIREDS_A_TINT * math.log(tint[2] / tint[0])
        self._capture.set(cv2.CAP_PROP_WB_TEMPERATURE, round(1e6 / max(mireds, 100)))

    def focus(self, *, has_detail: bool) -> Steps[bool]:
        """A webcam does not say when it is focused, so no position is kept that looks softer than its autofocus."""
        given = self._optics.focus_cm and round(FOCUS_UNITS_A_DIOPTRE * 100 / self._optics.focus_cm)
        if not has_detail:
            has_motor = self._fix_focus(given) if given else self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
            return not has_motor
        if given and self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1):
            yield from self.wait(AUTOFOCUS_SECONDS)
        automatic, found = self.seen.sharpness, self._capture.get(cv2.CAP_PROP_FOCUS)
        for position in [given, found] if given else [found]:
            self._fix_focus(position)
            yield from self.settle()
            if self.seen.sharpness >= AS_SHARP * automatic:
                return True
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        yield from self.wait(AUTOFOCUS_SECONDS)
        return True

    def _fix_focus(self, position: float) -> bool:
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        return self._capture.set(cv2.CAP_PROP_FOCUS, position)
