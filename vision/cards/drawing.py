"""Invented cards and tiles, and a table to lay them on, for the demo and for tests. They are printed in English."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.cards.arrows import SIDES, Arrow
from vision.cards.facts import Value
from vision.pixels import Picture, shrink

Points = Sequence[tuple[float, float]]
WIDTH, HEIGHT, TILE = 580, 900, 800


@dataclass(frozen=True)
class Style:
    """A look. `arrow` is the outline of one that points north, within a square from -1 to 1."""

    paper: str
    border: str
    ink: str
    floor: tuple[int, int, int]
    arrow: Points
    arrow_size: int
    arrow_rim: str | None
    frames_art: bool = False
    capitals: bool = True


_SHAFTED = ((0, -1), (0.9, 0), (0.4, 0), (0.4, 1), (-0.4, 1), (-0.4, 0), (-0.9, 0))
_TRIANGLE = ((0, -0.9), (1, 0.8), (-1, 0.8))
_CHEVRON = ((0, -0.9), (1, 0.1), (1, 0.9), (0, -0.05), (-1, 0.9), (-1, 0.1))
_DART = ((0, -1), (0.8, 1), (0, 0.5), (-0.8, 1))
STYLES = (
    Style("#f6ecd2", "#3b2418", "#2c1810", (150, 144, 134), _SHAFTED, 42, "black"),
    Style("#fbfbf6", "#1f3d5c", "#14202c", (168, 128, 88), _TRIANGLE, 34, "white", frames_art=True, capitals=False),
    Style("#26303a", "#d8c48a", "#f4efe0", (74, 80, 96), _CHEVRON, 38, None),
    Style("#e3efd6", "#e3efd6", "#1d2b14", (128, 148, 112), _DART, 46, "#30241c", frames_art=True),
)
PAINTS = {
    "red": "#d8222a",
    "orange": "#f5841a",
    "yellow": "#f6dc20",
    "green": "#2ca83e",
    "blue": "#2262d6",
    "purple": "#9436b8",
}
_SLOTS = {
    "headgear": "Headgear",
    "armor": "Armor",
    "footgear": "Footgear",
    "one_hand": "1 Hand",
    "two_hands": "2 Hands",
}
_PLURALS = {"elf": "Elves", "dwarf": "Dwarves", "thief": "Thieves"}


def draw_card(facts: Mapping[str, Value], text: str = "", style: int = 0, art: str | None = None) -> Picture:
    """A card that prints `facts`, which are as the reader gives them, and then `text`, whose lines are paragraphs.

    Its drawing follows from its name, or from `art`, so that two cards can share one.
    """
    look, name = STYLES[style % len(STYLES)], str(facts["name"])
    image = Image.new("RGB", (WIDTH, HEIGHT), look.border)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((22, 22, WIDTH - 23, HEIGHT - 23), 26, look.paper)
    heading, small, below = _head(facts)
    top = 44
    for words, size in ((heading, 40), (small, 28), (name.upper() if look.capitals else name, 52), (below, 44)):
        top = _write(pen, _wrapped(words, size, WIDTH - 90), (WIDTH // 2, top), size, look.ink, "ma")
    paragraphs = [" ".join(_statements(facts)), *text.splitlines()]
    lines = [line for paragraph in paragraphs for line in _wrapped(paragraph, 28, WIDTH - 100)]
    left, right = _foot(facts)
    text_top = HEIGHT - 70 - 35 * (len(lines) + max(1, len(left)))
    if text_top - top > 120:
        bounds = (70, top + 20, WIDTH - 70, text_top - 20)
        _creature(pen, bounds, random.Random(art or name), look.ink)
        if look.frames_art:
            pen.rectangle(bounds, outline=look.ink, width=4)
    _write(pen, lines, (50, text_top), 28, look.ink, "la")
    _write(pen, left, (50, HEIGHT - 42 - 35 * len(left)), 28, look.ink, "la")
    _write(pen, [right], (WIDTH - 50, HEIGHT - 77), 28, look.ink, "ra")
    return _picture(image)


def _head(facts: Mapping[str, Value]) -> tuple[str, str, str]:
    """A large line and a small one above the name, and a large one below it."""
    kind, bonus = facts["kind"], int(facts.get("bonus", 0))
    if kind == "monster":
        keywords = [word for word in ("undead", "scary", "contrary") if facts.get(word)]
        keywords += [str(facts[fact]) for fact in ("size", "speed") if facts.get(fact, "normal") != "normal"]
        return f"Level {facts['level']}", ", ".join(keywords).title(), ""
    if kind == "item":
        only = str(facts.get("only", "anyone"))
        return f"{bonus:+} Bonus" if bonus else "", "" if only == "anyone" else f"Usable by {only.title()} Only", ""
    below = {"enhancer": f"{bonus:+} to Monster", "go_up_a_level": "Go Up a Level"}
    return "Curse!" if kind == "curse" else "", "", below.get(str(kind), "")


def _statements(facts: Mapping[str, Value]) -> list[str]:
    against = {fact.removeprefix("bonus_"): value for fact, value in facts.items() if fact.startswith("bonus_")}
    said = [f"{value:+} against {_PLURALS.get(who, who.title() + 's')}." for who, value in against.items()]
    if roll := facts.get("run_away"):
        said.append(f"{roll:+} to Run Away.")
    if level := facts.get("spares_level"):
        said.append(f"Does not chase anyone of Level {level} or less.")
    if facts["kind"] == "one_shot":
        said += [f"{facts['bonus']:+} for either side."] if facts.get("bonus") else []
        said.append("One use only.")
    if facts["kind"] == "enhancer" and (more := int(facts.get("treasures", 0))):
        said.append(f"Draw {_counted(abs(more), 'more Treasure' if more > 0 else 'fewer Treasure')}.")
    return said


def _foot(facts: Mapping[str, Value]) -> tuple[list[str], str]:
    kind = str(facts["kind"])
    if kind == "monster":
        left = [_counted(facts["levels"], "Level")] if facts.get("levels", 1) != 1 else []
        left += [f"{facts['dice']} {'Die' if facts['dice'] == 1 else 'Dice'}"] if "dice" in facts else []
        return left, _counted(facts.get("treasures", 0), "Treasure")
    if kind in ("item", "one_shot"):
        left = [_SLOTS.get(str(facts.get("slot")), ""), "Big" if facts.get("big") else ""]
        return list(filter(None, left)), f"{facts['value']:,} Gold Pieces" if facts.get("value") else "No Value"
    return [], kind.title() if kind in ("race", "class") else ""


def _counted(count: Value, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def draw_tile(name: str, arrows: Mapping[str, str], text: str = "", style: int = 0) -> tuple[Picture, list[Arrow]]:
    """A room with arrows, given as a side for each colour, and where on the picture those came to lie."""
    look, chance = STYLES[style % len(STYLES)], random.Random(name)
    image = Image.new("RGB", (TILE, TILE), look.floor)
    pen = ImageDraw.Draw(image)
    for top in range(0, TILE, 80):
        left = -chance.randrange(80)
        while left < TILE:
            width, shade = chance.randrange(70, 150), chance.randrange(-16, 17)
            stone = tuple(channel + shade for channel in look.floor)
            pen.rectangle((left, top, left + width, top + 80), stone, tuple(c - 40 for c in look.floor), 2)
            left += width
    pen.rectangle((0, 0, TILE - 1, TILE - 1), outline=look.border, width=18)
    title, lines = _wrapped(name, 50, 440), _wrapped(text, 28, 440)
    bottom = 190 + 62 * len(title) + 35 * len(lines)
    _creature(pen, (170, min(bottom, 520), 630, 660), chance, "#201814")
    pen.rounded_rectangle((160, 160, 640, bottom), 30, look.paper, look.ink, 3)
    top = _write(pen, title, (TILE // 2, 174), 50, look.ink, "ma")
    _write(pen, lines, (TILE // 2, top), 28, look.ink, "ma")
    places = {side: chance.sample(range(-250, 251, 100), 6) for side in SIDES}
    placed = []
    for colour, side in arrows.items():
        turn = 1j ** SIDES.index(side)
        middle = complex(TILE / 2, TILE / 2) + turn * complex(places[side].pop(), 82 - TILE / 2 + chance.uniform(-8, 8))
        points = [middle + turn * look.arrow_size * complex(*point) for point in look.arrow]
        pen.polygon([(point.real, point.imag) for point in points], PAINTS[colour], look.arrow_rim, 4)
        placed.append(Arrow(colour, side, middle.real / TILE, middle.imag / TILE))
    return _picture(image), placed


def _wrapped(text: str, size: int, width: int) -> list[str]:
    font = ImageFont.load_default(size)
    lines: list[str] = []
    for word in text.split():
        if lines and font.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _write(pen: ImageDraw.ImageDraw, lines: list[str], at: tuple[int, int], size: int, ink: str, anchor: str) -> int:
    """Write lines one below another, and say where the next would start."""
    font, (left, top) = ImageFont.load_default(size), at
    for line in lines:
        pen.text((left, top), line, ink, font, anchor, stroke_width=size / 60)
        top += round(1.25 * size)
    return top


def _creature(pen: ImageDraw.ImageDraw, bounds: tuple[int, int, int, int], chance: random.Random, ink: str) -> None:
    """A lumpy something with legs, spots and eyes."""
    left, top, right, bottom = bounds

    def at(angle: float, reach: float) -> tuple[float, float]:
        across, down = (1 + reach * math.cos(angle)) / 2, (1 + reach * math.sin(angle)) / 2
        return left + across * (right - left), top + down * (bottom - top)

    def paint() -> str:
        return f"hsl({chance.randrange(360)}, {chance.randrange(35, 70)}%, {chance.randrange(45, 72)}%)"

    unit = min(right - left, bottom - top) / 22
    for _ in range(chance.randrange(6, 12)):
        angle = chance.uniform(0, math.tau)
        leg = [at(angle + chance.uniform(-0.2, 0.2), reach) for reach in (0.4, 0.75, 0.92)]
        pen.line(leg, ink, 7, "curve")
        pen.circle(leg[-1], 0.7 * unit, paint(), ink, 3)
    count = chance.randrange(12, 26)
    pen.polygon([at(math.tau * step / count, chance.uniform(0.55, 0.8)) for step in range(count)], paint(), ink, 5)
    spots = paint()
    for _ in range(14):
        pen.circle(
            at(chance.uniform(0, math.tau), chance.uniform(0.3, 0.52)), chance.uniform(0.3, 0.9) * unit, spots, ink, 2
        )
    eyes = chance.randrange(1, 4)
    for eye in range(eyes):
        x, y = at(-math.pi / 2 + 1.1 * (eye - (eyes - 1) / 2), 0.28)
        pen.circle((x, y), 1.7 * unit, "white", "black", 3)
        pen.circle((x + chance.uniform(-0.7, 0.7) * unit, y + chance.uniform(-0.7, 0.7) * unit), 0.7 * unit, "black")
    x, y = at(math.pi / 2, 0.2)
    pen.line([(x + step * unit, y + step % 2 * chance.uniform(0.6, 1.6) * unit) for step in range(-4, 5)], "black", 4)


def _picture(image: Image.Image) -> Picture:
    return np.ascontiguousarray(np.asarray(image)[..., ::-1])


def lay(table: Picture, card: Picture, at: tuple[float, float], length: float, angle: float) -> Picture:
    """A copy of `table` with a card on it, `length` pixels long and turned clockwise by `angle` degrees."""
    small = shrink(card, min(1, length / max(card.shape[:2])))
    height, width = small.shape[:2]
    move = cv2.getRotationMatrix2D((width / 2, height / 2), -angle, length / max(width, height))
    move[:, 2] += np.subtract(at, (width / 2, height / 2))
    size = table.shape[1::-1]
    cover = cv2.warpAffine(np.ones((height, width), np.float32), move, size)
    shadow = cv2.blur(np.roll(cover, (3, 2), (0, 1)), (7, 7))
    shaded = cv2.blendLinear(table, np.zeros_like(table), 1 - 0.45 * shadow, 0.45 * shadow)
    laid = cv2.warpAffine(small, move, size, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.blendLinear(laid, shaded, cover, 1 - cover), np.uint8)


def scatter(table: Picture, cards: Sequence[Picture], seed: int) -> Picture:
    """A copy of `table` with cards side by side on it, as large as fits. One or two lie at any angle."""
    chance, (height, width) = random.Random(seed), table.shape[:2]
    columns = max(1, math.ceil(math.sqrt(len(cards))))
    rows = max(1, math.ceil(len(cards) / columns))
    for index, card in enumerate(cards):
        row, column = divmod(index, columns)
        at = width * (0.06 + 0.88 * (column + 0.5) / columns), height * (0.06 + 0.88 * (row + 0.5) / rows)
        room = 0.88 * min(width / columns, height / rows)
        if len(cards) > 2:
            length, angle = 0.88 * room, chance.uniform(-4, 4) + chance.choice((0, 180))
        else:
            length, angle = 0.95 * room * max(card.shape[:2]) / math.hypot(*card.shape[:2]), chance.uniform(0, 360)
        table = lay(table, card, at, length, angle)
    return table
