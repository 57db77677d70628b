"""Why a device does not work, as data that the screens can word in any language."""

from typing import Literal, NamedTuple

Cause = Literal[
    "no_camera",
    "camera_busy",
    "camera_forbidden",
    "camera_silent",
    "camera_driver",
    "camera_failed",
    "bad_picture",
    "no_pins",
    "pins_forbidden",
    "pins_driver",
    "pin_busy",
    "no_shutdown",
]


class Fault(NamedTuple):
    """`detail` is in English: the driver's own words, or which device or file it was."""

    cause: Cause
    detail: str


class DeviceError(Exception):
    """A device cannot be used. The message is the fault's detail."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.fault = Fault(cause, detail)
