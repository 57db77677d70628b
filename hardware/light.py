"""An LED or an active buzzer, wired between a GPIO pin and ground."""

from typing import Any

from hardware.gpio import Driver, claiming, pin_factory

BLINK_SECONDS = 0.15


class Light:
    """The output on GPIO (BCM) number `pin`. `driver` and `factory` are as for Buttons. Raises GpioError."""

    def __init__(self, pin: int, driver: Driver = "lgpio", factory: Any = None) -> None:
        factory = factory or pin_factory(driver)
        from gpiozero import DigitalOutputDevice

        with claiming(pin):
            self._output = DigitalOutputDevice(pin, pin_factory=factory)

    def blink(self) -> None:
        """Give one short flash or beep, without waiting for it."""
        self._output.blink(on_time=BLINK_SECONDS, off_time=0, n=1)

    def close(self) -> None:
        self._output.close()
