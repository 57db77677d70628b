"""Everything that is not a die: surfaces to roll on, and things left lying about."""

import math
import string

import cv2
import numpy as np

from tools.training.chance import Chance, hsv
from tools.training.lettering import fonts, glyph, symbol
from vision.dice.reading import Picture
from vision.dice.render.solids import Floats
from vision.dice.render.sprites import Colour, Sprite

SURFACE = 256
THING = 96


def _bytes(colour: Colour) -> tuple[float, ...]:
    return tuple(255 * part for part in colour)


def _blend(low: Colour, high: Colour, field: Floats) -> Picture:
    ramp = np.linspace(_bytes(low), _bytes(high), 256).astype(np.uint8)
    return ramp[(np.clip(field, 0, 1) * 255).astype(np.uint8)]


def _stamp(page: Picture, ink: Picture, x: int, y: int, size: tuple[int, int], colour: Colour) -> None:
    region = page[y : y + size[1], x : x + size[0]]
    cover = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)[: region.shape[0], : region.shape[1], None] / 255
    region[:] = region * (1 - cover) + np.array(_bytes(colour)) * cover


def _write(chance: Chance, page: Picture, height: int) -> None:
    font, colour = chance.choice(fonts()), chance.choice([chance.dark, chance.anything])()
    for y in range(chance.randrange(height), len(page) - 2, int(height * chance.uniform(1.3, 3))):
        x = chance.randrange(len(page) // 3)
        while x < len(page) - 2:
            letter = glyph(font, chance.choice(string.ascii_letters + string.digits * 2))
            width = max(2, letter.shape[1] * height // 52)
            _stamp(page, letter, x, y, (width, max(2, letter.shape[0] * height // 52)), colour)
            x += width + 1 + height * chance.odds(0.2)


def _scatter(chance: Chance, page: Picture, count: int, largest: float) -> None:
    """Overlapping shapes of all sizes, which have the statistics of photographs and artwork."""
    palette = [chance.anything() for _ in range(chance.randint(2, 6))]
    for size in sorted((largest * chance.random() ** 3 + 2 for _ in range(count)), reverse=True):
        at = (chance.randrange(len(page)), chance.randrange(len(page)))
        colour, shape = _bytes(chance.near(chance.choice(palette), 0.15)), chance.random()
        if shape < 0.35:
            axes = (int(size), int(size * chance.choice([1, chance.random()])))
            cv2.ellipse(page, at, axes, chance.uniform(0, 180), 0, 360, colour, chance.choice([-1, -1, 2]), cv2.LINE_AA)
        elif shape < 0.7:
            x, y = chance.step(size * 4)
            cv2.line(page, at, (int(at[0] + x), int(at[1] + y)), colour, chance.randint(1, 6), cv2.LINE_AA)
        else:
            corners = chance.arrays.normal(at, size, (chance.randint(3, 6), 2)).astype(np.int32)
            cv2.fillPoly(page, [corners], colour, cv2.LINE_AA)


def _wood(chance: Chance) -> Picture:
    y, x = np.indices((SURFACE, SURFACE), np.float32)
    rings = y + chance.noise(SURFACE, 2, 5) * chance.uniform(2, 14)
    field = chance.noise(SURFACE, chance.uniform(2, 20), chance.uniform(50, 220)) * chance.uniform(0.05, 0.3)
    for _ in range(chance.choice([0, 0, 1, 3, 5])):
        away = np.hypot((x - chance.uniform(0, SURFACE)) / chance.uniform(1, 2), y - chance.uniform(0, SURFACE))
        knot = np.exp(-((away / chance.uniform(3, 14)) ** 2))
        rings, field = rings + 25 * np.sqrt(knot), field - knot
    field += 0.6 - np.abs(np.sin(rings / chance.uniform(1.5, 9))) ** 6 * chance.uniform(0, 0.5)
    colour, depth = chance.brown(), chance.uniform(0.3, 0.8)
    return _blend((colour[0] * depth**1.5, colour[1] * depth**1.3, colour[2] * depth), colour, field)


def _cloth(chance: Chance, low: Colour, high: Colour) -> Picture:
    """Weaves, stripes, checks and polka dots."""
    y, x = np.indices((SURFACE, SURFACE), np.float32)
    pitch, wander = chance.spread(0.5, 6), chance.spread(0.1, 4)
    across = np.sin((x + chance.noise(SURFACE, 6) * wander) / pitch)
    down = np.sin((y + chance.noise(SURFACE, 6) * wander) / (pitch * chance.choice([1, chance.uniform(0.5, 2)])))
    field = chance.choice([across, across * down, (across + down) / 2, np.maximum(across, down)])
    field = field + chance.noise(SURFACE, min(200, 70 / pitch)) * chance.spread(0.03, 0.9)
    return _blend(low, high, 0.5 + (field - chance.uniform(-0.6, 0.6)) * chance.spread(0.4, 4))


def _weathered(chance: Chance, page: Picture) -> Picture:
    """Bent and mottled, so that drawn shapes look grown."""
    y, x = np.indices((SURFACE, SURFACE), np.float32)
    x, y = (axis + chance.clouds(SURFACE, chance.spread(4, 30)) * chance.spread(0.7, 6) for axis in (x, y))
    bent = cv2.remap(page, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    mottle = chance.clouds(SURFACE, 6, 0.8) + chance.noise(SURFACE, chance.spread(8, 100), 120)
    return np.clip(bent * np.exp(mottle * chance.uniform(0.05, 0.3))[..., None], 0, 255).astype(np.uint8)


def surface(chance: Chance) -> Picture:
    make = chance.choices(["plain", "felt", "wood", "cloth", "art", "print", "stone"], [3, 3, 3, 3, 3, 1, 1])[0]
    base = chance.anything()
    other = chance.anything() if chance.odds(0.4) else chance.near(base, 0.35)
    if make == "wood":
        page = _wood(chance)
    elif make == "cloth":
        page = _cloth(chance, base, other)
    elif make == "stone":
        page = _blend(base, other, 0.5 + chance.clouds(SURFACE, chance.spread(3, 40), 0.8) * chance.spread(0.2, 1))
    else:
        page = _blend(base, chance.near(base, 0.1), 0.5 + 0.25 * chance.clouds(SURFACE, chance.spread(1, 8)))
    if make == "art":
        _scatter(chance, page, int(chance.spread(20, 700)), chance.spread(10, 70))
        if chance.odds(0.6):
            page = _weathered(chance, page)
    if make == "print" or (make == "art" and chance.odds(0.2)):
        _write(chance, page, int(chance.spread(8, 40)))
    if chance.odds(0.2):
        _scatter(chance, page, chance.randint(3, 40), 1)
    roughness = chance.spread(0.04, 0.25) if make == "felt" else chance.spread(0.004, 0.03 if make == "plain" else 0.12)
    grain = 1 + chance.noise(SURFACE, chance.spread(60, 255)) * roughness
    return np.clip(page * grain[..., None], 0, 255).astype(np.uint8)


def _outline(chance: Chance, make: str) -> Picture:
    mask, middle = np.zeros((THING, THING), np.uint8), THING // 2
    if make == "pen":
        cv2.line(mask, (8, middle), (THING - 8, middle), (255,), chance.randint(4, 13))
        cv2.line(mask, (12, middle - 3), (38, middle - 4), (255,), 3)
    elif make == "disc":
        cv2.ellipse(
            mask, (middle, middle), (40, chance.choice([40, 40, chance.randint(20, 40)])), 0, 0, 360, (255,), -1
        )
    elif make == "key":
        cv2.circle(mask, (24, middle), chance.randint(10, 16), (255,), chance.choice([3, 7, 12]))
        cv2.line(mask, (38, middle), (THING - 6, middle), (255,), chance.randint(4, 9))
    elif make == "card":
        half = chance.randint(10, 22)
        mask[middle - half : middle + half, 8:-8] = 255
    elif make == "hand":
        cv2.ellipse(mask, (24, middle), (22, 19), 0, 0, 360, (255,), -1)
        for finger in range(-2, 3):
            angle, length = finger * chance.uniform(0.15, 0.35), chance.uniform(22, 60)
            tip = (int(26 + length * math.cos(angle)), int(middle + finger * 5 + length * math.sin(angle) * 0.8))
            cv2.line(mask, (30, middle + finger * 7), tip, (255,), 7)
    elif make == "figure":
        return symbol(chance)
    else:
        y, x = np.indices((THING, THING), np.float32) - middle
        mask[chance.noise(THING, chance.uniform(3, 8)) * 9 + 30 > np.minimum(np.hypot(x, y) ** 3 / 900, 99)] = 255
    return mask


def thing(chance: Chance) -> Sprite:
    """A pen, coin, key, card, hand, figure or lump, with some relief and shine."""
    make = chance.choice(["pen", "pen", "disc", "disc", "disc", "key", "card", "hand", "figure", "lump"])
    mask = _outline(chance, make)
    mask[THING // 2, THING // 2] = 255
    skin = hsv(chance.uniform(8, 28), chance.uniform(0.2, 0.6), chance.uniform(0.3, 0.95))
    base = skin if make == "hand" else chance.anything()
    paint = _blend(base, chance.near(base, 0.1), 0.5 + 0.3 * chance.noise(THING, 6))
    if make != "hand" and chance.odds(0.45):
        _scatter(chance, paint, chance.randint(3, 40), 16)
    if make in ("disc", "card") and chance.odds(0.4):
        _write(chance, paint, chance.randint(7, 24))
    if make == "disc" and chance.odds(0.3):
        cv2.circle(paint, (48, 48), chance.randint(16, 36), _bytes(chance.anything()), chance.choice([-1, 2, 5]))
    rim = chance.spread(2, 20)
    height = cv2.blur(np.sqrt(np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3), rim) * rim), (3, 3))
    height = height + chance.noise(THING, 14) * chance.spread(0.02, 0.8)
    relief = 0 if make != "hand" and chance.odds(0.25) else 1 / 8
    facing = cv2.Sobel(height, cv2.CV_32F, *chance.choice([(1, 0), (0, 1)])) * relief
    shine = np.exp(-((facing - chance.uniform(0.3, 0.9)) ** 2) * 30) * chance.spread(5, 40 if make == "hand" else 250)
    lit = np.clip(paint * (0.9 + 0.3 * np.tanh(facing))[..., None] + shine[..., None], 0, 255) * (mask[..., None] / 255)
    rows, columns = np.nonzero(mask)
    pixels = np.dstack([lit.astype(np.uint8), mask, np.zeros_like(mask)])
    return Sprite(pixels, (float(columns.mean()), float(rows.mean())), max(24, math.sqrt(len(rows))))
