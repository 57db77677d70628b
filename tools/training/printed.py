"""Made things that are square or spotted but are no dice: cards, posters, keys, logos and plugs."""

import string

import cv2
import numpy as np

from tools.training.chance import Chance, hsv
from tools.training.lettering import fonts, glyph, pictogram
from tools.training.painting import cartoon, in_bytes, ink_for, rounded, scatter, stamp, weathered, write
from vision.dice.render.sprites import Colour
from vision.pixels import Picture

LEGENDS = string.ascii_uppercase * 2 + string.digits + "#$%&?<>[]{}/+=@"


def _page(colour: Colour, rows: int, columns: int) -> Picture:
    return np.full((rows, columns, 3), in_bytes(colour), np.uint8)


def poster(chance: Chance, side: int) -> Picture:
    """Artwork with faces, panels and headlines, as on a tile, a box or a magazine."""
    ground = chance.anything()
    page = _page(ground, side, side)
    scatter(chance, page, int(chance.spread(5, 200)), chance.spread(15, 70))
    for _ in range(chance.randint(1, 5)):
        cartoon(chance, page, chance.spread(8, 36))
    if chance.odds(0.6):
        page = weathered(chance, page)
    for _ in range(chance.randint(1, 4)):
        height = int(chance.spread(7, 56))
        top, left = chance.randrange(side - height), chance.randrange(side // 2)
        panel = page[top : top + height * chance.randint(1, 3) + 6, left : left + chance.randint(40, side)]
        if chance.odds(0.4):
            ground = chance.anything()
            panel[:] = in_bytes(ground)
        write(chance, panel[3:, 3:], height, ink_for(chance, ground))
    return page


def card(chance: Chance, rows: int, columns: int) -> Picture:
    """A game's card: a border, a title, a cartoon and small print."""
    paper = chance.choice(
        [chance.light, chance.light, lambda: hsv(chance.uniform(20, 50), 0.35, 0.9), chance.anything]
    )()
    ink = chance.choice([ink_for(chance, paper), chance.dark(), hsv(15, 0.7, 0.3)])
    page, border = (
        _page(chance.choice([paper, ink, chance.anything()]), rows, columns),
        columns // chance.randint(9, 30),
    )
    rounded(page, (border, border, columns - border, rows - border), chance.randint(0, border), in_bytes(paper))
    inside = page[border + 2 : -border - 2, border + 2 : -border - 2]
    title, text = int(rows * chance.uniform(0.1, 0.22)), int(rows * chance.uniform(0.1, 0.35))
    art, small = (inside[title:-text], inside[-text:])
    if chance.odds(0.5):
        small, art = inside[title : title + text], inside[title + text :]
    if chance.odds(0.3):
        scatter(chance, art, chance.randint(10, 80), columns / 4)
    for _ in range(chance.randint(1, 2)):
        cartoon(chance, art, columns * chance.uniform(0.08, 0.22))
    write(chance, inside[:title], max(4, int(title * chance.uniform(0.3, 0.8))), ink, 1.2)
    write(chance, small, max(3, rows // chance.randint(24, 40)), ink, 1.35)
    return page


def _legend(chance: Chance, top: Picture, colour: Colour) -> None:
    """One or two characters, a word or an emblem on a square top."""
    side, style = len(top), chance.choices(["letter", "pair", "words", "emblem"], [3, 1.5, 3, 2])[0]
    if style == "words":
        margin = int(side * chance.uniform(0.05, 0.35))
        write(chance, top[margin : side - margin, 2:-2], max(4, int(side * chance.uniform(0.13, 0.32))), colour, 1.15)
        return
    font, tall = chance.choice(fonts()), max(4, int(side * chance.uniform(0.25, 0.5 if style == "pair" else 0.7)))
    x, y = (int((side - tall) * chance.choice([0.5, chance.uniform(0.1, 0.6)])) for _ in range(2))
    for _ in range(2 if style == "pair" else 1):
        ink = pictogram(chance) if style == "emblem" else glyph(font, chance.choice(LEGENDS))
        wide = max(2, min(tall, tall * ink.shape[1] // ink.shape[0]))
        stamp(top, ink, x, y, (wide, tall), colour)
        x, y = (x + wide + 1, y) if chance.odds(0.6) else (x, y + tall + 1)


def keyboard(chance: Chance, side: int) -> Picture:
    """Rows of keys, as on a keyboard, calculator or remote control. Some are lit from below."""
    cap = chance.choice([chance.dark, chance.dark, chance.light, chance.anything])()
    ink, pitch = ink_for(chance, cap), chance.randint(22, 52)
    page = _page(chance.choice([chance.dark(), chance.near(cap, 0.3), ink]), side + 2 * pitch, side + 3 * pitch)
    gap, slope, radius = chance.randint(1, pitch // 8), chance.randint(0, pitch // 7), chance.randint(0, pitch // 7)
    skirt, stagger = in_bytes(chance.near(cap, 0.3)), chance.choice([0, pitch // 4, pitch // 2])
    for row, y in enumerate(range(0, side + pitch, pitch)):
        for x in range(row * stagger % pitch, side + pitch, pitch):
            key, inset = page[y : y + pitch, x : x + pitch], gap + slope
            rounded(key, (gap, gap, pitch - gap, pitch - gap), radius, skirt)
            rounded(key, (inset, gap, pitch - inset, pitch - inset - slope), radius, in_bytes(chance.near(cap, 0.04)))
            _legend(chance, key[gap : pitch - inset - slope, inset : pitch - inset], ink)
    return np.ascontiguousarray(page[pitch : pitch + side, pitch : pitch + side])


def block(chance: Chance, side: int) -> tuple[Picture, Picture, int]:
    """A key, logo, token, cap or plug in the middle of a page: its paint, its outline and its width."""
    make, middle = chance.choices(["tile", "cap", "plug"], [5, 2, 2])[0], side // 2
    body = (
        chance.anything()
        if make != "plug"
        else hsv(chance.uniform(0, 60), 0.3 * chance.random(), chance.uniform(0.4, 1))
    )
    half = int(side * (chance.uniform(0.3, 0.42) if make == "tile" else chance.uniform(0.17, 0.24)))
    long = int(half * chance.uniform(1, 1.25))
    paint, mask = _page(body, side, side), np.zeros((side, side), np.uint8)
    radius = int(half * (chance.choice([0, 0.1, 0.2, 0.35, 0.9]) if make == "tile" else chance.uniform(0, 0.2)))
    rounded(mask, (middle - long, middle - half, middle + long, middle + half), radius, (255,))
    top, ink = paint[middle - half : middle + half, middle - half : middle + half], ink_for(chance, body)
    if make != "tile":
        wide = int(half * (chance.uniform(1.1, 1.6) if make == "plug" else 1))
        mask[middle - wide : middle + wide, middle + long :] = 255
        handle = chance.anything() if make == "plug" else chance.near(body, 0.1)
        paint[:, middle + long :] = in_bytes(handle)
        paint[:, middle + long] //= chance.choice([1, 2])
        write(chance, paint[middle - half // 2 : middle + half, middle + long + 3 :], 6, ink_for(chance, handle))
    if make == "plug":
        x, hole, dark = (
            int(half * chance.uniform(0.5, 1)),
            max(2, int(half * chance.uniform(0.25, 0.42))),
            chance.dark(),
        )
        for y in (half // 2, half * 3 // 2):
            top[y - hole // 2 : y + hole // 2 + 1, x : x + hole] = in_bytes(dark)
        top[half, :] = np.multiply(in_bytes(body), chance.uniform(0.5, 1))
    else:
        _legend(chance, top, ink if make == "tile" or chance.odds(0.5) else chance.near(body, 0.4))
        if chance.odds(0.3):
            inset = chance.randint(1, 5)
            cv2.rectangle(top, (inset, inset), (2 * half - inset, 2 * half - inset), in_bytes(ink), 1)
    return paint, mask, half + long
