"""The colour of a die's top face, and what overexposure leaves open about it."""

import colorsys
from dataclasses import replace

import numpy as np

from vision.dice.patches import Place, cut
from vision.pixels import Floats, Picture

HUES = {
    "red": (-14, 7),
    "orange": (19, 34),
    "yellow": (46, 62),
    "green": (88, 162),
    "blue": (198, 232),
    "purple": (262, 302),
}
"""In degrees: the range over which people still call a colour by that name."""
CLIPPED = 246
"""From this level a channel may have been cut off; compression blurs the true limit."""
EXCESS = (1, 1.15, 1.3, 1.5, 1.75, 2)
"""How many times brighter a clipped channel may really be."""
PALE = 0.15
"""The saturation under which a clipped colour has no hue left to trust."""
UNCLIPPED = 240
"""Under this level nothing was cut off."""
_RADIUS = np.hypot(*(np.indices((48, 48)) - 23.5))


def surroundings(picture: Picture, place: Place) -> tuple[Floats, Floats]:
    """The most vivid pixels in the middle of the die, and the pixels of the tray around it."""
    patch = cut(picture, place, 2.4, 48).astype(np.float32)
    face = patch[_RADIUS < 7]
    vividness = (face.max(1) - face.min(1)) / (face.max(1) + 40)
    return face[vividness >= np.quantile(vividness, 0.7)], patch[_RADIUS > 20]


def _ink(picture: Picture, place: Place) -> Floats:
    return np.asarray(np.quantile(surroundings(picture, place)[0], 0.7, axis=0), np.float32)


def _names(ink: Floats) -> set[str]:
    """What a colour may be called: nothing between two hues, and anything when it is pale."""
    turn, saturation, _ = colorsys.rgb_to_hsv(*ink[::-1].tolist())
    return {name for name, (low, high) in HUES.items() if saturation < PALE or (360 * turn - low) % 360 <= high - low}


def is_open(colour: str, picture: Picture, place: Place) -> bool:
    """Whether clipping could have turned another colour into what was read as `colour`, as it turns orange yellow."""
    left, top, right, bottom = replace(place, size=place.size / 2).box(picture)
    if picture[top:bottom, left:right].max(initial=0) < CLIPPED:
        return False
    ink = _ink(picture, place)
    return any(
        _names(np.where(np.arange(3) == channel, ink * excess, ink)) - {colour}
        for channel in np.flatnonzero(ink >= CLIPPED)
        for excess in EXCESS
    )


def is_true_yellow(picture: Picture, place: Place) -> bool:
    """Whether the face is yellow with nothing clipped. The network is blind to exposure, and always suspects orange."""
    ink = _ink(picture, place)
    return bool(ink.max() < UNCLIPPED) and _names(ink) == {"yellow"}
