"""Cards and tiles that were shown and are not yet confirmed. They are kept in memory only."""

import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal, Protocol

from companion.rules.model.commands import AddItem, AddMonster, Arrow, Command, Pick, PutInPlay, ShownKind, StartFight
from companion.rules.model.facts import Facts, Subject
from companion.rules.model.pieces import Colour
from companion.rules.model.refusals import Refusal

MAX_DRAFTS, MAX_IN_ALL = 120, 200
"""The most that may wait for one device or the tray, and for all devices together. The tray's places are its own."""
ABANDONED_SECONDS = 6 * 3600
MAX_PHOTO_BYTES = 40 * 2**20
EVERYONE = ""
"""The owner of what the tray has seen."""


class NoSuchDraft(Refusal, tag="no_such_draft"):
    pass


class TooManyDrafts(Refusal, tag="too_many_drafts"):
    limit: int


class BadPhoto(Refusal, tag="bad_photo"):
    """`cause` is one of the decoder's, or `no_card`."""

    cause: str


@dataclass(frozen=True, eq=False)
class Draft:
    """One card or tile. Only its `owner` may learn anything of it, its `id` included, so the id is enough to act."""

    jpeg: bytes = field(repr=False)
    """The cut-out to keep."""
    kind: ShownKind
    stage: Literal["waiting", "read", "unread"] = "waiting"
    """`unread` once the reader has failed on it, or was not needed."""
    original: bytes = field(default=b"", repr=False)
    """A sharper cut-out, until it has been read."""
    facts: Facts = field(default_factory=dict)
    """What was read, as far as the box can hold it."""
    doubtful: frozenset[str] = frozenset()
    arrows: tuple[Arrow, ...] = ()
    subject: Subject | None = None
    """The entry that it was recognised as, which is only the best guess unless it `is_sure`."""
    is_sure: bool = False
    owner: str = EVERYONE
    is_anonymous: bool = False
    """It came with no cookie, so its owner may never be heard of again."""
    holder: Colour | None = None
    """The player whose phone took it."""
    is_for_box: bool = False
    """Shown only to teach the box, and never played."""
    is_lying: bool = False
    """Still in the tray."""
    shown_at: int = 0
    """The revision."""
    made_at: float = field(default_factory=time.monotonic)
    number: int = field(default_factory=count().__next__)
    """Grows in the order of showing. It counts everyone's drafts, so it is not for any page."""
    id: str = field(default_factory=lambda: secrets.token_hex(12))

    @property
    def is_known(self) -> bool:
        return bool(self.subject) and self.is_sure

    @property
    def is_being_read(self) -> bool:
        """Whether nothing can be said of it yet."""
        return self.stage == "waiting" and not self.subject


@dataclass(frozen=True)
class Drafts:
    """Everyone's drafts, those of the latest look first. Whatever is shown to anyone must come from `of` or `get`."""

    all: tuple[Draft, ...] = ()

    def of(self, device: str) -> tuple[Draft, ...]:
        """The tray's, and that device's own."""
        return tuple(draft for draft in self.all if draft.owner in (EVERYONE, device))

    def get(self, draft_id: str, device: str) -> Draft | None:
        return next((draft for draft in self.of(device) if draft.id == draft_id), None)

    def need(self, draft_id: str) -> Draft:
        """Whoever owns it. Raises Refusal."""
        for draft in self.all:
            if draft.id == draft_id:
                return draft
        raise NoSuchDraft()

    def with_room_for(self, owner: str, more: int, *, is_anonymous: bool = False) -> "Drafts":
        """If need be without those that were abandoned, as by a phone that has gone home. Raises Refusal.

        The oldest anonymous ones give way to a device that has its cookie.
        """
        kept, long_ago = self, time.monotonic() - ABANDONED_SECONDS
        if more + len(self.all) > MAX_DRAFTS:
            kept = self.without(lambda draft: draft.made_at < long_ago)
        if more + sum(draft.owner == owner for draft in kept.all) > MAX_DRAFTS:
            raise TooManyDrafts(MAX_DRAFTS)
        lacking = more + sum(draft.owner != EVERYONE for draft in kept.all) - MAX_IN_ALL
        if owner == EVERYONE or lacking <= 0:
            return kept
        spare = [draft for draft in kept.all if draft.is_anonymous and draft.owner != owner][-lacking:]
        if is_anonymous or len(spare) < lacking:
            raise TooManyDrafts(MAX_IN_ALL)
        return kept.without(lambda draft: draft in spare)

    def without(self, is_gone: Callable[[Draft], object]) -> "Drafts":
        return Drafts(tuple(draft for draft in self.all if not is_gone(draft)))

    def with_changed(self, changed: Iterable[Draft]) -> "Drafts":
        by_id = {draft.id: draft for draft in changed}
        return Drafts(tuple(by_id.get(draft.id, draft) for draft in self.all))

    def after_hand_play(self, moves: Iterable[Command], who: Colour | None) -> "Drafts":
        """A known card that was tapped in a list, instead of taken from its offer, has counted all the same.

        One in another player's hand is another copy, and stays.
        """
        played = {
            move.subject: who or getattr(move, "player", None)
            for move in moves
            if isinstance(move, Pick | PutInPlay | AddItem | AddMonster | StartFight)
        }
        same = (draft for draft in self.all if draft.is_known and draft.subject in played)
        spent = next((d for d in same if not d.holder or played[d.subject] in (None, d.holder)), None)
        return self.without(lambda draft: draft is spent) if spent else self

    def after_prompt(self, is_new_turn: bool, *, is_new_game: bool) -> "Drafts":
        """A known card's offer lapses: the tray's with the prompt, or with the turn if it still lies there.

        A new card waits for as long as it takes, so that no reading is lost.
        """
        if not self.all:
            return self

        def has_lapsed(draft: Draft) -> bool:
            return is_new_game or (draft.owner == EVERYONE and (is_new_turn or not draft.is_lying))

        kept = self.without(lambda draft: draft.is_known and has_lapsed(draft))
        return kept.with_changed(replace(draft, is_for_box=True) for draft in kept.all if is_new_game)


class CardControls(Protocol):
    """The pages' side of the card reader. Each call takes a while, so none may be made with the writer's lock held."""

    def drafts_in(self, photo: bytes) -> list[Draft]:
        """One for each card or tile, not yet shown to the table. Nothing else of the photo is kept. Raises Refusal."""

    def turn(self, draft: Draft) -> None:
        """Turn its picture a quarter clockwise."""

    def arrow_at(self, jpeg: bytes, x: float, y: float) -> Arrow:
        """What a tap on a tile means."""
