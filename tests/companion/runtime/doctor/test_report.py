"""The bug report of a real service, in whose log every kind of secret has been."""

import logging
import time

import pytest

from companion.rules.model.refusals import NameTaken
from companion.runtime.log_file import recent
from companion.runtime.service import running_with_devices
from companion.storage.settings import Hotspot, Settings
from tools.drivers.players import Players

CODE, PASSWORD = "KXW7QZ", "hunter2hunter2"
SECRETS = CODE, PASSWORD, "Zelda", "Quasimodo", "Ødegård", "Marguerite"


@pytest.fixture
def run(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    (folder := tmp_path / "Marguerite's throws").mkdir()
    (folder / "by Quasimodo.jpg").write_text("damaged")
    hotspot = Hotspot(name="Zelda's flat", password=PASSWORD)
    settings = Settings(host="127.0.0.1", camera=str(folder), buttons="none", hotspot=hotspot)
    with running_with_devices(settings.model_copy(update={"port": 0}), tmp_path / "Marguerite", CODE) as run:
        yield run


def test_the_menus_report_tells_what_happened_and_holds_no_code_password_or_names(run, tmp_path, monkeypatch):
    players, table = Players(run.url, CODE), run.service.table
    names = [{"name": "Quasimodo", "colour": "blue"}, {"name": "Ødegård", "colour": "red"}]
    players.do("new_game", mode="quest", players=names)
    while (view := table.view).devices.camera != "ended":
        table.wait(view, timeout=1)
    log = logging.getLogger("companion.anywhere")
    log.error("%s took %d steps to %s", "Quasimodo", 3, NameTaken("Ødegård"))
    log.error(ValueError(PASSWORD))
    monkeypatch.setattr(table, "change_code", lambda: int(f"{CODE} Zelda"))
    assert players.fetch(f"/api/code?code={CODE}", {})[0] == 500

    assert players.fetch("/api/report", headers={"Authorization": "Bearer WRONG1"})[0] == 401
    deadline = time.monotonic() + 30
    while "change_code" not in recent(tmp_path / "Marguerite") and time.monotonic() < deadline:
        time.sleep(0.01)
    _, headers, body = players.fetch("/api/report")
    report = body.decode()
    assert headers["Content-Disposition"].startswith("attachment")
    for told in (
        "quest-companion 0.",
        "bad_picture",
        "read correctly in",
        "A tap is saved",
        "took 3 steps",
        "name_taken",
    ):
        assert told in report
    assert "ValueError" in report and "change_code" in report
    assert [secret for secret in SECRETS if secret.casefold() in report.casefold()] == []
