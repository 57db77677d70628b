"""A Raspberry Pi ribbon camera, through picamera2."""

import contextlib
import logging
import math
import os
import time
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np

from hardware.frames import STILL_WIDTH, CameraError, Optics, Pixels
from hardware.glance import Levels
from hardware.metering import MeteredSource, Steps, whole_flickers

log = logging.getLogger(__name__)

CAPTURE_SECONDS = 2.0
FRAME_MICROSECONDS = (66_666, 100_000)  # 10 to 15 a second: enough to see dice stop, and it allows for a dim room.
FOCUS_FRAME_MICROSECONDS = (33_333, 33_333)  # A sweep of the lens is counted in frames, 114 at worst.
FOCUS_SECONDS = 5.5
LATE_SECONDS = 2.0
USUAL_FOCUS_CM = 25.0
FARTHEST_TRAY_CM = 100.0

# libcamera's enumerations.
AF_MODE_MANUAL, AF_MODE_AUTO = 0, 1
AF_TRIGGER_START = 0
AF_SPEED_FAST = 1
AF_METERING_WINDOWS = 1
AF_STATES_AT_THE_END = AF_STATE_FOCUSED, AF_STATE_FAILED = 2, 3
FLICKER_MANUAL = 1
AWB_INDOOR = 4  # 3000 to 5000 K, so that coloured felt cannot pass for a strange lamp.

# libcamera names channels from the far end, so its RGB888 is OpenCV's B, G, R.
TO_BGR = {"RGB888": None, "BGR888": cv2.COLOR_RGB2BGR, "NV12": cv2.COLOR_YUV2BGR_NV12}


def _import_picamera2() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:WARN")
    try:
        from picamera2 import Picamera2
    except ModuleNotFoundError as error:
        raise CameraError("no_camera", f"A ribbon camera needs {error.name}, which is not installed.") from error
    except Exception as error:  # A numpy that it was not built for raises ValueError.
        raise CameraError("camera_driver", f"picamera2 cannot be loaded ({error}).") from error
    return Picamera2


def _full_view_mode(modes: list[dict[str, Any]], width: int) -> dict[str, Any]:
    """The smallest sensor mode that sees everything and is wide enough. Left to itself, libcamera picks a crop."""
    areas = [math.prod(mode["crop_limits"][2:]) for mode in modes]
    full = [mode for mode, area in zip(modes, areas, strict=True) if area >= 0.98 * max(areas)]
    full.sort(key=lambda mode: (mode["size"], -mode["bit_depth"]))
    return next((mode for mode in full if mode["size"][0] >= width), full[-1])


def _first_ribbon(picamera2: Any) -> int | None:
    return next((n for n, info in enumerate(picamera2.global_camera_info()) if "usb" not in info["Id"]), None)


def _open(picamera2: Any) -> Any:
    if (number := _first_ribbon(picamera2)) is None:
        # picamera2 keeps libcamera's first list of cameras, which lacks a sensor whose driver was still loading.
        picamera2._cm.reset()
        if (number := _first_ribbon(picamera2)) is None:
            raise CameraError("no_camera", "No ribbon camera was found.")
    # Made in two steps, because a constructor that fails leaves its pipe open, and nothing else could close it.
    camera = picamera2.__new__(picamera2)
    try:
        camera.__init__(number)
    except (RuntimeError, IndexError, OSError) as error:
        if getattr(camera, "is_open", False):  # It would hold the camera against every later try.
            with contextlib.suppress(AttributeError):  # The last step of closing, for what was never made.
                camera.close()
        elif hasattr(camera, "notifymeread"):
            camera.notifymeread.close()
            os.close(camera.notifyme_w)
        raise CameraError("camera_busy", f"The ribbon camera cannot be opened ({error.__cause__ or error}).") from error
    return camera


class PiCameraSource(MeteredSource):
    """The first ribbon camera, with its whole field of view."""

    def __init__(self, optics: Optics, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(clock)
        self._camera = _open(_import_picamera2())
        self._optics = optics
        self._flicker_microseconds = round(1e6 / (2 * optics.mains_hz))
        self._metadata: dict[str, Any] = {}
        self._controls: dict[str, Any] = {
            "FrameDurationLimits": FRAME_MICROSECONDS,
            "AeFlickerMode": FLICKER_MANUAL,
            "AeFlickerPeriod": self._flicker_microseconds,
            "AwbMode": AWB_INDOOR,
        }
        try:
            is_raw = "ColorFilterArrangement" in self._camera.camera_properties  # Only a raw sensor has modes.
            self._modes = self._camera.sensor_modes if is_raw else []
            self._start(optics.width)
        except Exception as error:
            self.close()
            raise CameraError("camera_failed", f"The ribbon camera does not start ({error}).") from error
        self.has_stills = optics.width < STILL_WIDTH and any(mode["size"][0] > optics.width for mode in self._modes)
        log.info("The ribbon camera is an %s.", self._camera.camera_properties.get("Model"))

    def _start(self, width: int) -> None:
        main: dict[str, Any] = {"format": "RGB888"}
        sensor = {}
        if self._modes:
            mode = _full_view_mode(self._modes, width)
            sensor = {"output_size": mode["size"], "bit_depth": mode["bit_depth"]}
            # Any other shape than the sensor's would be cropped.
            scale = min(1.0, width / mode["size"][0])
            main["size"] = tuple(2 * round(side * scale / 2) for side in mode["size"])
        buffers = 4 if width == self._optics.width else 2
        self._camera.configure(self._camera.create_video_configuration(main=main, sensor=sensor, buffer_count=buffers))
        granted = self._camera.camera_configuration()["main"]["format"]
        if granted not in TO_BGR:
            raise ValueError(f"it offers only {granted} pictures")
        self._conversion = TO_BGR[granted]
        self._set(**self._controls)  # Configuring forgets them.
        self._camera.start()

    def _set(self, **controls: object) -> None:
        """Set and remember those controls that this camera has; any other would raise."""
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})
        self._controls |= controls

    def capture(self) -> Pixels:
        try:
            (pixels,), self._metadata = self._camera.capture_arrays(["main"], wait=CAPTURE_SECONDS)
        except TimeoutError as error:
            self._camera.cancel_all_and_flush()  # Stopping would otherwise wait for ever behind it.
            raise CameraError("camera_silent", "The ribbon camera sends no pictures.") from error
        return np.asarray(pixels if self._conversion is None else cv2.cvtColor(pixels, self._conversion), np.uint8)

    def still(self) -> Pixels | None:
        self._camera.stop()
        try:
            self._start(STILL_WIDTH)
            return self.capture()
        finally:
            self._camera.stop()
            self._start(self._optics.width)

    def close(self) -> None:
        self._camera.close()

    def unlock(self) -> None:
        self._controls.pop("ColourGains", None)
        self._set(ExposureTime=0, AnalogueGain=0, AwbEnable=True)

    def lock(self) -> bool:
        self._locked = self._metadata
        self._locked_total = math.prod(self._locked.get(name, 0) for name in ("ExposureTime", "AnalogueGain"))
        self._locked_total *= self._locked.get("DigitalGain", 1.0)
        return bool(self._locked_total)

    def _time_and_gain(self, gain: float) -> tuple[int, float]:
        total = float(gain * self._locked_total)
        least, most = self._camera.camera_controls["AnalogueGain"][:2]
        longest = max(self._locked["ExposureTime"], FOCUS_FRAME_MICROSECONDS[0])
        # The time is shortened only for what the sensor's gain cannot give up.
        microseconds = max(1, int(whole_flickers(min(total / least, longest), self._flicker_microseconds)))
        return microseconds, float(np.clip(total / microseconds, least, most))

    def possible(self, gain: float) -> float:
        return float(math.prod(self._time_and_gain(gain)) / self._locked_total)

    def adjust(self, gain: float, tint: Levels) -> None:
        if "ColourGains" in self._locked:
            red, blue = self._locked["ColourGains"]
            self._set(AwbEnable=False, ColourGains=(float(red * tint[2]), float(blue * tint[0])))
        microseconds, analogue_gain = self._time_and_gain(gain)
        self._set(ExposureTime=microseconds, AnalogueGain=analogue_gain)

    def settle(self) -> Steps[None]:
        """An exposure waits behind the queued requests and then in the sensor: nine frames, and more on a busy Pi."""
        yield from super().settle()
        yield from self.wait(LATE_SECONDS, self._has_what_was_set)

    def _has_what_was_set(self) -> bool:
        return all(
            np.allclose(self._metadata[name], self._controls[name], rtol=0.1)
            for name in ("ExposureTime", "AnalogueGain", "ColourGains")
            if self._controls.get(name) and name in self._metadata
        )

    def focus(self, *, has_detail: bool) -> Steps[bool]:
        if "AfMode" not in self._camera.camera_controls:
            return True
        found = 100 / self._optics.focus_cm if self._optics.focus_cm else (yield from self._sweep())
        self._set(AfMode=AF_MODE_MANUAL, LensPosition=found or 100 / USUAL_FOCUS_CM)
        self._set(FrameDurationLimits=FRAME_MICROSECONDS)
        log.info("Focus found at %s dioptres.", found)
        yield from self.settle()
        return found is not None

    def _sweep(self) -> Steps[float | None]:
        """The tray's distance in dioptres. None if autofocus fails, as on plain felt, or settles on nothing far off."""
        # The macro range is no shorter than the normal one, and would miss a tray that is over 33 cm away.
        self._set(AfMode=AF_MODE_AUTO, AfSpeed=AF_SPEED_FAST, FrameDurationLimits=FOCUS_FRAME_MICROSECONDS)
        if crop := self._metadata.get("ScalerCrop"):
            (left, top, right, bottom), (x, y, width, height) = self.area, crop
            window = x + left * width, y + top * height, (right - left) * width, (bottom - top) * height
            self._set(AfMetering=AF_METERING_WINDOWS, AfWindows=[tuple(map(int, window))])
        self._set(AfTrigger=AF_TRIGGER_START)
        del self._controls["AfTrigger"]
        yield from self.wait(FOCUS_SECONDS, lambda: self._metadata.get("AfState") in AF_STATES_AT_THE_END)
        found: float = self._metadata.get("LensPosition", 0.0)
        return found if self._metadata.get("AfState") == AF_STATE_FOCUSED and found >= 100 / FARTHEST_TRAY_CM else None
