"""Cards and tiles in the tray: which have just arrived, and which of the dice are only drawn on them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.runtime.cards.desk import CardDesk
from companion.table import Table
from companion.table.drafts import EVERYONE, Draft
from vision.cards.cutouts import Corners, area, grown, overlap, shared_area
from vision.cards.finder import FoundCard, find_cards
from vision.cards.known import KnownCards
from vision.cards.outlines import may_be_die, outlines
from vision.dice.reading import ReadDie, Reading
from vision.pixels import Bounds, Picture, resized

GLANCE_WIDTH = 200
CHANGED_LEVELS = 22
UNDISTURBED = 0.1
"""The share of a card's place that may change, as by a die or two that land on it, while it is the same card."""
DIE_ON_CARD = 1 / 8
"""The most of a card that a real die's box covers. Under anything larger or unsure, another card may have come."""
NEW_GROUND = 0.15
"""The share of a die's surroundings that has changed when it may have come on a card."""
LARGEST_DIE = 0.02
"""The share of the picture above which a die may be a whole card."""

TakeStill = Callable[[], Picture | None]


@dataclass(frozen=True)
class _Lying:
    """`drawn` are the faces that its drawing seemed to show. Furniture lay there from the start, and is not known."""

    corners: Corners
    subject: str | None
    draft: str | None = None
    drawn: frozenset[int | str] = frozenset()
    is_furniture: bool = False


class TrayCards:
    """`look` is for one thread, and `may_be_drawn` for one that may be another."""

    def __init__(self, table: Table, desk: CardDesk, read_dice: Callable[[Picture], Reading]) -> None:
        self._table, self._desk, self._read_dice = table, desk, read_dice
        self._lying: list[_Lying] = []
        self._last: Picture | None = None
        self._unconfirmed = KnownCards()

    @property
    def is_empty(self) -> bool:
        return not self._lying

    def may_be_drawn(self, picture: Picture, dice: Sequence[ReadDie]) -> bool:
        """Whether any of the dice is on a card, so that they must wait for `look`. Quick for an ordinary throw."""
        if any(_is_on(die, card.corners) for card in self._lying if not card.is_furniture for die in dice):
            return True
        changed = _changes(self._last, _glance(picture))
        boxes = [_corners_of(die) for die in dice]
        ground = ~_mask(changed, picture, [grown(box, 1.6) for box in boxes])
        around = (_mask(changed, picture, [grown(box, 3)]) & ground for box in boxes)
        largest = LARGEST_DIE * picture.shape[0] * picture.shape[1]
        is_plain = all(area(_corners_of(die)) < largest for die in dice)
        if is_plain and all(changed[each].sum() < NEW_GROUND * each.sum() for each in around):
            return False
        cards = [corners for corners in outlines(picture) if not _is_a_die(picture, corners, dice)]
        return any(_is_on(die, corners) for corners in cards for die in dice)

    def _cards_in(self, picture: Picture) -> list[FoundCard]:
        """The face of a die that is close to the camera has the outline of a tile."""
        cards = self._desk.index.find(picture)
        dice = () if all(card.known for card in cards) else self._read_dice(picture).dice
        return [card for card in cards if card.known or not _is_a_die(picture, card.corners, dice)]

    def begin(self, picture: Picture) -> None:
        """What lies there when the camera starts was not shown."""
        cards = self._cards_in(picture)
        self._lying = [_Lying(card.corners, _sure_subject(card), is_furniture=not card.known) for card in cards]
        self._last = _glance(picture)

    def look(self, picture: Picture, dice: Reading, take_still: TakeStill | None = None) -> None:
        """Show the table what has arrived. Raises Refusal."""
        glance = _glance(picture)
        stayed, arrived = self._compare(picture, _changes(self._last, glance), dice)
        gone = {card.draft for card in self._lying} - {card.draft for card in stayed}
        back = {card.draft for card in stayed} - {card.draft for card in self._lying}
        known = [card for card in arrived if card.known and card.sure]
        others = [card for card in arrived if not (card.known and card.sure)]
        drafts = [self._desk.draft_of(picture, card) for card in known]
        drafts += self._drafts_to_read(picture, others, take_still)
        new = [
            _Lying(card.corners, _sure_subject(card), draft.id, _faces_on(card.corners, dice))
            for card, draft in zip([*known, *others], drafts, strict=True)
        ]
        self._lying, self._last = [*stayed, *new], glance
        for draft_id in filter(None, gone | back):
            self._table.change_draft(draft_id, is_lying=draft_id in back)
        if drafts:
            self._table.take_drafts([replace(draft, is_lying=True) for draft in drafts])
        self._remember(drafts)

    def _compare(
        self, picture: Picture, changed: NDArray[np.bool_], dice: Reading
    ) -> tuple[list[_Lying], list[FoundCard]]:
        """The cards that have counted already, wherever they lie now, and those that have not."""
        current, waiting = self._table.view.box.current, {draft.id for draft in self._table.view.drafts.of(EVERYONE)}
        sure_dice = [_corners_of(die) for die in dice.dice if die.sure]
        before, stayed, arrived = list(self._lying), list[_Lying](), list[FoundCard]()
        cards = self._cards_in(picture)
        twins = find_cards(picture, self._unconfirmed) if cards and len(self._unconfirmed) else []

        def is_undisturbed(old: _Lying) -> bool:
            on_it = [grown(die, 1.4) for die in sure_dice if area(die) < DIE_ON_CARD * area(old.corners)]
            place = changed[_mask(changed, picture, [old.corners]) & ~_mask(changed, picture, on_it)]
            return bool(place.sum() < UNDISTURBED * place.size)

        for card in cards:
            twin = next((t.known for t in twins if t.known and t.sure and overlap(t.corners, card.corners)), None)
            subject = _sure_subject(card)
            same = [
                old
                for old in before
                if (twin and old.draft == twin)
                or (subject and old.subject and current(old.subject) == subject)
                or (_is_in_place(old.corners, card.corners) and is_undisturbed(old) and not (old.subject and subject))
            ]
            if same:
                old = min(same, key=lambda old: float(np.linalg.norm(np.mean(old.corners - card.corners, axis=0))))
                before = [other for other in before if other is not old]
                stayed.append(replace(old, corners=card.corners, subject=subject or old.subject))
            elif twin in waiting and not subject:
                stayed.append(_Lying(card.corners, None, twin, _faces_on(card.corners, dice)))
            else:
                arrived.append(card)
        missed = [old for old in before if is_undisturbed(old)]
        return [*stayed, *(old for old in missed if not any(overlap(old.corners, c.corners) for c in cards))], arrived

    def _drafts_to_read(self, picture: Picture, cards: list[FoundCard], take_still: TakeStill | None) -> list[Draft]:
        """From a larger still, if there is one and the tray has not changed before it was taken."""
        still = take_still() if cards and take_still else None
        if still is not None:
            moved = _changes(_evened(_glance(picture)), _evened(resized(still, *_glance(picture).shape[1::-1])))
            if all(moved[_mask(moved, picture, [card.corners])].mean() < 2 * UNDISTURBED for card in cards):
                scale = np.divide(still.shape[1::-1], picture.shape[1::-1])
                larger = (
                    replace(card, corners=np.asarray((card.corners + 0.5) * scale - 0.5, np.float32)) for card in cards
                )
                return [self._desk.draft_of(still, card) for card in larger]
        return [self._desk.draft_of(picture, card) for card in cards]

    def _remember(self, drafts: Sequence[Draft]) -> None:
        """So that a new card is told again while it lies there or waits, even if it is dismissed or undone."""
        for draft in drafts:
            if not draft.is_known:
                self._unconfirmed.add(draft.id, draft.jpeg)
        wanted = {card.draft for card in self._lying} | {draft.id for draft in self._table.view.drafts.of(EVERYONE)}
        for key in self._unconfirmed.keys() - wanted:
            self._unconfirmed.remove(key)

    def real(self, reading: Reading) -> Reading:
        """A die on a card that shows what its drawing showed is that drawing, and so is one too large to lie on it.

        Any other on a card is a question, as is a throw of which any is left out.
        """
        cards = [card for card in self._lying if not card.is_furniture]
        dice = []
        for die in reading.dice:
            under = [card for card in cards if _is_on(die, card.corners)]
            size = area(_corners_of(die))
            if not any(die.value in card.drawn or size > area(card.corners) / 4 for card in under):
                dice.append(die.doubted() if under else die)
        if len(dice) < len(reading.dice):  # What was left out may have been real after all.
            dice = [die.doubted() for die in dice]
        maybes = [box for box in reading.maybes if not any(_holds(card.corners, box) for card in cards)]
        return reading if (tuple(dice), tuple(maybes)) == (reading.dice, reading.maybes) else Reading.of(dice, maybes)


def _sure_subject(card: FoundCard) -> str | None:
    """Two cards for which the guess is the same need not be one card."""
    return card.known if card.sure else None


def _is_a_die(picture: Picture, corners: Corners, dice: Sequence[ReadDie]) -> bool:
    """It takes both readers to say so, as the dice reader can be sure of a drawing."""
    large = (die for die in dice if die.sure and area(_corners_of(die)) > area(corners) / 2)
    return any(_is_on(die, corners) for die in large) and may_be_die(picture, corners)


def _faces_on(corners: Corners, reading: Reading) -> frozenset[int | str]:
    return frozenset(die.value for die in reading.dice if _is_on(die, corners))


def _glance(picture: Picture) -> Picture:
    height, width = picture.shape[:2]
    return resized(picture, GLANCE_WIDTH, max(1, round(height * GLANCE_WIDTH / width)))


def _evened(glance: Picture) -> Picture:
    """A still may be exposed differently from a frame."""
    return np.asarray(cv2.convertScaleAbs(cv2.blur(glance, (3, 3)), alpha=110 / max(1, glance.mean())), np.uint8)


def _changes(before: Picture | None, glance: Picture) -> NDArray[np.bool_]:
    if before is None or before.shape != glance.shape:
        return np.ones(glance.shape[:2], np.bool_)
    return np.asarray(cv2.cvtColor(cv2.absdiff(before, glance), cv2.COLOR_BGR2GRAY) > CHANGED_LEVELS)


def _mask(like: NDArray[np.bool_], picture: Picture, places: Sequence[Corners]) -> NDArray[np.bool_]:
    mask = np.zeros(like.shape, np.uint8)
    for corners in places:
        cv2.fillConvexPoly(mask, np.round(corners * like.shape[1] / picture.shape[1]).astype(np.int32), (1,))
    return mask > 0


def _corners_of(die: ReadDie) -> Corners:
    left, top, right, bottom = die.box
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def _holds(corners: Corners, box: Bounds) -> bool:
    return cv2.pointPolygonTest(corners, ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), False) >= 0


def _is_on(die: ReadDie, corners: Corners) -> bool:
    return _holds(corners, die.box)


def _is_in_place(one: Corners, other: Corners) -> bool:
    return shared_area(one, other) > 0.9 * max(area(one), area(other))
