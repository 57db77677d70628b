"""Every card and tile in a picture, and which known one each is."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.comparison import Comparison, Verdict, compare
from vision.cards.cutouts import Corners, area, carried, cut_out, frame, grown, overlap, shared_area
from vision.cards.features import placement, spots
from vision.cards.known import MOST_SPOTS, SPOTTED_LENGTH, KnownCards, evened
from vision.cards.outlines import AROUND_PRINT, outlines, print_outside
from vision.pixels import Picture, shrink

SCENE_LENGTH = 400


@dataclass(frozen=True)
class FoundCard:
    """A card or tile. `known` is its key, or None if it is new. If not `sure`, that is only the best guess."""

    corners: Corners
    known: str | None
    sure: bool


def find_cards(picture: Picture, known: KnownCards) -> list[FoundCard]:
    """The cards and tiles in a picture, in rows from the top left."""
    cards = [FoundCard(corners, None, True) for corners in outlines(picture)]
    if not len(known):
        return _in_rows(cards)
    views = [(cut_out(picture, card.corners, SPOTTED_LENGTH), card.corners) for card in cards]
    recognised = [card for view in views if (card := _recognise(picture, *view, known, MOST_SPOTS))]
    if not recognised:  # Clutter, glare or a hand may have hidden its outline.
        scene = shrink(picture, SCENE_LENGTH / max(picture.shape[:2]))
        recognised = list(filter(None, [_recognise(picture, scene, frame(*picture.shape[1::-1]), known, 500)]))
    for card in recognised:
        cards = [*(other for other in cards if not overlap(other.corners, card.corners)), card]
    while recognised and (card := _recognise_beside(picture, cards, known)):
        cards.append(card)
    return _in_rows(cards)


def _recognise_beside(picture: Picture, cards: list[FoundCard], known: KnownCards) -> FoundCard | None:
    """One more card, whose outline is hidden."""
    taken = [card.corners for card in cards]
    if (place := print_outside(picture, taken)) is None:
        return None
    rest = picture.copy()
    for corners in taken:  # Or a card that lies on it would count as other print.
        cv2.fillConvexPoly(rest, grown(corners, 1.03).round().astype(np.int32), (128, 128, 128))
    card = _recognise(rest, cut_out(rest, place, round(AROUND_PRINT * SPOTTED_LENGTH)), place, known, MOST_SPOTS)
    is_another = card and all(shared_area(card.corners, corners) < 0.7 * area(card.corners) for corners in taken)
    return card if is_another else None


def _recognise(picture: Picture, view: Picture, corners: Corners, known: KnownCards, most: int) -> FoundCard | None:
    """The known card or its twin in `view`, which is what the picture shows within `corners`."""
    seen = spots(evened(view), most)
    to_picture = cv2.getPerspectiveTransform(frame(*view.shape[1::-1]), corners)
    placed = [(key, card, place) for key, card in known.likely(seen, 6) if (place := placement(card.spots, seen))]
    most_pairs = max((pairs for *_, (_, pairs) in placed), default=0)
    compared: list[tuple[str, Comparison]] = []
    for key, card, (homography, pairs) in placed:
        if pairs >= 0.5 * most_pairs:
            likeness = card.picture
            if result := compare(likeness, picture, carried(frame(*likeness.shape[1::-1]), to_picture @ homography)):
                compared.append((key, result))
    compared.sort(key=lambda each: (each[1].verdict, each[1].agreement), reverse=True)
    if not compared or (best := compared[0][1]).verdict == Verdict.OTHER:
        return None
    if best.verdict == Verdict.TWIN:
        return FoundCard(best.corners, None, True)
    is_only = sum(result.verdict == Verdict.SAME for _, result in compared) == 1
    return FoundCard(best.corners, compared[0][0], is_only)


def _in_rows(cards: list[FoundCard]) -> list[FoundCard]:
    ordered: list[FoundCard] = []
    rest = sorted(cards, key=lambda card: float(card.corners[:, 1].mean()))
    while rest:
        count = max(1, sum(card.corners[:, 1].mean() < rest[0].corners[:, 1].max() for card in rest))
        ordered += sorted(rest[:count], key=lambda card: float(np.mean(card.corners[:, 0])))
        rest = rest[count:]
    return ordered
