"""Reading a journal of version 1, which has no checksums, with its backup to fill the gaps."""

import json
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from companion.rules.model.events import Opaque
from companion.rules.model.facts import CATALOGUE, kind_of
from companion.storage.entries import StoredEntry, new_id
from companion.storage.losses import DataLoss
from companion.storage.records import UNREADABLE, Values, connect_leniently, salvage
from companion.storage.steps import GameRecord, Packed, step_key

STEP_KEYS = {"commands", "events", "learned", "via", "who", "turn", "seconds"}
SETTINGS: dict[str, Any] = {"marks": list, "serials": dict, "code": str, "tray_area": list | None, "calibration": str}


class StepRow(NamedTuple):
    game: int
    undone: int
    step: bytes
    state: bytes | None
    base: int | None


@dataclass
class Tables:
    """What could be read of one file. It `is_whole` if that seems to be everything."""

    settings: dict[str, Any]
    box: dict[str, Any]
    receipts: list[str]
    games: dict[int, str]
    steps: dict[int, StepRow]
    is_whole: bool

    @property
    def revision(self) -> int:
        return int(self.settings["marks"][1]) if "marks" in self.settings else 0


def is_version_1(path: Path) -> bool:
    with suppress(*UNREADABLE), closing(connect_leniently(path)) as db:
        names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        return bool(names & {"steps", "box", "games"})
    return False


def read_version_1(journal: Path, backup: Path) -> tuple[Values, bool, tuple[DataLoss, ...]]:
    """The records of version 2, whether the journal was damaged or behind its backup, and what is gone."""
    ours, saved = _read(journal), _read(backup)
    has_newer_steps = max(ours.steps, default=0) > max(saved.steps, default=0)
    is_behind = saved.revision > ours.revision and "marks" in ours.settings and not has_newer_steps
    newer, older = (saved, ours) if is_behind else (ours, saved)
    steps, box = _merge_steps(newer, older), _merge_boxes(newer, older)
    values, lost_steps = _games(steps, older.games | newer.games)
    settings = older.settings | newer.settings
    games = {int(key) for shelf, key in values if shelf == "games"}
    game, revision, *began = settings.pop("marks", [0] * 6)
    if game not in games or "marks" not in newer.settings:
        game = max(games, default=0)
    settings["revisions"] = [game, max(revision, older.revision, len(steps)), *began]
    values |= {("settings", key): json.dumps(value).encode() for key, value in settings.items()}
    values |= {("receipts", receipt): b"" for receipt in (*older.receipts, *newer.receipts)}
    values |= _entries(box, settings.get("serials", {}))
    is_damaged = is_behind or not ours.is_whole or lost_steps > 0 or (steps, box) != (ours.steps, ours.box)
    is_backed_up = saved.is_whole and ours.revision == saved.revision
    gone = [DataLoss("steps", lost_steps)] if lost_steps else []
    if is_behind or not (ours.is_whole or is_backed_up):
        gone.append(DataLoss("latest"))
    return values, is_damaged, tuple(gone)


def _read(path: Path) -> Tables:
    flaws: list[object] = []

    def select(query: str) -> list[Any]:
        rows: list[Any] = []
        try:
            with closing(connect_leniently(path)) as db:
                rows.extend(db.execute(query))
        except UNREADABLE as error:
            flaws.append(error)
        return rows

    def pairs(query: str, is_right: Callable[[Any, Any], bool]) -> dict[str, Any]:
        rows, found = select(query), {}
        for key, text in rows:
            with suppress(ValueError, TypeError, KeyError, AttributeError):
                if is_right(key, value := json.loads(text)):
                    found[key] = value
        flaws.extend(rows[len(found) :])
        return found

    settings = pairs("SELECT key, value FROM settings", _is_setting)
    box = pairs("SELECT subject, facts FROM box", _is_entry)
    receipts = [receipt for (receipt,) in select("SELECT id FROM receipts WHERE typeof(id) = 'text'")]
    games = {number: str(date) for number, date in salvage(path, "games", "id, date")}
    rows = list(salvage(path, "steps", "number, game, undone, step, state, base"))
    steps = {row[0]: StepRow(*row[1:]) for row in rows if _is_step(*row)}
    is_sound = select("PRAGMA integrity_check(1)") == [("ok",)]
    return Tables(settings, box, receipts, games, steps, is_sound and not flaws and len(steps) == len(rows))


def _is_setting(key: str, value: Any) -> bool:
    if key == "marks":
        return len(value) == 6 and all(type(mark) is int for mark in value) and max(value[2:]) <= value[1]
    if key == "serials":
        return all(kind in CATALOGUE and type(serial) is int for kind, serial in value.items())
    return isinstance(value, SETTINGS.get(key, ()))


def _is_entry(subject: str, facts: Any) -> bool:
    kind, dash, number = subject.partition("-")
    is_subject = number.isdecimal() if dash else kind in ("general", "entrance")
    return is_subject and all(CATALOGUE[kind][name].can_be(value) for name, value in facts.items())


def _is_step(_number: int, game: Any, undone: Any, step: Any, state: Any, base: Any) -> bool:
    is_packed = type(step) is bytes and (type(state) is bytes or (state is None and game == 0))
    return is_packed and type(game) is int and game >= 0 and undone in (0, 1) and (base is None or type(base) is int)


def _merge_steps(newer: Tables, older: Tables) -> dict[int, StepRow]:
    """A step never changes but for being undone, so where two copies differ one is damaged."""
    steps = dict(newer.steps)
    for number, theirs in older.steps.items():
        ours = steps.get(number)
        if ours is None:
            if not newer.is_whole and not theirs.undone:
                steps[number] = theirs
        elif ours != theirs and _is_plausible(number, older.steps) and not _is_plausible(number, steps):
            steps[number] = theirs._replace(undone=ours.undone)
    return steps


def _is_plausible(number: int, steps: dict[int, StepRow]) -> bool:
    row = steps[number]
    with suppress(ValueError, KeyError):
        base = steps[row.base or number]
        packed = Packed(0, 0, row.step, row.state or b"")
        packed.unpack_state(Packed(0, 0, b"", base.state or b"").unpack_state(b"") if row.base else b"")
        is_known = not any(isinstance(event, Opaque) for event in packed.unpack_step(number).events)
        return is_known and base.game == row.game and set(json.loads(row.step)) == STEP_KEYS
    return False


def _merge_boxes(newer: Tables, older: Tables) -> dict[str, Any]:
    """Where the two differ as no play explains, the one is right that the steps say was taught."""
    box = newer.box if newer.is_whole else older.box | newer.box
    if box == older.box or not older.is_whole:
        return box
    taught = set()
    for row in (*older.steps.values(), *newer.steps.values()):
        if b'"learned":[[' in row.step:
            with suppress(ValueError, TypeError, KeyError):
                changes = json.loads(row.step)["learned"]
                taught |= {(subject, name, value) for subject, name, *values in changes for value in values}

    def untaught(entries: dict[str, Any]) -> int:
        return sum((subject, *fact) not in taught for subject, facts in entries.items() for fact in facts.items())

    if newer.revision == older.revision:
        return min(box, older.box, key=lambda entries: (untaught(entries), -len(entries)))
    alike = {subject: facts for subject, facts in older.box.items() if facts.keys() == box.get(subject, {}).keys()}
    return box | {s: facts for s, facts in alike.items() if untaught({s: facts}) < untaught({s: box[s]})}


def _games(steps: dict[int, StepRow], dates: dict[int, str]) -> tuple[Values, int]:
    """Steps are numbered anew within each game. Also gives how many had to be left out, their base being gone."""
    values: Values = {}
    games: dict[int, dict[int, int]] = defaultdict(dict)
    standing: dict[int, int] = {}
    lost = 0
    for old_number, row in sorted(steps.items()):
        numbers = games[row.game]
        if row.base and row.base not in numbers:
            lost += 1
            continue
        number = numbers[old_number] = len(numbers) + 1
        if not row.undone:
            standing[row.game] = number
        packed = Packed(numbers[row.base] if row.base else 0, max(old_number, 0), row.step, row.state or b"")
        values["steps", step_key(row.game, number)] = packed.to_bytes()
    for game, numbers in games.items():
        record = GameRecord(dates.get(game, ""), None, len(numbers), standing.get(game, 0), max(numbers, default=0))
        values["games", str(game)] = json.dumps(record).encode()
    return values, lost


def _entries(box: dict[str, Any], serials: dict[str, int]) -> Values:
    """Each subject that was ever given out gets its id."""
    subjects = [*box, *(f"{kind}-{number + 1}" for kind, last in serials.items() for number in range(min(last, 10**5)))]
    ids = {subject: (new_id(),) for subject in subjects if kind_of(subject) != subject}
    return {
        ("entries", subject): StoredEntry(box.get(subject, {}), ids.get(subject, ())).to_bytes() for subject in subjects
    }
