"""`quest-companion doctor`: checks each part of the set-up, and says how to mend what fails."""

import contextlib
import os
import queue
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import click
import cv2

from companion.runtime.cameras import camera_of
from companion.storage.settings import APP, SYSTEM_DATA_DIR, Settings, SettingsError, default_data_dir, load_settings
from hardware import health, network
from hardware.buttons import Buttons
from hardware.camera import Opener
from hardware.frames import CameraError, OutOfFramesError, Pixels
from hardware.gpio import GpioError
from hardware.light import Light
from vision.dice.reader import Reader
from vision.dice.tray import TrayDie, draw_tray

KIOSK = f"{APP}-kiosk"
CAMERA_SECONDS = 15
PRESS_SECONDS = 15
DARKEST, BRIGHTEST = 30, 235
LEAST_FREE_MB = 100
SLOWEST_READ_MS = 1000
TEST_THROW: list[TrayDie] = [("d6", 4, "blue"), ("d6", 1, "red"), ("d6", 6, "green")]
TIMED_READS = 5


@dataclass(frozen=True)
class Finding:
    """`note` is a part that is off or absent on a computer that need not have it."""

    verdict: Literal["ok", "note", "FAIL"]
    detail: str
    remedy: str = ""


def check_service(state: str | None, port: int) -> Finding:
    if network.is_serving(port):
        return Finding("ok", f"Answering on port {port}.")
    if state is None:
        return Finding("note", "Not running.", f"Start it with: {APP} serve")
    return Finding(
        "FAIL",
        f"It is {state}, and does not answer on port {port}.",
        f"Run 'sudo systemctl restart {APP}'. If that does not help, 'journalctl -b -u {APP}' says why.",
    )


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
    except (CameraError, OutOfFramesError) as error:
        return Finding(
            "FAIL" if is_appliance or settings.camera != "auto" else "note",
            str(error),
            "Plug in a webcam, or switch off and reseat both ends of the ribbon. Dice can be entered by touch.",
        )
    seen = f"Pictures of {pixels.shape[1]} x {pixels.shape[0]}."
    if picture:
        picture.write_bytes(cv2.imencode(".jpg", pixels)[1].tobytes())
        seen += f" One is in {picture}."
    if pixels.mean() < DARKEST:
        return Finding("FAIL", f"{seen} They are nearly black.", "Uncover the lens, or put a lamp by the tray.")
    if pixels.mean() > BRIGHTEST:
        return Finding("FAIL", f"{seen} They are nearly white.", "Turn the lamp aside, or use a darker tray.")
    return Finding("ok", seen)


def _wrongly_wired(settings: Settings, presses: queue.SimpleQueue[str]) -> Iterator[str]:
    for name, pin in settings.pins.items():
        click.echo(f"      Press {name}.")
        try:
            if (pressed := presses.get(timeout=PRESS_SECONDS)) != name:
                yield f"The {name} button is on GPIO {settings.pins[pressed]}, not {pin}."
        except queue.Empty:
            yield f"No press came from {name} on GPIO {pin}."


def check_buttons(settings: Settings, is_appliance: bool, should_press: bool) -> Finding:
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
            faults = list(_wrongly_wired(settings, presses)) if should_press else []
    except GpioError as error:
        remedy = "Check [pins] and gpio_driver in the settings. A keyboard's arrows, Enter and Backspace also work."
        return Finding("FAIL", str(error), remedy) if is_appliance else Finding("note", str(error))
    if faults:
        return Finding("FAIL", " ".join(faults), "Each button joins its pin to ground. Move the wire, or edit [pins].")
    pins = ", ".join(f"{name} on GPIO {pin}" for name, pin in settings.pins.items())
    return Finding("ok", f"Ready: {pins}.", "" if should_press else "To test the wires, add --press.")


def check_screen(port: int) -> Finding:
    screens, kiosk = health.connected_screens(), health.unit_state(KIOSK)
    if kiosk is None:
        found = f"Connected: {', '.join(screens)}." if screens else "None was detected."
        return Finding("ok" if screens else "note", found, f"The table page is http://127.0.0.1:{port}/table")
    if not screens:
        remedy = "Use the HDMI port next to the power socket, and switch the screen on before the Pi."
        return Finding("FAIL", "No screen is connected.", remedy)
    if kiosk != "active":
        remedy = "Restart the Pi. If that does not help, 'journalctl -b -t cage' says why."
        return Finding("FAIL", f"The table screen's service is {kiosk}.", remedy)
    return Finding("ok", f"The table screen runs on {', '.join(screens)}.")


def check_network(settings: Settings) -> Finding:
    addresses = network.addresses()
    if not addresses:
        remedy = "Join a Wi-Fi network, plug in a cable, or run the installer with --hotspot."
        return Finding("FAIL", "There is no network, so phones cannot join.", remedy)
    if settings.host not in ("0.0.0.0", *addresses):
        return Finding("note", f"Only {settings.host} is served.", 'For phones, set host = "0.0.0.0".')
    served = addresses if settings.host == "0.0.0.0" else [settings.host]
    return Finding(
        "ok",
        "Phones can use " + " or ".join(f"http://{address}:{settings.port}" for address in served),
        "A guest network keeps its devices apart: use the main one, or the installer's --hotspot.",
    )


def check_storage(data_dir: Path) -> Finding:
    # The service makes its folder when it first starts.
    folder = next(path for path in (data_dir.absolute(), *data_dir.absolute().parents) if path.exists())
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(b"?")
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        remedy = "Run this with sudo, or give --data-dir. A card that has turned read-only needs replacing."
        return Finding("FAIL", f"Nothing can be saved in {data_dir}: {error.strerror}.", remedy)
    free = shutil.disk_usage(folder).free // 2**20
    if free < LEAST_FREE_MB:
        return Finding("FAIL", f"Only {free} MB are free in {data_dir}.", "Make room, as with: sudo apt-get clean")
    return Finding("ok", f"{free} MB are free in {data_dir}.")


def check_power() -> Finding:
    flags = health.power_flags()
    if flags is None:
        return Finding("note", "Only a Raspberry Pi reports on its supply.")
    if flags & health.UNDER_VOLTAGE:
        remedy = "Use the official supply (15 W for a Pi 4, 27 W for a Pi 5), and power the screen separately."
        return Finding("FAIL", "The voltage has been too low since power-on.", remedy)
    if flags & health.THROTTLED:
        return Finding("FAIL", "The Pi has slowed down from heat since power-on.", "Give it air, or fit a cooler.")
    return Finding("ok", "Neither low voltage nor overheating since power-on.")


def check_reader() -> Finding:
    reader, picture = Reader(), draw_tray(TEST_THROW, 1)
    values = sorted(str(die.value) for die in reader.read(picture, "d6").dice)
    thrown = sorted(str(value) for _, value, _ in TEST_THROW)
    if values != thrown:
        detail = f"A test picture of {', '.join(thrown)} was read as {', '.join(values) or 'no dice'}."
        return Finding("FAIL", detail, "Install the program again.")
    times = []
    for _ in range(TIMED_READS):
        started = time.perf_counter()
        reader.read(picture, "d6")
        times.append(1000 * (time.perf_counter() - started))
    detail = f"A test picture is read correctly in {statistics.median(times):.0f} ms."
    if statistics.median(times) > SLOWEST_READ_MS:
        return Finding("FAIL", f"{detail} That is slow.", "Close other programs, and check power and heat.")
    return Finding("ok", detail)


@contextlib.contextmanager
def _devices_lent(service_state: str | None) -> Iterator[bool]:
    """Only one program can hold the camera and the pins, so a running service is paused. False if it cannot be."""
    if service_state in (None, "inactive", "failed"):
        yield True
    elif health.ask("systemctl", "--no-ask-password", "stop", APP) is None:
        yield False
    else:
        click.echo("      The service is paused to free the camera and buttons. The game is saved.")
        try:
            yield True
        finally:
            health.ask("systemctl", "--no-ask-password", "start", "--no-block", APP)


def _examine(part: str, check: Callable[[], Finding]) -> Finding:
    try:
        finding = check()
    except Exception as error:  # One broken part must not hide the state of the others.
        finding = Finding("FAIL", f"The check itself failed: {error}")
    colour = {"ok": "green", "note": "yellow", "FAIL": "red"}[finding.verdict]
    click.echo(f"{click.style(f'{finding.verdict:<5}', fg=colour)} {part:<9}{finding.detail}")
    if finding.remedy:
        click.echo(f"{'':15}{finding.remedy}")
    return finding


@click.command()
@click.option("--settings", "settings_file", type=click.Path(path_type=Path), help="The settings file to check.")
@click.option("--data-dir", type=click.Path(path_type=Path), help="Where games are saved.")
@click.option("--picture", type=click.Path(path_type=Path), help="Save what the camera sees in this JPEG file.")
@click.option("--press", is_flag=True, help="Ask for a press of each button, to test its wires.")
def doctor(settings_file: Path | None, data_dir: Path | None, picture: Path | None, press: bool) -> None:
    """Check camera, buttons, screen, network, storage and power, and time the dice reader."""
    try:
        settings, verdict = load_settings(settings_file), Finding("ok", "They make sense.")
    except SettingsError as error:
        settings, verdict = Settings(), Finding("FAIL", str(error), "Mend the file. The checks below use the defaults.")
    service = health.unit_state(APP)
    is_appliance = service is not None
    folder = data_dir or (SYSTEM_DATA_DIR if is_appliance else default_data_dir())
    findings = [
        _examine("Settings", lambda: verdict),
        _examine("Service", lambda: check_service(service, settings.port)),
        _examine("Screen", lambda: check_screen(settings.port)),
        _examine("Network", lambda: check_network(settings)),
        _examine("Storage", lambda: check_storage(folder)),
        _examine("Power", check_power),
    ]
    with _devices_lent(service) as is_free:
        busy = Finding("note", "Not checked: the service is using it.", "Run this with sudo.")
        findings += [
            _examine("Camera", lambda: check_camera(settings, is_appliance, picture) if is_free else busy),
            _examine("Buttons", lambda: check_buttons(settings, is_appliance, press) if is_free else busy),
            _examine("Reader", check_reader),
        ]
    if any(finding.verdict == "FAIL" for finding in findings):
        raise SystemExit(1)
