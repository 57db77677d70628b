"""The data folder: one instance at a time, backups, and damaged files set aside."""

import os
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

VERSION = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE box (subject TEXT PRIMARY KEY, facts TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE receipts (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, date TEXT NOT NULL);
CREATE TABLE steps (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    step BLOB NOT NULL,
    state BLOB,
    base INTEGER
);
CREATE INDEX steps_of_game ON steps (undone, game, number);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class JournalError(Exception):
    """The data folder cannot be used, for the reason given."""


class Folder:
    """Holds the folder for this process until `close`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / "journal.sqlite"
        self.backup = path / "backup.sqlite"
        self.offered = path / "backup-before-damage.sqlite"
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = sqlite3.connect(path / "lock", timeout=0, isolation_level=None, check_same_thread=False)
        try:
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise JournalError(f"another quest-companion is already using {path}") from None

    def connect(self) -> sqlite3.Connection:
        """Open the database, or make it. Raises sqlite3.DatabaseError itself, not a subclass, if it is damaged."""
        db = sqlite3.connect(self.database, isolation_level=None, check_same_thread=False)
        try:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise JournalError(f"{self.database} was saved by a newer quest-companion: upgrade to open it")
            is_emptied = not version and self.backup.exists()
            if is_emptied or db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the file is damaged")
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            if not version:
                db.executescript(SCHEMA)
        except BaseException:
            db.close()
            raise
        return db

    def set_aside(self, path: Path, why: str) -> Path:
        """Rename a database, with its log, to a name that nothing has."""
        kept = next(new for n in count(1) if not (new := self.path / f"{why}-{n}.sqlite").exists())
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{path}{suffix}")).exists():
                part.rename(f"{kept}{suffix}")
        return kept

    def quarantine(self) -> Path:
        """Set the damaged database aside, and its backup out of the way of new backups."""
        kept = self.set_aside(self.database, "damaged")
        if self.backup.exists():
            self.set_aside(self.offered, "old-backup")
            self.backup.rename(self.offered)
        return kept

    def back_up(self) -> None:
        """Safe beside a writer on another thread. The old backup stays until the new one is whole and sound."""
        draft = self.backup.with_suffix(".draft")
        draft.unlink(missing_ok=True)
        try:
            with closing(sqlite3.connect(self.database)) as source:
                source.execute("VACUUM INTO ?", (str(draft),))
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(self.backup)
        finally:
            draft.unlink(missing_ok=True)

    def close(self) -> None:
        self._lock.close()
