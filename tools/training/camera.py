"""What lamps, lenses, sensors and JPEG do to a scene."""

import cv2
import numpy as np

from tools.training.chance import Chance
from vision.dice.render.sprites import GAMMA, Shadow
from vision.pixels import Picture

LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None]


def shadow(chance: Chance) -> Shadow:
    return Shadow(chance.step(chance.spread(0.04, 1.1)), chance.spread(0.02, 0.25), chance.uniform(0.08, 0.85))


def _uneven(chance: Chance, picture: Picture) -> Picture:
    """Falling light, the edge of a shadow, or a veil of glare."""
    field = chance.noise(len(picture), chance.uniform(1, 3.5))
    if chance.odds(0.35):
        field = np.tanh(field * chance.spread(2, 12))
    if chance.odds(0.25):
        veil = cv2.convertScaleAbs(np.maximum(field, 0), alpha=chance.uniform(10, 60))
        return np.asarray(cv2.add(picture, cv2.cvtColor(veil, cv2.COLOR_GRAY2BGR)), np.uint8)
    gain = cv2.convertScaleAbs(np.exp(field * chance.uniform(0.04, 0.3) - 0.08), alpha=128)
    return np.asarray(cv2.multiply(picture, cv2.cvtColor(gain, cv2.COLOR_GRAY2BGR), scale=1 / 128), np.uint8)


def expose(chance: Chance, picture: Picture, *, wild: bool, burnt: float = 0.1) -> Picture:
    """Lamp colour, exposure and tone. Only a `wild` exposure may change what a colour would be called.

    The share `burnt` of all pictures is up to three stops too bright, so that each channel clips on its own.
    """
    if chance.odds(0.5):
        picture = _uneven(chance, picture)
    warmth = min(0.3, max(-0.2, chance.gauss(0.03, 0.11))) * (1.4 if wild else 1)
    cast = np.exp(np.array([-1.2 * warmth, chance.gauss(0, 0.03), 0.7 * warmth], np.float32))
    exposure = chance.spread(0.35, 1.7 if wild else 1.1) if chance.odds(0.35) else chance.uniform(0.85, 1.2)
    if chance.odds(burnt):
        exposure = 2 ** (chance.triangular(0.3, 3, 1) / GAMMA)
    black, bend = chance.gauss(0, 0.035), chance.spread(0.75, 1.5) if wild else chance.spread(0.85, 1.25)
    curve = np.clip((LEVELS**bend * (1 - black) + black) * cast / cast.max() * exposure * 255, 0, 255)
    toned = cv2.LUT(picture, curve.astype(np.uint8)[:, None])
    grey = cv2.cvtColor(cv2.cvtColor(toned, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    saturation = chance.uniform(0.3, 1.7) if wild else chance.uniform(0.75, 1.15)
    return np.asarray(cv2.addWeighted(toned, saturation, grey, 1 - saturation, 0), np.uint8)


def record(chance: Chance, picture: Picture, side: int, *, coarsest: float, blurriest: float) -> Picture:
    """The picture `side` pixels wide, through a sensor with as few as `coarsest` times as many pixels."""
    image: cv2.typing.MatLike = cv2.GaussianBlur(picture, (0, 0), 0.3 + (blurriest - 0.3) * chance.random() ** 2.5)
    if chance.odds(0.08):
        image = cv2.blur(image, chance.choice([(3, 1), (1, 3)]))
    if chance.odds(0.35):
        sensor = round(side * chance.uniform(coarsest, 1.1))
        image = cv2.resize(image, (sensor, sensor))
    if chance.odds(0.3):
        # Cameras smear colour much more than brightness.
        smeared = cv2.cvtColor(cv2.GaussianBlur(image, (0, 0), chance.uniform(0.6, 1.4)), cv2.COLOR_BGR2YCrCb)
        smeared[..., 0] = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        image = cv2.cvtColor(smeared, cv2.COLOR_YCrCb2BGR)
    if chance.odds(0.45):
        amount = chance.uniform(0.3, 1.3)
        image = cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (5, 5), 1.1), -amount, 0)
    if chance.odds(0.6):
        grain = chance.arrays.integers(-127, 128, image.shape, np.int8)
        image = cv2.addWeighted(image, 1, grain, chance.spread(0.01, 0.11), 0, dtype=cv2.CV_8U)
    if chance.odds(0.5):
        packed = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(50, 95)])[1]
        image = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return np.asarray(cv2.resize(image, (side, side)), np.uint8)
