"""Random numbers, colours and noise for the generator."""

import colorsys
import math
import random

import cv2
import numpy as np

from vision.dice.colours import HUES
from vision.dice.render.sprites import Colour
from vision.pixels import Floats

# The saturation and value over which people still call a colour by that name.
NAMED = {
    "red": ((0.68, 1), (0.5, 1)),
    "orange": ((0.7, 1), (0.8, 1)),
    "yellow": ((0.6, 1), (0.78, 1)),
    "green": ((0.55, 1), (0.38, 0.85)),
    "blue": ((0.58, 1), (0.45, 0.95)),
    "purple": ((0.5, 0.92), (0.36, 0.8)),
}


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)
    return blue, green, red


def brightness(colour: Colour) -> float:
    return 0.15 * colour[0] + 0.55 * colour[1] + 0.3 * colour[2]


class Chance(random.Random):
    """One seeded stream; `arrays` is its numpy twin."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def spread(self, low: float, high: float) -> float:
        """Even in the logarithm."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def angle(self) -> float:
        return self.uniform(0, math.tau)

    def step(self, length: float) -> tuple[float, float]:
        angle = self.angle()
        return length * math.cos(angle), length * math.sin(angle)

    def named(self, name: str) -> Colour:
        return hsv(*(self.uniform(*limits) for limits in (HUES[name], *NAMED[name])))

    def light(self) -> Colour:
        """White, ivory or bone."""
        return hsv(self.uniform(30, 65), 0.36 * self.random() ** 2.5, self.uniform(0.8, 1))

    def dark(self) -> Colour:
        return hsv(self.uniform(0, 360), self.uniform(0, 0.3), self.uniform(0.04, 0.24))

    def brown(self) -> Colour:
        return hsv(self.uniform(12, 42), self.uniform(0.15, 0.75), self.uniform(0.3, 0.9))

    def colour(self) -> Colour:
        return hsv(self.uniform(0, 360), self.random(), self.uniform(0.15, 1))

    def anything(self) -> Colour:
        return self.choice([self.light, self.dark, self.brown, self.colour, self.colour])()

    def near(self, colour: Colour, distance: float) -> Colour:
        gain = math.exp(self.gauss(0, distance * 1.5))
        blue, green, red = (min(1, max(0, part * gain + self.gauss(0, distance / 3))) for part in colour)
        return blue, green, red

    def noise(self, side: int, across: float, down: float | None = None) -> Floats:
        """A smooth square of about unit spread, with so many bumps across and down."""
        cells = self.arrays.standard_normal((int(down or across) + 1, int(across) + 1), np.float32)
        return np.asarray(cv2.resize(cells, (side, side), interpolation=cv2.INTER_CUBIC), np.float32)

    def clouds(self, side: int, coarsest: float, roughness: float = 0.6) -> Floats:
        total = self.noise(side, coarsest)
        for octave in range(1, 4):
            total += self.noise(side, min(side, coarsest * 2.3**octave)) * roughness**octave
        return total
