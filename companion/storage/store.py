"""Records that survive any one damaged file.

Each is in the journal, and also in a backup or, until two backups hold it, in the file of recent changes. Damage is
mended as soon as a read meets it, so nothing above this module sees any.
"""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from companion.rules.model import refusals
from companion.storage import records
from companion.storage.folder import DataFolder, JournalError, remove
from companion.storage.losses import Recovery
from companion.storage.records import VERSION, Damaged, Head, Record, Shelf, Total, Values, reading
from companion.storage.recovery import rebuild

log = logging.getLogger(__name__)
T = TypeVar("T")

SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_ERROR)


class Store:
    """For one thread at a time, `peek` and `back_up` apart. `recovery` is all that has been mended since opening."""

    def __init__(self, folder: DataFolder) -> None:
        self.recovery: Recovery | None = None
        self.on_recovery: Callable[[], object] = lambda: None
        self.is_exposed = False
        """Whether some record may be in the journal alone, so that the next backup should not wait."""
        self._folder = folder
        self._connections = ExitStack()
        self._peeking, self._backing_up = threading.Lock(), threading.Lock()
        self._backed_up: dict[Path, int] | None = None
        """The serial of each backup that has been read back."""
        self._is_read_back = False
        self._prune_up_to = 0
        _refuse_newer(folder.journal)
        try:
            self._open()
        except Damaged:
            self._rebuild(is_starting=True)

    def close(self) -> None:
        self._connections.close()

    def get(self, shelf: Shelf, key: str) -> bytes | None:
        record = self._mended(lambda: records.read(self._db, shelf, key))
        return record.value if record else None

    def get_all(self, shelf: Shelf) -> dict[str, bytes]:
        return self._mended(lambda: records.read_shelf(self._db, shelf, self._head.totals.get(shelf, Total())))

    def keys(self, shelf: Shelf) -> list[str]:
        """Unchecked, so only for a journal that has just been rebuilt."""
        return [
            key for (key,) in self._db.execute("SELECT key FROM records WHERE shelf = ? AND value NOTNULL", [shelf])
        ]

    def peek(self, shelf: Shelf, key: str) -> bytes | None:
        """From any thread, without waiting for the writer. None if the record is missing or damaged."""
        with self._peeking, suppress(Damaged):
            record = records.read(self._peeker, shelf, key)
            return record.value if record else None
        return None

    def write(self, values: Values) -> None:
        """All on disk, or nothing and a Refusal."""
        written = self._mended(lambda: self._write(values))
        try:
            records.write(self._recent, written)
            if serial := self._prune_up_to:
                self._prune_up_to = 0
                self._recent.execute("DELETE FROM records WHERE serial <= ?", (serial,))
        except records.UNREADABLE as error:
            log.error("%s cannot be written: %s", self._folder.recent.name, error)
            with suppress(OSError, sqlite3.Error):
                self._recent.close()
                remove(self._folder.recent)
                self._open_recent()

    def check(self) -> None:
        """Read every record back, and mend the journal if need be."""
        self._mended(self._read_back)

    def report(self, recovery: Recovery) -> None:
        log.warning("%s", recovery)
        self.recovery = recovery.after(self.recovery)
        self.on_recovery()

    def back_up(self) -> None:
        """Add a generation, unless the newest has everything. Raises OSError and sqlite3.Error.

        Raises Damaged if the journal is damaged or behind a backup, and then no backup has been touched.
        """
        found: list[Recovery] = []
        self.is_exposed = False
        try:
            with self._backing_up:
                if self._backed_up is None:
                    self._backed_up = self._read_backups(found)
                newest = self._folder.backups[0]
                if self._backed_up.get(newest) != self._head.serial or not newest.exists():
                    self._add_generation(self._backed_up)
                elif not self._is_read_back:
                    records.read_back(self._folder.journal)
                self._is_read_back = True
        finally:
            for recovery in found:  # Not under the lock, for which the writer may be waiting.
                self.report(recovery)

    def _read_backups(self, found: list[Recovery]) -> dict[Path, int]:
        serials = {}
        for path in filter(Path.exists, self._folder.backups):
            try:
                head = records.read_back(path)
            except Damaged:
                found.append(Recovery((path.name,), self._folder.set_aside(path, "damaged")))
                continue
            if head.lineage == self._head.lineage:
                serials[path] = head.serial
            else:
                self._folder.set_aside(path, "old-backup")
        return serials

    def _add_generation(self, serials: dict[Path, int]) -> None:
        backups, draft = self._folder.backups, self._folder.backups[0].with_suffix(".draft")
        remove(draft)
        try:
            with _writing(), closing(records.connect(self._folder.journal)) as journal:
                journal.execute("VACUUM INTO ?", (str(draft),))
            serial = records.read_back(draft).serial
            if serial < max(serials.values(), default=0):
                raise Damaged("the journal is behind its backup")
            free = next((age for age, path in enumerate(backups) if not path.exists()), len(backups) - 1)
            for older, newer in pairwise(backups[free::-1]):
                newer.replace(older)
                serials[older] = serials.pop(newer, 0)
            self._folder.put_in_place(draft, backups[0])
            serials[backups[0]] = serial
            self._prune_up_to = serials.get(backups[1], 0)
        finally:
            remove(draft)

    def _open(self) -> None:
        """Raises Damaged."""
        folder = self._folder
        try:
            with reading():
                self._db = self._connections.enter_context(closing(records.connect(folder.journal)))
                self._head = records.read_head(self._db)
                if self._is_behind(self._head):
                    raise Damaged("the journal is behind its copies")
                self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; BEGIN IMMEDIATE; END")
                self._peeker = self._connections.enter_context(closing(records.connect(folder.journal)))
            self._open_recent()
        except BaseException:
            self.close()
            raise

    def _is_behind(self, head: Head) -> bool:
        copies = map(records.head_of, (self._folder.recent, *self._folder.backups))
        return any(copy and copy.lineage == head.lineage and copy.serial > head.serial for copy in copies)

    def _open_recent(self) -> None:
        """It only ever stands in for the journal, so a commit to it need not wait for the disk as well."""
        path = self._folder.recent
        head = records.head_of(path)
        if not head or head.lineage != self._head.lineage:
            if path.exists() and not head:
                self.report(Recovery((path.name,)))
            self.is_exposed = True
            remove(path)
            with closing(records.create(path)) as db:
                records.write(db, [self._head.record()])
        self._recent = self._connections.enter_context(closing(records.connect(path)))
        with suppress(*records.UNREADABLE):  # The first write finds that out again, and makes a new file.
            self._recent.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")

    def _rebuild(self, *, is_starting: bool = False) -> None:
        with self._backing_up, self._peeking:
            self.close()
            try:
                recovery = rebuild(self._folder, is_starting=is_starting)
            finally:
                with suppress(Damaged):  # With no room for a new journal, the old one serves as far as it can.
                    self._open()
            self._head = records.read_head(self._db)
        self.is_exposed = True
        if recovery:
            self.report(recovery)

    def _mended(self, work: Callable[[], T]) -> T:
        try:
            try:
                return work()
            except Damaged as damage:
                log.warning("%s is damaged: %s", self._folder.journal.name, damage)
                self._rebuild()
                return work()
        except (OSError, sqlite3.Error, Damaged) as error:
            raise refusals.NotSaved(str(error)) from None

    def _read_back(self) -> None:
        head = records.read_back(self._folder.journal)
        if head != self._head or self._is_behind(head):
            raise Damaged("the journal has gone back")

    def _write(self, values: Values) -> list[Record]:
        serial, totals = self._head.serial + 1, dict(self._head.totals)
        written = [Record.of(shelf, key, serial, value) for (shelf, key), value in values.items()]
        for record in written:
            total = totals.get(record.shelf, Total()).plus(record)
            old = records.read(self._db, record.shelf, record.key)
            totals[record.shelf] = total.plus(old, -1) if old else total
        head = Head(self._head.lineage, serial, totals)
        written.append(head.record())
        with _writing():
            records.write(self._db, written)
        self._head = head
        return written


@contextmanager
def _writing() -> Iterator[None]:
    """Tells damage from a disk that is full or read-only."""
    try:
        yield
    except records.UNREADABLE as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in SIGNS_OF_DAMAGE:
            raise Damaged(str(error)) from None
        raise


def _refuse_newer(journal: Path) -> None:
    """A version far ahead that one flipped bit would explain is damage, and the records themselves are judged."""
    with suppress(*records.UNREADABLE), closing(records.connect(journal)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        is_flipped = version > 4 * VERSION + 2 and any((version ^ ours).bit_count() == 1 for ours in (1, VERSION))
        if version > VERSION and not is_flipped:
            raise JournalError(f"{journal} was saved by a newer quest-companion: upgrade to open it")
