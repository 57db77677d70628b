"""Everything that is not a die: surfaces to roll on, and things left lying about."""

import math

import cv2
import numpy as np

from tools.training import printed
from tools.training.chance import Chance, hsv
from tools.training.lettering import symbol
from tools.training.painting import blend, in_bytes, ink_for, rounded, scatter, shaded, weathered, write
from vision.dice.render.sprites import Colour, Sprite
from vision.pixels import Picture

SURFACE = 256
THING = 96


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
    return blend((colour[0] * depth**1.5, colour[1] * depth**1.3, colour[2] * depth), colour, field)


def _cloth(chance: Chance, low: Colour, high: Colour) -> Picture:
    """Weaves, stripes, checks and polka dots."""
    y, x = np.indices((SURFACE, SURFACE), np.float32)
    pitch, wander = chance.spread(0.5, 6), chance.spread(0.1, 4)
    across = np.sin((x + chance.noise(SURFACE, 6) * wander) / pitch)
    down = np.sin((y + chance.noise(SURFACE, 6) * wander) / (pitch * chance.choice([1, chance.uniform(0.5, 2)])))
    field = chance.choice([across, across * down, (across + down) / 2, np.maximum(across, down)])
    field = field + chance.noise(SURFACE, min(200, 70 / pitch)) * chance.spread(0.03, 0.9)
    return blend(low, high, 0.5 + (field - chance.uniform(-0.6, 0.6)) * chance.spread(0.4, 4))


def surface(chance: Chance) -> Picture:
    makes = {"plain": 3, "felt": 3, "wood": 3, "cloth": 2.5, "art": 2, "print": 1, "stone": 1, "grid": 0.5}
    make = chance.choices(list(makes), list(makes.values()))[0]
    base = chance.anything()
    other = chance.anything() if chance.odds(0.4) else chance.near(base, 0.35)
    if make == "wood":
        page = _wood(chance)
    elif make == "cloth":
        page = _cloth(chance, base, other)
    elif make == "stone":
        page = blend(base, other, 0.5 + chance.clouds(SURFACE, chance.spread(3, 40), 0.8) * chance.spread(0.2, 1))
    else:
        page = blend(base, chance.near(base, 0.1), 0.5 + 0.25 * chance.clouds(SURFACE, chance.spread(1, 8)))
    if make == "art":
        scatter(chance, page, int(chance.spread(20, 700)), chance.spread(10, 70))
        if chance.odds(0.6):
            page = weathered(chance, page)
    if make == "print" or (make == "art" and chance.odds(0.2)):
        write(chance, page, int(chance.spread(8, 40)), ink_for(chance, base))
    if make == "grid":
        pitch = chance.randint(8, 40)
        page[::pitch] = page[:, ::pitch] = in_bytes(other)
    if chance.odds(0.2):
        scatter(chance, page, chance.randint(3, 40), 1)
    roughness = chance.spread(0.04, 0.25) if make == "felt" else chance.spread(0.004, 0.03 if make == "plain" else 0.12)
    return shaded(page, 1 + chance.noise(SURFACE, chance.spread(60, 255)) * roughness)


def busy_surface(chance: Chance) -> Picture:
    """A surface full of things that are like dice: a poster, a keyboard, or cards side by side."""
    make = chance.choices(["poster", "keyboard", "cards"], [5, 2, 3])[0]
    if make == "cards":
        page = np.hstack([printed.card(chance, SURFACE, columns) for columns in (160, SURFACE - 160)])
    else:
        page = printed.poster(chance, SURFACE) if make == "poster" else printed.keyboard(chance, SURFACE)
    return shaded(page, np.exp(chance.clouds(SURFACE, chance.spread(2, 8)) * chance.spread(0.02, 0.2)))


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
    elif make == "bar":
        half = chance.randint(10, 26)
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
    """Anything that may lie on a table, or be printed on its mat."""
    make = chance.choices([_oddment, _block, _card], [4, 4.5, 1.5])[0]
    return make(chance)


def _block(chance: Chance) -> Sprite:
    paint, mask, width = printed.block(chance, THING)
    lit = _in_relief(chance, paint, mask, chance.spread(1.5, 7), is_flat=chance.odds(0.35), gloss=120)
    return Sprite(lit, (THING / 2, THING / 2), width)


def _card(chance: Chance) -> Sprite:
    side = 2 * THING
    rows = int(side * 0.92)
    columns = int(rows * chance.choice([1, chance.uniform(0.6, 0.75), chance.uniform(0.6, 0.75)]))
    if columns == rows:
        rows = columns = int(side * 0.8)
    face = printed.card(chance, rows, columns) if chance.odds(0.6) else printed.poster(chance, rows)[:, :columns]
    paint, mask = np.zeros((side, side, 3), np.uint8), np.zeros((side, side), np.uint8)
    top, left = (side - rows) // 2, (side - columns) // 2
    paint[top : top + rows, left : left + columns] = face
    rounded(mask, (left, top, left + columns - 1, top + rows - 1), chance.randint(0, 10), (255,))
    pixels = np.dstack([shaded(paint, mask / np.float32(255)), mask, np.zeros_like(mask)])
    return Sprite(pixels, (side / 2, side / 2), math.sqrt(rows * columns))


def _oddment(chance: Chance) -> Sprite:
    """A pen, coin, door key, bar, hand, figure or lump."""
    make = chance.choice(["pen", "pen", "disc", "disc", "disc", "key", "bar", "hand", "figure", "lump"])
    mask = _outline(chance, make)
    mask[THING // 2, THING // 2] = 255
    skin = hsv(chance.uniform(8, 28), chance.uniform(0.2, 0.6), chance.uniform(0.3, 0.95))
    base = skin if make == "hand" else chance.anything()
    paint = blend(base, chance.near(base, 0.1), 0.5 + 0.3 * chance.noise(THING, 6))
    if make != "hand" and chance.odds(0.45):
        scatter(chance, paint, chance.randint(3, 40), 16)
    if make in ("disc", "bar") and chance.odds(0.4):
        write(chance, paint, chance.randint(7, 24), ink_for(chance, base))
    if make == "disc" and chance.odds(0.3):
        cv2.circle(paint, (48, 48), chance.randint(16, 36), in_bytes(chance.anything()), chance.choice([-1, 2, 5]))
    is_hand = make == "hand"
    is_flat = not is_hand and chance.odds(0.25)
    pixels = _in_relief(chance, paint, mask, chance.spread(2, 20), is_flat=is_flat, gloss=40 if is_hand else 250)
    rows, columns = np.nonzero(mask)
    return Sprite(pixels, (float(columns.mean()), float(rows.mean())), max(24, math.sqrt(len(rows))))


def _in_relief(chance: Chance, paint: Picture, mask: Picture, rim: float, *, is_flat: bool, gloss: float) -> Picture:
    """A sprite's pixels for a thing whose edges are rounded over `rim` pixels."""
    height = cv2.blur(np.sqrt(np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3), rim) * rim), (3, 3))
    height = height + chance.noise(THING, 14) * chance.spread(0.02, 0.04 * rim + 0.03)
    facing = cv2.Sobel(height, cv2.CV_32F, *chance.choice([(1, 0), (0, 1)])) * (0 if is_flat else 1 / 8)
    shine = np.exp(-((facing - chance.uniform(0.3, 0.9)) ** 2) * 30) * chance.spread(5, gloss)
    lit = np.clip(paint * (0.9 + 0.3 * np.tanh(facing))[..., None] + shine[..., None], 0, 255) * (mask[..., None] / 255)
    return np.dstack([lit.astype(np.uint8), mask, np.zeros_like(mask)])
