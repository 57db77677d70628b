import queue
import sys
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from gpiozero.pins.mock import MockFactory

from hardware import gpio
from hardware.buttons import Buttons
from hardware.gpio import GpioError
from hardware.light import Light
from hardware.presses import Contact, Timing

PINS = {"previous": 5, "next": 6, "ok": 13, "undo": 19}
PATIENCE = 20


def gestures(*edges):
    """What a contact gives that closes and opens in turn at these seconds."""
    contact, given = Contact(Timing()), []
    for number, when in enumerate(edges):
        given += contact.advance(when)
        contact.move(number % 2 == 0, when)
    return given + contact.advance(100)


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        ((0, 0.1), ["tap"]),
        ((0, 0.002, 0.004, 0.009, 0.011, 0.1, 0.103, 0.11), ["tap"]),
        ((0, 0.08, 0.16, 0.24), ["tap", "tap"]),
        ((0, 0.99), ["tap"]),
        ((0, 1.5), ["hold"]),
        ((0, 0.5, 0.51, 1.5, 1.505, 1.51), ["hold"]),
        ((0, 6), ["hold", "long_hold"]),
        ((0, 1.5, 2, 2.1), ["hold", "tap"]),
    ],
    ids=["tap", "bouncing tap", "two taps", "just short", "hold", "bouncing hold", "long hold", "hold, then tap"],
)
def test_edges_become_gestures(edges, expected):
    assert gestures(*edges) == expected


def test_releasing_a_button_that_was_down_at_start_is_no_press():
    contact = Contact(Timing())
    contact.move(False, 0)
    assert contact.advance(100) == []


@pytest.fixture
def factory():
    with closing(MockFactory()) as factory:
        yield factory


def tap(factory, name):
    factory.pin(PINS[name]).drive_low()
    factory.pin(PINS[name]).drive_high()


def test_each_pin_taps_its_button_even_after_a_handler_failed(factory):
    presses = queue.SimpleQueue()

    def on_press(name, gesture):
        presses.put((name, gesture))
        raise ZeroDivisionError

    with closing(Buttons(PINS, on_press, factory=factory, timing=Timing(hold=60, long_hold=90))):
        for name in [*PINS, "ok"]:
            tap(factory, name)
            assert presses.get(timeout=PATIENCE) == (name, "tap")


def test_holds_come_while_the_button_is_down_and_no_tap_follows(factory):
    presses = queue.SimpleQueue()
    timing = Timing(bounce=0, hold=0.02, long_hold=0.04)
    with closing(Buttons(PINS, lambda *press: presses.put(press), factory=factory, timing=timing)) as buttons:
        factory.pin(13).drive_low()
        assert [presses.get(timeout=PATIENCE) for _ in range(2)] == [("ok", "hold"), ("ok", "long_hold")]
        assert buttons.held_down() == ["ok"]
        factory.pin(13).drive_high()
        factory.pin(5).drive_low()
        assert presses.get(timeout=PATIENCE) == ("previous", "hold")


def test_a_pin_in_use_is_named_and_the_others_are_given_back(factory):
    with closing(Light(13, factory=factory)), pytest.raises(GpioError, match="GPIO 13"):
        Buttons(PINS, print, factory=factory)
    with closing(Buttons(PINS, print, factory=factory)) as buttons:
        assert buttons.held_down() == []


def test_the_light_blinks_once(factory):
    with closing(Light(24, factory=factory)) as light:
        light.blink()
        light._output._blink_thread.join(PATIENCE)
        assert [change.state for change in factory.pin(24).states] == [False, True, False]


@pytest.fixture
def chips(tmp_path, monkeypatch):
    """Lays out GPIO chips by number and label, behind a stand-in for lgpio and the real gpiozero."""

    def lay_out(labels):
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()
        lgpio = MagicMock(error=OSError, gpiochip_open=lambda chip: chip)
        lgpio.gpio_get_chip_info = lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]]
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        return lgpio

    monkeypatch.setattr(gpio, "DEVICES", tmp_path)
    gpio.pin_factory.cache_clear()
    yield lay_out
    gpio.pin_factory.cache_clear()
    sys.modules.pop("gpiozero.pins.lgpio", None)


def test_the_header_is_found_by_label_whatever_its_number(chips):
    lgpio = chips({11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"})
    assert gpio.pin_factory("lgpio").chip == 15
    lgpio.gpiochip_close.assert_called_once_with(11)


@pytest.mark.parametrize(("labels", "cause"), [({}, "no GPIO pins"), ({0: "INT34C6:00"}, "Raspberry Pi header")])
def test_another_computer_gets_a_plain_cause(chips, labels, cause):
    chips(labels)
    with pytest.raises(GpioError, match=cause):
        Buttons(PINS, print)


def test_the_rpigpio_driver_is_chosen_by_name(chips, monkeypatch):
    chips({0: "pinctrl-bcm2711"})
    monkeypatch.setitem(sys.modules, "RPi", None)
    with pytest.raises(GpioError, match="rpigpio cannot be loaded"):
        gpio.pin_factory("rpigpio")
    monkeypatch.setitem(sys.modules, "RPi", SimpleNamespace(GPIO=MagicMock()))
    assert type(gpio.pin_factory("rpigpio")).__name__ == "RPiGPIOFactory"
    del sys.modules["gpiozero.pins.rpigpio"]
