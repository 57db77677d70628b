"""The hotspot's giving way, against what nmcli and iw print. `tools/pi_rig` tries it on simulated radios."""

from types import SimpleNamespace

import psutil
import pytest

from hardware.wifi import IN_USE_SECONDS, LOOK_SECONDS, PROFILE, Fallback


class Pi:
    def __init__(self):
        self.now, self.active, self.joins, self.ports, self.scans = 0, "home", [], [], 0
        self.is_router_on = self.is_password_right = self.can_scan = True
        self.fallback = Fallback(lambda: self.now)

    def ask(self, *command):
        rows = {"home": "home:802-11-wireless:yes:My: flat", PROFILE: f"ap:802-11-wireless:yes:{PROFILE}"}
        match command:
            case ("iw", *_):
                self.scans += 1
                names = ["Neighbour", *[r"Caf\xc3\xa9: 2"] * self.is_router_on]
                return "".join(f"BSS 02:00\n\tSSID: {name}\n" for name in names) if self.can_scan else None
            case (*_, "up", profile):
                self.joins.append(profile)
                is_joined = profile == PROFILE or (self.is_router_on and self.is_password_right)
                self.active = profile if is_joined else None
                return "" if is_joined else None
            case (*_, "GENERAL.DEVICES", "connection", "show", _):
                return "wlan0" if self.active == PROFILE else ""
            case (*_, "--active"):
                return rows[self.active]
            case (*_, "show"):
                return "\n".join([*rows.values(), "cable:802-3-ethernet:yes:Wired"])
            case (*_, "show", "home"):
                return "Café: 2"

    def connections(self, kind):
        return [SimpleNamespace(laddr=SimpleNamespace(ip="10.42.0.1", port=port), raddr=1) for port in self.ports]

    def wait(self, seconds):
        for _ in range(seconds // LOOK_SECONDS):
            self.now += LOOK_SECONDS
            self.fallback.look()
        return self.active


@pytest.fixture
def pi(monkeypatch):
    """One whose router has just gone, so that NetworkManager has started the hotspot."""
    pi = Pi()
    monkeypatch.setattr("hardware.wifi.ask", pi.ask)
    monkeypatch.setattr(psutil, "net_connections", pi.connections)
    pi.wait(20)
    pi.is_router_on, pi.active = False, PROFILE
    return pi


def test_the_hotspot_stays_while_the_router_is_away_and_gives_way_when_it_is_back(pi):
    pi.ports = [53]
    assert (pi.wait(200), pi.joins) == (PROFILE, [])
    pi.is_router_on = True
    assert pi.wait(LOOK_SECONDS) == "home"


def test_after_five_minutes_it_scans_only_once_a_minute(pi):
    pi.wait(300)
    pi.scans = 0
    assert (pi.wait(600), pi.scans) == (PROFILE, 10)
    pi.is_router_on = True
    assert pi.wait(60) == "home"


def test_it_stays_under_a_game_that_has_moved_to_it_even_while_the_phones_sleep(pi):
    pi.ports = [8080]
    pi.wait(20)
    pi.is_router_on, pi.ports = True, []
    assert pi.wait(IN_USE_SECONDS - 60) == PROFILE
    assert pi.wait(120) == "home"


def test_a_network_that_refuses_the_pi_is_tried_ever_more_seldom(pi):
    pi.is_router_on, pi.is_password_right = True, False
    assert pi.wait(1000) == PROFILE
    assert pi.joins == ["home", PROFILE] * 5


def test_a_radio_that_cannot_look_tries_the_network_that_it_was_on(pi):
    pi.can_scan = False
    assert pi.wait(30) == PROFILE
    pi.is_router_on = True
    assert pi.wait(60) == "home"
