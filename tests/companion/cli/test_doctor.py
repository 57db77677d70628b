import re
import socket
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from gpiozero.pins.mock import MockFactory

from companion.cli import doctor, main
from companion.runtime.doctor import examination, system, timings
from companion.runtime.doctor.findings import Finding
from companion.runtime.doctor.timings import check_new_card
from companion.storage.settings import Settings

SYSTEMCTL = """case "$*" in
*LoadState*) echo loaded ;;
*ActiveState*) echo active ;;
*) echo "$*" >>"${0%/*}/calls"; exit STATUS ;;
esac"""


def verdicts_in(text):
    return {part: verdict for verdict, part in re.findall(r"^(ok|note|FAIL) +(\w+)", text, re.MULTILINE)}


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """A laptop with a folder for a camera and mock pins. The real system tools are out of reach."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(timings, "check_new_card", lambda: Finding("note", "Left to one test, as it takes seconds."))
    for limit in ("SLOWEST_DICE_MS", "SLOWEST_TAP_MS", "SLOWEST_KNOWN_CARD_MS", "SLOWEST_NEW_CARD_MS"):
        monkeypatch.setattr(timings, limit, float("inf"))  # Tests share the processor.
    monkeypatch.setattr("hardware.health.SCREENS", tmp_path)
    monkeypatch.setattr("hardware.network.addresses", lambda: ["192.168.1.20"])
    cv2.imwrite(str(tmp_path / "view.png"), np.full((30, 40, 3), 120, np.uint8))

    def tool(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    def examine(*options, settings=""):
        (tmp_path / "s.toml").write_text(f"port = {port}\ncamera = '{tmp_path}'\n{settings}")
        arguments = ["doctor", "--settings", str(tmp_path / "s.toml"), "--data-dir", str(tmp_path / "data"), *options]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        result.verdicts = verdicts_in(result.output)
        return result

    with socket.socket() as silent, closing(MockFactory()) as pins:
        silent.bind(("127.0.0.1", 0))
        port = silent.getsockname()[1]
        monkeypatch.setattr("hardware.buttons.pin_factory", lambda driver: pins)
        yield SimpleNamespace(examine=examine, tool=tool, pins=pins, port=port)


def test_a_healthy_laptop_passes_and_the_picture_is_saved(computer, tmp_path, monkeypatch):
    monkeypatch.setattr(timings, "check_new_card", check_new_card)
    result = computer.examine("--picture", str(tmp_path / "seen.jpg"))
    assert result.verdicts == {
        **dict.fromkeys(
            ["Settings", "Network", "Storage", "Camera", "Buttons", "Dice", "Tap", "Cards", "Reading"], "ok"
        ),
        **dict.fromkeys(["Service", "Screen", "Power"], "note"),
    }
    assert f"http://192.168.1.20:{computer.port}" in result.output
    assert re.search(r"read correctly in \d+ ms", result.output)
    assert re.search(r"A tap is saved .* in \d+ ms", result.output)
    assert cv2.imread(str(tmp_path / "seen.jpg")).shape == (30, 40, 3)
    assert result.exit_code == 0


def test_each_fault_of_a_pi_is_named_with_its_remedy(computer, tmp_path, monkeypatch):
    computer.tool("systemctl", SYSTEMCTL.replace("STATUS", "0"))
    computer.tool("vcgencmd", "echo throttled=0x50000")
    monkeypatch.setattr("hardware.network.addresses", list)
    cv2.imwrite(str(tmp_path / "view.png"), np.zeros((30, 40, 3), np.uint8))
    (tmp_path / "data").write_text("a file in the folder's place")
    result = computer.examine()
    failed = [part for part, verdict in result.verdicts.items() if verdict == "FAIL"]
    assert failed == ["Service", "Screen", "Network", "Storage", "Power", "Camera", "Tap"]
    for remedy in ("journalctl", "HDMI", "--hotspot", "--data-dir", "official supply", "Uncover the lens"):
        assert remedy in result.output
    assert result.exit_code == 1
    assert re.findall("stop|start", (tmp_path / "calls").read_text()) == ["stop", "start"]


def test_devices_that_the_service_holds_are_left_alone_without_root(computer, tmp_path):
    computer.tool("systemctl", SYSTEMCTL.replace("STATUS", "1"))
    computer.tool("vcgencmd", "echo throttled=0x0")
    (tmp_path / "card1-HDMI-A-1").mkdir()
    (tmp_path / "card1-HDMI-A-1/status").write_text("connected\n")
    verdicts = computer.examine().verdicts
    assert [verdicts[part] for part in ("Camera", "Buttons", "Screen", "Power")] == ["note", "note", "ok", "ok"]


def test_bad_settings_are_named_and_the_other_parts_still_checked(computer, monkeypatch):
    monkeypatch.setattr(
        examination, "Settings", lambda real=examination.Settings: real(camera="none", port=computer.port)
    )
    result = computer.examine(settings="[pins]\nok = 5")
    assert "both on GPIO 5" in result.output
    assert (result.verdicts["Settings"], result.verdicts["Dice"], result.exit_code) == ("FAIL", "ok", 1)


def test_the_report_has_the_findings_and_the_log_but_no_path_address_or_password(computer, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/log.txt").write_text("INFO hardware.camera: Camera lost.\n")
    hotspot = "host = 'zelda.local'\n[hotspot]\nname = 'Zelda flat'\npassword = 'hunter2hunter2'"
    result = computer.examine("--report", str(tmp_path / "report.txt"), settings=hotspot)
    report = (tmp_path / "report.txt").read_text()
    assert verdicts_in(report) == result.verdicts
    for told in (f"numpy {np.__version__}", "hotspot = True", "Camera lost.", "Pictures of 40 x 30", " ms."):
        assert told in report
    for secret in (tmp_path.name, "192.168", "Zelda", "zelda", "hunter2"):
        assert secret not in report


def test_a_server_on_every_ipv6_address_serves_phones_too(computer):
    finding = system.check_network(Settings(host="::"))
    assert (finding.verdict, finding.detail) == ("ok", "Phones can use http://192.168.1.20:8080")


def test_swapped_wires_are_found_by_pressing(computer, monkeypatch):
    wiring = {"Press previous.": 6, "Press next.": 5, "Press ok.": 13, "Press undo.": 19}

    def echo_and_press(message, echo=doctor.click.echo):
        echo(message)
        if pin := wiring.get(message.strip()):
            computer.pins.pin(pin).drive_low()
            computer.pins.pin(pin).drive_high()

    monkeypatch.setattr(doctor.click, "echo", echo_and_press)
    output = computer.examine("--press").output
    assert "The previous button is on GPIO 6, not 5. The next button is on GPIO 5, not 6.\n" in output
