"""Steps and their outcomes. Each holds the game as it then stood, so nothing is ever replayed."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from pydantic import TypeAdapter

from companion.rules.model.box import Box, Change
from companion.rules.model.outcomes import Event, Refusal
from companion.rules.model.pieces import Colour
from companion.rules.model.state import GAME, Game
from companion.storage.folder import Folder, JournalError

Via = Literal["phone", "table", "buttons", "camera", "api"]

Began = Literal["game", "fight", "prompt", "step"]
"""The start of each is also the start of those after it."""

LOG_LENGTH = 30
"""How many of the latest steps are read on opening a game."""
STEPS_PER_BASE = 40
REVISIONS_LOST = 1_000_000
"""Damage loses the latest revision, and pages still hold it, so counting goes on from well beyond the backup's."""


@dataclass
class Step:
    """What one command did, `seconds` after the step before it, in the turn of `turn`."""

    commands: list[dict[str, Any]]
    events: list[Event]
    learned: list[Change] = field(default_factory=list)
    via: Via = "api"
    who: Colour | None = None
    turn: Colour | None = None
    seconds: float = 0
    number: int = 0


STEP = TypeAdapter(Step)


class Revisions(NamedTuple):
    """The game in play (0 for none), the revision, and the revision at which each of the rest began."""

    game_id: int = 0
    revision: int = 0
    game: int = 0
    fight: int = 0
    prompt: int = 0
    step: int = 0

    def advanced(self, began: Began | None) -> "Revisions":
        kinds = get_args(Began)
        starting = kinds[kinds.index(began) :] if began else ()
        return self._replace(**dict.fromkeys(("revision", *starting), self.revision + 1))


@contextmanager
def _checked() -> Iterator[None]:
    """SQLite does not notice damage within a row. Unpacking it does."""
    try:
        yield
    except (zlib.error, ValueError):
        raise Refusal("damaged") from None


class Journal:
    """For one thread at a time, `back_up` apart. `damaged` is where a damaged database was set aside on opening."""

    def __init__(self, folder: Path) -> None:
        self.damaged: Path | None = None
        try:
            self._folder = Folder(folder)
            try:
                self._open()
            except BaseException:
                self._folder.close()
                raise
        except (OSError, sqlite3.Error) as error:
            raise JournalError(f"cannot use the data folder {folder}: {error}") from None

    def _open(self) -> None:
        try:
            self._db = self._folder.connect()
            try:
                game = self.marks().game_id
                self.box(), self.state(game), self.steps(game, LOG_LENGTH), self.next_undone(game)
            except BaseException:
                self._db.close()
                raise
        except sqlite3.OperationalError:
            raise
        except (sqlite3.DatabaseError, Refusal, ValueError):
            self.damaged = self._folder.quarantine()
            self._db = self._folder.connect()
            self.set_marks(Revisions(revision=self._revision_of_backup() + REVISIONS_LOST).advanced("game"))

    def _revision_of_backup(self) -> int:
        if not self.has_backup_on_offer:
            return 0
        backup = sqlite3.connect(self._folder.offered)
        try:
            row = backup.execute("SELECT value FROM settings WHERE key = 'marks'").fetchone()
            return Revisions(*json.loads(row[0])).revision if row else 0
        except (sqlite3.Error, ValueError):
            return 0
        finally:
            backup.close()

    @property
    def has_backup_on_offer(self) -> bool:
        return self._folder.offered.exists()

    def back_up(self) -> None:
        self._folder.back_up()

    def restore_backup(self) -> None:
        """Go back to the backup from before the damage. Whatever was played since is set aside, not overwritten."""
        self._db.close()
        try:
            self._folder.set_aside(self._folder.database, "replaced")
            self._folder.offered.rename(self._folder.database)
            self.damaged = None
        finally:
            self._open()

    def close(self) -> None:
        self._db.close()
        self._folder.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All on disk, or nothing and a Refusal."""
        try:
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                yield
        except sqlite3.Error as error:
            raise Refusal("not_saved", cause=str(error)) from None

    def setting(self, key: str) -> Any:
        row = self._db.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
        return json.loads(row[0]) if row else None

    def set_setting(self, key: str, value: Any) -> None:
        self._db.execute("REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))

    def marks(self) -> Revisions:
        return Revisions(*self.setting("marks") or ())

    def set_marks(self, marks: Revisions) -> None:
        self.set_setting("marks", marks)

    def has_receipt(self, command_id: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM receipts WHERE id = ?", (command_id,)).fetchone())

    def add_receipt(self, command_id: str) -> None:
        self._db.execute("INSERT INTO receipts VALUES (?)", (command_id,))

    def box(self) -> Box:
        rows = self._db.execute("SELECT subject, facts FROM box")
        return Box({subject: json.loads(facts) for subject, facts in rows}, self.setting("serials") or {})

    def save_box(self, box: Box, old: Box) -> None:
        for subject in {change[0] for change in box.changes_since(old)}:
            if facts := box.entries.get(subject):
                self._db.execute("REPLACE INTO box VALUES (?, ?)", (subject, json.dumps(facts)))
            else:
                self._db.execute("DELETE FROM box WHERE subject = ?", (subject,))
        if box.serials != old.serials:
            self.set_setting("serials", box.serials)

    def add_game(self, started: str | None = None) -> int:
        """The date is only shown: nothing depends on the clock."""
        return self._db.execute("INSERT INTO games (date) VALUES (?)", (started or str(date.today()),)).lastrowid or 0

    def games(self) -> dict[int, str]:
        """Each game's date, newest game first."""
        return dict(self._db.execute("SELECT id, date FROM games ORDER BY id DESC"))

    def append(self, game: int, step: Step, state: bytes | None) -> None:
        """Give the step its number and keep it, with the game after it as JSON.

        Neighbouring states are nearly alike, so each is compressed with an earlier one, its base, as the dictionary.
        """
        query = "SELECT ifnull(base, number), number FROM steps WHERE undone = 0 AND game = ? ORDER BY 2 DESC LIMIT 1"
        base, last = self._db.execute(query, (game,)).fetchone() or (None, None)
        if not state or not base or last - base >= STEPS_PER_BASE:
            base = None
        packer = zlib.compressobj(zdict=self._base_state(base))
        row = game, STEP.dump_json(step, exclude={"number"}), state and packer.compress(state) + packer.flush(), base
        step.number = self._db.execute("INSERT INTO steps VALUES (NULL, ?, 0, ?, ?, ?)", row).lastrowid or 0

    def _base_state(self, base: int | None) -> bytes:
        row = self._db.execute("SELECT state FROM steps WHERE number = ?", (base,)).fetchone()
        return _unpack(row[0]) if row else b""

    def drop_undone(self) -> None:
        self._db.execute("DELETE FROM steps WHERE undone = 1")

    def set_undone(self, step: Step, undone: bool) -> None:
        self._db.execute("UPDATE steps SET undone = ? WHERE number = ?", (undone, step.number))

    def steps(self, game: int, count: int = -1, before: int = 2**62) -> list[Step]:
        """The last steps that stand, newest first."""
        query = (
            "SELECT number, step FROM steps WHERE undone = 0 AND game = ? AND number < ? ORDER BY number DESC LIMIT ?"
        )
        return [_step(*row) for row in self._db.execute(query, (game, before, count))]

    def whole_game(self, game: int) -> Iterator[tuple[Step, bytes]]:
        """Every step that stands, oldest first, each with the game after it as JSON.

        The rows are read at once, so the slow unpacking may go on while another thread uses the journal.
        """
        query = "SELECT number, step, state, base FROM steps WHERE undone = 0 AND game = ? ORDER BY number"
        return _unpack_all(self._db.execute(query, (game,)).fetchall())

    def next_undone(self, game: int) -> Step | None:
        query = "SELECT number, step FROM steps WHERE undone = 1 AND game = ? ORDER BY number LIMIT 1"
        row = self._db.execute(query, (game,)).fetchone()
        return _step(*row) if row else None

    @_checked()
    def state(self, game: int, before: int = 2**62) -> Game | None:
        """The game as it stands, or as it stood before a step."""
        query = (
            "SELECT state, base FROM steps WHERE undone = 0 AND game = ? AND number < ? ORDER BY number DESC LIMIT 1"
        )
        row = self._db.execute(query, (game, before)).fetchone()
        return GAME.validate_json(_unpack(row[0], self._base_state(row[1]))) if row and row[0] else None


@_checked()
def _step(number: int, stored: bytes) -> Step:
    step = STEP.validate_json(stored)
    step.number = number
    return step


@_checked()
def _unpack(state: bytes, base_state: bytes = b"") -> bytes:
    return zlib.decompressobj(zdict=base_state).decompress(state)


def _unpack_all(rows: list[tuple[int, bytes, bytes, int | None]]) -> Iterator[tuple[Step, bytes]]:
    """A step's base is the latest before it that has none."""
    base_state = b""
    for number, step, packed, base in rows:
        state = _unpack(packed, base_state if base else b"")
        base_state = base_state if base else state
        yield _step(number, step), state
