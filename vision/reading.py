"""What the reader says about a picture."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Kind = Literal["d6", "d10", "monster"]
Doubt = Literal["unclear", "cocked", "edge"]
Picture = NDArray[np.uint8]
"""Rows, columns, then blue, green and red."""
Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

KINDS: tuple[Kind, ...] = ("d6", "d10", "monster")
COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")
FACES: dict[Kind, tuple[int | str, ...]] = {"d6": tuple(range(1, 7)), "d10": tuple(range(1, 11)), "monster": COLOURS}


@dataclass(frozen=True)
class Die:
    """One die. `value` is one of its kind's `FACES`; `body` is a d6's own colour when clearly one of `COLOURS`."""

    kind: Kind
    value: int | str
    box: Box
    sure: bool
    body: str | None = None


@dataclass(frozen=True)
class Reading:
    """Every die in a picture, left to right. It is `sure` when the game may take it without asking.

    `doubt` says why not: a face or a shape is `unclear`, a die is `cocked`, or one lies over the picture's `edge`.
    """

    dice: tuple[Die, ...]
    sure: bool
    doubt: Doubt | None = None
