"""A close look at one place: is it a die, of which kind, and what is on top?"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision import patches
from vision.finder import Candidate
from vision.networks import Network, shares
from vision.patches import Place, contrasted, cut, exposed
from vision.reading import Picture
from vision.render.solids import Floats

PLAIN = 0.99
"""A first look this certain needs no second."""
SECOND_LOOKS = ((0.8, 1.0), (2.9, 0.92), (4.4, 1.08))
"""Each further look's angle, and its change of size."""
NUMERAL_LOOKS = ((0.0, 1.0), (0.15, 0.88), (-0.15, 0.88), (0.1, 1.12), (-0.1, 1.12))


@dataclass(frozen=True)
class Sight:
    """What the face network made of a place: one row of `answers` for each look at it."""

    looks: tuple[Place, ...]
    answers: Floats
    prior: float
    """The log odds of a die before these looks."""

    def belief(self, classes: slice) -> Floats:
        """The mean over the looks, so that one look that disagrees spoils the certainty."""
        return np.asarray(shares(self.answers[:, classes]).mean(0), np.float32)

    @cached_property
    def place(self) -> Place:
        estimates = [
            (*look.moved(answer[patches.CENTRE], patches.FACE_SPAN), look.size * math.exp(growth))
            for look, answer in zip(self.looks, self.answers, strict=True)
            for growth in [float(answer[patches.SIZE]) * patches.OFFSET_UNIT]
        ]
        return Place(*np.mean(estimates, 0).tolist())

    @cached_property
    def odds(self) -> float:
        """The log odds that this is a die, by both networks."""
        absent = min(max(float(self.belief(patches.KIND)[patches.NO_DIE]), 1e-3), 1 - 1e-3)
        return math.log((1 - absent) / absent) + self.prior

    @property
    def cocked(self) -> float:
        """The log odds that a second face is nearly as square on as the top."""
        return float(self.answers[:, patches.COCKED].mean())


class Faces:
    def __init__(self) -> None:
        self._face, self._numeral = Network("face"), Network("numeral")

    def examine(self, picture: Picture, candidate: Candidate) -> Sight:
        """Look once, and unless the answer is plain, again from other angles with the die centred."""
        first = self._look(picture, [candidate.place], candidate.odds)
        is_plain_d6 = min(first.belief(patches.KIND)[0], first.belief(patches.PIPS).max()) > PLAIN and first.cocked < -2
        if first.odds < -3.5 or (is_plain_d6 and candidate.odds > 0):
            return first
        return self._look(picture, _varied(first.place, SECOND_LOOKS), candidate.odds)

    def _look(self, picture: Picture, looks: list[Place], odds: float) -> Sight:
        inputs = [exposed(cut(picture, look, patches.FACE_SPAN, patches.FACE_SIDE)) for look in looks]
        return Sight(tuple(looks), self._face(inputs), odds)

    def numeral(self, picture: Picture, sight: Sight) -> Floats:
        """How likely each of 1 to 10 is on top of a d10. The numeral is centred and stood upright first."""
        size = sight.place.size
        mark = _mark(sight.looks, sight.answers[:, patches.FACE_POSE], patches.FACE_SPAN, size)
        for variations in (NUMERAL_LOOKS[:1], NUMERAL_LOOKS[:1], NUMERAL_LOOKS):
            looks = _varied(mark, variations)
            cuts = [cut(picture, look, patches.NUMERAL_SPAN, patches.NUMERAL_SIDE) for look in looks]
            answers = self._numeral([contrasted(patch) for patch in cuts])
            mark = _mark(tuple(looks), answers[:, patches.NUMERAL_POSE], patches.NUMERAL_SPAN, size)
        return np.asarray(shares(answers[:, patches.NUMERAL]).mean(0), np.float32)


def _varied(place: Place, variations: tuple[tuple[float, float], ...]) -> list[Place]:
    return [replace(place, angle=place.angle + turn, size=place.size * zoom) for turn, zoom in variations]


def _mark(looks: tuple[Place, ...], poses: Floats, span: float, size: float) -> Place:
    """Where the looks agree that the top mark is, turned so that a patch shows it upright."""
    x, y = np.mean([look.moved(pose[:2], span) for look, pose in zip(looks, poses, strict=True)], 0).tolist()
    down = ((poses[:, 2] + 1j * poses[:, 3]) * np.exp([1j * look.angle for look in looks])).sum()
    return Place(x, y, size, float(np.angle(down)) - math.pi / 2)
