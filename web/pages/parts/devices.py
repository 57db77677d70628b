"""The state of the camera and the buttons, in words."""

from companion.table.devices import Devices, Fault
from web.pages.screen import Screen
from web.pages.texts import _


def detail(fault: Fault | None) -> str:
    """The driver's own words, in English."""
    return fault.detail if fault else ""


def camera_state(screen: Screen) -> str:
    devices = screen.view.devices
    match devices.camera:
        case "ready":
            return _("The camera is watching the tray.")
        case "adjusting":
            return _("The camera is adjusting to the light. One moment.")
        case "off":
            return _("The camera is switched off. Tap the dice in.")
        case "ended":
            return _("The camera's pictures have run out. Tap the dice in.")
        case "missing" | "lost":
            return screen.words.fault(devices.camera_fault) if devices.camera_fault else ""


def camera_icon(devices: Devices) -> str:
    return "camera" if devices.camera in ("ready", "adjusting") else "camera-off"


def buttons_state(screen: Screen) -> str:
    devices = screen.view.devices
    if devices.buttons_fault:
        return screen.words.fault(devices.buttons_fault)
    if devices.buttons == "ready":
        return _("The four buttons are ready: previous, next, OK and undo.")
    return _("The buttons are switched off.")
