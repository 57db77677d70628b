"""The pin factory that buttons and light share, chosen outright so that a failure has one plain cause."""

import contextlib
import functools
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from hardware.faults import DeviceError

Driver = Literal["lgpio", "rpigpio"]

DEVICES = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class GpioError(DeviceError):
    """The pins cannot be used."""


@contextlib.contextmanager
def claiming(pin: int) -> Iterator[None]:
    """Turn the errors of gpiozero and of its drivers, which share no base class, into GpioError."""
    try:
        yield
    except Exception as error:
        raise GpioError("pin_busy", f"GPIO {pin} cannot be used ({error}).") from error


@functools.cache
def pin_factory(driver: Driver) -> Any:
    """The process's one gpiozero factory for the 40-pin header. Raises GpioError."""
    chips = sorted(DEVICES.glob("gpiochip[0-9]*"))
    if not chips:
        raise GpioError("no_pins", "This computer has no GPIO pins.")
    if not any(os.access(chip, os.R_OK | os.W_OK) for chip in chips):
        raise GpioError("pins_forbidden", f"This user may not open {chips[0]}.")
    try:
        with _writable_working_directory():
            if driver == "lgpio":
                return _lgpio_factory([int(chip.name.removeprefix("gpiochip")) for chip in chips])
            from gpiozero.pins.rpigpio import RPiGPIOFactory

            return RPiGPIOFactory()
    except GpioError:
        raise
    except Exception as error:
        raise GpioError("pins_driver", f"The GPIO driver {driver} cannot be loaded ({error}).") from error


@contextlib.contextmanager
def _writable_working_directory() -> Iterator[None]:
    """Importing lgpio makes a pipe in the working directory, and fails where it cannot."""
    with tempfile.TemporaryDirectory() as spare, contextlib.chdir("." if os.access(".", os.W_OK) else spare):
        yield


def _open_header(chips: list[int]) -> tuple[int, int]:
    """The header's chip number and an open handle. On a Pi 5 the number changes between kernels; the label does not."""
    import lgpio

    for chip in chips:
        with contextlib.suppress(lgpio.error):
            handle = lgpio.gpiochip_open(chip)
            if lgpio.gpio_get_chip_info(handle)[3] in HEADER_LABELS:
                return chip, handle
            lgpio.gpiochip_close(handle)
    raise GpioError("no_pins", "None of this computer's GPIO chips is a Raspberry Pi header.")


def _lgpio_factory(chips: list[int]) -> Any:
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

    class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
        def __init__(self) -> None:
            # gpiozero 2.0.1 ignores its `chip` argument and opens chip 0 or 4, so its constructor is passed over.
            super(LGPIOFactory, self).__init__()
            self.pin_class = LGPIOPin
            self._chip, self._handle = _open_header(chips)

    return HeaderFactory()
