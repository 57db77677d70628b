"""The four buttons and the status light, wired to the table."""

import logging
from contextlib import ExitStack, closing
from typing import Any, cast

from companion.rules.model.refusals import Refusal
from companion.storage.settings import Settings
from companion.table import Table, buttons
from companion.table.menu import Button, Gesture
from hardware.buttons import Buttons
from hardware.faults import DeviceError
from hardware.gpio import GpioError
from hardware.light import Light
from hardware.power import power_off

log = logging.getLogger(__name__)


def connect_gpio(stack: ExitStack, table: Table, settings: Settings, pins: Any) -> Light | None:
    """Until `stack` closes. Gives the light, if there is one. What is missing is reported on the table."""

    def on_press(button: str, gesture: Gesture) -> None:
        try:
            buttons.press(table, cast("Button", button), gesture, power_off)
        except Refusal as refusal:
            table.report(refused=refusal)
        except DeviceError as error:
            table.report(trouble=error.fault)

    try:
        stack.enter_context(closing(Buttons(settings.pins, on_press, settings.gpio_driver, pins)))
        table.report(buttons="ready")
        if settings.light_pin is not None:
            return stack.enter_context(closing(Light(settings.light_pin, settings.gpio_driver, pins)))
    except GpioError as error:
        log.info("%s", error)
        if table.view.devices.buttons == "ready":
            table.report(trouble=error.fault)
        else:
            table.report(buttons="missing", buttons_fault=error.fault)
    return None
