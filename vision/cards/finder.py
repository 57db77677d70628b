"""Every card and tile in a picture, and which known one each is."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.comparison import Comparison, compare
from vision.cards.cutouts import Corners, area, carried, cut_out, frame, shared_area
from vision.cards.features import placement, spots
from vision.cards.known import MOST_SPOTS, SPOTTED_LENGTH, KnownCards, evened
from vision.cards.outlines import outlines
from vision.pictures import load_picture
from vision.pixels import Picture, shrink

SCENE_LENGTH = 420


@dataclass(frozen=True)
class Seen:
    """A card or tile. `known` is its key, or None if it is new. If not `sure`, that is only the best guess."""

    corners: Corners
    known: str | None
    sure: bool


def find_cards(picture: Picture, known: KnownCards) -> list[Seen]:
    """The cards and tiles in a picture, in rows from the top left."""
    cards = [Seen(corners, None, True) for corners in outlines(picture)]
    if len(known):
        for corners in [card.corners for card in cards]:
            view = cut_out(picture, corners, SPOTTED_LENGTH)
            cards = _with(cards, _recognise(picture, view, corners, known, MOST_SPOTS))
        if not any(card.known for card in cards):
            view = shrink(picture, SCENE_LENGTH / max(picture.shape[:2]))
            cards = _with(cards, _recognise(picture, view, frame(*picture.shape[1::-1]), known, 700))
    return _in_rows(cards)


def _recognise(picture: Picture, view: Picture, corners: Corners, known: KnownCards, most: int) -> Seen | None:
    """The known card in `view`, which is what the picture shows within `corners`."""
    seen = spots(evened(view), most)
    to_picture = cv2.getPerspectiveTransform(frame(*view.shape[1::-1]), corners)
    placed = [(key, card, place) for key, card in known.likely(seen, 4) if (place := placement(card.spots, seen))]
    placed.sort(key=lambda each: -each[2][1].sum())
    compared: list[tuple[str, Comparison]] = []
    for key, card, (homography, agree) in placed:
        if agree.sum() < 0.5 * placed[0][2][1].sum():
            break
        likeness = load_picture(card.jpeg)
        if result := compare(likeness, picture, carried(frame(*likeness.shape[1::-1]), to_picture @ homography)):
            compared.append((key, result))
    if not compared:
        return None
    key, best = max(compared, key=lambda each: each[1].agreement)
    return Seen(best.corners, key, best.agreement > 0.85 and best.reprinted < 100) if best.agreement > 0.5 else None


def _with(cards: list[Seen], card: Seen | None) -> list[Seen]:
    """The cards, with a recognised one instead of whatever was seen in its place."""
    if card is None:
        return cards
    corners = card.corners
    apart = [c for c in cards if shared_area(c.corners, corners) < 0.5 * min(area(c.corners), area(corners))]
    return [*apart, card]


def _in_rows(cards: list[Seen]) -> list[Seen]:
    ordered: list[Seen] = []
    rest = sorted(cards, key=lambda card: float(card.corners[:, 1].mean()))
    while rest:
        count = max(1, sum(card.corners[:, 1].mean() < rest[0].corners[:, 1].max() for card in rest))
        ordered += sorted(rest[:count], key=lambda card: float(np.mean(card.corners[:, 0])))
        rest = rest[count:]
    return ordered
