"""Makes drafts of what is shown, and reads the new ones in the background."""

import logging
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.rules.model.commands import Arrow
from companion.rules.model.facts import Subject
from companion.rules.model.refusals import Refusal
from companion.runtime.cards.index import BoxIndex
from companion.runtime.cards.readings import as_draft
from companion.table import Table
from companion.table.drafts import BadPhoto, Draft
from companion.table.filling import shown_kind
from vision import pictures
from vision.cards.cutouts import kept, turned
from vision.cards.finder import FoundCard
from vision.cards.reader import READ_LENGTH, CardReader, Cutout
from vision.pixels import Picture

log = logging.getLogger(__name__)

INDEX_AFTER_SECONDS = 1.5
"""From the start, so that the first pages need not share the processor. A card that comes sooner waits for it."""


class CardDesk:
    """The table's CardControls. The drafts that are waiting are its queue, so one that is dismissed is never read."""

    def __init__(self, table: Table, cache: Path) -> None:
        self._table = table
        self.index = BoxIndex(table, cache)
        self._reader = CardReader()
        self._closing = threading.Event()
        self._proposed_with: dict[str, object] = {}
        self._thread = threading.Thread(target=self._run, name="card reader", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._table.show()  # Wakes it.
            self._thread.join()
        self._reader.close()

    def draft_of(self, picture: Picture, card: FoundCard) -> Draft:
        cutout = Cutout.of(picture, card.corners)
        known = self._table.view.box[card.known] if card.known else None
        is_known = bool(known) and card.sure
        return Draft(
            kept(cutout.picture),
            shown_kind(known) if known else "room" if cutout.is_tile else "other",
            "unread" if is_known else "waiting",
            b"" if is_known else pictures.jpeg(cutout.picture, READ_LENGTH, quality=95),
            subject=Subject(card.known) if card.known else None,
            is_sure=is_known,
        )

    def drafts_in(self, photo: bytes) -> list[Draft]:
        try:
            picture = pictures.load_picture(photo)
        except pictures.PictureError as error:
            raise BadPhoto(error.cause) from None
        if cards := self.index.find(picture):
            return [self.draft_of(picture, card) for card in cards]
        raise BadPhoto("no_card")

    def turn(self, draft: Draft) -> None:
        jpeg = turned(draft.jpeg, 1)
        self._table.change_draft(draft.id, jpeg=jpeg, arrows=self.index.arrows_on(jpeg) if draft.kind == "room" else ())

    def arrow_at(self, jpeg: bytes, x: float, y: float) -> Arrow:
        return self.index.arrow_at(jpeg, x, y)

    def _run(self) -> None:
        view = None
        self._closing.wait(INDEX_AFTER_SECONDS)
        while not self._closing.is_set():
            view = self._table.wait(view, timeout=60)
            try:
                with suppress(Refusal):  # The disk is full, which the next tap says. The next view tries again.
                    self.index.follow(self._closing)
                    self._take_next()
            except Exception:
                log.exception("The cards could not be looked after.")

    def _take_next(self) -> None:
        """What is to be played comes first, the latest first. Then the box's, in the order in which they came.

        Those that came with no cookie are read last.
        """
        drafts = self._table.view.drafts.all
        if self._closing.is_set():
            return
        if waiting := [draft for draft in drafts if draft.stage == "waiting"]:
            draft = min(waiting, key=lambda d: (d.is_anonymous, d.is_for_box, d.number if d.is_for_box else 0))
            self._table.change_draft(draft.id, original=b"", **self._read(draft))
            return
        lessons = self.index.lessons
        self._proposed_with = {draft.id: self._proposed_with.get(draft.id) for draft in drafts}
        for draft in sorted(drafts, key=lambda draft: draft.number):
            if draft.kind == "room" and not draft.subject and self._proposed_with[draft.id] != lessons:
                self._proposed_with[draft.id] = lessons
                if (arrows := self.index.arrows_on(draft.jpeg)) != draft.arrows:
                    return self._table.change_draft(draft.id, arrows=arrows)

    def _read(self, draft: Draft) -> dict[str, Any]:
        try:
            picture = pictures.load_picture(draft.original or draft.jpeg)
            fields = as_draft(self._reader.read(Cutout(picture, picture.shape[0] == picture.shape[1])))
        except Exception:  # Whatever it was, the form is there to be filled in.
            log.exception("A card could not be read.")
            return {"stage": "unread", "doubtful": frozenset({"kind", "name"})}
        if fields["kind"] == "room":
            self._proposed_with[draft.id] = self.index.lessons
            fields["arrows"] = self.index.arrows_on(fields["jpeg"])
        return {"stage": "read", **fields}
