"""Checks in a container with systemd and no devices, on a root where the installer has run once."""

import os
import signal
import time
import tomllib
from pathlib import Path

from appliance import (
    APP,
    DATA,
    HOTSPOT_SETTINGS,
    PYTHON,
    SETTINGS,
    edit_settings,
    fetch,
    game_in_progress,
    is_browser_connected,
    run,
    screenshot,
    state,
    unit,
    until,
    wait_for_service,
)

INSTALLER = "/share/project/systemd/install.sh"
CURRENT = Path("/opt/quest-companion/current")
HOTSPOT = Path("/etc/NetworkManager/system-connections/quest-companion-hotspot.nmconnection")
KIOSK = Path("/etc/systemd/system/quest-companion-kiosk.service")


def install(*options: str, status: int = 0, wheels: str = "/share/wheels") -> str:
    return run("env", "PIP_NO_INDEX=1", f"PIP_FIND_LINKS={wheels}", INSTALLER, *options, status=status)


def starts_at_boot_without_devices() -> str:
    wait_for_service()
    until("word of the missing camera", lambda: state()["camera"] == "missing")
    assert state()["buttons"] == "missing"
    assert Path(f"/proc/{unit('MainPID')}").owner() == APP
    return run("systemd-analyze", "security", "--threshold=30", APP).splitlines()[-1]


def keeps_the_systems_numpy() -> str:
    code = "import sys, cv2, numpy as n; print(sys.version.split()[0], cv2.__version__, n.__version__, n.__file__)"
    python, opencv, numpy, file = run(PYTHON, "-c", code).split()
    assert file.startswith("/usr/lib/"), file
    return f"Python {python}, OpenCV {opencv}, numpy {numpy}"


def only_the_service_can_read_the_hotspots_password() -> str:
    password = tomllib.loads(HOTSPOT_SETTINGS.read_text())["hotspot"]["password"]
    assert f"psk={password}" in HOTSPOT.read_text()

    def readable_by(user: str) -> list[str]:
        search = "grep", "-rlsF", password, "/etc", "/var/log", "/var/lib", "/run", "/tmp", "--devices=skip"
        return run("setpriv", f"--reuid={user}", "--regid=65534", "--init-groups", *search, status=None).split()

    assert readable_by("nobody") == readable_by("quest-kiosk") == []
    code = "from companion.storage.settings import load_settings; print(load_settings().hotspot.password)"
    assert run("runuser", "-u", APP, "--", PYTHON, "-I", "-c", code) == password
    return "no other account finds it in any file"


def restarts_when_frozen() -> str:
    game, first = game_in_progress(), unit("MainPID")
    os.kill(int(first), signal.SIGSTOP)
    until("new process", lambda: unit("MainPID") not in (first, "0"))
    wait_for_service()
    assert state()["game"] == game
    assert "Watchdog timeout" in run("journalctl", "-u", APP)
    report = fetch("/api/report")
    assert "Fatal Python error: Aborted" in report, report
    return "by the watchdog, with the game intact and a traceback in the bug report"


def upgrades_without_touching_data() -> str:
    game, before = game_in_progress(), CURRENT.resolve()
    edit_settings("mains_hz = 50", "mains_hz = 60")
    settings = SETTINGS.read_text()
    install()
    assert CURRENT.resolve() != before and not before.exists()
    assert (state()["game"], SETTINGS.read_text()) == (game, settings)
    assert HOTSPOT.stat().st_mode & 0o777 == 0o600
    return "the game, the settings and the hotspot's password are intact"


def stops_clearly_and_changes_nothing() -> str:
    before, process = sorted(CURRENT.parent.iterdir()), unit("MainPID")
    assert "needs root" in run("setpriv", "--reuid=65534", INSTALLER, status=1)
    assert "no option '--hotpot'" in install("--hotpot", status=2)
    assert "pip could not install" in install(status=1, wheels="/srv")
    edit_settings("port =", "prot =")
    assert "Did you mean 'port'?" in install(status=1)
    edit_settings("prot =", "port =")
    assert (sorted(CURRENT.parent.iterdir()), unit("MainPID")) == (before, process)
    return "without root, with a wrong option, with no packages to be had, and with a misspelt setting"


def the_screen_names_a_bad_setting_and_then_opens_the_table() -> str:
    game_in_progress()
    edit_settings("port =", "prot =")
    options = ["--unit=screen", "--uid=quest-kiosk", "--property=RuntimeDirectory=screen"]
    settings = ["HOME=/run/screen", "XDG_RUNTIME_DIR=/run/screen", "WLR_BACKENDS=headless", "WLR_RENDERER=pixman"]
    run("systemd-run", *options, "env", *settings, "cage", "--", PYTHON, CURRENT / "kiosk.py")
    try:
        time.sleep(20)
        assert not is_browser_connected()
        screenshot("screen-bad-setting", "/run/screen")
    finally:
        edit_settings("prot =", "port =")
    until("browser on the table", is_browser_connected, 60)
    time.sleep(8)
    screenshot("screen-table", "/run/screen")
    run("systemctl", "stop", "screen")
    return "see screen-bad-setting.png and screen-table.png"


def uses_the_desktop_where_there_is_one() -> str:
    assert KIOSK.exists()
    Path("/etc/systemd/system/display-manager.service").write_text("[Service]\nExecStart=/bin/true\n")
    install("--no-hotspot")
    assert Path("/etc/xdg/autostart/quest-companion.desktop").exists()
    assert not KIOSK.exists() and not HOTSPOT.exists()
    return "an autostart entry replaces the kiosk unit, and --no-hotspot removes the hotspot"


def uninstalls_and_keeps_the_games() -> str:
    game = game_in_progress()
    install("--uninstall")
    install("--uninstall")
    assert unit("LoadState") == "not-found"
    left = run("find", "/etc", "/opt", "/usr/local", "-name", "*quest-companion*").split()
    assert left == [str(SETTINGS.parent)], left
    assert any(DATA.iterdir())
    install()
    assert state()["game"] == game
    return "installing again resumes the game"


SCREEN_CHECKS = [the_screen_names_a_bad_setting_and_then_opens_the_table, uses_the_desktop_where_there_is_one]
CHECKS = [
    starts_at_boot_without_devices,
    keeps_the_systems_numpy,
    only_the_service_can_read_the_hotspots_password,
    restarts_when_frozen,
    upgrades_without_touching_data,
    stops_clearly_and_changes_nothing,
    *(SCREEN_CHECKS if "trixie" in Path("/etc/os-release").read_text() else []),
    uninstalls_and_keeps_the_games,
]
