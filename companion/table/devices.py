"""What the screens may know and ask of the devices, which the command line wires in."""

from dataclasses import dataclass
from typing import Literal, Protocol

from companion.rules.model.outcomes import Refusal
from companion.rules.model.pieces import Colour, DieKind, Face

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the picture."""


@dataclass(frozen=True)
class Devices:
    """The details are in English, as the drivers give them."""

    camera: Literal["off", "missing", "lost", "ready", "ended"] = "off"
    camera_detail: str = ""
    buttons: Literal["off", "missing", "ready"] = "off"
    buttons_detail: str = ""
    trouble: str = ""
    refused: Refusal | None = None
    """What went wrong away from any page, until the next step: with a device, or with a press, throw or backup."""


@dataclass(frozen=True)
class Spotted:
    kind: DieKind
    value: Face
    box: Area
    sure: bool


@dataclass(frozen=True)
class Look:
    """What the camera sees now. `calibrated` are the Monster Die's faces that it has been shown."""

    jpeg: bytes
    dice: tuple[Spotted, ...]
    advice: tuple[Literal["dark", "blurred", "glare", "small"], ...]
    area: Area | None
    calibrated: tuple[Colour, ...]


class Eyes(Protocol):
    """The camera page's side of the camera."""

    def look(self, *, calibrating: bool = False) -> Look | None:
        """None while there is no picture. For a few seconds after a look that is `calibrating`, no die is a roll."""

    def set_area(self, area: Area | None) -> None:
        """Watch only this part of the picture, from now on."""

    def calibrate(self, colour: Colour) -> bool:
        """Learn that the one die in view shows this face. False unless exactly one die is in view."""

    def forget_calibration(self) -> None: ...
