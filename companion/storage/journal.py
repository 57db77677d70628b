"""Games step by step, the box, pictures and settings: what the records mean."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from companion.rules.model import refusals
from companion.rules.model.box import Box
from companion.rules.model.state import GAME, Game
from companion.storage import entries
from companion.storage.folder import DataFolder, JournalError
from companion.storage.losses import DataLoss, Recovery
from companion.storage.records import Damaged, Shelf, Values
from companion.storage.steps import STEPS_PER_BASE, GameRecord, Packed, Step, step_key
from companion.storage.store import Store

T = TypeVar("T")
Began = Literal["game", "fight", "prompt", "step"]
"""The start of each is also the start of those after it."""
History = Iterable[tuple[Step, bytes]]
"""Steps, oldest first, each with the game after it as JSON."""

LOG_LENGTH = 30
"""How many of the latest steps are read on opening a game."""
REVISIONS_LOST = 1_000_000
"""Pages may hold a revision that no file does any more, so after a recovery counting goes on from well beyond."""


class Revisions(NamedTuple):
    """The game in play (0 for none), the revision, and the revision at which each of the rest began."""

    game_id: int = 0
    revision: int = 0
    game: int = 0
    fight: int = 0
    prompt: int = 0
    step: int = 0

    def advanced(self, began: Began | None) -> "Revisions":
        """One further, with something having `began`."""
        kinds = get_args(Began)
        starting = kinds[kinds.index(began) :] if began else ()
        return self._replace(**dict.fromkeys(("revision", *starting), self.revision + 1))


@dataclass
class Edit:
    """What one `Journal.save` changes. A game, step or picture that is None is deleted."""

    games: dict[int, GameRecord | None] = field(default_factory=dict)
    steps: dict[str, bytes | None] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    pictures: Mapping[str, bytes | None] = field(default_factory=dict)
    box: Box | None = None
    revisions: Revisions | None = None
    receipt: str | None = None


class Journal:
    """For one thread at a time, `peek_picture` and the store's `back_up` apart.

    `games`, `box` and `revisions` are as last saved. Game 0 holds the steps that came before the first game.
    """

    def __init__(self, folder: Path) -> None:
        with ExitStack() as stack:
            try:
                self.folder = stack.enter_context(closing(DataFolder(folder)))
                self.store = stack.enter_context(closing(Store(self.folder)))
                self._load()
            except (OSError, sqlite3.Error, Damaged, refusals.NotSaved) as error:
                raise JournalError(f"cannot use the data folder {folder}: {error}") from None
            self.close = stack.pop_all().close

    def _load(self) -> None:
        recovery = self.store.recovery
        shelves: tuple[Shelf, ...] = ("settings", "entries", "games")
        settings, stored, games = (self.store.get_all(shelf) for shelf in shelves)
        if self.store.recovery is not recovery:  # Some of that was read before the journal was rebuilt.
            self._load()
            return
        self._settings = {key: json.loads(value) for key, value in settings.items()}
        self._sizes = {subject: len(value) for subject, value in stored.items()}
        self.games = {int(game): GameRecord(*json.loads(value)) for game, value in games.items()}
        self.box = entries.load_box(stored, self.setting("serials") or {})
        self.revisions = Revisions(*self.setting("revisions") or ())
        if recovery and self.folder.journal.name in recovery.damaged:
            self._go_on_after(recovery)

    def _go_on_after(self, recovery: Recovery) -> None:
        """Steps that outlived their game's record are newer play, and are taken up."""
        games = dict(self.games)
        for key in self.store.keys("steps") if recovery.gone else ():
            game, number = map(int, key.split("/"))
            if number > (record := games.get(game, GameRecord())).length:
                games[game] = record._replace(length=number, standing=number)
        revisions = self.revisions._replace(revision=self.revisions.revision + REVISIONS_LOST)
        if not revisions.game_id or revisions.game_id not in games:
            revisions = revisions._replace(game_id=max(games, default=0) if recovery.gone else 0)
        changed: dict[int, GameRecord | None] = {n: game for n, game in games.items() if game != self.games.get(n)}
        self.save(Edit(changed, revisions=revisions.advanced("game" if recovery.gone else None)))

    def save(self, edit: Edit) -> None:
        """All on disk, or nothing and a Refusal."""
        box = entries.identified(edit.box, self.box) if edit.box else self.box
        changed = entries.changed_entries(box, self.box) if edit.box else {}
        sizes = self._sizes | {subject: len(value) for subject, value in changed.items()} if changed else self._sizes
        if changed:
            entries.check_limits(box, sizes, self.box, self._sizes)
        settings = edit.settings | ({"serials": box.serials} if box.serials != self.box.serials else {})
        settings |= {"revisions": edit.revisions} if edit.revisions else {}
        written = {key: json.dumps(value).encode() for key, value in settings.items()}
        values: Values = {("settings", key): value for key, value in written.items()}
        values |= {("entries", subject): value for subject, value in changed.items()}
        values |= {("games", str(n)): json.dumps(game).encode() if game else None for n, game in edit.games.items()}
        values |= {("steps", key): value for key, value in edit.steps.items()}
        values |= {("pictures", name): jpeg for name, jpeg in edit.pictures.items()}
        values |= {("receipts", edit.receipt): b""} if edit.receipt else {}
        self.store.write(values)
        self._settings |= {key: json.loads(value) for key, value in written.items()}
        self.box, self._sizes, self.revisions = box, sizes, edit.revisions or self.revisions
        if edit.games:
            self.games = {number: game for number, game in {**self.games, **edit.games}.items() if game}

    def setting(self, key: str) -> Any:
        return self._settings.get(key)

    def has_receipt(self, command_id: str) -> bool:
        """Whether a command with this id has counted."""
        return self.store.get("receipts", command_id) is not None

    def peek_picture(self, name: str) -> bytes | None:
        """From any thread. None also where it is damaged, which `picture` mends."""
        return self.store.peek("pictures", name)

    def picture(self, name: str) -> bytes | None:
        return self.store.get("pictures", name)

    def game(self, game: int) -> GameRecord:
        return self.games.get(game, GameRecord())

    def add_game(self, edit: Edit, date: str | None = None, time: str | None = None) -> int:
        """Add a game with no steps to the edit, begun now unless a `date` is given. Its id is never given again."""
        if date is None:
            date, time = datetime.now().strftime("%Y-%m-%d %H:%M").split()
        number = edit.settings["last_game"] = max(self.setting("last_game") or 0, *self.games, *edit.games, 0) + 1
        edit.games[number] = GameRecord(date, time)
        return number

    def delete_game(self, edit: Edit, game: int) -> None:
        edit.games[game] = None
        edit.steps |= {step_key(game, number + 1): None for number in range(self.game(game).length)}
        edit.settings.setdefault("last_game", max(self.setting("last_game") or 0, *self.games))

    def append(self, edit: Edit, game: int, history: History) -> None:
        """Add steps to the edit, in place of any that were undone, and give them their numbers."""
        record = edit.games.get(game) or self.game(game)
        for number in range(record.standing + 1, record.length + 1):
            edit.steps[step_key(game, number)] = None
            if (imported := self.step(game, number).imported) and self.game(imported).is_hidden:
                self.delete_game(edit, imported)  # Nothing can bring it back any more.
        base, base_state = (
            self._mended(game, lambda: self._base(game, record.standing)) if record.standing else (0, b"")
        )
        number = record.standing
        for step, packed in _pack(history, number + 1, base, base_state):
            edit.steps[step_key(game, number := step.number)] = packed.to_bytes()
            record = record._replace(played_at=max(record.played_at, step.revision))
        edit.games[game] = record._replace(length=number, standing=number)

    def step(self, game: int, number: int) -> Step:
        return self._mended(game, lambda: self._packed(game, number).unpack_step(number))

    def steps(self, game: int, count: int = -1, before: int = 2**62) -> list[Step]:
        """The last steps that stand, newest first. A negative `count` gives all."""
        numbers = range(min(self.game(game).standing, before - 1), 0, -1)
        return [self.step(game, number) for number in (numbers if count < 0 else numbers[:count])]

    def next_undone(self, game: int) -> Step | None:
        record = self.game(game)
        return self.step(game, record.standing + 1) if record.standing < record.length else None

    def state(self, game: int, before: int = 2**62) -> Game | None:
        """The game as it stands, or as it stood before a step."""

        def read() -> Game | None:
            state = self._packed(game, number).unpack_state(self._base(game, number, of_itself=False)[1])
            return GAME.validate_json(state) if state else None

        number = min(self.game(game).standing, before - 1)
        return self._mended(game, read) if number > 0 else None

    def history(self, game: int) -> list[tuple[Step, bytes]]:
        """Every step that stands."""
        return self._mended(game, lambda: list(self._unpack(game)))

    def _unpack(self, game: int) -> Iterator[tuple[Step, bytes]]:
        bases = {0: b""}
        for number in range(1, self.game(game).standing + 1):
            packed = self._packed(game, number)
            state = packed.unpack_state(bases.get(packed.base, b""))
            if not packed.base:
                bases[number] = state
            yield packed.unpack_step(number), state

    def _packed(self, game: int, number: int) -> Packed:
        if value := self.store.get("steps", step_key(game, number)):
            return Packed.from_bytes(value)
        raise ValueError("the step is missing")

    def _base(self, game: int, number: int, *, of_itself: bool = True) -> tuple[int, bytes]:
        """A step's base and that one's state. A step that has none may be the base `of_itself`."""
        base = self._packed(game, number).base or (number if of_itself else 0)
        return base, self._packed(game, base).unpack_state(b"") if base else b""

    def _mended(self, game: int, read: Callable[[], T]) -> T:
        """A step that is missing is a sign of damage. If no file has it, the game is made whole without it."""
        for mend in (self.store.check, lambda: self._fill_gaps(game)):
            with suppress(ValueError):
                return read()
            mend()
        return read()

    def _fill_gaps(self, game: int) -> None:
        """A step that is gone becomes one in which nothing happened, so that the others keep their numbers."""
        history: list[tuple[Step, bytes]] = []
        unreadable = 0
        for number in range(1, self.game(game).length + 1):
            step = state = None
            with suppress(ValueError):
                step = self._packed(game, number).unpack_step(number)
            with suppress(ValueError):
                stored = self._packed(game, number).unpack_state(self._base(game, number, of_itself=False)[1])
                state = stored and GAME.validate_json(stored).to_json()
            unreadable += (step is None or state is None) and bool(self.store.get("steps", step_key(game, number)))
            if state is None:
                step, state = None, history[-1][1] if history else b""
            history.append((step or Step([], []), state))
        first = next((state for _, state in history if state), b"")
        packed = _pack(((step, state or first) for step, state in history), 1)
        self.save(Edit(steps={step_key(game, step.number): each.to_bytes() for step, each in packed}))
        if unreadable:  # Those that are missing were counted when the journal was rebuilt.
            self.store.report(Recovery((self.folder.journal.name,), gone=(DataLoss("steps", unreadable),)))


def _pack(history: History, first: int, base: int = 0, base_state: bytes = b"") -> Iterator[tuple[Step, Packed]]:
    for number, (step, state) in enumerate(history, first):
        step.number = number
        if not base_state or number - base >= STEPS_PER_BASE:
            yield step, Packed.of(step, state, 0, b"")
            base, base_state = number, state
        else:
            yield step, Packed.of(step, state, base, base_state)
