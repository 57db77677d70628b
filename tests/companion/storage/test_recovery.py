"""Saved data survives any one damaged file."""

import os
import random
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from companion.runtime.backups import back_up
from companion.storage import DataLoss, records
from companion.words import Words
from tests.companion.storage.folders import SEATS, as_after_a_kill, do, everything, gain, table_in, version_1
from tools.drivers.players import Players
from tools.process import serving
from vision.pictures import jpeg

ROUNDS = int(os.environ.get("DAMAGE_ROUNDS", "2"))
FILES = ["journal.sqlite", "recent.sqlite", "backup.sqlite", "backup-2.sqlite", "backup-3.sqlite", "lock"]
LOGS = ["journal.sqlite-wal", "journal.sqlite-shm", "recent.sqlite-wal", "recent.sqlite-shm"]


def flip_bits(path, chance):
    data = bytearray(path.read_bytes() or b"\0")
    used = [place for place in range(len(data)) if data[place]] or [0]
    for place in chance.choices(used, k=3):
        data[place] ^= 1 << chance.randrange(8)
    path.write_bytes(data)


def scramble_a_page(path, chance):
    with path.open("r+b") as file:
        file.seek(chance.randrange(path.stat().st_size // 4096 + 1) * 4096)
        file.write(chance.randbytes(4096))


def truncate(path, chance):
    os.truncate(path, chance.randrange(path.stat().st_size + 1))


def change_a_name(path, _):
    """Every row still parses."""
    path.write_bytes(path.read_bytes().replace(b'"name":"Slug"', b'"name":"Smug"').replace(b': "Slug"', b': "Smug"'))


RANDOM = [flip_bits, scramble_a_page, truncate] * ROUNDS
DAMAGES = [*RANDOM, change_a_name, lambda path, _: path.write_bytes(b""), lambda path, _: path.unlink()]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Three games, a picture and three backups, with more play since: as killed, as stopped, and what they hold."""
    root = tmp_path_factory.mktemp("played")
    with table_in(root / "stopped") as table:
        table.save_setting("tray_area", [0, 0, 0.5, 0.5])
        picture = table.keep_picture(jpeg(np.random.default_rng(0).integers(0, 255, (90, 60, 3), np.uint8), 90))
        for name in ("Slug", "Gnat", "Moth"):
            do(table, "new_game", players=SEATS)
            do(table, "learn", kind="monster", facts={"name": name, "level": 4, "picture": picture})
            gain(table, 12)
            back_up(table)
        do(table, "learn", subject="monster-1", facts={"level": 5})
        do(table, "forget", subject="monster-2")
        gain(table, 5)
        do(table, "undo")
        as_after_a_kill(root / "stopped", root / "killed")
        return root, everything(table), table.view.revision


@pytest.mark.parametrize(
    ("how", "name"), [*(("stopped", n) for n in FILES), *(("killed", n) for n in FILES[:2] + LOGS)]
)
def test_nothing_is_lost_to_any_one_damaged_file(played, tmp_path, how, name):
    root, stored, revision = played
    for seed, damage in enumerate(DAMAGES):
        folder = shutil.copytree(root / how, tmp_path / str(seed))
        damage(folder / name, random.Random(f"{how} {name} {seed}"))
        with table_in(folder) as table:
            if seed % 2:
                back_up(table)
            assert everything(table) == stored, seed
            assert table.view.revision >= revision and table.journal.has_receipt(f"gain-{revision - 2}")
            gain(table)
            back_up(table)
            assert not table.view.devices.refused and not (table.view.recovery and table.view.recovery.gone), seed
        assert records.read_back(folder / "backup.sqlite") == records.read_back(folder / "journal.sqlite")
        shutil.rmtree(folder)


def test_a_lost_log_is_noticed_said_and_logged(played, tmp_path, caplog):
    folder = shutil.copytree(played[0] / "killed", tmp_path / "data")
    (folder / "journal.sqlite-wal").unlink()
    with table_in(folder) as table:
        assert Words(table.view, "en").recovery(table.view.recovery) == [
            "Saved data was damaged, and has been mended: journal.sqlite.",
            "Nothing is lost.",
        ]
        assert not table.view.has_backup_on_offer
    assert "journal.sqlite (kept as damaged-1.sqlite). Gone: nothing." in caplog.text


def test_with_two_files_gone_the_backup_is_taken_up_and_the_loss_is_said(played, tmp_path):
    folder = shutil.copytree(played[0] / "stopped", tmp_path / "data")
    (folder / "recent.sqlite").unlink()
    (folder / "journal.sqlite").write_bytes(garbage := b"not a database" * 99)
    with table_in(folder) as table:
        assert (table.view.game.players[0].gear, table.view.recovery.gone) == (12, (DataLoss("latest"),))
        assert table.view.revision > played[2]
        assert (folder / table.view.recovery.kept_as[0]).read_bytes() == garbage


def test_with_no_copy_a_damaged_step_costs_only_itself(played, tmp_path):
    shutil.copy(played[0] / "stopped" / "journal.sqlite", tmp_path)
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db, db:
        db.execute("UPDATE records SET value = x'00' WHERE shelf = 'steps' AND key = '3/10'")
    with table_in(tmp_path) as table:
        assert (table.view.game, table.view.recovery.gone) == (played[1][0], (DataLoss("steps", 1),))
        assert Words(table.view, "en").recovery(table.view.recovery)[1] == "1 step of play is gone."
        while table.view.undo:
            do(table, "undo")
        assert table.view.game.players[0].gear == 0


def test_damage_during_play_never_reaches_a_backup(played, tmp_path):
    folder = shutil.copytree(played[0] / "stopped", tmp_path / "data")
    with table_in(folder) as table:
        back_up(table)
        gain(table)
        stored = everything(table)
        table.journal.store._db.execute("DELETE FROM records WHERE shelf = 'steps' AND key = '1/3'")
        before = [path.read_bytes() for path in table.journal.folder.backups]
        with pytest.raises(records.Damaged):
            table.journal.store.back_up()
        assert [path.read_bytes() for path in table.journal.folder.backups] == before
        back_up(table)
        assert (everything(table), table.view.recovery.gone) == (stored, ())
        assert [path.read_bytes() for path in table.journal.folder.backups[1:]] == before[:2]


def test_a_journal_from_another_table_is_not_mixed_with_these_backups(played, tmp_path):
    folder = shutil.copytree(played[0] / "stopped", tmp_path / "data")
    with table_in(tmp_path / "other") as other:
        do(other, "new_game", players=SEATS, mode="cards")
        stored = everything(other)
    shutil.copy(tmp_path / "other" / "journal.sqlite", folder)
    with table_in(folder) as table:
        back_up(table)
        assert everything(table) == stored
    assert len(list(folder.glob("old-backup-*"))) == 3


def facts_and_games(table):
    """Without checksums, a log line that differs between two files and reads in both cannot be judged."""
    states = [[state for _, state in table.journal.history(number)] for number in (1, 2)]
    return table.view.game, table.view.box.entries, states


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    with table_in(version_1(tmp_path_factory.mktemp("released") / "journal.sqlite").parent) as table:
        assert not table.view.recovery
        return facts_and_games(table)


@pytest.mark.parametrize("name", ["journal.sqlite", "backup.sqlite"])
def test_a_folder_of_version_1_survives_either_file_being_damaged(released, tmp_path, name):
    for seed, damage in enumerate(DAMAGES):
        folder = tmp_path / str(seed)
        shutil.copy(version_1(folder / "journal.sqlite"), folder / "backup.sqlite")
        damage(folder / name, random.Random(f"{name} {seed}"))
        with table_in(folder) as table:
            assert facts_and_games(table) == released, seed
            assert table.view.revision >= 34


BEHIND = """DELETE FROM steps WHERE number > 12; UPDATE settings SET value = '[2,12,4,4,12,12]' WHERE key = 'marks';"""


def test_a_journal_of_version_1_that_is_behind_its_backup_catches_up(released, tmp_path):
    version_1(tmp_path / "journal.sqlite", BEHIND)
    version_1(tmp_path / "backup.sqlite")
    with table_in(tmp_path) as table:
        assert (facts_and_games(table), table.view.recovery.gone) == (released, (DataLoss("latest"),))


def test_a_damaged_journal_of_version_1_keeps_the_play_since_its_backup(released, tmp_path):
    version_1(tmp_path / "journal.sqlite", "UPDATE steps SET state = x'789c00' WHERE number = 5;")
    version_1(tmp_path / "backup.sqlite", BEHIND)
    with table_in(tmp_path) as table:
        assert (facts_and_games(table), table.view.recovery.gone) == (released, ())


def test_an_event_of_an_unknown_kind_is_kept_as_it_is(tmp_path):
    later = "UPDATE steps SET step = CAST(replace(step, '\"rolled\"', '\"juggled\"') AS BLOB) WHERE number = 34;"
    with table_in(version_1(tmp_path / "journal.sqlite", later).parent) as table:
        assert (table.view.log[0].events[0].kind, table.view.recovery) == ("juggled", None)
        assert b'"juggled"' in everything(table)[2][2]


def test_restoring_the_backup_that_was_left_on_offer_keeps_newer_play(released, tmp_path):
    with table_in(tmp_path) as table:
        do(table, "new_game", players=SEATS)
        do(table, "learn", kind="monster", facts={"name": "Gnat"})
        gain(table, 3)
        newer = table.view.game
    version_1(tmp_path / "backup-before-damage.sqlite")
    with table_in(tmp_path) as table:
        view = do(table, "restore_backup")
        assert (view.game, view.has_backup_on_offer, len(everything(table)[2])) == (newer, False, 3)
        assert [known.facts["name"] for known in view.box.of_kind("monster")] == ["Gnat", "Slug"]
        assert table.setting("tray_area") == [0.1, 0.1, 0.9, 0.9]
        view = do(table, "resume_game", game=3)
        assert (view.game.players, view.box[view.game.monsters[0].card].facts["name"]) == (released[0].players, "Slug")


def test_the_service_backs_up_by_itself_and_shows_a_recovery(tmp_path):
    with serving(tmp_path) as (process, url):
        Players(url).new_game()
        game = Players(url).do("adjust", player="blue", stat="gear", by=3)["game"]
        process.terminate()
        process.wait(30)
    (tmp_path / "recent.sqlite").unlink()
    (tmp_path / "journal.sqlite").unlink()
    with serving(tmp_path) as (_, url):
        assert Players(url).game == game
        assert b"The latest play may be gone." in Players(url).fetch("/table")[2]
