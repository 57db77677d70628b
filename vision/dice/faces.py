"""A close look at one place: is it a die, of which kind, and what is on top?"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.dice import patches
from vision.dice.networks import Network, shares
from vision.dice.patches import Place, contrasted, cut, exposed
from vision.pixels import Floats, Picture

PLAIN = (0.98, 0.95)
"""One look this certain needs no second, and several this certain need no more."""
COCKED = -2.0
"""The log odds from which a die has no one top face, however it came to be seen so."""
FURTHER_LOOKS = ((0.8, 1.0), (2.9, 0.92), (4.4, 1.08))
"""Each further look's angle, and its change of size."""
NUMERAL_LOOKS = ((0.0, 1.0), (0.15, 0.88), (-0.15, 0.88), (0.1, 1.12), (-0.1, 1.12))


@dataclass(frozen=True)
class Examination:
    """What the face network made of a place: one row of `answers` for each look at it."""

    looks: tuple[Place, ...]
    answers: Floats
    prior: float
    """The log odds of a die before these looks."""

    def belief(self, classes: slice) -> Floats:
        """The mean over the looks, so that one look that disagrees spoils the certainty."""
        return np.asarray(shares(self.answers[:, classes]).sum(0) / len(self.looks), np.float32)

    @cached_property
    def kinds(self) -> list[float]:
        return [float(share) for share in self.belief(patches.KIND)]

    @cached_property
    def pips(self) -> Floats:
        return self.belief(patches.PIPS)

    @cached_property
    def place(self) -> Place:
        estimates = [
            (*look.moved(answer[patches.CENTRE], patches.FACE_SPAN), look.size * math.exp(growth))
            for look, answer in zip(self.looks, self.answers, strict=True)
            for growth in [float(answer[patches.SIZE]) * patches.OFFSET_UNIT]
        ]
        return Place(*(sum(parts) / len(parts) for parts in zip(*estimates, strict=True)))

    @cached_property
    def odds(self) -> float:
        """The log odds that this is a die, by both networks."""
        absent = min(max(self.kinds[patches.NO_DIE], 1e-3), 1 - 1e-3)
        return math.log((1 - absent) / absent) + self.prior

    @cached_property
    def cocked(self) -> float:
        """The log odds that a second face is nearly as square on as the top."""
        return float(self.answers[:, patches.COCKED].sum()) / len(self.looks)

    @cached_property
    def tilt(self) -> complex:
        """The way the top face is turned from the camera, as long as the sine of the angle."""
        across, down = self.answers[:, patches.TILT].T * patches.TILT_UNIT
        return complex(((across + 1j * down) * np.exp([1j * look.angle for look in self.looks])).mean())

    @property
    def is_plain(self) -> bool:
        """Whether more looks would be wasted: this is no die, or a d6 beyond doubt."""
        if self.odds < 0 and (len(self.looks) > 1 or self.prior < 1):
            return True
        certainty = min(self.kinds[0], float(self.pips.max()))
        return certainty > PLAIN[len(self.looks) > 1] and self.cocked < COCKED


class Faces:
    def __init__(self) -> None:
        self._face, self._numeral = Network("face"), Network("numeral")

    def examine(self, picture: Picture, place: Place, prior: float) -> Examination:
        """Look once, and until the answer is plain, again from other angles with the die centred."""
        exam = Examination((place,), self._look(picture, place), prior)
        for variation in FURTHER_LOOKS:
            if exam.is_plain:
                break
            (look,) = _varied(exam.place, (variation,))
            exam = Examination((*exam.looks, look), np.vstack([exam.answers, self._look(picture, look)]), prior)
        # The first look was cut where the finder guessed; it has no say against three that were centred.
        return Examination(exam.looks[1:], exam.answers[1:], prior) if len(exam.looks) > len(FURTHER_LOOKS) else exam

    def tilt(self, picture: Picture, place: Place) -> complex:
        """The tilt of the die at `place`, measured more exactly than by a single look."""
        looks = tuple(_varied(place, FURTHER_LOOKS))
        return Examination(looks, np.vstack([self._look(picture, look) for look in looks]), 0).tilt

    def _look(self, picture: Picture, place: Place) -> Floats:
        return self._face([exposed(cut(picture, place, patches.FACE_SPAN, patches.FACE_SIDE))])

    def numeral(self, picture: Picture, exam: Examination) -> Floats:
        """How likely each of 1 to 10 is on top of a d10. The numeral is centred and stood upright first."""
        size = exam.place.size
        mark = _mark(exam.looks, exam.answers[:, patches.FACE_POSE], patches.FACE_SPAN, size)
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
