"""Checks of the camera and the buttons, which only one program can hold at a time."""

import contextlib
import queue
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from companion.runtime.cameras import camera_of
from companion.runtime.doctor.findings import Finding
from companion.storage.settings import APP, Settings
from companion.words.faults import FAULTS
from hardware import health
from hardware.buttons import Buttons
from hardware.camera import Opener
from hardware.frames import CameraError, OutOfFramesError, Pixels
from hardware.gpio import GpioError
from hardware.light import Light

CAMERA_SECONDS = 20
PRESS_SECONDS = 15
DARKEST, BRIGHTEST = 10, 235
NO_CAMERA = "Plug in a webcam, or switch off and reseat both ends of the ribbon. Dice can be entered by touch."

Say = Callable[[str], None]


def _take_picture(opener: Opener) -> Pixels:
    with contextlib.closing(opener()) as source:
        source.cue()
        deadline = time.monotonic() + CAMERA_SECONDS
        while time.monotonic() < deadline:
            if frame := source.read():
                return frame.pixels
    raise CameraError("camera_failed", "The camera opens, but its picture never settles.")


def check_camera(settings: Settings, is_appliance: bool, picture: Path | None) -> Finding:
    try:
        opener = camera_of(settings)
        if opener is None:
            return Finding("note", "Turned off in the settings.")
        pixels = _take_picture(opener)
    except ValueError as error:
        return Finding("FAIL", str(error), "Mend 'camera' in the settings.")
    except OutOfFramesError:
        return Finding("FAIL", "The recording has no picture that can be read.", "Mend 'camera' in the settings.")
    except CameraError as error:
        is_absent = error.fault.cause == "no_camera"
        remedy = NO_CAMERA if is_absent else str(FAULTS[error.fault.cause])
        is_needed = is_appliance or settings.camera != "auto" or not is_absent
        return Finding("FAIL" if is_needed else "note", str(error), remedy)
    seen = f"Pictures of {pixels.shape[1]} x {pixels.shape[0]}."
    if picture:
        picture.write_bytes(cv2.imencode(".jpg", pixels)[1].tobytes())
        seen += f" One is in {picture}."
    if pixels.mean() < DARKEST:
        return Finding("FAIL", f"{seen} They are nearly black.", "Uncover the lens, or put a lamp by the tray.")
    if pixels.mean() > BRIGHTEST:
        return Finding("FAIL", f"{seen} They are nearly white.", "Turn the lamp aside, or use a darker tray.")
    return Finding("ok", seen)


def _wrongly_wired(settings: Settings, presses: queue.SimpleQueue[str], ask_to_press: Say) -> Iterator[str]:
    for name, pin in settings.pins.items():
        ask_to_press(f"Press {name}.")
        try:
            if (pressed := presses.get(timeout=PRESS_SECONDS)) != name:
                yield f"The {name} button is on GPIO {settings.pins[pressed]}, not {pin}."
        except queue.Empty:
            yield f"No press came from {name} on GPIO {pin}."


def check_buttons(settings: Settings, is_appliance: bool, ask_to_press: Say | None) -> Finding:
    if settings.buttons == "none":
        return Finding("note", "Turned off in the settings.")
    presses: queue.SimpleQueue[str] = queue.SimpleQueue()
    try:
        with contextlib.ExitStack() as devices:
            buttons = Buttons(settings.pins, lambda name, _: presses.put(name), settings.gpio_driver)
            devices.callback(buttons.close)
            if settings.light_pin is not None:
                devices.enter_context(contextlib.closing(Light(settings.light_pin, settings.gpio_driver))).blink()
            if stuck := buttons.held_down():
                remedy = "On a button with four legs, use two that are diagonally opposite."
                return Finding("FAIL", f"Held down all the time: {', '.join(stuck)}.", remedy)
            faults = list(_wrongly_wired(settings, presses, ask_to_press)) if ask_to_press else []
    except GpioError as error:
        remedy = "Check [pins] and gpio_driver in the settings. A keyboard's arrows, Enter and Backspace also work."
        return Finding("FAIL", str(error), remedy) if is_appliance else Finding("note", str(error))
    if faults:
        return Finding("FAIL", " ".join(faults), "Each button joins its pin to ground. Move the wire, or edit [pins].")
    pins = ", ".join(f"{name} on GPIO {pin}" for name, pin in settings.pins.items())
    return Finding("ok", f"Ready: {pins}.", "" if ask_to_press else "To test the wires, add --press.")


@contextlib.contextmanager
def devices_lent(service_state: str | None, say: Say) -> Iterator[bool]:
    """Only one program can hold the camera and the pins, so a running service is paused. False if it cannot be."""
    if service_state in (None, "inactive", "failed"):
        yield True
    elif health.ask("systemctl", "--no-ask-password", "stop", APP) is None:
        yield False
    else:
        say("The service is paused to free the camera and buttons. The game is saved.")
        try:
            yield True
        finally:
            health.ask("systemctl", "--no-ask-password", "start", "--no-block", APP)
