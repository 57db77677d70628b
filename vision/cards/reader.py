"""Reading a card or tile that is not known yet."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from vision.cards.clauses import Clause, meaning_of
from vision.cards.cutouts import Corners, cut_out, is_square, kept
from vision.cards.facts import Value, facts_of
from vision.cards.layout import layout_of
from vision.cards.worker import Worker
from vision.pixels import Picture

READ_LENGTH = 900


@dataclass(frozen=True)
class Cutout:
    """A straightened card without its surroundings, which may wait in a queue. It takes under 2.5 MB."""

    picture: Picture
    is_tile: bool

    @classmethod
    def of(cls, picture: Picture, corners: Corners) -> "Cutout":
        return cls(cut_out(picture, corners, READ_LENGTH), is_square(corners))


@dataclass(frozen=True)
class Reading:
    """What a card says. None of it counts until its owner confirms it."""

    jpeg: bytes
    """The upright cut-out to keep."""
    quarters: int
    """Which of the corners that it was cut at is its top left."""
    facts: Mapping[str, Value]
    """Always `kind`, and whatever else was read."""
    doubtful: frozenset[str]
    """Names of facts, read or missing, that deserve a look; and "text" if the sentences do."""
    clauses: tuple[Clause, ...]
    note: str
    """The text that was not understood."""
    note_is_rule: bool


class CardReader:
    """Reads cards in a process that starts when needed and ends after `idle` seconds. Threads may share it."""

    def __init__(self, idle: float = 60) -> None:
        self._worker = Worker(idle)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm(self) -> None:
        """Load the networks now, so that the first card need not wait for them."""
        self._worker.read(np.zeros((256, 16, 3), np.uint8))

    def read(self, cutout: Cutout) -> Reading:
        """Blocks for as long as it takes, without holding up other threads. Raises ReadingError."""
        page = self._worker.read(cutout.picture)
        card = layout_of(page.lines)
        facts = facts_of(card, is_tile=cutout.is_tile)
        meaning = meaning_of(card, facts)
        return Reading(
            kept(np.ascontiguousarray(np.rot90(cutout.picture, page.quarters))),
            page.quarters,
            facts.values,
            frozenset(facts.doubtful | ({"text"} if meaning.is_doubtful else set())),
            meaning.clauses,
            meaning.note,
            meaning.is_rule,
        )

    def close(self) -> None:
        self._worker.close()
