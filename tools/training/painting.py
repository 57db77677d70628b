"""Brushes for the generator: blends, lettering, scattered shapes and cartoons, each drawn onto a page."""

import string

import cv2
import numpy as np

from tools.training.chance import Chance, brightness
from tools.training.lettering import fonts, glyph, pictogram
from vision.dice.render.sprites import Colour
from vision.pixels import Floats, Picture

CAPITAL = 52
"""The height of a capital as `glyph` draws it."""


def in_bytes(colour: Colour) -> tuple[float, ...]:
    return tuple(255 * part for part in colour)


def blend(low: Colour, high: Colour, field: Floats) -> Picture:
    """`low` where `field` is 0 and `high` where it is 1."""
    ramp = np.linspace(in_bytes(low), in_bytes(high), 256).astype(np.uint8)
    levels = (np.clip(field, 0, 1) * 255).astype(np.uint8)
    return np.asarray(cv2.LUT(cv2.cvtColor(levels, cv2.COLOR_GRAY2BGR), ramp[:, None]), np.uint8)


def ink_for(chance: Chance, ground: Colour) -> Colour:
    """A colour that shows on `ground`."""
    if chance.odds(0.3):
        return chance.colour()
    return chance.dark() if brightness(ground) > chance.uniform(0.35, 0.6) else chance.light()


def stamp(page: Picture, ink: Picture, x: int, y: int, size: tuple[int, int], colour: Colour) -> None:
    """Print `ink` so large, with its top left corner at `x` and `y`."""
    region = page[max(0, y) : y + size[1], max(0, x) : x + size[0]]
    cover = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)[: region.shape[0], : region.shape[1], None] / 255
    region[:] = region * (1 - cover) + np.array(in_bytes(colour)) * cover


def write(chance: Chance, page: Picture, height: int, colour: Colour, leading: float | None = None) -> None:
    """Fill the page with lines of letters `height` pixels tall."""
    font, narrow = chance.choice(fonts()), chance.spread(0.5, 1.2)
    letters = chance.choice([string.ascii_uppercase, string.ascii_lowercase, string.ascii_letters + string.digits * 2])
    scale, rows, columns = height / CAPITAL, *page.shape[:2]
    text, gap = np.zeros((rows + 2 * height, columns + 3 * height), np.uint8), chance.randint(0, 1 + height // 8)
    for y in range(0, max(1, rows - height + 1), int(height * (leading or chance.uniform(1.15, 2.2))) + 1):
        x = chance.randrange(1 + columns // 6)
        while x < columns - height * narrow / 2:
            letter = glyph(font, chance.choice(letters))
            wide, tall = max(2, int(letter.shape[1] * scale * narrow)), max(2, int(letter.shape[0] * scale))
            top = y + max(0, height - tall)
            text[top : top + tall, x : x + wide] = cv2.resize(letter, (wide, tall), interpolation=cv2.INTER_AREA)
            x += wide + gap + height // 2 * chance.odds(0.17)
    text = text[:rows, :columns]
    if height > 14 and chance.odds(0.35):
        outline = cv2.dilate(text, np.ones((1 + height // 6,) * 2, np.uint8))
        stamp(page, np.asarray(outline, np.uint8), 0, 0, (columns, rows), ink_for(chance, colour))
    stamp(page, text, 0, 0, (columns, rows), colour)


def scatter(chance: Chance, page: Picture, count: int, largest: float) -> None:
    """Overlapping shapes of all sizes, which have the statistics of photographs and artwork."""
    palette = [chance.anything() for _ in range(chance.randint(2, 6))]
    for size in sorted((largest * chance.random() ** 3 + 2 for _ in range(count)), reverse=True):
        at = (chance.randrange(page.shape[1]), chance.randrange(page.shape[0]))
        colour, shape = in_bytes(chance.near(chance.choice(palette), 0.15)), chance.random()
        if shape < 0.35:
            axes = (int(size), int(size * chance.choice([1, chance.random()])))
            cv2.ellipse(page, at, axes, chance.uniform(0, 180), 0, 360, colour, chance.choice([-1, -1, 2]), cv2.LINE_AA)
        elif shape < 0.7:
            x, y = chance.step(size * 4)
            cv2.line(page, at, (int(at[0] + x), int(at[1] + y)), colour, chance.randint(1, 6), cv2.LINE_AA)
        else:
            corners = chance.arrays.normal(at, size, (chance.randint(3, 6), 2)).astype(np.int32)
            cv2.fillPoly(page, [corners], colour, cv2.LINE_AA)


def _blob(chance: Chance, page: Picture, at: Floats, reach: float, fill: Colour, line: Colour | None) -> None:
    angles = np.linspace(0, 2 * np.pi, 32)
    radii = 1 + sum(np.sin(angles * turns + chance.angle()) * chance.gauss(0, 0.3 / turns) for turns in (2, 3, 5, 8))
    edge = (at + np.stack([np.cos(angles) * radii, np.sin(angles) * radii], 1) * reach).astype(np.int32)
    cv2.fillPoly(page, [edge], in_bytes(fill), cv2.LINE_AA)
    if line:
        cv2.polylines(page, [edge], True, in_bytes(line), chance.randint(1, 2), cv2.LINE_AA)


def _features(chance: Chance, page: Picture, at: Floats, reach: float) -> None:
    """Eyes, brows, a mouth and wrinkles: dark spots on a pale patch, as pips are."""
    dark, apart, eye = in_bytes(chance.dark()), chance.uniform(0.2, 0.45), chance.uniform(0.1, 0.26) * reach
    squint, has_whites = chance.uniform(0.4, 1.3), chance.odds(0.6)
    for side in (-apart, apart):
        centre, axes = (int(at[0] + side * reach), int(at[1] - 0.2 * reach)), (int(eye) + 1, int(eye * squint) + 1)
        if has_whites:
            cv2.ellipse(page, centre, axes, 0, 0, 360, (240, 240, 240), -1, cv2.LINE_AA)
        cv2.ellipse(page, centre, axes, 0, chance.choice([0, 180]), 360, dark, 1, cv2.LINE_AA)
        cv2.circle(page, centre, int(eye * 0.4) + 1, dark, -1, cv2.LINE_AA)
    for number in range(chance.randint(2, 7)):
        x, y = at + ((0, 0.35 * reach) if number == 0 else chance.step(reach * chance.random()))
        axes = (int(reach * chance.uniform(0.2, 0.55)), int(reach * chance.uniform(0.05, 0.3)))
        width = chance.choice([-1, 1, 2]) if number == 0 else 1
        cv2.ellipse(page, (int(x), int(y)), axes, chance.gauss(0, 10 + 30 * number), 0, 180, dark, width, cv2.LINE_AA)


def cartoon(chance: Chance, page: Picture, reach: float) -> None:
    """A creature whose head has the radius `reach`: outlined lumps with a face, and things in its hands."""
    head = (chance.arrays.uniform(0.15, 0.85, 2) * page.shape[1::-1]).astype(np.float32)
    line = chance.choice([chance.dark(), chance.dark(), chance.brown(), None])
    palette = [chance.light(), chance.brown(), *(chance.anything() for _ in range(chance.randint(0, 3)))]
    for _ in range(chance.randint(3, 12)):
        at = head + np.float32(chance.step(reach * chance.uniform(0.6, 2.6)))
        if chance.odds(0.25):
            size = int(reach * chance.uniform(0.6, 2)) + 2
            stamp(page, pictogram(chance), abs(int(at[0])), abs(int(at[1])), (size, size), line or chance.anything())
        else:
            _blob(chance, page, at, reach * chance.spread(0.2, 1.2), chance.choice(palette), line)
    _blob(chance, page, head, reach, chance.choice(palette), line)
    _features(chance, page, head, reach)


def weathered(chance: Chance, page: Picture) -> Picture:
    """A square page bent and mottled, so that drawn shapes look grown."""
    side = len(page)
    y, x = np.indices((side, side), np.float32)
    bend = chance.spread(0.5, 5)
    x, y = (axis + chance.clouds(side, chance.spread(4, 30)) * bend for axis in (x, y))
    bent = cv2.remap(page, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    mottle = chance.clouds(side, chance.spread(4, 16), 0.7) + chance.noise(side, chance.spread(8, 100), 120) * 0.5
    return shaded(np.asarray(bent, np.uint8), np.exp(mottle * chance.uniform(0.05, 0.35)))


def shaded(page: Picture, gain: Floats) -> Picture:
    return np.asarray(cv2.multiply(page, cv2.merge([gain.astype(np.float32)] * 3), dtype=cv2.CV_8U), np.uint8)


def rounded(page: Picture, box: tuple[int, int, int, int], radius: int, colour: tuple[float, ...]) -> None:
    """Fill a box (left, top, right, bottom) whose corners are rounded."""
    left, top, right, bottom = np.add(box, (radius, radius, -radius, -radius))
    corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.int32)
    cv2.fillPoly(page, [corners], colour)
    cv2.polylines(page, [corners], True, colour, max(1, 2 * radius), cv2.LINE_AA)
