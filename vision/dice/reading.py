"""What the reader says about a picture."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from vision.dice.lean import Pose
from vision.pixels import Bounds

Kind = Literal["d6", "d10", "monster"]
Doubt = Literal["unclear", "cocked", "edge"]

KINDS: tuple[Kind, ...] = ("d6", "d10", "monster")
DOUBTS: tuple[Doubt, ...] = ("edge", "cocked", "unclear")
"""The most telling first."""
COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")
FACES: dict[Kind, tuple[int | str, ...]] = {"d6": tuple(range(1, 7)), "d10": tuple(range(1, 11)), "monster": COLOURS}


@dataclass(frozen=True)
class ReadDie:
    """One die. `value` is one of its kind's `FACES`; `body` is a d6's own colour when clearly one of `COLOURS`.

    `is_body_open` says that it is one of them, but not clearly which. A d10 has no `pose`.
    """

    kind: Kind
    value: int | str
    box: Bounds
    sure: bool
    body: str | None = None
    doubt: Doubt | None = None
    is_body_open: bool = False
    pose: Pose | None = None

    def doubted(self) -> "ReadDie":
        """The same die as a question."""
        return replace(self, sure=False, doubt=self.doubt or "unclear")


@dataclass(frozen=True)
class Reading:
    """Every die in a picture, left to right. It is `sure` when the game may take it without asking.

    `doubt` says why not: a face or a shape is `unclear`, a die is `cocked`, or one lies over the picture's `edge`.
    `maybes` are things that were left out but might be dice. With no dice there is nothing to take: it is not sure.
    """

    dice: tuple[ReadDie, ...]
    sure: bool
    doubt: Doubt | None = None
    maybes: tuple[Bounds, ...] = ()

    @classmethod
    def of(cls, dice: Iterable[ReadDie], maybes: Iterable[Bounds] = ()) -> "Reading":
        """The reading that is as sure as its least sure part."""
        dice, maybes = tuple(sorted(dice, key=lambda die: die.box)), tuple(maybes)
        doubts = {die.doubt or "unclear" for die in dice if not die.sure} | ({"unclear"} if maybes else set())
        doubt = next((doubt for doubt in DOUBTS if doubt in doubts), None)
        return cls(dice, bool(dice) and not doubts, doubt, maybes)
