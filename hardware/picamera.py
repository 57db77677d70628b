"""A Raspberry Pi ribbon camera, through picamera2."""

import math
import os
import time
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np

from hardware.frames import CameraError, Frame, Optics
from hardware.metering import Metering

CAPTURE_SECONDS = 2.0
FRAME_MICROSECONDS = (66_666, 100_000)  # 10 to 15 a second: enough to see dice stop, and it allows for a dim room.
USUAL_FOCUS_CM = 25.0
FARTHEST_TRAY_CM = 100.0

# libcamera's enumerations.
AF_MODE_MANUAL, AF_MODE_AUTO = 0, 1
AF_TRIGGER_START = 0
AF_STATE_SCANNING, AF_STATE_FOCUSED = 1, 2
FLICKER_MANUAL = 1

# libcamera names channels from the far end, so its RGB888 is OpenCV's B, G, R.
TO_BGR = {"RGB888": None, "BGR888": cv2.COLOR_RGB2BGR, "NV12": cv2.COLOR_YUV2BGR_NV12}


def _import_picamera2() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:WARN")
    try:
        from picamera2 import Picamera2
    except ModuleNotFoundError as error:
        raise CameraError(f"A ribbon camera needs {error.name}, which is not installed.") from error
    except Exception as error:  # A numpy that it was not built for raises ValueError.
        raise CameraError(f"picamera2 cannot be loaded ({error}).") from error
    return Picamera2


def _full_view_mode(modes: list[dict[str, Any]], width: int) -> dict[str, Any]:
    """The smallest sensor mode that sees everything and is wide enough. Left to itself, libcamera picks a crop."""
    areas = [math.prod(mode["crop_limits"][2:]) for mode in modes]
    full = [mode for mode, area in zip(modes, areas, strict=True) if area >= 0.98 * max(areas)]
    full.sort(key=lambda mode: (mode["size"], -mode["bit_depth"]))
    return next((mode for mode in full if mode["size"][0] >= width), full[-1])


class PiCameraSource:
    """The first ribbon camera, with its whole field of view and steady exposure, colour and focus."""

    def __init__(self, optics: Optics, clock: Callable[[], float] = time.monotonic) -> None:
        picamera2 = _import_picamera2()
        try:
            ribbons = [n for n, info in enumerate(picamera2.global_camera_info()) if "usb" not in info["Id"]]
            if not ribbons:
                raise CameraError("No ribbon camera was found.")
            self._camera = picamera2(ribbons[0])
        except (RuntimeError, IndexError, OSError) as error:
            raise CameraError("The ribbon camera cannot be opened. Is another program using it?") from error
        self._optics = optics
        self._clock = clock
        self._flicker_microseconds = round(1e6 / (2 * optics.mains_hz))
        self._metadata: dict[str, Any] = {}
        self._metering = Metering(self)
        try:
            self._start()
        except Exception as error:
            self.close()
            raise CameraError(f"The ribbon camera does not start ({error}).") from error

    def _start(self) -> None:
        main: dict[str, Any] = {"format": "RGB888"}
        sensor = {}
        if "ColorFilterArrangement" in self._camera.camera_properties:  # Only a raw sensor has modes.
            mode = _full_view_mode(self._camera.sensor_modes, self._optics.width)
            sensor = {"output_size": mode["size"], "bit_depth": mode["bit_depth"]}
            # Any other shape than the sensor's would be cropped.
            scale = min(1.0, self._optics.width / mode["size"][0])
            main["size"] = tuple(2 * round(side * scale / 2) for side in mode["size"])
        self._camera.configure(self._camera.create_video_configuration(main=main, sensor=sensor, buffer_count=4))
        granted = self._camera.camera_configuration()["main"]["format"]
        if granted not in TO_BGR:
            raise CameraError(f"it offers only {granted} pictures")
        self._conversion = TO_BGR[granted]
        self._set(
            FrameDurationLimits=FRAME_MICROSECONDS,
            AeFlickerMode=FLICKER_MANUAL,
            AeFlickerPeriod=self._flicker_microseconds,
        )
        self._camera.start()

    def _set(self, **controls: object) -> None:
        """Set those controls that this camera has; any other would raise."""
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def read(self) -> Frame | None:
        try:
            (pixels,), self._metadata = self._camera.capture_arrays(["main"], wait=CAPTURE_SECONDS)
        except TimeoutError as error:
            raise CameraError("The camera sends no pictures. Check its ribbon cable.") from error
        if self._conversion is not None:
            pixels = np.asarray(cv2.cvtColor(pixels, self._conversion), np.uint8)
        return Frame(pixels) if self._metering.is_usable(pixels, self._clock()) else None

    def cue(self) -> None:
        pass

    def close(self) -> None:
        # Stopping would otherwise wait for ever behind a capture that timed out.
        self._camera.cancel_all_and_flush()
        self._camera.close()

    def measure(self) -> None:
        self.unlock()
        if self._optics.focus_cm is None:
            self._set(AfMode=AF_MODE_AUTO, AfTrigger=AF_TRIGGER_START)

    def is_measuring(self) -> bool:
        return self._metadata.get("AfState") == AF_STATE_SCANNING

    def lock(self) -> bool:
        self._set(AfMode=AF_MODE_MANUAL, LensPosition=self._lens_position())
        if "ColourGains" in self._metadata:
            self._set(ColourGains=self._metadata["ColourGains"])
        if not self._metadata.get("ExposureTime") or "AnalogueGain" not in self._metadata:
            return False
        exposure = self._metadata["ExposureTime"]
        gain = self._metadata["AnalogueGain"] * self._metadata.get("DigitalGain", 1.0)
        # Whole flickers leave no bands. A sensor rounds its exposure down to a line, hence the allowance.
        flickers = int(exposure / self._flicker_microseconds + 0.05)
        steady = flickers * self._flicker_microseconds or exposure
        self._set(ExposureTime=steady, AnalogueGain=max(1.0, gain * exposure / steady))
        return True

    def unlock(self) -> None:
        self._set(ExposureTime=0, AnalogueGain=0, AwbEnable=True)

    def _lens_position(self) -> float:
        """In dioptres. Autofocus fails on plain felt, or settles on nothing far away."""
        found: float = self._metadata.get("LensPosition", 0.0)
        is_focused = self._metadata.get("AfState") == AF_STATE_FOCUSED and found >= 100 / FARTHEST_TRAY_CM
        if is_focused and self._optics.focus_cm is None:
            return found
        return 100 / (self._optics.focus_cm or USUAL_FOCUS_CM)
