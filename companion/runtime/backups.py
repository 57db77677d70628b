"""The thread that backs up the journal, and thereby reads all of it back."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from companion.rules.model import refusals
from companion.storage import Edit, pictures
from companion.storage.records import Damaged
from companion.table import Table

log = logging.getLogger(__name__)

BACKUP_SECONDS = 300
LOOK_SECONDS = 2


@contextmanager
def backing_up(table: Table) -> Iterator[None]:
    """Back up soon after the start, every few minutes, when the block ends, and at once if there is only one copy."""
    stop = threading.Event()

    def run() -> None:
        due, is_last = time.monotonic() + LOOK_SECONDS, False
        while not is_last:
            is_last = stop.is_set()
            if is_last or table.journal.store.is_exposed or time.monotonic() >= due:
                due = time.monotonic() + BACKUP_SECONDS
                back_up(table)
            stop.wait(LOOK_SECONDS)

    thread = threading.Thread(target=run, name="backup")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def back_up(table: Table) -> None:
    """Beside play. A journal that turns out damaged is mended first, and any failure is shown at the table."""
    store = table.journal.store
    try:
        try:
            store.back_up()
        except Damaged:
            with table.writing:
                store.check()
            store.back_up()
        _delete_unwanted_pictures(table)
    except (OSError, sqlite3.Error, Damaged, refusals.NotSaved) as error:
        cause = error.cause if isinstance(error, refusals.NotSaved) else str(error)
        log.error("No backup could be made: %s", cause, exc_info=error)
        table.report(refused=refusals.NoBackupMade(cause))


def _delete_unwanted_pictures(table: Table) -> None:
    """Just after a backup, which has shown that every step can be read. If play goes on meanwhile, they wait."""
    with table.writing:
        revision = table.view.revision
    if names := pictures.unwanted(table.journal):
        with table.writing:
            if table.view.revision == revision:
                table.journal.save(Edit(pictures=dict.fromkeys(names)))
