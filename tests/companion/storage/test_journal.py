"""Nothing lost."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from types import SimpleNamespace

import pytest

from companion.storage import Journal, JournalError
from companion.storage.settings import load_settings
from tests.companion.storage.folders import FORMATS, version_1, without_ids
from tests.games import COLOURS, Refused, totals
from tools.kill_test import survive_kills
from vision.dice.calibration import Calibration


def gain(players):
    return players.do("adjust", player="blue", stat="gear", by=1)


def test_every_acknowledged_command_survives_a_kill_exactly_once(tmp_path):
    assert survive_kills(tmp_path, kills=4) > 0


@pytest.mark.parametrize(("pragma", "cause"), [("max_page_count = 1", "full"), ("query_only = 1", "readonly")])
def test_a_full_or_read_only_disk_refuses_the_command_and_keeps_the_game(server, players, pragma, cause):
    state = players.new_game()
    server.table.journal.store._db.execute(f"PRAGMA {pragma}")
    with pytest.raises(Refused, match=f"not_saved.*{cause}"):
        for _ in range(100):
            state = gain(players)
    assert players.state() == state
    server.restart()
    assert gain(players)["game"]["players"][0]["gear"] == state["game"]["players"][0]["gear"] + 1


def test_a_second_instance_on_the_same_data_is_refused(server):
    with pytest.raises(JournalError, match="already using"):
        Journal(server.data_dir)


def test_data_from_a_newer_release_is_refused_untouched(server):
    server.stop()
    database = server.data_dir / "journal.sqlite"
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA user_version = 3")
    before = database.read_bytes()
    with pytest.raises(JournalError, match="newer"):
        Journal(server.data_dir)
    assert database.read_bytes() == before


def test_a_clock_that_jumps_back_changes_nothing(server, players, monkeypatch):
    players.new_game()
    players.choose("Ana starts")
    monkeypatch.setattr("companion.storage.journal.datetime", SimpleNamespace(now=lambda: datetime(1970, 1, 2, 19, 5)))
    newer = players.new_game(3, "cards")["game"]
    server.restart()
    assert players.game == newer
    cards, quest = players.call("/api/games")
    assert (cards["mode"], cards["date"], cards["time"], quest["mode"]) == ("cards", "1970-01-02", "19:05", "quest")


def box_1():
    """As it is exported today."""
    return without_ids(json.loads((FORMATS / "box-1.json").read_bytes())) | {"cards": []}


def test_journal_format_1_opens(server, players):
    server.stop()
    shutil.rmtree(server.data_dir)
    version_1(server.data_dir / "journal.sqlite")
    server.start()
    check_stored_game(players)
    assert [game["mode"] for game in players.call("/api/games")] == ["quest", "cards"]
    assert without_ids(players.call("/api/box")) == box_1()
    assert server.table.setting("tray_area") == [0.1, 0.1, 0.9, 0.9]


def test_game_file_format_1_opens(players):
    players.do("resume_game", game=players.call("/api/games", (FORMATS / "game-1.json").read_bytes())["id"])
    check_stored_game(players)


def test_box_file_format_1_opens(players):
    players.call("/api/box", (FORMATS / "box-1.json").read_bytes())
    assert without_ids(players.call("/api/box")) == box_1()


def test_settings_format_1_opens():
    settings = load_settings(FORMATS / "settings-1.toml")
    assert (settings.port, settings.language, settings.pins["previous"], settings.light_pin) == (8081, "hu", 17, 24)
    assert settings.hotspot.password == "turnip-spoon"


def test_calibration_format_1_opens():
    assert Calibration.from_json((FORMATS / "calibration-1.json").read_text()).colours == set(COLOURS)


def check_stored_game(players):
    """Zoë has rolled 4 against an enhanced Slug, with a helper, an item, a curse and a card in the fight."""
    state = players.state()
    assert (totals(state), state["prompt"]["text"]) == ((15, 11), "Bo: roll your die")
    assert (state["game"]["players"][0]["name"], state["game"]["piles"][0]["gold"]) == ("Zoë", 100)
    while state["undo"]:
        state = players.do("undo")
    assert state["game"]["turn_number"] == 0
    while state["redo"]:
        state = players.do("redo")
    assert totals(state) == (15, 11)
