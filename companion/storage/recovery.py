"""A new journal from whatever the data folder holds: of each record, the newest copy that is intact."""

import secrets
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import get_args

from companion.storage import migration, records
from companion.storage.folder import DataFolder, remove
from companion.storage.losses import DataLoss, Lost, Recovery
from companion.storage.records import Damaged, Head, Record, Total


def rebuild(folder: DataFolder, *, is_starting: bool) -> Recovery | None:
    """Put a sound journal in place of one that is damaged, missing, behind or of version 1. None if all was well.

    Nothing is moved until the new one is finished, and nothing is deleted. A start does not wait for the backup to
    be read back once more if everything adds up: the next backup does that, and so does any read of a record.
    """
    draft = folder.journal.with_suffix(".draft")
    if not folder.journal.exists() and _is_sound(draft):  # The power went between the last two moves.
        folder.put_in_place(draft, folder.journal)
        return None
    remove(draft)
    files = [path for path in (folder.journal, folder.recent, *folder.backups) if path.exists()]
    heads = {path: head for path in files if (head := records.head_of(path))}
    is_old = migration.is_version_1(folder.journal) or (not heads and migration.is_version_1(folder.backups[0]))
    if is_old:
        return _migrate(folder, draft)
    gone: tuple[DataLoss, ...] | None = None
    with suppress(*records.UNREADABLE):
        gone = _gather(draft, files, heads, folder.backups, Path.exists) if is_starting else None
    if gone != ():
        gone = _gather(draft, files, heads, folder.backups, _is_sound)
    kept_as = folder.set_aside(folder.journal, "damaged")
    folder.put_in_place(draft, folder.journal)
    return Recovery((folder.journal.name,), kept_as, gone or ()) if files else None


def _migrate(folder: DataFolder, draft: Path) -> Recovery | None:
    values, damaged, gone = migration.read_version_1(folder.journal, folder.backups[0])
    with closing(records.create(draft)) as db:
        records.write(db, (Record.of(shelf, key, 1, value) for (shelf, key), value in values.items()))
        _finish(db, secrets.token_hex(8), 1)
    kept_as = folder.set_aside(folder.journal, "damaged" if damaged else "before-upgrade")
    folder.put_in_place(draft, folder.journal)
    folder.set_aside(folder.backups[0], "before-upgrade")
    return Recovery((folder.journal.name,), kept_as, gone) if damaged else None


def _gather(
    draft: Path, files: list[Path], heads: dict[Path, Head], backups: list[Path], is_sound: Callable[[Path], bool]
) -> tuple[DataLoss, ...]:
    """Begin with the newest sound backup, and add all that was written after it."""
    lineage = next((head.lineage for head in heads.values()), secrets.token_hex(8))
    kin = {path: head for path, head in heads.items() if head.lineage == lineage}
    base = next((path for path in backups if path in kin and is_sound(path)), None)
    remove(draft)
    if base:
        shutil.copyfile(base, draft)
    with closing(records.connect(draft) if base else records.create(draft)) as db:
        for path in files:
            is_covered = base and path in backups and path in kin and kin[path].serial <= kin[base].serial
            if (path in kin or path not in heads) and not is_covered:
                records.write(db, _intact(path, after=kin[base].serial if base else 0))
        (serial,) = db.execute("SELECT ifnull(max(serial), 0) FROM records").fetchone()
        totals = _finish(db, lineage, serial + 1)
    latest = max(kin.values(), key=lambda head: head.serial, default=None)
    if not latest or serial > latest.serial:
        return (DataLoss("latest"),)
    gone = [] if any(path not in backups for path in kin) else [DataLoss("latest")]
    for shelf in get_args(Lost):
        wanted, found = latest.totals.get(shelf, Total()), totals.get(shelf, Total())
        if wanted != found:  # With none missing, one is there only as it was earlier.
            gone.append(DataLoss(shelf, max(1, wanted.number - found.number)))
    return tuple(gone)


def _intact(path: Path, after: int) -> Iterator[Record]:
    rows = records.salvage(path, "records", records.COLUMNS, f"serial > {after}")
    return (Record(*row) for row in rows if records.is_intact(row))


def _finish(db: sqlite3.Connection, lineage: str, serial: int) -> dict[str, Total]:
    head = Head(lineage, serial, records.add_up(db))
    records.write(db, [head.record()])
    return head.totals


def _is_sound(path: Path) -> bool:
    with suppress(Damaged):
        return bool(records.read_back(path))
    return False
