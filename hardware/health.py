"""What the operating system says about itself, screens, power and services."""

import platform
import subprocess
from pathlib import Path

SCREENS = Path("/sys/class/drm")
MODEL = Path("/proc/device-tree/model")
ANSWER_SECONDS = 150  # Starting a service returns only once it is ready.

# Bits of the firmware's report: the state now, and the same 16 places higher for "at any time since power-on".
UNDER_VOLTAGE = 0x10001
THROTTLED = 0xE000E


def ask(*command: str) -> str | None:
    """A system tool's output, or None if the tool is absent or fails."""
    try:
        return subprocess.run(
            command, capture_output=True, text=True, timeout=ANSWER_SECONDS, check=True
        ).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return None


def model() -> str | None:
    """Which Raspberry Pi this is, or None for another computer."""
    return MODEL.read_text().strip("\0") if MODEL.exists() else None


def operating_system() -> str:
    """Its name and version, without the computer's own name."""
    try:
        return f"{platform.freedesktop_os_release()['PRETTY_NAME']}, kernel {platform.release()}"
    except OSError:
        return platform.platform()


def connected_screens() -> list[str]:
    """The ports that have a screen, such as `HDMI-A-1`."""
    ports = sorted(SCREENS.glob("card*-*/status"))
    return [port.parent.name.partition("-")[2] for port in ports if port.read_text().strip() == "connected"]


def power_flags() -> int | None:
    """The Pi firmware's report on voltage and heat, or None on another computer."""
    report = ask("vcgencmd", "get_throttled") or ""
    return int(report.removeprefix("throttled="), 16) if report.startswith("throttled=") else None


def unit_state(unit: str) -> str | None:
    """A systemd unit's state, such as `active` or `failed`, or None if it is not installed."""
    if ask("systemctl", "show", "--value", "--property=LoadState", unit) != "loaded":
        return None
    return ask("systemctl", "show", "--value", "--property=ActiveState", unit)
