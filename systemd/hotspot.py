"""The installer's helper for the hotspot: `hotspot.py add|keep|remove|profile SETTINGS`.

Every account can read the settings, as the table screen must. So the hotspot's section has a file of its own.
"""

import json
import os
import re
import secrets
import subprocess
import sys
from pathlib import Path

from companion.storage.settings import FORMAT, HOTSPOT_FILE, SettingsError, load_settings, read_settings_file
from hardware.network import HOTSPOT_ADDRESS
from hardware.wifi import PROFILE

NAME = "Quest table"
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None that could be taken for another.
PASSWORD_LENGTH = 12
PLACEHOLDER = "the-password-goes-here"  # Every account can see a command's arguments.
SECTION = re.compile(r"^[ \t]*\[\s*hotspot\s*\].*?(?=^[ \t]*\[|\Z)", re.IGNORECASE | re.MULTILINE | re.DOTALL)


def _write(file: Path, text: str, mode: int) -> None:
    """Replace the file whole or not at all."""
    draft = file.with_suffix(".new")
    draft.unlink(missing_ok=True)
    try:
        draft.touch(mode)
        with draft.open("w", encoding="utf-8") as stream:
            stream.write(text.rstrip() + "\n")
            stream.flush()
            os.fsync(stream.fileno())
        read_settings_file(draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _store(file: Path, name: str, password: str) -> None:
    name, password = (json.dumps(text, ensure_ascii=False) for text in (name, password))  # As TOML quotes them.
    text = f"format = {FORMAT}\n\n[hotspot]\nname = {name}\npassword = {password}"
    _write(file.with_name(HOTSPOT_FILE), text, 0o600)


def keep(file: Path) -> None:
    """Move a hotspot that stands in the settings themselves to its own file."""
    if hotspot := read_settings_file(file).hotspot:
        _store(file, hotspot.name, hotspot.password)
        _write(file, SECTION.sub("", file.read_text(encoding="utf-8-sig")), 0o644)
    if read_settings_file(file).hotspot:
        raise SettingsError(f"{file}: delete the hotspot's lines by hand. They are now in {HOTSPOT_FILE}.")


def add(file: Path) -> None:
    """Add a hotspot with a new password, unless there is one."""
    keep(file)
    if load_settings(file).hotspot is None:
        _store(file, NAME, "".join(secrets.choice(LETTERS) for _ in range(PASSWORD_LENGTH)))


def remove(file: Path) -> None:
    keep(file)
    file.with_name(HOTSPOT_FILE).unlink(missing_ok=True)


def profile(file: Path) -> None:
    """Print NetworkManager's profile for the hotspot, or nothing if there is none."""
    hotspot = load_settings(file).hotspot
    if hotspot is None:
        return
    properties = {
        "type": "wifi",
        "con-name": PROFILE,
        "connection.autoconnect-priority": "-100",  # A network that the Pi knows wins at start-up.
        "wifi.ssid": hotspot.name,
        "wifi.mode": "ap",
        "wifi.band": "bg",
        "wifi-sec.key-mgmt": "wpa-psk",
        "wifi-sec.proto": "rsn",
        "wifi-sec.pairwise": "ccmp",
        "wifi-sec.group": "ccmp",
        "wifi-sec.pmf": "disable",  # Some phones fail to join a Pi's radio with it on.
        "wifi-sec.psk": PLACEHOLDER,
        "ipv4.method": "shared",
        "ipv4.addresses": f"{HOTSPOT_ADDRESS}/24",
        "ipv6.method": "disabled",
    }
    words = [word for pair in properties.items() for word in pair]
    text = subprocess.check_output(["nmcli", "--offline", "connection", "add", *words], text=True)
    escaped = hotspot.password.replace("\\", r"\\").replace(" ", r"\s")
    print(text.replace(f"psk={PLACEHOLDER}", f"psk={escaped}"))


if __name__ == "__main__":
    try:
        {"add": add, "keep": keep, "remove": remove, "profile": profile}[sys.argv[1]](Path(sys.argv[2]))
    except (SettingsError, subprocess.CalledProcessError) as error:
        raise SystemExit(str(error)) from None
