"""A step, and how it is stored with the game as it then stood, so that nothing is ever replayed."""

import struct
import zlib
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from pydantic import TypeAdapter

from companion.rules.model.box import Change
from companion.rules.model.events import Event
from companion.rules.model.pieces import Colour

Via = Literal["phone", "table", "buttons", "camera", "api"]

STEPS_PER_BASE = 40
HEADER = struct.Struct("<IQI")


@dataclass
class Step:
    """What one or more commands did, `seconds` after the step before it, in the turn of `turn`.

    `number` counts from 1 in each game, and is given again after an undo. `revision` is the one that the step made.
    """

    commands: list[dict[str, Any]]
    events: list[Event]
    learned: list[Change] = field(default_factory=list)
    via: Via = "api"
    who: Colour | None = None
    turn: Colour | None = None
    seconds: float = 0
    imported: int | None = None
    """The saved game that it added."""
    number: int = 0
    revision: int = 0


STEP = TypeAdapter(Step)


class Packed(NamedTuple):
    """A step as JSON, and the game after it as compressed JSON, which is empty before the first game.

    Neighbouring states are nearly alike, so each is compressed with an earlier one as the dictionary. `base` is the
    number of that step, or 0.
    """

    base: int
    revision: int
    step: bytes
    state: bytes

    @classmethod
    def of(cls, step: Step, state: bytes, base: int, base_state: bytes) -> Self:
        packer = zlib.compressobj(zdict=base_state)
        written = STEP.dump_json(step, exclude={"number", "revision"})
        return cls(base, step.revision, written, state and packer.compress(state) + packer.flush())

    @classmethod
    def from_bytes(cls, value: bytes) -> Self:
        base, revision, length = HEADER.unpack_from(value)
        return cls(base, revision, value[HEADER.size : HEADER.size + length], value[HEADER.size + length :])

    def to_bytes(self) -> bytes:
        return HEADER.pack(self.base, self.revision, len(self.step)) + self.step + self.state

    def unpack_step(self, number: int) -> Step:
        """Raises ValueError."""
        step = STEP.validate_json(self.step)
        step.number, step.revision = number, self.revision
        return step

    def unpack_state(self, base_state: bytes) -> bytes:
        """Raises ValueError."""
        unpacker = zlib.decompressobj(zdict=base_state)
        try:
            state = unpacker.decompress(self.state)
        except zlib.error as error:
            raise ValueError(str(error)) from None
        if self.state and not unpacker.eof:
            raise ValueError("the state is cut short")
        return state


class GameRecord(NamedTuple):
    """When a game began, how many steps it has, and how many of them stand while the rest wait for Redo.

    The date and time are only shown: nothing depends on the clock. `played_at` is the revision of its last change.
    A game whose import has been undone `is_hidden`.
    """

    date: str = ""
    time: str | None = None
    length: int = 0
    standing: int = 0
    played_at: int = 0
    is_hidden: bool = False


def step_key(game: int, number: int) -> str:
    return f"{game}/{number}"
