"""What the owner's Monster Die looks like under the owner's lamp."""

import json
from dataclasses import dataclass

import numpy as np

from vision.dice.colours import surroundings
from vision.dice.patches import Place
from vision.dice.reading import COLOURS, ReadDie
from vision.pixels import Bounds, Floats, Picture

VERSION = 1
KEPT = 8
"""Samples kept of each colour; the oldest go first."""
SPREAD = 0.025
"""How far one face's tint strays from throw to throw."""
NEAR, FAR = 0.08, 0.14
"""A tint within `NEAR` of a sample is judged by the samples alone, and one beyond `FAR` by the network alone."""
UNRIVALLED = 0.75
"""The most weight that samples get against a colour that was never taught, which keeps the reading a question."""

Tint = tuple[float, ...]
"""The shares of blue, green and red in a face's ink, then in the tray around the die, which stands for the lamp."""


def _tint(picture: Picture, box: Bounds) -> Tint:
    ink, tray = (np.median(pixels, 0) for pixels in surroundings(picture, Place.of(box)))
    # Glare adds white, so the white is taken out.
    ink = ink - ink.min() + 4
    return tuple(round(float(share), 4) for colour in (ink, tray + 20) for share in colour / colour.sum())


@dataclass(frozen=True)
class Calibration:
    """Samples of the Monster Die's faces, oldest first. It holds no pictures."""

    samples: tuple[tuple[str, Tint], ...] = ()

    @property
    def colours(self) -> frozenset[str]:
        return frozenset(colour for colour, _ in self.samples)

    def taught(self, colour: str, picture: Picture, die: ReadDie) -> "Calibration":
        """With `die` in `picture` known to show `colour`. Samples that call the same tint otherwise are dropped."""
        if colour not in COLOURS:
            raise ValueError(f"the Monster Die's colours are {', '.join(COLOURS)}, not {colour!r}")
        tint = _tint(picture, die.box)
        same = [sample for sample in self.samples if sample[0] == colour]
        others = [
            sample
            for sample, distance in zip(self.samples, self._distances(tint), strict=True)
            if sample[0] != colour and distance > 2 * SPREAD
        ]
        return Calibration((*others, *same[1 - KEPT :], (colour, tint)))

    def weigh(self, belief: Floats, picture: Picture, box: Bounds) -> Floats:
        """The network's `belief` in each of `COLOURS`, moved towards the samples that the die in `box` resembles."""
        if not self.samples:
            return belief
        nearest = np.full(len(COLOURS), np.inf)
        for (colour, _), distance in zip(self.samples, self._distances(_tint(picture, box)), strict=True):
            nearest[COLOURS.index(colour)] = min(distance, nearest[COLOURS.index(colour)])
        likeness = np.exp((nearest.min() ** 2 - nearest**2) / (2 * SPREAD**2))
        weight = float(np.interp(nearest.min(), (NEAR, FAR), (1, 0)))
        if COLOURS[int(belief.argmax())] not in self.colours:
            weight = min(weight, UNRIVALLED)
        return np.asarray((1 - weight) * belief + weight * likeness / likeness.sum(), np.float32)

    def _distances(self, tint: Tint) -> list[float]:
        return [float(np.linalg.norm(np.subtract(tint, other))) for _, other in self.samples]

    def to_json(self) -> str:
        return json.dumps({"version": VERSION, "samples": self.samples})

    @classmethod
    def from_json(cls, text: str) -> "Calibration":
        """Raises ValueError if `text` is damaged or was saved by a newer version."""
        try:
            saved = json.loads(text)
            if saved["version"] <= VERSION:
                samples = tuple((colour, tuple(map(float, tint))) for colour, tint in saved["samples"])
                for colour, tint in samples:
                    if colour not in COLOURS or len(tint) != 6 or not all(0 <= share <= 1 for share in tint):
                        raise ValueError(f"a sample of {colour!r} is no tint of the Monster Die")
                return cls(samples[-KEPT * len(COLOURS) :])
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
            raise ValueError(f"the calibration is damaged: {error}") from error
        raise ValueError(f"the calibration has format {saved['version']}, newer than this program's {VERSION}")
