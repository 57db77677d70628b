"""Exact chances of winning a fight."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from companion.rules.shared.combat import Tally


class Odds(NamedTuple):
    """Of `outcomes` equally likely rolls, how many win and how many tie. A bonus of `to_be_sure` wins them all."""

    wins: int
    ties: int
    outcomes: int
    to_be_sure: int

    @property
    def chance(self) -> float:
        return self.wins / self.outcomes


def odds(tally: Tally) -> Odds:
    # A monster's die subtracts d, which is as likely as adding d - 7, so one sum of all the dice decides.
    dice = tally.munchkins.unrolled + tally.monsters.unrolled
    worst = tally.lead + tally.munchkins.unrolled - 6 * tally.monsters.unrolled
    below = _rolls_below(dice)

    def ending_below(lead: int) -> int:
        return below[max(0, min(lead - worst, len(below) - 1))]

    needed = 0 if tally.wins_ties else 1
    outcomes = below[-1]
    losses = ending_below(needed)
    return Odds(outcomes - losses, losses - ending_below(0), outcomes, max(0, needed - worst))


def rolls_totalling(dice: int, total: int) -> int:
    """How many of the rolls of so many dice have that total, which must be one that they can have."""
    below = _rolls_below(dice)
    return below[total - dice + 1] - below[total - dice]


@lru_cache(maxsize=64)
def _rolls_below(dice: int) -> list[int]:
    """At index n: the number of rolls whose sum is less than n above the lowest."""
    below = [0, 1]
    for _ in range(dice):
        padded = [0] * 5 + below + [below[-1]] * 5
        below = [0, *accumulate(high - low for low, high in zip(padded, padded[6:], strict=False))]
    return below
