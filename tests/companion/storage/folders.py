"""A table without a server, and data folders to damage."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from companion.rules.model.commands import COMMANDS
from companion.storage import Journal
from companion.storage.box_file import export_box
from companion.table import Sender, Table, archive, transfers

FORMATS = Path(__file__).parents[2] / "formats"
SEATS = [{"colour": "blue", "name": "Ana"}, {"colour": "red", "name": "Bo"}]


@contextmanager
def table_in(folder):
    with closing(Journal(folder)) as journal:
        yield Table(journal)


def do(table, type, id=None, **fields):
    return table.submit(COMMANDS[type].model_validate(fields), Sender(id=id))


def gain(table, times=1):
    for _ in range(times):
        do(table, "adjust", id=f"gain-{table.view.revision}", player="blue", stat="gear", by=1)


def as_after_a_kill(folder, copy):
    """The files of a table that is still open, its write-ahead logs included."""
    shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("lock"))
    (copy / "lock").touch()
    return copy


def everything(table):
    """All that a user has stored."""
    games = {saved.id: transfers.export_game(table, saved.id) for saved in archive.saved_games(table)}
    settings = table.setting("code"), table.setting("tray_area")
    return table.view.game, table.view.redo, games, export_box(table.view.box, table.picture), settings


def version_1(path, script=""):
    """The sample journal of release 0.1.0, after any more SQL."""
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript((FORMATS / "journal-1.sql").read_text(encoding="utf-8") + script)
    return path


def without_ids(box):
    """A box file's facts alone."""
    return json.loads(
        json.dumps(box), object_hook=lambda part: {k: v for k, v in part.items() if k not in ("id", "version")}
    )
