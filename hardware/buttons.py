"""Push buttons, each wired between its GPIO pin and ground."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from hardware.gpio import Driver, GpioError, claiming, pin_factory
from hardware.presses import Contact, Gesture, Timing

log = logging.getLogger(__name__)

# lgpio reports an edge only once the line has been steady this long, by the kernel's clock, which a busy Python
# cannot stretch. A value near a tap's length would drop taps.
STEADY_SECONDS = 0.025
CLOSE_SECONDS = 2.0


class Buttons:
    """Calls `on_press(name, gesture)` for the buttons in `pins`, which maps names to GPIO (BCM) numbers.

    Calls come one at a time on a thread of their own, and an exception in one is logged and harms no button.
    `factory` takes the place of the real pins, such as gpiozero's MockFactory. Raises GpioError.
    """

    def __init__(
        self,
        pins: Mapping[str, int],
        on_press: Callable[[str, Gesture], None],
        driver: Driver = "lgpio",
        factory: Any = None,
        timing: Timing | None = None,
    ) -> None:
        factory = factory or pin_factory(driver)
        from gpiozero import DigitalInputDevice

        self._on_press = on_press
        self._contacts = {name: Contact(timing or Timing()) for name in pins}
        self._edges: queue.SimpleQueue[tuple[str, bool, float] | None] = queue.SimpleQueue()
        self._inputs: dict[str, Any] = {}
        self._thread = threading.Thread(target=self._run, name="buttons", daemon=True)
        self._thread.start()
        try:
            for name, pin in pins.items():
                with claiming(pin):
                    device = DigitalInputDevice(pin, pull_up=True, bounce_time=STEADY_SECONDS, pin_factory=factory)
                self._inputs[name] = device
                device.when_activated = partial(self._note, name, True)
                device.when_deactivated = partial(self._note, name, False)
        except GpioError:
            self.close()
            raise

    def held_down(self) -> list[str]:
        """The buttons whose contacts are closed at this moment."""
        return [name for name, device in self._inputs.items() if device.is_active]

    def close(self) -> None:
        for device in self._inputs.values():
            device.close()
        self._edges.put(None)
        if threading.current_thread() is not self._thread:
            self._thread.join(CLOSE_SECONDS)

    def _note(self, name: str, is_closed: bool) -> None:
        # This runs on lgpio's only thread, which one exception would end for every button.
        self._edges.put((name, is_closed, time.monotonic()))

    def _run(self) -> None:
        while True:
            deadlines = [due for contact in self._contacts.values() if (due := contact.deadline()) is not None]
            try:
                edge = self._edges.get(timeout=max(0, min(deadlines) - time.monotonic()) if deadlines else None)
            except queue.Empty:
                self._advance(min(deadlines))
                continue
            if edge is None:
                return
            name, is_closed, when = edge
            self._advance(when)
            self._contacts[name].move(is_closed, when)

    def _advance(self, now: float) -> None:
        for name, contact in self._contacts.items():
            for gesture in contact.advance(now):
                try:
                    self._on_press(name, gesture)
                except Exception:
                    log.exception("The %s of button %s could not be handled.", gesture, name)
