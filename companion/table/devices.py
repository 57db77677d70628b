"""What the screens may know and ask of the devices, which the runtime wires in."""

from dataclasses import dataclass
from typing import Literal, Protocol

from companion.rules.model.pieces import Colour
from companion.rules.model.refusals import Refusal
from companion.table.throws import Area, SeenDie


class Fault(Protocol):
    """Why a device does not work. `cause` is one of a fixed set; `detail` is in English, as the driver gives it."""

    @property
    def cause(self) -> str: ...

    @property
    def detail(self) -> str: ...


@dataclass(frozen=True)
class Devices:
    """A camera that is `adjusting` works, but sees nothing for a moment."""

    camera: Literal["off", "missing", "lost", "adjusting", "ready", "ended"] = "off"
    camera_fault: Fault | None = None
    buttons: Literal["off", "missing", "ready"] = "off"
    buttons_fault: Fault | None = None
    trouble: Fault | None = None
    refused: Refusal | None = None
    """What went wrong away from any page, until the next step: with a device, or with a press, throw or backup."""


@dataclass(frozen=True)
class Preview:
    """What the camera sees now. `calibrated` are the Monster Die's faces that it has been shown."""

    jpeg: bytes
    dice: tuple[SeenDie, ...]
    advice: tuple[Literal["dark", "blurred", "glare", "small"], ...]
    area: Area | None
    calibrated: tuple[Colour, ...]


class CameraControls(Protocol):
    """The camera page's side of the camera."""

    def preview(self, *, calibrating: bool = False) -> Preview | None:
        """None while there is no picture. For a few seconds after one that is `calibrating`, no die is a roll."""

    def set_area(self, area: Area | None) -> None:
        """Watch only this part of the picture, from now on."""

    def calibrate(self, colour: Colour) -> bool:
        """Learn that the one die in view shows this face. False unless exactly one die is in view."""

    def forget_calibration(self) -> None: ...
