"""The addresses at which phones can reach this computer."""

import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv4Address

import psutil

HOTSPOT_ADDRESS = "10.42.0.1"
EVERYWHERE = ("0.0.0.0", "::")
"""Hosts that stand for every address."""

# Containers, virtual machines and VPNs: their addresses mean nothing to a phone in the same room.
VIRTUAL = ("br-", "cni", "docker", "lxc", "lxd", "podman", "tailscale", "tap", "tun", "utun", "vbox", "veth", "virbr",
           "vmnet", "wg", "zt")  # fmt: skip


def addresses() -> list[str]:
    """The IPv4 addresses of the links that are up, best first: Wi-Fi, which is where phones are, before cable."""
    links = psutil.net_if_stats()
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in links and links[name].isup and not name.startswith(VIRTUAL)
    ]
    found.sort(key=lambda link: (not link[0].startswith("wl"), not link[1].is_private, link[0]))
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]


def is_serving(port: int) -> bool:
    """Whether a server on this computer answers `/healthz`."""
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=3)) as connection:
            connection.request("GET", "/healthz")
            with connection.getresponse() as response:
                return response.status == 200
    except (OSError, HTTPException):
        return False
