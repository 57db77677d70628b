"""How the checks reach the installed appliance from inside the booted root."""

import json
import subprocess
import time
import urllib.request
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

APP = "quest-companion"
URL = "http://127.0.0.1:8080"
SETTINGS = Path("/etc/quest-companion/settings.toml")
HOTSPOT_SETTINGS = SETTINGS.with_name("hotspot.toml")
DATA = Path("/var/lib/quest-companion")
PYTHON = "/opt/quest-companion/current/bin/python"
OUT = Path("/share/out")

T = TypeVar("T")

_browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())


def run(*command: object, status: int | None = 0) -> str:
    """A command's output. Its exit status must be `status`, unless that is None."""
    result = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert status in (None, result.returncode), f"{command} ended with {result.returncode}: {result.stdout[-2000:]}"
    return result.stdout.strip()


def until(what: str, probe: Callable[[], T | None], seconds: float = 180) -> T:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if found := probe():
                return found
        except OSError:
            pass
        time.sleep(1)
    raise AssertionError(f"after {seconds} s there is still no {what}")


def unit(name: str, unit_name: str = APP) -> str:
    return run("systemctl", "show", "--value", "--property", name, unit_name)


def fetch(path: str, body: dict[str, Any] | None = None) -> str:
    """As the Pi's own screen does it: /table hands out the code as a cookie."""
    data = None if body is None else json.dumps(body).encode()
    with _browser.open(urllib.request.Request(URL + path, data), timeout=60) as response:
        return str(response.read().decode())


def wait_for_service() -> None:
    until("table page", lambda: fetch("/table"), 600)
    until("word to systemd", lambda: unit("ActiveState") == "active")


def state() -> Any:
    return json.loads(fetch("/api/state"))


def post(**command: Any) -> Any:
    return json.loads(fetch("/api/commands", {"id": str(uuid.uuid4()), **command}))


def new_game() -> None:
    post(type="new_game", mode="quest", players=[{"name": "Ana", "colour": "blue"}, {"name": "Bo", "colour": "red"}])


def game_in_progress() -> Any:
    new_game()
    return post(type="adjust", player="red", stat="level", by=3)["game"]


def is_browser_connected() -> bool:
    return "chromium" in run("ss", "-Htp", "dport", "=", ":8080")


def screenshot(name: str, runtime_dir: str) -> None:
    run("env", f"XDG_RUNTIME_DIR={runtime_dir}", "WAYLAND_DISPLAY=wayland-0", "grim", OUT / f"{name}.png")


def edit_settings(old: str, new: str) -> None:
    text = SETTINGS.read_text()
    assert old in text, f"the settings have no {old!r}"
    SETTINGS.write_text(text.replace(old, new))
