"""Telling systemd that the service is alive. Outside systemd both calls do nothing."""

import logging
import os
import socket

log = logging.getLogger(__name__)


def notify(message: str) -> None:
    """Send a state such as `READY=1`, `WATCHDOG=1` or `STOPPING=1`. Never raises or blocks."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):
        address = "\0" + address[1:]
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.sendto(message.encode(), socket.MSG_DONTWAIT, address)
    except OSError as error:
        log.warning("systemd did not get %s: %s", message, error)


def watchdog_interval() -> float | None:
    """Seconds to leave between `WATCHDOG=1` messages (a third of systemd's limit), or None if nothing watches."""
    limit = os.environ.get("WATCHDOG_USEC", "")
    is_ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
    return int(limit) / 3e6 if is_ours and limit.isdecimal() and int(limit) else None
