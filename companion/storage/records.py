"""The one shape of the journal, its backups and its recent changes: a SQLite table of records with checksums.

SQLite notices damage to its own structure, but neither a changed row nor a missing one. So each record has a checksum,
and each write also saves the head, which says what all the records add up to.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, get_args

VERSION = 2
SCHEMA = f"""
CREATE TABLE records (shelf TEXT NOT NULL, key TEXT NOT NULL, serial INTEGER NOT NULL, value BLOB, checksum INTEGER);
CREATE UNIQUE INDEX records_by_key ON records (shelf, key);
PRAGMA user_version = {VERSION};
"""
COLUMNS = "shelf, key, serial, value, checksum"
UNREADABLE = (sqlite3.Error, UnicodeError, MemoryError)
"""What reading a damaged file raises. SQLite quotes damaged bytes in its messages, and believes damaged lengths."""

Shelf = Literal["head", "settings", "entries", "games", "steps", "receipts", "pictures"]
Values = dict[tuple[Shelf, str], bytes | None]
"""What to write, by shelf and key. None deletes."""


class Damaged(Exception):
    """A file does not hold what was written to it."""


class Record(NamedTuple):
    """`serial` counts writes, so of two copies the higher is the newer. One that was deleted stays, with no value."""

    shelf: Shelf
    key: str
    serial: int
    value: bytes | None
    checksum: int

    @classmethod
    def of(cls, shelf: Shelf, key: str, serial: int, value: bytes | None) -> Self:
        return cls(shelf, key, serial, value, _checksum(shelf, key, serial, value))


def _checksum(shelf: str, key: str, serial: int, value: bytes | None) -> int:
    return zlib.crc32(value or b"", zlib.crc32(f"{shelf} {key} {serial} {value is None}".encode(errors="replace")))


def is_intact(row: tuple[Any, ...]) -> bool:
    shelf, key, serial, value, checksum = row
    is_typed = isinstance(key, str) and type(serial) is int and (value is None or type(value) is bytes)
    return is_typed and checksum == _checksum(shelf, key, serial, value)


class Total(NamedTuple):
    """How many of a shelf's records have a value, and the sum of all its checksums."""

    number: int = 0
    checksums: int = 0

    def plus(self, record: Record, sign: int = 1) -> "Total":
        return Total(self.number + sign * (record.value is not None), self.checksums + sign * record.checksum)


class Head(NamedTuple):
    """`lineage` is shared by a journal and its copies, and `serial` is that of the latest write."""

    lineage: str
    serial: int
    totals: dict[str, Total]

    def record(self) -> Record:
        return Record.of("head", "", self.serial, json.dumps([self.lineage, self.totals]).encode())


@contextmanager
def reading() -> Iterator[None]:
    """Whatever keeps a file from being read is damage."""
    try:
        yield
    except UNREADABLE as error:
        raise Damaged(str(error)) from None


def connect(path: Path) -> sqlite3.Connection:
    """Open a database that exists."""
    address = f"{path.absolute().as_uri()}?mode=rw"
    return sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)


def create(path: Path) -> sqlite3.Connection:
    """Make a database with no records."""
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        db.executescript(f"PRAGMA synchronous = OFF; {SCHEMA}")
    except sqlite3.Error:
        db.close()
        raise
    return db


def write(db: sqlite3.Connection, records: Iterable[Record]) -> None:
    """In one transaction. A record never replaces a newer copy of itself."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        db.executemany(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?) ON CONFLICT (shelf, key) DO UPDATE SET "
            "serial = excluded.serial, value = excluded.value, checksum = excluded.checksum "
            "WHERE excluded.serial >= serial",
            records,
        )


def read(db: sqlite3.Connection, shelf: Shelf, key: str) -> Record | None:
    """Raises Damaged."""
    with reading():
        row = db.execute("SELECT serial, value, checksum FROM records WHERE shelf = ? AND key = ?", (shelf, key))
        found = row.fetchone()
    if found and not is_intact((shelf, key, *found)):
        raise Damaged(f"{shelf} {key} has changed")
    return Record(shelf, key, *found) if found else None


def read_head(db: sqlite3.Connection) -> Head:
    """Raises Damaged."""
    record = read(db, "head", "")
    if not record or not record.value:
        raise Damaged("there is no head")
    lineage, totals = json.loads(record.value)
    return Head(lineage, record.serial, {shelf: Total(*total) for shelf, total in totals.items()})


def read_shelf(db: sqlite3.Connection, shelf: Shelf, total: Total) -> dict[str, bytes]:
    """Every value on a shelf, oldest key first. Raises Damaged unless they add up to `total`."""
    with reading():
        rows = db.execute(f"SELECT {COLUMNS} FROM records WHERE shelf = ? ORDER BY rowid", (shelf,)).fetchall()
    if not all(map(is_intact, rows)) or sum(row[4] for row in rows) != total.checksums:
        raise Damaged(f"the {shelf} do not add up")
    return {key: value for _, key, _, value, _ in rows if value is not None}


def add_up(db: sqlite3.Connection) -> dict[str, Total]:
    """What the records that are there come to."""
    shelves = get_args(Shelf)[1:]
    sums = (
        f"sum({what}) FILTER (WHERE shelf = '{s}')" for s in shelves for what in ("typeof(value) = 'blob'", "checksum")
    )
    row = db.execute(f"SELECT {', '.join(sums)} FROM records").fetchone()  # GROUP BY would sort all the values.
    return {
        shelf: Total(*total) for shelf, *total in zip(shelves, row[::2], row[1::2], strict=True) if total[1] is not None
    }


def read_back(path: Path) -> Head:
    """The head of a file in which every record is intact and none is missing. Raises Damaged."""
    with reading(), closing(connect(path)) as db:
        db.execute("BEGIN")
        head = read_head(db)
        is_whole = all(map(is_intact, db.execute(f"SELECT {COLUMNS} FROM records"))) and add_up(db) == head.totals
        if not is_whole or db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise Damaged(f"{path.name} does not read back")
    return head


def head_of(path: Path) -> Head | None:
    """None if the file is missing or its head unreadable."""
    with suppress(Damaged), reading(), closing(connect_leniently(path)) as db:
        return read_head(db)
    return None


def salvage(path: Path, table: str, columns: str, where: str = "1") -> Iterator[tuple[Any, ...]]:
    """The rows of a table that can still be read, stepping over the pages that cannot. They come unchecked."""
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? AND {where} ORDER BY rowid LIMIT ?"
    with suppress(*UNREADABLE), closing(connect_leniently(path)) as db:
        last, leap, limit = -1, 0, -1
        while leap < 2**40:
            try:
                is_over = True
                for row in db.execute(query, (last + leap, limit)):
                    is_over = limit < 0
                    last = min(max(last + 1, row[0]), 2**62)
                    yield row[1:]
                if is_over:
                    return
                leap, limit = 0, -1
            except UNREADABLE:  # An error also takes the row before it, so go on one row at a time.
                leap, limit = (leap + 1 + leap // 16 if limit > 0 else 0), 1


def connect_leniently(path: Path) -> sqlite3.Connection:
    """Open a database to read whatever is left of it."""
    db = connect(path)
    db.text_factory = lambda text: text.decode(errors="replace")
    db.execute("PRAGMA writable_schema = ON")  # Or a file that is shorter than its header says gives nothing.
    return db
