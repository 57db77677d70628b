"""What the card reader knows, which is always what the box holds."""

import logging
import threading
from contextlib import suppress
from pathlib import Path

from companion.rules.model.commands import Arrow
from companion.rules.model.facts import PICTURE, Facts, Known
from companion.rules.model.pieces import Colour, Side
from companion.table import Table
from companion.table.filling import marked_arrows
from vision.cards import arrows
from vision.cards.finder import FoundCard, find_cards
from vision.cards.known import KnownCards
from vision.pictures import PictureError
from vision.pixels import Picture

log = logging.getLogger(__name__)

TILES_LEARNED_FROM = 8


class BoxIndex:
    """Each use first catches up with the box, however that has changed. Threads may share it."""

    def __init__(self, table: Table, cache: Path) -> None:
        self._table = table
        self._lock = threading.Lock()
        self._cards, self._arrows = KnownCards(cache), arrows.Arrows()
        self._entries: dict[str, Facts] = {}
        self._pictures: dict[str, str] = {}
        self._tiles: dict[str, list[Arrow]] = {}

    def follow(self, stop: threading.Event | None = None) -> None:
        """What `stop` cuts short is done the next time."""
        with self._lock:
            entries = self._table.view.box.entries
            if entries == self._entries:
                return
            pictures = {
                subject: str(facts[PICTURE.name]) for subject, facts in entries.items() if PICTURE.name in facts
            }
            for subject in [subject for subject, name in self._pictures.items() if pictures.get(subject) != name]:
                self._cards.remove(subject)
                del self._pictures[subject]
            for subject in [subject for subject in pictures if subject not in self._pictures]:
                if stop and stop.is_set():
                    return
                self._add(subject, pictures[subject])
            self._entries = entries
            marked = [(name, found) for s, name in pictures.items() if (found := marked_arrows(Known(s, entries[s])))]
            self._learn_arrows(dict(marked[:TILES_LEARNED_FROM]))

    def _add(self, subject: str, name: str) -> None:
        if jpeg := self._table.picture(name):
            try:
                self._cards.add(subject, jpeg)
            except PictureError as error:
                log.warning("The picture of %s cannot be used: %s", subject, error)
            self._pictures[subject] = name

    def _learn_arrows(self, tiles: dict[str, list[Arrow]]) -> None:
        old, self._tiles = self._tiles, tiles
        for name in old.keys() - tiles.keys():
            self._arrows.forget(name)
        for name, marks in tiles.items():
            if marks != old.get(name) and (jpeg := self._table.picture(name)):
                with suppress(PictureError):
                    self._arrows.learn(name, jpeg, [arrows.Arrow(a.colour, a.side, a.x, a.y) for a in marks])

    @property
    def lessons(self) -> object:
        """Changes whenever arrows would be proposed differently."""
        return self._tiles

    def find(self, picture: Picture) -> list[FoundCard]:
        """The cards and tiles in a picture, each known one by its subject."""
        self.follow()
        return find_cards(picture, self._cards)

    def arrow_at(self, jpeg: bytes, x: float, y: float) -> Arrow:
        self.follow()
        return _as_fact(self._arrows.at(jpeg, x, y))

    def arrows_on(self, jpeg: bytes) -> tuple[Arrow, ...]:
        self.follow()
        return tuple(map(_as_fact, self._arrows.propose(jpeg)))


def _as_fact(arrow: arrows.Arrow) -> Arrow:
    x, y = (round(min(1, max(0, share)), 2) for share in (arrow.x, arrow.y))
    return Arrow(colour=Colour(arrow.colour), side=Side(arrow.side), x=x, y=y, sure=bool(arrow.sure))
