"""Whether two readings of the tray, moments apart, show the same dice."""

import numpy as np

from vision.dice.patches import Place
from vision.dice.reading import ReadDie, Reading

SLIP, ZOOM = 0.15, 0.02
"""How many of its sizes a die may seem to move against the others while it lies still, and by what share more."""


def _twins(first: Reading, second: Reading) -> dict[ReadDie, ReadDie]:
    """Dice of the second reading with the same dice in the first. The whole picture may have slid in between."""

    def after(slide: complex) -> dict[ReadDie, ReadDie]:
        return {
            new: old
            for new in second.dice
            for old in first.dice
            if abs(_centre(new) - _centre(old) - slide) < Place.of(new.box).size / 2
        }

    slides = [_centre(new) - _centre(old) for new in second.dice[:3] for old in first.dice if old.value == new.value]
    return max(map(after, [0, *slides]), key=len)


def _centre(die: ReadDie) -> complex:
    place = Place.of(die.box)
    return complex(place.x, place.y)


def _agree(one: ReadDie, other: ReadDie) -> bool:
    return (one.kind, one.value) == (other.kind, other.value)


def lie_still(first: Reading, second: Reading) -> bool:
    """Whether two readings show the same faces, at the same distances from each other."""
    twins = _twins(first, second)
    if not len(first.dice) == len(twins) == len(second.dice) or not all(_agree(*pair) for pair in twins.items()):
        return False
    new, old = (np.array([_centre(die) for die in dice]) for dice in (twins.keys(), twins.values()))
    apart = np.abs(new - new[:, None])
    slips = np.abs(apart - np.abs(old - old[:, None])) - ZOOM * apart
    return all(slip.max() < SLIP * Place.of(die.box).size for die, slip in zip(twins, slips, strict=True))


def confirmed(first: Reading, second: Reading) -> Reading:
    """The second reading, in doubt wherever the first disagrees with it."""
    twins = _twins(first, second)
    dice = [die if die in twins and _agree(die, twins[die]) else die.doubted() for die in second.dice]
    return Reading.of(dice, [*second.maybes, *(die.box for die in first.dice if die not in twins.values())])
