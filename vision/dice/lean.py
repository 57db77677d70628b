"""Telling a cocked die from a flat one that is seen from the side.

A flat die's top is turned from the camera by the camera's own slant, which all dice share, plus perspective, which
grows outwards from the middle of the picture by an amount that depends on the lens. What is left over is lean.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vision.dice.patches import Place
from vision.pixels import Picture

COCKED, SUSPECT = 17.5, 15.0
"""The degrees of lean from which a die is cocked: 20, less what the measurement may be out by; and from which
one look is reason for more."""
LENSES = np.linspace(0, 0.8, 9)
"""The tangent of the angle at which a lens sees the picture's corner, from a close crop to a wide angle."""


@dataclass(frozen=True)
class Pose:
    """How a die is seen: `at`, from the picture's middle in half diagonals, with its top turned by `tilt` degrees."""

    at: complex
    tilt: complex

    @classmethod
    def of(cls, place: Place, sines: complex, picture: Picture) -> "Pose":
        height, width = picture.shape[:2]
        at = complex(2 * place.x - width, 2 * place.y - height) / math.hypot(width, height)
        return cls(at, cmath.rect(math.degrees(math.asin(min(1, abs(sines)))), cmath.phase(sines)))


def _medians(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    """As `np.median` along each row, at a tenth of its cost."""
    ordered, count = np.sort(rows), rows.shape[1]
    return (ordered[:, count // 2] + ordered[:, (count - 1) // 2]) / 2


def lean(pose: Pose, others: Sequence[Pose]) -> float:
    """The least lean, in degrees, that explains `pose` if most of the `others`, seen by the same camera, lie flat.

    With no others, the camera is taken to look straight down.
    """
    at, tilt = np.array([(one.at, one.tilt) for one in (pose, *others)]).T
    unexplained = tilt - np.degrees(np.arctan(np.outer(LENSES, np.abs(at)))) * np.exp(1j * np.angle(at))
    own, rest = unexplained[:, 0], unexplained[:, 1:]
    alone = float(np.abs(own).min())
    if not others:
        return alone
    slants = _medians(rest.real) + 1j * _medians(rest.imag)
    leans = np.abs(own - slants)
    misfits = leans / len(others) + np.abs(rest - slants[:, None]).sum(1)
    least = float(leans[misfits.argmin()])
    # Of two dice that disagree, the one that is nearer to facing the camera is taken to be flat.
    return least if len(others) > 1 or alone > np.abs(rest).min() else 0
