import os
import socket
import tempfile
from types import SimpleNamespace

import psutil
import pytest

from hardware.faults import DeviceError
from hardware.network import addresses
from hardware.power import power_off
from hardware.watchdog import notify, watchdog_interval


def test_systemd_is_told_over_its_socket_and_its_absence_is_survived(monkeypatch, caplog):
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        notify("READY=1")
        assert "READY=1" in caplog.text
        systemd.bind(f"{folder}/notify")
        notify("WATCHDOG=1")
        assert systemd.recv(100, socket.MSG_DONTWAIT) == b"WATCHDOG=1"


@pytest.mark.parametrize(
    ("limit", "is_ours", "interval"), [("30000000", True, 10), ("30000000", False, None), ("", True, None)]
)
def test_the_watchdog_is_fed_well_within_its_limit(monkeypatch, limit, is_ours, interval):
    monkeypatch.setenv("WATCHDOG_USEC", limit)
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid() if is_ours else os.getppid()))
    assert watchdog_interval() == interval


def test_powering_off_asks_systemd_and_passes_on_a_refusal(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))  # The real systemctl is out of reach.
    with pytest.raises(DeviceError, match="no systemd"):
        power_off()
    (tmp_path / "systemctl").write_text('#!/bin/sh\necho "denied: $*" >&2\nexit 1\n')
    (tmp_path / "systemctl").chmod(0o755)
    with pytest.raises(DeviceError, match="denied: --no-ask-password poweroff"):
        power_off()


def test_addresses_are_those_a_phone_can_reach_with_wifi_first(monkeypatch):
    links = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "192.168.1.20",
        "eth1": "169.254.3.4",
        "tailscale0": "100.64.0.7",
        "usb0": "192.168.7.2",
        "wlan0": "10.42.0.1",
    }
    ipv6 = SimpleNamespace(family=socket.AF_INET6, address="fe80::1")
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "usb0") for name in links})
    monkeypatch.setattr(
        psutil,
        "net_if_addrs",
        lambda: {name: [ipv6, SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in links.items()},
    )
    assert addresses() == ["10.42.0.1", "192.168.1.20"]
    links["wlan0"] = "192.168.1.31"
    assert addresses()[0] == "192.168.1.31"
