"""Shutting the computer down."""

import subprocess

ANSWER_SECONDS = 20


def power_off() -> None:
    """Ask systemd for an orderly shutdown. Raises OSError with the cause if it is refused."""
    try:
        result = subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"], capture_output=True, text=True, timeout=ANSWER_SECONDS
        )
    except FileNotFoundError as error:
        raise OSError("This computer cannot be shut down from here: it has no systemd.") from error
    except subprocess.TimeoutExpired as error:
        raise OSError("The system did not answer the request to shut down.") from error
    if result.returncode:
        raise OSError(f"The system refused to shut down: {result.stderr.strip()}")
