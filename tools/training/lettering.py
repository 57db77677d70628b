"""Numerals in many typefaces for the d10, and symbols for the Monster Die."""

import math
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tools.training.chance import Chance
from vision.dice.render.marks import STROKES, TILE, arc, filled, spots, stroked
from vision.pixels import Picture

FONT_FOLDERS = ("dejavu", "liberation", "urw-base35", "freefont", "open-sans", "comic-neue", "quicksand", "linux-lib")
UNWANTED = ("Ita", "Oblique", "D050000L", "Symbols", "Z003", "Math", "_RI", "_RBI", "_RZI", "_I.", "_K.", "Light")


@cache
def fonts() -> list[Path]:
    files = sorted(Path("/usr/share/fonts").rglob("*.[ot]tf"))
    found = [
        file
        for file in files
        if file.parent.name.startswith(FONT_FOLDERS) and not any(word in file.name for word in UNWANTED)
    ]
    if len(found) < 20:
        raise SystemExit(f"Only {len(found)} typefaces found: install the font packages in docs/dice-reader.md.")
    return found


def _trimmed(ink: Picture) -> Picture:
    x, y, width, height = cv2.boundingRect(ink)
    return ink[y : y + height, x : x + width]


@cache
def _typeface(font: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, 72)


@cache
def glyph(font: Path, text: str) -> Picture:
    page = Image.new("L", (70 * len(text) + 60, 120))
    ImageDraw.Draw(page).text((15, 10), text, 255, _typeface(font))
    return _trimmed(np.asarray(page))


def pictogram(chance: Chance) -> Picture:
    """A dingbat, such as a logo might be. The typeface's own dice and plain shapes are left out."""
    font = next(font for font in fonts() if font.name == "DejaVuSans.ttf")
    first, last = chance.choice(
        [(0x2600, 0x2604), (0x260E, 0x2667), (0x2690, 0x269C), (0x270C, 0x2727), (0x2729, 0x274B)]
    )
    return glyph(font, chr(chance.randint(first, last)))


def _engraved(chance: Chance, text: str, weight: float) -> Picture:
    """A single-line numeral, bent a little, with the usual variants of 1, 4, 6 and 9."""
    lines = []
    for place, digit in enumerate(map(int, text)):
        strokes = STROKES[digit]
        if digit == 1 and chance.odds(0.6):
            strokes = [np.array([(0, -1), (0, 1.0)])]
        elif digit == 4 and chance.odds(0.25):
            strokes = [np.array([(-0.35, -1), (-0.6, 0.4), (0.65, 0.4)]), np.array([(0.3, -0.6), (0.3, 1)])]
        elif digit in (6, 9) and chance.odds(0.6):
            tail = np.array([(-0.5, 0.08), (0.25, -1)]) if chance.odds(0.4) else arc(0.04, -0.05, 0.62, 0.95, 160, 315)
            strokes = [stroke * (1 if digit == 6 else -1) for stroke in (STROKES[6][0], tail)]
        lines += [stroke + np.array([1.3 * place - 0.65 * (len(text) - 1), 0]) for stroke in strokes]
    bend = chance.arrays.normal(0, 0.05, (2, 2))
    return _trimmed(stroked([(line + np.sin(line * 2) @ bend) * 0.62 for line in lines], weight * 0.62))


def numerals(chance: Chance, values: list[int]) -> list[Picture]:
    """One die's faces in one style."""
    font = chance.choice(fonts()) if chance.odds(0.6) else None
    tall, stretch = chance.uniform(0.62, 1.08) * TILE / 2, chance.uniform(0.8, 1.2)
    weight, thicken = chance.uniform(0.14, 0.36), chance.choice([1, 1, 2, 2, 3])
    sign = chance.choices(["line", "dot", "dot below", None], [5, 4, 1, 0.5])[0]
    ten, gap = "10" if chance.odds(0.2) else "0", chance.uniform(0.1, 0.2)
    # A numeral that stands on its head is only readable with a sign.
    inverted = sign is not None and chance.odds(0.03)
    tiles = []
    for value in values:
        text = ten if value == 10 else str(value)
        shape = glyph(font, text) if font else _engraved(chance, text, weight)
        signed = sign if value in (6, 9) else None
        height = round(tall * (0.8 if len(text) > 1 else 0.9 if signed in ("line", "dot below") else 1))
        width = max(2, min(round(shape.shape[1] * height / shape.shape[0] * stretch), round(TILE * 0.5)))
        left, top = (TILE - width) // 2, (TILE - height) // 2 - (2 if signed else 0)
        tile = np.zeros((TILE, TILE), np.uint8)
        tile[top : top + height, left : left + width] = cv2.resize(shape, (width, height), interpolation=cv2.INTER_AREA)
        below, dot = round(top + height * (1 + gap)), chance.randint(2, 4)
        if signed == "line":
            cv2.line(tile, (left + 2, below), (left + width - 2, below), (255,), dot, cv2.LINE_AA)
        elif signed:
            at = (left + width + dot + 1, top + height - 2) if signed == "dot" else (TILE // 2, below + 1)
            cv2.circle(tile, at, dot, (255,), -1, cv2.LINE_AA)
        if font:
            tile = np.asarray(cv2.dilate(tile, np.ones((thicken, thicken), np.uint8)), np.uint8)
        tiles.append(tile[::-1, ::-1] if inverted else tile)
    return tiles


def _polar(radii: np.ndarray) -> np.ndarray:
    angles = np.linspace(0, math.tau, len(radii), endpoint=False)
    return np.stack([np.cos(angles), np.sin(angles)], 1) * radii[:, None]


def symbol(chance: Chance) -> Picture:
    """Something a maker might print in one colour: a star, arrow, ring, blot, head or footprint."""
    reach = chance.uniform(0.55, 0.85)
    style = chance.choice(["star", "arrow", "ring", "blot", "head", "foot", "foot", "polygon"])
    if style == "star":
        return filled([_polar(np.tile([reach, reach * chance.uniform(0.4, 0.75)], chance.randint(4, 9)))])
    if style == "polygon":
        return filled([_polar(np.full(chance.randint(3, 6), reach))])
    if style == "arrow":
        shaft, neck = chance.uniform(0.2, 0.45), chance.uniform(-0.2, 0.3)
        half = np.array([(0, -1), (0.85, neck), (shaft, neck), (shaft, 0.9)])
        return filled([np.vstack([half, half[::-1] * (-1, 1)]) * reach])
    if style == "ring":
        return stroked([arc(0, 0, reach * 0.8, reach * 0.8)], chance.uniform(0.2, 0.4))
    if style == "foot":
        toes, fan, toe = chance.randint(3, 5), chance.uniform(0.7, 1.3), chance.uniform(0.15, 0.27) * reach
        pad = arc(0, reach * chance.uniform(0.15, 0.4), *(reach * chance.arrays.uniform(0.42, 0.65, 2)))
        tips = [(math.sin(a) * reach * 0.82, -math.cos(a) * reach * 0.78) for a in np.linspace(-fan, fan, toes)]
        return filled([pad, *(arc(x, y, toe, toe * chance.uniform(1, 1.25)) for x, y in tips)])
    wobble = cv2.resize(chance.arrays.uniform(0.6, 1.1, (chance.randint(6, 20), 1)), (1, 48))[:, 0]
    blot = filled([_polar(wobble * reach)])
    if style == "head":
        eyes = spots([(-0.3 * reach, -0.15), (0.3 * reach, -0.15)], chance.uniform(0.07, 0.15))
        return blot & ~(eyes | stroked([arc(0, 0.1, 0.35 * reach, 0.25 * reach, 20, 160)], 0.07))
    return blot
