"""Makes the Pi's own hotspot give way when a network that the Pi knows is back. It runs as root, in its own unit.

NetworkManager starts the hotspot whenever it has nothing better, as while a router restarts, and never leaves it.
"""

import logging
import re
import time
from collections.abc import Callable

import psutil

from hardware.health import ask
from hardware.network import HOTSPOT_ADDRESS

log = logging.getLogger(__name__)

PROFILE = "quest-companion-hotspot"
LOOK_SECONDS = 10
IN_USE_SECONDS = 30 * 60
"""The hotspot stays for this long after a phone last had the table open through it. Sleeping phones hang up."""
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 60, 30 * 60
"""After a network did not let the Pi in. Each try takes the hotspot away for up to half a minute."""
RESTART_SECONDS, SLOW_SCAN_SECONDS = 5 * 60, 60
"""A scan holds up phones that are joining, so scans are seldom once the hotspot has outlasted a router's restart."""
JOIN_SECONDS = 30
DNS_PORT = 53


def _nmcli(fields: str, *command: str) -> list[str]:
    return (ask("nmcli", "--escape", "no", "--get-values", fields, "connection", "show", *command) or "").splitlines()


def _known_networks(*which: str) -> list[str]:
    """The ids of the Wi-Fi profiles that NetworkManager joins by itself, the hotspot aside."""
    rows = [row.split(":", 3) for row in _nmcli("UUID,TYPE,AUTOCONNECT,NAME", *which)]
    return [row[0] for row in rows if row[1:3] == ["802-11-wireless", "yes"] and row[3] != PROFILE]


def _names_in_reach(radio: str) -> set[str] | None:
    """None if the radio cannot look while it is a hotspot. NetworkManager itself does not look then."""
    if (scan := ask("iw", "dev", radio, "scan", "flush", "ap-force")) is None:
        return None
    escaped = re.findall(r"^\tSSID: (.+)$", scan, re.MULTILINE)  # iw writes any odd byte as \xNN.
    return {name.encode().decode("unicode_escape").encode("latin-1").decode(errors="replace") for name in escaped}


def _is_in_use() -> bool:
    """A phone that joined by itself when the router went away only asks for names, and does not count."""
    links = [link.laddr for link in psutil.net_connections("tcp") if link.raddr]
    return any(own and own.ip.endswith(HOTSPOT_ADDRESS) and own.port != DNS_PORT for own in links)


def _join(profile: str) -> bool:
    return ask("nmcli", "--wait", str(JOIN_SECONDS), "connection", "up", profile) is not None


class Fallback:
    """Keeps the hotspot for when there is no other network, or phones are playing on it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._last_joined: list[str] = []
        self._stays_until = self._scans_at = self._eager_until = 0.0
        self._retry_seconds = FIRST_RETRY_SECONDS

    def look(self) -> None:
        """Call this every `LOOK_SECONDS`."""
        if not (radios := _nmcli("GENERAL.DEVICES", PROFILE)):
            self._last_joined = _known_networks("--active") or self._last_joined
            self._stays_until, self._retry_seconds = 0.0, FIRST_RETRY_SECONDS
            self._eager_until = self._clock() + RESTART_SECONDS
        elif _is_in_use():
            if self._clock() >= self._stays_until:
                log.info("A phone has the table open through the hotspot, so the hotspot stays.")
            self._stays_until = self._clock() + IN_USE_SECONDS
        elif self._clock() >= self._stays_until and (networks := self._worth_trying(radios[0])):
            log.info("Leaving the hotspot for a known network.")
            if not any(map(_join, networks)):
                log.info("It could not be joined, so the hotspot is back.")
                _join(PROFILE)
                self._stays_until = self._clock() + self._retry_seconds
                self._retry_seconds = min(2 * self._retry_seconds, LONGEST_RETRY_SECONDS)

    def _worth_trying(self, radio: str) -> list[str]:
        now = self._clock()
        if self._eager_until < now < self._scans_at or not (known := _known_networks()):
            return []
        self._scans_at = now + SLOW_SCAN_SECONDS
        if (names := _names_in_reach(radio)) is None:
            return self._last_joined
        return [network for network in known if names.intersection(_nmcli("802-11-wireless.ssid", network))]


def main() -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    fallback = Fallback()
    while True:
        fallback.look()
        time.sleep(LOOK_SECONDS)


if __name__ == "__main__":
    main()
