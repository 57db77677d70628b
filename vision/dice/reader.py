"""Reading every die in one picture."""

import threading
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.dice import colours, lean, patches
from vision.dice.calibration import Calibration
from vision.dice.faces import COCKED, Examination, Faces
from vision.dice.finder import Finder
from vision.dice.lean import Pose
from vision.dice.patches import Place
from vision.dice.reading import COLOURS, FACES, KINDS, Doubt, Kind, ReadDie, Reading
from vision.dice.search import DIE_ODDS, SMALLEST_DIE, SURE_ODDS, search
from vision.pixels import Picture

EXPECTED = 8
"""How many times likelier the expected kind is than each other, before looking."""
SURE_FACE = 0.93
SURE_KIND = 0.92
PERFECT_PIPS = 0.985
"""Pips this clear make up for one of the log odds that the thing is a die."""
PIPPED = 0.03
SURE_BODY = 0.8
EDGE = 0.45
"""A die whose centre is nearer than this many sizes to the picture's edge may have a pip outside it."""
LONGEST_STRIP = 20


class Reader:
    """Loads the networks once. Threads may share a reader; they take turns."""

    def __init__(self, calibration: Calibration | None = None) -> None:
        self.calibration = calibration
        self._finder, self._faces = Finder(), Faces()
        self._turn = threading.Lock()

    def read(self, picture: Picture, expect: Kind, earlier: Sequence[Pose] = ()) -> Reading:
        """The dice in a BGR picture. `expect` only tips the balance: a die clearly of another kind is reported so.

        The poses of `earlier` dice under the same camera show what lying flat looks like.
        Raises ValueError unless `picture` has three 8-bit channels.
        """
        if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8:
            raise ValueError(f"a picture has three 8-bit channels, not the shape {picture.shape} of {picture.dtype}")
        short, long = sorted(picture.shape[:2])
        if short < SMALLEST_DIE or long > LONGEST_STRIP * short:
            return Reading.of([])
        with self._turn:
            exams = search(picture, expect, self._finder, self._faces)
            dice = [self._die(picture, exam, expect) for exam in exams if exam.odds > DIE_ODDS]
            dice = [self._with_lean(picture, die, dice, earlier) for die in dice]
        maybes = [exam.place.box(picture) for exam in exams if exam.odds <= DIE_ODDS]
        return Reading.of(dice, maybes)

    def _with_lean(self, picture: Picture, die: ReadDie, dice: list[ReadDie], earlier: Sequence[Pose]) -> ReadDie:
        """`die` as a question if it leans, and still does when it is measured again."""
        others = [*(other.pose for other in dice if other.pose and other.sure and other is not die), *earlier]
        if not (die.sure and die.pose and lean.lean(die.pose, others) > lean.SUSPECT):
            return die
        place = Place.of(die.box)
        pose = Pose.of(place, self._faces.tilt(picture, place), picture)
        return replace(die, sure=False, doubt="cocked") if lean.lean(pose, others) > lean.COCKED else die

    def _die(self, picture: Picture, exam: Examination, expect: Kind) -> ReadDie:
        place = exam.place
        kinds = {kind: exam.kinds[at] * (EXPECTED if kind == expect else 1) for at, kind in enumerate(KINDS)}
        kind = max(kinds, key=kinds.__getitem__)
        if kind == "d6":
            faces = exam.pips
        elif kind == "d10":
            faces = self._faces.numeral(picture, exam)
        else:
            faces = exam.belief(patches.COLOUR)
            orange, yellow = COLOURS.index("orange"), COLOURS.index("yellow")
            if faces.argmax() == yellow and colours.is_true_yellow(picture, place):
                faces[yellow], faces[orange] = faces[yellow] + faces[orange], 0
            if calibration := self.calibration:
                faces = calibration.weigh(faces, picture, place.box(picture))
        odds = exam.odds + (kind == "d6" and faces.max() >= PERFECT_PIPS)
        is_clear = faces.max() >= SURE_FACE and kinds[kind] >= SURE_KIND * sum(kinds.values()) and odds >= SURE_ODDS
        value = FACES[kind][int(faces.argmax())]
        doubt: Doubt | None = None
        if _is_at_edge(place, picture):
            doubt = "edge"
        elif exam.cocked > COCKED:
            doubt = "cocked"
        elif not is_clear or (
            kind == "monster" and (_may_be_pipped(exam, picture) or colours.is_open(str(value), picture, place))
        ):
            doubt = "unclear"
        body, is_body_open = _body(exam, picture) if kind == "d6" else (None, False)
        pose = None if kind == "d10" else Pose.of(place, exam.tilt, picture)
        return ReadDie(kind, value, place.box(picture), doubt is None, body, doubt, is_body_open, pose)


def _body(exam: Examination, picture: Picture) -> tuple[str | None, bool]:
    """A d6's colour if it is clearly one of the players', and otherwise whether it is one of them at all."""
    bodies = exam.belief(patches.BODY)[: len(COLOURS)]
    likeliest = COLOURS[int(bodies.argmax())]
    if bodies.max() > SURE_BODY and not colours.is_open(likeliest, picture, exam.place):
        return likeliest, False
    return None, bool(bodies.sum() > SURE_BODY)


def _may_be_pipped(exam: Examination, picture: Picture) -> bool:
    """Whatever is expected, a lone pip may look like a spot, and blur wipes pips off and leaves a plain face."""
    return exam.kinds[0] > PIPPED or patches.edge_width(picture, exam.place) > patches.BLURRED


def _is_at_edge(place: Place, picture: Picture) -> bool:
    height, width = picture.shape[:2]
    return min(place.x, place.y, width - 1 - place.x, height - 1 - place.y) < EDGE * place.size
