"""The units and the installer's helpers. The installer itself runs in `tools/pi_rig`, as it needs a root of its own."""

import http.server
import runpy
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

from companion.storage import settings
from companion.storage.settings import TEMPLATE, load_settings

FOLDER = Path(__file__).parents[2] / "systemd"

needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="This computer has no systemd.")


def analyze(*arguments):
    result = subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@needs_systemd
def test_the_service_is_confined_to_a_score_of_3_or_better():
    analyze("security", "--offline=true", "--threshold=30", FOLDER / "quest-companion.service")


@needs_systemd
@pytest.mark.parametrize("name", [unit.name for unit in FOLDER.glob("*.service")])
def test_systemd_understands_every_line(tmp_path, name):
    # The programs are not installed here, so one that is goes in front.
    (tmp_path / name).write_text((FOLDER / name).read_text().replace("ExecStart=", "ExecStart=/bin/true "))
    analyze("verify", "--recursive-errors=no", tmp_path / name)


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(settings, "SYSTEM_SETTINGS", Path(shutil.copy(TEMPLATE, tmp_path)))
    return settings.SYSTEM_SETTINGS


def test_a_hotspot_keeps_its_password_until_removed_and_then_gets_another(file):
    hotspot = runpy.run_path(str(FOLDER / "hotspot.py"))
    hotspot["add"](file)
    first = load_settings(file).hotspot
    hotspot["add"](file)
    assert load_settings(file).hotspot == first
    hotspot["remove"](file)
    assert file.read_text() == TEMPLATE.read_text()
    hotspot["add"](file)
    assert load_settings(file).hotspot.password != first.password


def test_a_password_in_the_settings_moves_to_a_file_that_others_cannot_read(file):
    file.write_text(f"{TEMPLATE.read_text()}[hotspot]\nname = 'Pöytä \"1\"'\npassword = 'back\\slash and space'\n")
    before = load_settings(file)
    runpy.run_path(str(FOLDER / "hotspot.py"))["keep"](file)
    assert load_settings(file) == before and file.read_text() == TEMPLATE.read_text()
    assert {
        path.name: path.stat().st_mode & 0o077 for path in file.parent.iterdir() if "slash" in path.read_text()
    } == {"hotspot.toml": 0}


def test_the_password_reaches_the_profile_and_no_command_line(file, monkeypatch, capsys):
    file.write_text("[hotspot]\nname = 'a'\npassword = ' back\\slash'")
    commands = []

    def nmcli(command, text):
        commands.append(" ".join(command))
        return f"psk={command[command.index('wifi-sec.psk') + 1]}"

    monkeypatch.setattr(subprocess, "check_output", nmcli)
    runpy.run_path(str(FOLDER / "hotspot.py"))["profile"](file)
    assert capsys.readouterr().out == "psk=\\sback\\\\slash\n" and "slash" not in commands[0]


def test_removing_a_hotspot_leaves_the_sections_after_it(file):
    file.write_bytes(b'port = 81\r\n[ Hotspot ]\r\nname = "a"\r\npassword = "12345[678"\r\n[pins]\r\nok = 4\r\n')
    runpy.run_path(str(FOLDER / "hotspot.py"))["remove"](file)
    loaded = load_settings(file)
    assert (loaded.hotspot, loaded.port, loaded.pins["ok"]) == (None, 81, 4)


class Health(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(self.server.status if self.path == "/healthz" else 404)
        self.end_headers()


def test_the_screen_says_why_it_waits_and_then_goes_to_the_table(file):
    waiting_page = runpy.run_path(str(FOLDER / "kiosk.py"))["waiting_page"]
    file.write_text('"<b>" = 1')
    page, is_ready = waiting_page(0)
    assert "no setting &#x27;&lt;b&gt;" in page and not is_ready

    with http.server.HTTPServer(("127.0.0.1", 0), Health) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        file.write_text(f"port = {server.server_port}")
        server.status = 503
        early, late = waiting_page(0), waiting_page(1000)
        server.status = 200
        page, is_ready = waiting_page(1000)
        server.shutdown()
    assert "starting" in early[0] and "doctor" in late[0] and not early[1] and not late[1]
    assert f"url=http://127.0.0.1:{server.server_port}/table" in page and is_ready
