"""The data folder: its files' names, one instance at a time, and files set aside."""

import os
import sqlite3
from contextlib import suppress
from itertools import count
from pathlib import Path

GENERATIONS = 3
PARTS = ("-wal", "-shm", "-journal", "")
"""The endings of the files that make up one database."""


class JournalError(Exception):
    """The data folder cannot be used, for the reason given."""


class DataFolder:
    """Holds the folder for this process until `close`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.journal = path / "journal.sqlite"
        self.recent = path / "recent.sqlite"
        self.backups = [path / "backup.sqlite", *(path / f"backup-{age}.sqlite" for age in range(2, GENERATIONS + 1))]
        """Newest first."""
        self.offered = path / "backup-before-damage.sqlite"
        """Left by release 0.1.0, which began afresh after damage."""
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._take_lock()
        except sqlite3.DatabaseError:  # It holds nothing, so whatever has got into it can go.
            (path / "lock").write_bytes(b"")
            self._take_lock()

    def _take_lock(self) -> None:
        self._lock = sqlite3.connect(self.path / "lock", timeout=0, isolation_level=None, check_same_thread=False)
        try:
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise JournalError(f"another quest-companion is already using {self.path}") from None

    def set_aside(self, path: Path, why: str) -> tuple[str, ...]:
        """Rename a database, with its log, to a name that nothing has. Gives that name, if there was a database."""
        kept = next(new for n in count(1) if not (new := self.path / f"{why}-{n}.sqlite").exists())
        for ending in reversed(PARTS):
            with suppress(FileNotFoundError):
                Path(f"{path}{ending}").rename(f"{kept}{ending}")
        return (kept.name,) if kept.exists() else ()

    def put_in_place(self, draft: Path, path: Path) -> None:
        """Give a finished database its name, so that a power cut leaves all of it or none."""
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        remove(path)
        draft.rename(path)
        with suppress(OSError):  # Windows cannot open a folder, and has no need to.
            folder = os.open(self.path, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def close(self) -> None:
        self._lock.close()


def remove(path: Path) -> None:
    """Delete a database with its log."""
    for ending in PARTS:
        Path(f"{path}{ending}").unlink(missing_ok=True)
