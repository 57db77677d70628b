"""Checks in a virtual machine, where the kernel and libcamera simulate a Pi's devices under the real libraries."""

import contextlib
import html
import os
import pwd
import re
import shutil
import signal
import subprocess
import threading
import time
import tomllib
from pathlib import Path

from appliance import (
    APP,
    DATA,
    HOTSPOT_SETTINGS,
    OUT,
    PYTHON,
    SETTINGS,
    edit_settings,
    fetch,
    game_in_progress,
    is_browser_connected,
    new_game,
    post,
    run,
    screenshot,
    state,
    unit,
    until,
    wait_for_service,
)

PINS = {"previous": 5, "next": 6, "ok": 13, "undo": 19, "light": 24}
PHONE = ("ip", "netns", "exec", "phone")
ROUTER = """network={
    ssid="Café 1"
    psk="a router's password"
    mode=2
    frequency=2437
    key_mgmt=WPA-PSK
    proto=RSN
    pairwise=CCMP
}
"""
VIRTUAL_CAMERA = """"Virtual0":
  supported_formats:
  - {width: 640, height: 480, frame_rates: [5, 5]}
  frames: {path: "/opt/frames/"}
  model: "virtual"
"""


def plug_in_devices() -> None:
    """Before the service starts: a GPIO header that is not chip 0, two radios, and a disk that can be frozen."""
    run("modprobe", "--all", "gpio-sim", "loop")
    board = Path("/sys/kernel/config/gpio-sim/pi")
    board.mkdir()
    for bank, label in (("a", "decoy"), ("b", "pinctrl-rp1")):
        (board / bank).mkdir()
        (board / bank / "label").write_text(label)
        (board / bank / "num_lines").write_text("54")
    (board / "live").write_text("1")
    run("modprobe", "mac80211_hwsim", "radios=2")
    run("ip", "netns", "add", "phone")
    run("iw", "phy", "phy1", "set", "netns", "name", "phone")
    run("mke2fs", "-q", "-t", "ext4", "/data.img", "300M")
    DATA.mkdir(exist_ok=True)
    run("mount", "/data.img", DATA)
    edit_settings("# light_pin", "light_pin")
    run("udevadm", "settle")


def line(name: str) -> Path:
    return next(Path("/sys/devices/platform").glob(f"gpio-sim*/gpiochip1/sim_gpio{PINS[name]}"))


def press(name: str, seconds: float = 0.2) -> None:
    """With a contact that bounces as it closes and as it opens."""
    with (line(name) / "pull").open("wb", buffering=0) as pull:
        for new, old, rest in ((b"pull-down", b"pull-up", seconds), (b"pull-up", b"pull-down", 3)):
            for level in (new, old, new, old, new, old, new):
                pull.write(level)
            time.sleep(rest)


def starts_at_boot() -> str:
    wait_for_service()
    assert unit("NRestarts") == "0"
    return "with no network but its own hotspot"


def a_phone_joins_through_the_hotspot() -> str:
    hotspot = tomllib.loads(HOTSPOT_SETTINGS.read_text())["hotspot"]
    until("hotspot", lambda: "10.42.0.1" in run("ip", "address"))
    Path("/run/phone.conf").write_text(run("wpa_passphrase", hotspot["name"], hotspot["password"]))
    run(*PHONE, "wpa_supplicant", "-B", "-i", "wlan1", "-c", "/run/phone.conf", "-P", "/run/radio.pid")
    lease = run(*PHONE, "busybox", "udhcpc", "-i", "wlan1", "-fqn", "-t", "30", "-s", "/bin/true")
    address = re.findall(r"lease of ([\d.]+)", lease)[0]
    run(*PHONE, "ip", "address", "add", f"{address}/24", "dev", "wlan1")
    assert "10.42.0.1:8080" in fetch("/table")
    code = re.findall(r"Table code: +(\S+)", run("journalctl", "-u", APP))[-1]
    wget = *PHONE, "busybox", "wget", "-qO-", f"--header=Authorization: Bearer {code}"
    assert html.escape(state()["prompt"]["text"], quote=False) in run(*wget, "http://10.42.0.1:8080/")
    stream = subprocess.Popen([*wget, "http://10.42.0.1:8080/live/phone"], stdout=subprocess.DEVNULL)
    try:
        until("word of the phone", lambda: "hotspot stays" in run("journalctl", "-u", f"{APP}-wifi"))
    finally:
        stream.kill()
    # The side that closes first lists a connection for another minute, which would count as a phone.
    until("end to the phone's connections", lambda: "10.42.0.1:8080" not in run("ss", "--tcp", "--all", "--numeric"))
    return f"a second radio was given {address} and opened the phone page"


def the_hotspot_gives_way_when_the_router_is_back() -> str:
    def active() -> str:
        return run("nmcli", "--get-values", "GENERAL.CONNECTION", "device", "show", "wlan0")

    def switch_router(is_on: bool) -> None:
        if is_on:
            run(*PHONE, "wpa_supplicant", "-B", "-i", "wlan1", "-c", "/run/router.conf", "-P", "/run/radio.pid")
        else:
            os.kill(int(Path("/run/radio.pid").read_text()), signal.SIGTERM)
            until("silence", lambda: not Path("/run/radio.pid").exists())

    def is_home() -> bool:
        return active() == "home" and "192.168.7.2" in run("ip", "address")

    switch_router(False)  # The second radio has been the phone so far.
    Path("/run/router.conf").write_text(ROUTER)
    switch_router(True)
    security = "wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.psk", "a router's password"
    address = "ipv4.method", "manual", "ipv4.addresses", "192.168.7.2/24", "ipv6.method", "disabled"
    run("nmcli", "connection", "add", "type", "wifi", "con-name", "home", "ssid", "Café 1", *security, *address)
    time.sleep(60)
    assert active() == f"{APP}-hotspot"
    run("systemctl", "restart", f"{APP}-wifi")  # It would remember the phone for half an hour.
    until("router's network", is_home, 300)
    assert "off" in run("iw", "dev", "wlan0", "get", "power_save")
    switch_router(False)
    until("hotspot", lambda: active() == f"{APP}-hotspot", 400)
    switch_router(True)
    started = time.monotonic()
    until("return to the router", is_home, 300)
    return f"not while a phone had used it, else {time.monotonic() - started:.0f} s after it, with power saving off"


def lgpio_presses_play() -> str:
    assert (state()["buttons"], state()["game"]) == ("ready", None)
    press("ok")
    until("game", lambda: state()["game"], 30)
    before = state()["prompt"]
    for name in ("next", "next", "previous", "ok"):
        press(name)
    until("roll", lambda: state()["prompt"] != before, 30)
    assert [event["values"] for event in state()["events"] if event["kind"] == "rolled"] == [[2]], state()["events"]
    press("undo")
    until("undo", lambda: state()["prompt"] == before, 30)
    return "bouncing contacts on chip 1 started a game, chose the face 2, and undid it"


def a_hold_is_not_also_a_tap() -> str:
    before, page = state(), fetch("/table")
    press("ok", 2.5)
    until("change of screen", lambda: fetch("/table") != page, 30)
    assert state() == before
    press("ok")
    return "the screen changed, and the game did not"


def a_webcam_comes_back_by_itself() -> str:
    assert state()["camera"] == "missing"
    process, driver = unit("MainPID"), Path("/sys/bus/platform/drivers/vivid")
    run("modprobe", "vivid", "n_devs=1", "node_types=0x1")
    until("webcam", lambda: state()["camera"] == "ready")
    until("picture", lambda: "picture" in fetch("/api/camera"))
    (driver / "unbind").write_text("vivid.0")
    until("word of the loss", lambda: state()["camera"] == "lost")
    game_in_progress()
    until("release of the driver", lambda: run("modprobe", "--remove", "vivid", status=None) == "")
    run("modprobe", "vivid", "n_devs=1", "node_types=0x1")
    until("return of the webcam", lambda: state()["camera"] == "ready")
    (driver / "unbind").write_text("vivid.0")
    assert unit("MainPID") == process
    return "missing, ready, lost and ready again in one process"


def change_devices() -> None:
    """From the next start: a ribbon camera, and the other GPIO driver."""
    shutil.copytree("/share/frames", "/opt/frames")
    configuration = Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml")
    configuration.parent.mkdir(parents=True, exist_ok=True)
    configuration.write_text(VIRTUAL_CAMERA)
    edit_settings('gpio_driver = "lgpio"', 'gpio_driver = "rpigpio"')
    # rpi-lgpio takes these from the device tree, which this machine lacks.
    run("systemctl", "set-environment", "RPI_LGPIO_CHIP=1", "RPI_LGPIO_REVISION=c04170")


def a_hung_table_is_restarted_with_the_game_intact() -> str:
    game, first = game_in_progress(), unit("MainPID")
    change_devices()

    def post_into_the_hang() -> None:
        with contextlib.suppress(OSError):
            post(type="adjust", player="blue", stat="gold", by=100)

    run("fsfreeze", "--freeze", DATA)
    try:
        threading.Thread(target=post_into_the_hang).start()
        time.sleep(5)
        assert "ok" in fetch("/healthz")
        until("watchdog", lambda: unit("Result") == "watchdog", 240)
    finally:
        run("fsfreeze", "--unfreeze", DATA)
    until("new process", lambda: unit("MainPID") not in (first, "0"))
    wait_for_service()
    assert (state()["game"]["id"], state()["game"]["players"][1]) == (game["id"], game["players"][1])
    return "its writer hung on a frozen disk while /healthz still answered"


def rpigpio_presses_play() -> str:
    game_in_progress()
    press("undo")
    until("undo", lambda: state()["game"]["players"][1]["level"] == 1, 30)
    return "undo, through RPi.GPIO's interface"


def libcameras_numbers_are_ours() -> str:
    code = """
from libcamera import controls as c
from hardware import picamera as p
theirs = (c.AfModeEnum.Manual, c.AfModeEnum.Auto, c.AfTriggerEnum.Start, c.AfStateEnum.Failed,
          c.AfStateEnum.Focused, c.AeFlickerModeEnum.Manual, c.AfSpeedEnum.Fast, c.AfMeteringEnum.Windows,
          c.AwbModeEnum.Indoor)
assert [each.value for each in theirs] == [p.AF_MODE_MANUAL, p.AF_MODE_AUTO, p.AF_TRIGGER_START,
                                           p.AF_STATE_FAILED, p.AF_STATE_FOCUSED, p.FLICKER_MANUAL,
                                           p.AF_SPEED_FAST, p.AF_METERING_WINDOWS, p.AWB_INDOOR]
"""
    source = Path("/share/project/hardware/picamera.py").read_text()
    names = sorted(set(re.findall(r'\b([A-Z][a-z]+[A-Z]\w+)(?:=|": )', source)))
    run(PYTHON, "-c", code + "".join(f"c.{name}\n" for name in names))
    return f"the enumerations match, and it knows {', '.join(names)}"


def picamera2_frames_become_a_roll() -> str:
    until("camera", lambda: state()["camera"] == "ready", 300)
    new_game()
    deadline, light = time.monotonic() + 300, line("light") / "value"
    while light.read_text().strip() != "1":
        assert time.monotonic() < deadline, f"the light never blinked: {state()}"
        time.sleep(0.03)
    now = state()
    rolls = {event["player"]: event["values"] for event in now["events"] if event["kind"] == "rolled"}
    assert (rolls, now["game"]["turn"]) == ({"blue": [2], "red": [5]}, "red"), now
    return "blue 2 and red 5 went to their players, and the light blinked"


def the_doctor_finds_every_part() -> str:
    # The service goes on without the camera, which leaves Chromium some of the processor.
    edit_settings('gpio_driver = "rpigpio"', 'gpio_driver = "lgpio"')
    shutil.copy(SETTINGS, "/run/doctor.toml")
    edit_settings('camera = "auto"', 'camera = "none"')
    options = ("--settings", "/run/doctor.toml", "--picture", OUT / "camera.jpg")
    report = run(f"/usr/local/bin/{APP}", "doctor", *options, status=None)
    (OUT / "doctor.log").write_text(report)
    wait_for_service()
    for part in ("Settings", "Service", "Network", "Storage", "Camera", "Buttons"):
        assert re.search(rf"^ok +{part}", report, re.MULTILINE), report
    assert report.count("correctly") == 3 and "table screen's service is inactive" in report, report
    return "it also saw that the screen had not started; see doctor.log and camera.jpg"


def the_kiosk_unit_shows_the_table() -> str:
    assert unit("UnitFileState", f"{APP}-kiosk") == "enabled"
    Path("/run/rig-screen").touch()
    run("systemctl", "start", f"{APP}-kiosk")
    until("browser on the table", is_browser_connected, 600)
    time.sleep(90)
    screenshot("vm-kiosk", f"/run/user/{pwd.getpwnam('quest-kiosk').pw_uid}")
    assert unit("NRestarts", f"{APP}-kiosk") == "0"
    return "see vm-kiosk.png"


def a_long_hold_and_a_confirmation_shut_down() -> str:
    def is_stopping() -> bool:
        return run("systemctl", "is-system-running", status=None) == "stopping"

    # Chromium is paused, or it would stretch a tap into a hold.
    run("systemctl", "kill", "--signal=STOP", f"user-{pwd.getpwnam('quest-kiosk').pw_uid}.slice")
    press("undo", 7)
    time.sleep(10)
    assert not is_stopping()
    press("next")
    press("ok")
    until("shutdown", is_stopping, 90)
    return "polkit let the confined service power off, with the screen's session open"


CHECKS = [
    starts_at_boot,
    a_phone_joins_through_the_hotspot,
    the_hotspot_gives_way_when_the_router_is_back,
    lgpio_presses_play,
    a_hold_is_not_also_a_tap,
    a_webcam_comes_back_by_itself,
    a_hung_table_is_restarted_with_the_game_intact,
    picamera2_frames_become_a_roll,
    rpigpio_presses_play,
    libcameras_numbers_are_ours,
    the_doctor_finds_every_part,
    the_kiosk_unit_shows_the_table,
    a_long_hold_and_a_confirmation_shut_down,
]
