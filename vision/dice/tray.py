"""A well-lit virtual dice tray, for the demo and for tests."""

import math
import random
from collections.abc import Sequence
from functools import cache, lru_cache

import cv2
import numpy as np

from vision.dice.reading import COLOURS, FACES, Kind
from vision.dice.render import marks
from vision.dice.render.solids import cube, rotation, trapezohedron
from vision.dice.render.sprites import Colour, Lighting, Material, Placed, Shadow, lay, render
from vision.pixels import Picture

WIDTH, HEIGHT = 800, 600
DIE_SIZE = 76
_COLUMNS, _ROWS, _CELL = 4, 3, 150
_WHITE, _BLACK = (0.9, 0.94, 0.95), (0.1, 0.09, 0.09)
PAINTS: dict[str, Colour] = {
    "red": (0.13, 0.1, 0.82),
    "orange": (0.08, 0.48, 0.97),
    "yellow": (0.11, 0.78, 0.87),
    "green": (0.25, 0.64, 0.14),
    "blue": (0.82, 0.35, 0.12),
    "purple": (0.65, 0.17, 0.48),
}

TrayDie = tuple[Kind, int | str, str | None]
"""A die's kind, the value on top, and its body colour (None for ivory)."""


def draw_tray(dice: Sequence[TrayDie], seed: int) -> Picture:
    """The tray with up to 12 `dice` scattered in it. The same seed scatters them the same way.

    Raises ValueError for too many dice, or for a value or colour that no die has.
    """
    if len(dice) > _COLUMNS * _ROWS:
        raise ValueError(f"the tray holds {_COLUMNS * _ROWS} dice, not {len(dice)}")
    chance = random.Random(seed)
    placed = []
    for die, cell in zip(dice, chance.sample(range(_COLUMNS * _ROWS), len(dice)), strict=True):
        row, column = divmod(cell, _COLUMNS)
        x = WIDTH / 2 + (column - (_COLUMNS - 1) / 2) * _CELL + chance.uniform(-20, 20)
        y = HEIGHT / 2 + (row - (_ROWS - 1) / 2) * _CELL + chance.uniform(-20, 20)
        placed.append(place_die(die, (x, y), chance.uniform(0, math.tau)))
    return tray_with(placed)


def tray_with(things: Sequence[Placed]) -> Picture:
    """The tray with `things` lying in it."""
    picture = _empty_tray().copy()
    lay(picture, things, Shadow())
    return picture


@lru_cache(maxsize=64)
def place_die(die: TrayDie, at: tuple[float, float], angle: float, lean: float = 0) -> Placed:
    """A die as the tray's camera sees it `at` a point, turned by `angle` and cocked by `lean` (radians)."""
    solid = trapezohedron() if die[0] == "d10" else cube(0.2, 1.56)
    perspective = rotation((HEIGHT / 2 - at[1]) / 1300, (at[0] - WIDTH / 2) / 1300, 0)
    solid = solid.turned(perspective @ rotation(0, 0, angle) @ rotation(lean, 0, 0))
    return Placed(render(solid, _material(*die), Lighting(), 2 * DIE_SIZE + 56), at, DIE_SIZE)


def _material(kind: Kind, value: int | str, body: str | None) -> Material:
    if value not in FACES.get(kind, ()):
        raise ValueError(f"a {kind} has no face {value!r}")
    if body is not None and body not in COLOURS:
        raise ValueError(f"a die's body is one of {', '.join(COLOURS)}, not {body!r}")
    if kind == "monster":
        inks = [PAINTS[colour] for colour in sorted(COLOURS, key=lambda colour: colour != value)]
        return Material(_WHITE, [marks.spots([(0, 0)], 0.7)] * 6, inks, dent=0.1)
    top = int(value)
    if kind == "d6":
        first, second = (side for side in (1, 2, 3) if side not in (top, 7 - top))
        faces = [marks.pips(count) for count in (top, first, second, 7 - second, 7 - first, 7 - top)]
    else:
        faces = [marks.numeral((top + step - 1) % 10 + 1) for step in (0, 4, 8, 2, 6, 1, 5, 9, 3, 7)]
    ink = _BLACK if body in (None, "yellow") else _WHITE
    return Material(PAINTS[body] if body else _WHITE, faces, [ink] * len(faces))


@cache
def _empty_tray() -> Picture:
    """Slate felt inside a mitred wooden rim."""
    noise = np.random.default_rng(0)
    y, x = np.indices((HEIGHT, WIDTH), np.float32)
    from_side, from_end = np.minimum(x, WIDTH - 1 - x), np.minimum(y, HEIGHT - 1 - y)
    inset, rim = np.minimum(from_side, from_end), 30

    def grain(across: int, down: int) -> cv2.typing.MatLike:
        return cv2.resize(noise.standard_normal((down, across), np.float32), (WIDTH, HEIGHT))

    wood = (1 + 0.08 * np.where(from_side < from_end, grain(300, 8), grain(10, 240))) * np.sin(0.7 + inset / rim * 1.9)
    felt = (1 + 0.035 * grain(500, 380)) * (1 - 0.5 * np.exp(-np.abs(inset - rim) / 12))
    colour = np.where((inset < rim)[..., None], wood[..., None] * (62, 104, 156), felt[..., None] * (92, 84, 62))
    lamp = 1.08 - 0.3 * (((x - 0.45 * WIDTH) / WIDTH) ** 2 + ((y - 0.42 * HEIGHT) / HEIGHT) ** 2) * 2
    picture: Picture = np.clip(colour * lamp[..., None], 0, 255).astype(np.uint8)
    return picture
