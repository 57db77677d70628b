"""Checks of the computer: service, screen, network, storage and power. None of them disturbs a game."""

import os
import shutil
import tempfile
from pathlib import Path

from companion.runtime.doctor.findings import Finding
from companion.storage.settings import APP, Settings
from hardware import health, network

KIOSK = f"{APP}-kiosk"
LEAST_FREE_MB = 100


def check_service(state: str | None, port: int) -> Finding:
    if network.is_serving(port):
        return Finding("ok", f"Answering on port {port}.")
    if state is None:
        return Finding("note", "Not running.", f"Start it with: {APP} serve")
    return Finding(
        "FAIL",
        f"It is {state}, and does not answer on port {port}.",
        f"Run 'sudo systemctl restart {APP}'. If that does not help, 'journalctl -b -u {APP}' says why.",
    )


def check_screen(port: int) -> Finding:
    screens, kiosk = health.connected_screens(), health.unit_state(KIOSK)
    if kiosk is None:
        found = f"Connected: {', '.join(screens)}." if screens else "None was detected."
        return Finding("ok" if screens else "note", found, f"The table page is http://127.0.0.1:{port}/table")
    if not screens:
        remedy = "Use the HDMI port next to the power socket, and switch the screen on before the Pi."
        return Finding("FAIL", "No screen is connected.", remedy)
    if kiosk != "active":
        remedy = "Restart the Pi. If that does not help, 'journalctl -b -t cage' says why."
        return Finding("FAIL", f"The table screen's service is {kiosk}.", remedy)
    return Finding("ok", f"The table screen runs on {', '.join(screens)}.")


def check_network(settings: Settings) -> Finding:
    addresses = network.addresses()
    if not addresses:
        remedy = "Join a Wi-Fi network, plug in a cable, or run the installer with --hotspot."
        return Finding("FAIL", "There is no network, so phones cannot join.", remedy)
    if settings.host not in (*network.EVERYWHERE, *addresses):
        return Finding("note", f"Only '{settings.host}' is served.", 'For phones, set host = "0.0.0.0".')
    served = addresses if settings.host in network.EVERYWHERE else [settings.host]
    return Finding(
        "ok",
        "Phones can use " + " or ".join(f"http://{address}:{settings.port}" for address in served),
        "A guest network keeps its devices apart: use the main one, or the installer's --hotspot.",
    )


def nearest_folder(data_dir: Path) -> Path:
    """The service makes its folder only when it first starts."""
    return next(path for path in (data_dir, *data_dir.parents) if path.exists())


def check_storage(data_dir: Path) -> Finding:
    folder = nearest_folder(data_dir)
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(b"?")
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        remedy = "Run this with sudo, or give --data-dir. A card that has turned read-only needs replacing."
        return Finding("FAIL", f"Nothing can be saved ({error.strerror}) in {data_dir}.", remedy)
    free = shutil.disk_usage(folder).free // 2**20
    if free < LEAST_FREE_MB:
        return Finding("FAIL", f"Only {free} MB are free in {data_dir}.", "Make room, as with: sudo apt-get clean")
    return Finding("ok", f"{free} MB are free in {data_dir}.")


def check_power() -> Finding:
    flags = health.power_flags()
    if flags is None:
        return Finding("note", "Only a Raspberry Pi reports on its supply.")
    if flags & health.UNDER_VOLTAGE:
        remedy = "Use the official supply (15 W for a Pi 4, 27 W for a Pi 5), and power the screen separately."
        return Finding("FAIL", "The voltage has been too low since power-on.", remedy)
    if flags & health.THROTTLED:
        return Finding("FAIL", "The Pi has slowed down from heat since power-on.", "Give it air, or fit a cooler.")
    return Finding("ok", "Neither low voltage nor overheating since power-on.")
