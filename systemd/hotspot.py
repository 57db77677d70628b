"""The installer's helper for the [hotspot] section: `hotspot.py add|remove|profile SETTINGS`."""

import os
import re
import secrets
import subprocess
import sys
from pathlib import Path

from companion.storage.settings import SettingsError, load_settings
from hardware.network import HOTSPOT_ADDRESS

NAME = "Quest table"
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None that could be taken for another.
PASSWORD_LENGTH = 12
SECTION = re.compile(r"^[ \t]*\[\s*hotspot\s*\].*?(?=^[ \t]*\[|\Z)", re.IGNORECASE | re.MULTILINE | re.DOTALL)


def _rewrite(file: Path, text: str) -> None:
    """Replace the settings whole or not at all."""
    draft = file.with_suffix(".new")
    try:
        with draft.open("w", encoding="utf-8") as stream:
            stream.write(text.rstrip() + "\n")
            stream.flush()
            os.fsync(stream.fileno())
        load_settings(draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def add(file: Path) -> None:
    """Add a hotspot with a new password, unless there is one."""
    if load_settings(file).hotspot is None:
        password = "".join(secrets.choice(LETTERS) for _ in range(PASSWORD_LENGTH))
        text = file.read_text(encoding="utf-8-sig").rstrip()
        _rewrite(file, f'{text}\n[hotspot]\nname = "{NAME}"\npassword = "{password}"')


def remove(file: Path) -> None:
    if load_settings(file).hotspot is not None:
        _rewrite(file, SECTION.sub("", file.read_text(encoding="utf-8-sig")))
    if load_settings(file).hotspot is not None:
        raise SettingsError(f"{file}: delete the hotspot's lines by hand.")


def profile(file: Path) -> None:
    """Print NetworkManager's profile for the hotspot, or nothing if there is none."""
    hotspot = load_settings(file).hotspot
    if hotspot is None:
        return
    properties = {
        "type": "wifi",
        "con-name": "quest-companion-hotspot",
        "connection.autoconnect-priority": "-100",  # A network that the Pi knows wins at start-up.
        "wifi.ssid": hotspot.name,
        "wifi.mode": "ap",
        "wifi.band": "bg",
        "wifi-sec.key-mgmt": "wpa-psk",
        "wifi-sec.proto": "rsn",
        "wifi-sec.pairwise": "ccmp",
        "wifi-sec.group": "ccmp",
        "wifi-sec.pmf": "disable",  # Some phones fail to join a Pi's radio with it on.
        "wifi-sec.psk": hotspot.password,
        "ipv4.method": "shared",
        "ipv4.addresses": f"{HOTSPOT_ADDRESS}/24",
        "ipv6.method": "disabled",
    }
    words = [word for pair in properties.items() for word in pair]
    raise SystemExit(subprocess.call(["nmcli", "--offline", "connection", "add", *words]))


if __name__ == "__main__":
    try:
        {"add": add, "remove": remove, "profile": profile}[sys.argv[1]](Path(sys.argv[2]))
    except SettingsError as error:
        raise SystemExit(str(error)) from None
