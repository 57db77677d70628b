"""Generated frame sequences, played to the watcher at a camera's pace."""

from dataclasses import replace

import cv2
import numpy as np

from vision.dice.tray import HEIGHT, WIDTH, place_die, tray_with
from vision.dice.watcher import Watcher

SKIN = (120, 150, 205)
NOISE = np.random.default_rng(0).normal(0, 3, (3, HEIGHT, WIDTH, 3)).astype(np.int8)


def d6(value, x, y, body=None, angle=0.4, lean=0):
    return place_die(("d6", value, body), (x, y), angle, lean)


def moved(die, x, y, turn=0):
    return replace(die, at=(die.at[0] + x, die.at[1] + y), angle=turn)


def with_hand(picture, x, y, skin=SKIN):
    """An arm from the bottom of the picture, with its palm at x, y."""
    picture, x, y = picture.copy(), int(x), int(y)
    cv2.line(picture, (x + 60, HEIGHT + 200), (x, y + 60), skin, 130)
    cv2.circle(picture, (x, y), 105, skin, -1)
    for finger in (-75, -25, 25, 75):
        cv2.line(picture, (x + finger, y), (x + int(finger * 1.2), y - 150), skin, 38)
    return picture


def lit(picture, blue, green, red):
    return cv2.multiply(picture, (blue, green, red, 0))


def shaken(picture, x, y, degrees=0):
    matrix = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), degrees, 1) + np.array([[0, 0, x], [0, 0, y]])
    return cv2.warpAffine(picture, matrix, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)


def trembling(pixels, seed=0):
    """A lens that drifts, sways and shivers by about so many pixels."""
    phases = np.random.default_rng(seed).uniform(0, 7, (3, 3))

    def lens(picture, now):
        x, y, turn = np.sin(np.array([1.9, 11, 46]) * now + phases) @ (1.5, 0.7, 0.5) * pixels
        return shaken(picture, x, y, turn / 20)

    return lens


class Film:
    """A tray under a noisy camera. `lying` are its dice, and `throws` what the watcher has reported.

    `lens` is given each picture and its time, and returns what the camera makes of it.
    """

    def __init__(self, reader, lying=(), fps=10, expect="d6", area=None, lens=lambda picture, now: picture):
        self.watcher, self.lying, self.fps, self.expect = Watcher(reader), list(lying), fps, expect
        self.watcher.area = area
        self.lens, self.rests = lens, []
        self.frames, self.throws, self.times = 0, [], []
        self.rest(0.2)

    def show(self, picture, seconds=0):
        for _ in range(max(1, round(seconds * self.fps))):
            now = self.frames / self.fps
            frame = cv2.add(self.lens(picture, now), NOISE[self.frames % len(NOISE)], dtype=cv2.CV_8U)
            if rest := self.watcher.see(frame, now, self.expect):
                self.rests.append(rest)
                if rest.thrown.dice:
                    self.throws.append(rest)
                    self.times.append(now)
            self.frames += 1

    def rest(self, seconds=0.5):
        self.show(tray_with(self.lying), seconds)

    def throw(self, *dice):
        for away in (1, 0.6, 0.3, 0.1):
            self.show(tray_with(self.lying + [moved(die, -260 * away, -130 * away, 5 * away) for die in dice]))
        self.lying += dice
        self.landed = self.frames / self.fps
        self.rest()

    def pick_up(self, *dice, pause=0):
        x, y = dice[0].at
        for away in (300, 150, 0):
            self.show(with_hand(tray_with(self.lying), x, y + away), pause)
        self.lying = [die for die in self.lying if all(die is not taken for taken in dice)]
        for away in (150, 300, 700):
            self.show(with_hand(tray_with(self.lying), x, y + away))

    @property
    def rolls(self):
        return [sorted(die.value for die in throw.thrown.dice) for throw in self.throws]
