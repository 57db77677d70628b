"""Saved games: listing and summing them up, and files of games and of the box."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, StringConstraints, ValidationError
from pydantic_core import from_json, to_json

from companion.rules.model.outcomes import Event, Refusal
from companion.rules.model.pieces import Colour
from companion.rules.model.state import GAME, Game
from companion.rules.soundness import fault_in
from companion.storage import Step, box_file
from companion.storage.box_file import Conflict, Versioned, Written, read_file
from companion.storage.journal import STEP
from companion.storage.typed_json import first_fault
from companion.table.table import Sender, Table

VERSION = 1
MAX_STEPS = 50_000
MAX_UNPACKED = 256 * 1024 * 1024
SUBJECT = re.compile(rb'"((?:room|monster|item)-\d+)"')
NAMES_A_SUBJECT = ("face", "card", "subject", "subjects", "room")


class SavedGame(NamedTuple):
    id: int
    date: str
    game: Game


class Summary(NamedTuple):
    """Everyone's level at the start of each turn and now, and the seconds spent in each player's turns."""

    levels: list[dict[Colour, int]]
    seconds: dict[Colour, float]


class GameFile(Versioned):
    """The first step holds the whole game as `state`, and each later one the fields of it that changed."""

    format: Literal["quest-companion game"]
    date: Annotated[str, StringConstraints(pattern=r"^\d{4}-\d\d-\d\d$")]
    box: Annotated[dict[str, Written], Field(max_length=box_file.MAX_ENTRIES)]
    steps: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=MAX_STEPS)]


def saved_games(table: Table) -> list[SavedGame]:
    """Newest first, less any that is damaged."""
    games = []
    with table.writing:
        for number, date in table.journal.games().items():
            with suppress(Refusal):
                games += [SavedGame(number, date, game)] if (game := table.journal.state(number)) else []
    return games


def summary(table: Table) -> Summary:
    with table.writing:
        steps, game = table.history(-1), table.view.game
    starts = [event.about for step in reversed(steps) for event in step.events if "levels" in event.about]
    levels = {str(start.get("number")): start["levels"] for start in starts}.values()  # A correction restarts a turn.
    seconds: dict[Colour, float] = defaultdict(float)
    for step in steps:
        if step.turn:
            seconds[step.turn] += step.seconds
    return Summary([*levels, {player.colour: player.level for player in game.players}] if game else [], dict(seconds))


def import_box(table: Table, data: bytes, sender: Sender) -> tuple[int, list[Conflict]]:
    """How many facts the file added, and those in which it disagrees with the box, which keeps its own."""
    with table.writing:
        old = table.view.box
        box, conflicts = box_file.import_box(old, data)
        if added := len(box.changes_since(old)):
            table.learn(box, Event("box_imported", {"count": added}), sender)
        return added, conflicts


def export_game(table: Table, number: int) -> bytes:
    with table.writing:
        date, box = table.journal.games().get(number), table.view.box
        if not date:
            raise Refusal("no_such_game")
        history = table.journal.whole_game(number)
    steps = []
    before: dict[str, Any] = {}
    for step, stored in history:
        state = from_json(stored)
        changed = {key: value for key, value in state.items() if key not in before or before[key] != value}
        steps.append(to_json({**STEP.dump_python(step, exclude={"number", "learned"}), "state": changed}))
        before = state
    lines = b",\n".join(steps)
    subjects = {"general", "entrance", *map(bytes.decode, SUBJECT.findall(lines))}
    entries = {subject: box[subject].facts for subject in sorted(subjects) if box.has_subject(subject)}
    head = to_json({"format": "quest-companion game", "version": VERSION, "date": date, "box": entries})
    return head[:-1] + b',"steps":[\n' + lines + b"]}\n"


def import_game(table: Table, data: bytes, sender: Sender) -> tuple[int, list[Conflict]]:
    """Add the game to the saved ones, and its rooms and monsters to the box. Gives its id and the box's conflicts."""
    file, old = read_file(data, GameFile, VERSION), table.view.box
    box, subjects, conflicts = box_file.merge(old, file.box)
    history: list[tuple[Step, bytes]] = []
    state: dict[str, Any] = {}
    size = 0
    for place, written in enumerate(file.steps, 1):
        try:
            written = _renamed(written, subjects)
            state |= written.pop("state")
            step, game = STEP.validate_python({**written, "learned": []}), GAME.validate_python(state)
            history.append((step, game.to_json()))
            STEP.dump_json(step)
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            cause = first_fault(error) if isinstance(error, ValidationError) else "it is not a step with a state"
            raise Refusal("bad_file", cause=f"step {place}: {cause}") from None
        size += len(history[-1][1])
        if fault := fault_in(game, box) or (size > MAX_UNPACKED and "the game is too large"):
            raise Refusal("bad_file", cause=f"step {place}: {fault}")
    with table.writing:
        if table.view.box != old:  # Play went on while the file was being checked.
            raise Refusal("stale")
        return table.add_game(file.date, history, box, sender), conflicts


def _renamed(written: Any, subjects: dict[str, str], is_subject: bool = False) -> Any:
    """A copy with the subjects replaced."""
    if isinstance(written, dict):
        return {key: _renamed(value, subjects, key in NAMES_A_SUBJECT) for key, value in written.items()}
    if isinstance(written, list):
        return [_renamed(value, subjects, is_subject) for value in written]
    return subjects.get(written, written) if is_subject and isinstance(written, str) else written
