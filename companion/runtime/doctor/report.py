"""The one file to attach to a bug report: versions, devices, timings and the recent log.

It holds no table code, password or names. Nothing of a game goes in, the log never had them, and files' paths,
addresses and quoted text are cut out here.
"""

import platform
import re
import threading
from collections.abc import Mapping
from functools import partial
from importlib import metadata
from pathlib import Path

import psutil

from companion.runtime import log_file
from companion.runtime.doctor import system, timings
from companion.runtime.doctor.findings import Finding, finding_of
from companion.storage.settings import APP, Settings
from companion.table import Table
from companion.table.devices import Fault
from hardware import health

LIBRARIES = (
    *(APP, "flask", "gpiozero", "lgpio", "numpy", "onnxruntime", "opencv-python", "opencv-python-headless"),
    *("picamera2", "pillow", "pillow-heif", "pydantic", "rapidocr", "waitress"),
)
PLAIN_SETTINGS = {
    *("port", "language", "camera_width", "mains_hz", "focus_cm"),
    *("buttons", "gpio_driver", "light_pin", "pins"),
}
CUTS = (
    (re.compile(r'File ".*[/\\](\w+\.py)"'), r"\1"),  # Of a crash's traceback.
    (re.compile(r"(?<!\w)(/(?!dev/)|[A-Z]:\\).*"), "…"),
    (re.compile(r"(?<!\w)(['\"]).*\1"), "…"),
    (re.compile(r"\b\d+(\.\d+){3}\b"), "…"),
)


def _anonymous(text: str) -> str:
    for pattern, rest in CUTS:
        text = pattern.sub(rest, text)
    return text


def _versions() -> list[str]:
    lines = [
        health.model() or platform.machine(),
        f"{health.operating_system()}, Python {platform.python_version()}",
        f"{psutil.cpu_count()} cores, {psutil.virtual_memory().total // 2**20} MB of memory",
    ]
    for library in LIBRARIES:
        lines += [f"{library} {found.version}" for found in list(metadata.distributions(name=library))[:1]]
    return lines


def bug_report(settings: Settings, findings: Mapping[str, Finding], data_dir: Path) -> str:
    """The file's text."""
    chosen = settings.model_dump(include=PLAIN_SETTINGS) | {"hotspot": settings.hotspot is not None}
    sections = {
        "Versions": _versions(),
        "Settings": [f"{name} = {value}" for name, value in chosen.items()],
        "Checks": [_anonymous(f"{found.verdict:<5} {part:<9}{found.detail}") for part, found in findings.items()],
        "Log": [_anonymous(log_file.recent(data_dir))],
    }
    return "\n".join("\n".join([f"== {title}", *lines, ""]) for title, lines in sections.items())


class LiveReport:
    """The menu's report, from inside the running service. The timings are made once, as they compete with play."""

    def __init__(self, settings: Settings, table: Table, data_dir: Path) -> None:
        self._settings, self._table, self._data_dir = settings, table, data_dir
        self._timings: dict[str, Finding] = {}
        self._one_at_a_time = threading.Lock()

    def __call__(self) -> str:
        devices = self._table.view.devices
        with self._one_at_a_time:
            self._timings = self._timings or {
                "Dice": finding_of(timings.check_dice_reader),
                "Tap": finding_of(partial(timings.check_tap, self._data_dir)),
                "Cards": finding_of(timings.check_known_card),
            }
        findings = {
            "Service": Finding("ok", f"It uses {psutil.Process().memory_info().rss // 2**20} MB of memory."),
            "Screen": Finding("note", ", ".join(health.connected_screens()) or "None was detected."),
            "Storage": finding_of(partial(system.check_storage, self._data_dir)),
            "Camera": _of_device(devices.camera, devices.camera_fault),
            "Buttons": _of_device(devices.buttons, devices.buttons_fault),
        }
        return bug_report(self._settings, findings | self._timings, self._data_dir)


def _of_device(state: str, fault: Fault | None) -> Finding:
    return Finding("note", f"{state}, {fault.cause}: {fault.detail}") if fault else Finding("ok", state)
