"""Shutting the computer down."""

import subprocess

from hardware.faults import DeviceError

ANSWER_SECONDS = 20


def power_off() -> None:
    """Ask systemd for an orderly shutdown. Raises DeviceError if it is refused."""
    try:
        result = subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"], capture_output=True, text=True, timeout=ANSWER_SECONDS
        )
    except FileNotFoundError as error:
        raise DeviceError("no_shutdown", "This computer has no systemd.") from error
    except subprocess.TimeoutExpired as error:
        raise DeviceError("no_shutdown", "systemd did not answer.") from error
    if result.returncode:
        raise DeviceError("no_shutdown", result.stderr.strip())
