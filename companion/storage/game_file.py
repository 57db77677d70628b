"""A game as one file: every step, and the box's entries for its rooms and monsters."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field, StringConstraints, ValidationError
from pydantic_core import from_json, to_json

from companion.rules.model.box import Box
from companion.rules.model.events import Event
from companion.rules.model.facts import CATALOGUE, TRAIT_SUBJECTS, Subject
from companion.rules.model.pieces import Colour
from companion.rules.model.renaming import Rename, rename_game, renamed_command, renamed_event
from companion.rules.model.state import GAME, Game
from companion.rules.soundness import fault_in
from companion.storage.box_file import LISTS, FindPicture, Recode, WrittenEntry, read_entries, written_entry
from companion.storage.entries import MAX_ENTRIES
from companion.storage.faults import FaultyFile
from companion.storage.journal import History
from companion.storage.merging import Merged, merge
from companion.storage.steps import STEP, GameRecord, Step, Via
from companion.storage.typed_json import Versioned, read_file

FORMAT, VERSION = "quest-companion game", 2
MAX_STEPS = 50_000
MAX_UNPACKED = 256 * 2**20
REQUIRED = {"mode", "options", "players", "turn"}
"""The fields of a game that have no default."""


class WrittenStep(BaseModel):
    """The first step holds the whole game as `state`, and each later one the fields of it that changed."""

    commands: list[dict[str, Any]]
    events: list[Event]
    via: Via = "api"
    who: Colour | None = None
    turn: Colour | None = None
    seconds: float = Field(default=0, ge=0, le=10**6)
    state: dict[str, Any]


class GameFile(Versioned):
    """`box` is by the subjects that the steps use."""

    format: Literal["quest-companion game"]
    date: Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^(\d{4}-\d\d-\d\d)?$")]
    time: Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^\d\d:\d\d$")] | None = None
    box: Annotated[dict[str, WrittenEntry], Field(max_length=MAX_ENTRIES)]
    steps: Annotated[list[WrittenStep], Field(min_length=1, max_length=MAX_STEPS)]


class ReadGame(NamedTuple):
    """A game in the subjects of the box that `merged` holds."""

    date: str
    time: str | None
    history: list[tuple[Step, bytes]]
    merged: Merged


def export_game(record: GameRecord, history: History, box: Box, find_picture: FindPicture | None = None) -> bytes:
    """One line for each step. Pictures go with it only if there is a way to find them."""
    subjects = {"general", "entrance", *(trait for trait in TRAIT_SUBJECTS if trait in box.entries)}

    def note(subject: Subject) -> str:
        subjects.add(current := box.current(subject))
        return current

    lines = []
    before: dict[str, Any] = {}
    for step, stored in history:
        state = from_json(stored)
        changed = {key for key in state.keys() | before.keys() if state.get(key, ...) != before.get(key, ...)}
        # Most of a game stays as it was, and need not be built and renamed again.
        game = GAME.validate_python({key: state[key] for key in state.keys() & (changed | REQUIRED)})
        step, game = _renamed(step, game, note)
        written = STEP.dump_python(step, include={*WrittenStep.model_fields})
        lines.append(to_json(written | {"state": GAME.dump_python(game, include=changed if before else None)}))
        before = state
    entries = {
        subject: written_entry(box, subject, find_picture) for subject in sorted(filter(box.has_subject, subjects))
    }
    head = to_json({"format": FORMAT, "version": VERSION, "date": record.date, "time": record.time, "box": entries})
    return head[:-1] + b',"steps":[\n' + b",\n".join(lines) + b"]}\n"


def portable(history: History, rename: Rename) -> Iterator[tuple[Step, bytes]]:
    """The steps as a file has them, without what only means something in this journal, and their subjects renamed."""
    for step, stored in history:
        step, game = _renamed(step, GAME.validate_json(stored), rename)
        yield step, game.to_json()


def _renamed(step: Step | WrittenStep, game: Game, rename: Rename) -> tuple[Step, Game]:
    rename_game(game, rename)
    commands = [renamed_command(command, rename) for command in step.commands]
    events = [renamed_event(event, rename) for event in step.events]
    return Step(commands, events, [], step.via, step.who, step.turn, step.seconds), game


def read_game(data: bytes, box: Box, recode: Recode, is_saved: Callable[[ReadGame], object]) -> ReadGame:
    """Check a game file whole, and merge its entries into a copy of the box. Raises Refusal.

    One of version 1 has no ids. It came from this box if, with its subjects taken for ours, the game `is_saved` here.
    """
    file = read_file(data, GameFile, FORMAT, VERSION)
    file.box = dict(sorted(file.box.items()))
    for subject in file.box:
        if Subject(subject).kind not in CATALOGUE:
            raise FaultyFile.of("unknown_key", f"box.{subject}")
    arrivals = read_entries([(Subject(s).kind, f"box.{s}", written) for s, written in file.box.items()], recode)

    def read(ids: Iterable[tuple[str, ...]]) -> ReadGame:
        merged = merge(box, [arrival._replace(ids=each) for arrival, each in zip(arrivals, ids, strict=True)])
        history = _checked(file.steps, dict(zip(file.box, merged.subjects, strict=True)), merged.box)
        return ReadGame(file.date, file.time, list(history), merged)

    if file.version > 1:
        return read(arrival.ids for arrival in arrivals)
    ours = read(box.ids.get(subject, ()) for subject in file.box)
    if is_saved(ours):
        return ours
    # The same game gives the same ids, and so finds its entries again.
    seed = _digest(file.date, [step.model_dump(mode="json") for step in file.steps])
    return read((_digest(seed, subject),) for subject in file.box)


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]


def _checked(steps: list[WrittenStep], subjects: Mapping[str, str], box: Box) -> Iterator[tuple[Step, bytes]]:
    def rename(subject: Subject) -> str:
        """One that the file does not list must not pass for whatever has its number here."""
        return subjects.get(subject) or (f"{subject.kind}-0" if subject.kind in LISTS else subject)

    state: dict[str, Any] = {}
    size = 0
    for number, written in enumerate(steps):
        place = f"steps[{number}]"
        state |= written.state
        try:
            step, game = _renamed(written, GAME.validate_python(state), rename)
        except ValidationError as error:
            raise FaultyFile.invalid(error, f"{place}.state") from None
        try:  # Nothing is taken that could not be opened again.
            stored = game.to_json()
            step, game = STEP.validate_json(STEP.dump_json(step)), GAME.validate_json(stored)
        except (ValueError, RecursionError):
            raise FaultyFile.of("bad_value", place, {}) from None
        if fault := fault_in(game, box):
            raise FaultyFile.of(fault, place)
        if (size := size + len(stored)) > MAX_UNPACKED:
            raise FaultyFile.of("too_many", "steps", allowed=number)
        yield step, stored
