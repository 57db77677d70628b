"""What release 0.2.0 stored opens whole. Never remake the samples."""

import json
import shutil
import sqlite3
from base64 import b64decode
from contextlib import closing

from tests.companion.storage.folders import FORMATS
from vision.pictures import load_picture

BOX = json.loads((FORMATS / "box-2.json").read_bytes())


def picture_of_teapot(players):
    return players.call("/api/box?pictures=1")["monsters"][0]["picture"].rpartition(",")[2]


def check_stored_fight(players):
    """Level 3, an Item of +3 that gives 4 more against this monster, a curse of -2, a point for this roll, and a 4."""
    munchkins = players.game["fight"]["munchkins"]
    assert (munchkins["total"], munchkins["dice"][0]["size"]) == (13, 2)
    assert load_picture(b64decode(picture_of_teapot(players))).shape == (96, 64, 3)
    assert players.do("undo")["game"]["fight"]["munchkins"]["total"] == 9


def test_journal_format_2_opens(server, players):
    server.stop()
    shutil.rmtree(server.data_dir)
    server.data_dir.mkdir()
    with closing(sqlite3.connect(server.data_dir / "journal.sqlite")) as db:
        db.executescript((FORMATS / "journal-2.sql").read_text(encoding="utf-8"))
    server.start()
    assert players.call("/api/box?pictures=1") == BOX
    assert [game["mode"] for game in players.call("/api/games")] == ["quest", "cards"]
    assert server.table.setting("tray_area") == [0.1, 0.1, 0.9, 0.9]
    check_stored_fight(players)


def test_game_file_format_2_opens(players):
    players.do("resume_game", game=players.call("/api/games", (FORMATS / "game-2.json").read_bytes())["id"])
    check_stored_fight(players)


def test_box_file_format_2_opens(players):
    players.call("/api/box", (FORMATS / "box-2.json").read_bytes())
    box = players.call("/api/box?pictures=1")
    assert box["monsters"][0]["picture"]
    box["monsters"][0]["picture"] = BOX["monsters"][0]["picture"]  # An import encodes each picture anew.
    assert box == BOX
