"""Which places in a picture hold dice: the finder's guesses, looked at closely and weighed against their company."""

import math
from dataclasses import replace

import cv2
import numpy as np

from vision.dice.faces import Examination, Faces
from vision.dice.finder import Candidate, Finder
from vision.dice.patches import Place, cut
from vision.dice.reading import KINDS, Kind
from vision.pixels import Picture

SMALLEST_DIE = 10
DIE_ODDS, SURE_ODDS, MAYBE_ODDS = 2.0, 4.0, 0.5
"""The log odds above which a thing is a die, is surely one, and is worth a question though left out."""
LOOK_ODDS, TOUCHING_ODDS = -1.0, -1.8
"""The finder's log odds from which a place gets a look; and from which one that touches a clear die does."""
TOUCHING, SECOND_LOOKS = 1.3, 2
SAME_SIZE, ODD_SIZE = math.log(1.25), math.log(2)
ARTWORK = 0.12
"""The share of a thing's surroundings that has strong edges when it is one detail among many, as on a card."""
COUNTABLE = 0.75
"""How likely the likeliest number of pips must be for them to count as evidence."""
CARD_SIZE = 0.25
"""A plain face this large, against the side of a square as large as the picture, is more likely a card."""

# The log odds that a thing loses or gains by its company. The Monster Die has no pips or numerals to prove itself by.
ODD_SIZE_COST, UNEXPECTED_COST, CARD_SIZE_COST = 4.0, 1.0, 3.5
SAME_SIZE_GAIN = 1.5
ARTWORK_COSTS: dict[Kind, float] = {"d6": 1.0, "d10": 2.0, "monster": 4.0}


def search(picture: Picture, expect: Kind, finder: Finder, faces: Faces) -> list[Examination]:
    """All that may be dice, none overlapping another."""
    candidates = [one for one in finder.find(picture, TOUCHING_ODDS) if one.place.size >= SMALLEST_DIE]
    exams: list[Examination] = []
    clear: list[Place] = []

    def examine(place: Place, prior: float) -> None:
        exam = faces.examine(picture, place, prior)
        if not _is_tray(exam, picture):
            exams.append(exam)
            if exam.odds > SURE_ODDS + 1 and exam.place.size < min(picture.shape[:2]) / 2:
                clear.append(exam.place)

    for found in candidates:
        # Beside a clear die, a thing is only worth a look if the finder is the keener the more their sizes differ.
        growth = math.log(found.place.size / clear[0].size) if clear else 0
        least = np.interp(abs(growth), (SAME_SIZE, ODD_SIZE), (LOOK_ODDS, 1))
        if found.odds > least and (growth > ODD_SIZE or not _is_taken(found.place, clear)):
            examine(found.place, found.odds)
    for place in _second_guesses(candidates, [exam.place for exam in exams if exam.odds > DIE_ODDS], clear):
        if not _is_taken(place, clear):
            examine(place, 0)
    possible = [exam for exam in exams if exam.odds + SAME_SIZE_GAIN > MAYBE_ODDS]
    return _distinct([_in_company(exam, picture, expect, clear) for exam in possible])


def _second_guesses(candidates: list[Candidate], found: list[Place], clear: list[Place]) -> list[Place]:
    """A die that touches another is found faintly and at the wrong size."""
    guesses = [
        replace(one.place, size=nearest.size)
        for one in (candidates if clear else [])
        for nearest in [min(clear, key=one.place.distance)]
        if one.place.distance(nearest) < TOUCHING * nearest.size
        if not _is_odd(one.place, nearest) and not _is_taken(one.place, found)
    ]
    return guesses[:SECOND_LOOKS]


def _is_odd(place: Place, die: Place) -> bool:
    return abs(math.log(place.size / die.size)) > ODD_SIZE


def _is_taken(place: Place, dice: list[Place]) -> bool:
    return any(place.distance(die) < 0.6 * die.size for die in dice)


def _is_tray(exam: Examination, picture: Picture) -> bool:
    """A tray that fills the picture is a plain face when empty, and a face with pips when dice lie in it."""
    (d6, d10, monster, _), share = exam.kinds, float(exam.place.size / min(picture.shape[:2]))
    if monster > max(d6, d10):
        return share > 0.6
    return share > 0.75 and (share > 1 or exam.odds < 2 * SURE_ODDS)


def _in_company(exam: Examination, picture: Picture, expect: Kind, clear: list[Place]) -> Examination:
    """`exam` with more odds for pips on a die like the others, and less if unexpected, card-sized or in artwork."""
    kind = KINDS[int(np.argmax(exam.kinds[: len(KINDS)]))]
    cost = UNEXPECTED_COST if exam.kinds[KINDS.index(expect)] < 0.05 else 0
    if any(not die.overlaps(exam.place) and abs(math.log(exam.place.size / die.size)) < SAME_SIZE for die in clear):
        cost -= SAME_SIZE_GAIN * exam.kinds[0] * float(exam.pips.max())
    if kind == "monster" and exam.place.size > CARD_SIZE * math.sqrt(picture.size / 3):
        cost += CARD_SIZE_COST
    # Pips that cannot be counted prove no more than a plain face does.
    in_artwork = ARTWORK_COSTS["monster" if kind == "d6" and exam.pips.max() < COUNTABLE else kind]
    matters = MAYBE_ODDS < exam.odds - cost < SURE_ODDS + in_artwork
    if matters and _busyness(picture, exam.place, clear) > ARTWORK:
        cost += in_artwork
    return replace(exam, prior=exam.prior - cost) if cost else exam


def _busyness(picture: Picture, place: Place, dice: list[Place]) -> float:
    """The share of the surroundings, other `dice` aside, whose edges are at least half as strong as the thing's own."""
    span, side = 4, 72
    patch = cut(picture, place, span, side)
    across, down = (cv2.Sobel(patch, cv2.CV_32F, dx, 1 - dx) for dx in (1, 0))
    slopes = np.maximum.reduce(cv2.split(cv2.magnitude(across, down)))
    y, x = (np.indices((side, side), np.float32) - (side - 1) / 2) * (span * place.size / side)
    away = np.hypot(x, y) / place.size
    is_strong = slopes > np.quantile(slopes[away < 0.7], 0.9) / 2
    for die in dice:
        if not die.overlaps(place) and die.distance(place) < span * place.size:
            is_strong &= np.hypot(x + place.x - die.x, y + place.y - die.y) > 0.85 * die.size
    return float(is_strong[(away > 0.85) & (away < span / 2)].mean())


def _distinct(exams: list[Examination]) -> list[Examination]:
    """The things that may be dice, less any that overlaps a likelier one. A whole outranks its parts."""
    kept: list[Examination] = []
    for exam in sorted(exams, key=lambda exam: -exam.odds - 0.7 * math.log(exam.place.size)):
        if kept and kept[0].odds > SURE_ODDS and _is_odd(exam.place, kept[0].place):
            exam = replace(exam, prior=exam.prior - ODD_SIZE_COST)
        if exam.odds > MAYBE_ODDS and not any(exam.place.overlaps(other.place) for other in kept):
            kept.append(exam)
    return kept
