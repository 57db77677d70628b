"""Shading one die into a sprite, and laying sprites on a surface."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.dice.render.marks import TILE
from vision.dice.render.solids import Solid, unit
from vision.pixels import Floats, Picture

Colour = tuple[float, float, float]
"""Blue, green and red from 0 to 1, as a screen shows them."""
GAMMA = 2.2


@dataclass(frozen=True)
class Material:
    """What a die is made of. Where `pattern` (a square, 0 to 1) is high, `vein` shows instead of `body`."""

    body: Colour
    marks: Sequence[Picture]
    inks: Sequence[Colour]
    vein: Colour = (0, 0, 0)
    pattern: Floats | None = None
    dent: float = 0.6
    gloss: float = 0.3
    polish: float = 60
    clarity: float = 0
    ripple: float = 0
    """How far moulding has warped the faces, which breaks a lamp's reflection into streaks."""


@dataclass(frozen=True)
class Lighting:
    """Lamps as directions and strengths, over an even `ambient` light."""

    lamps: Sequence[tuple[tuple[float, float, float], float]] = (((-0.45, -0.55, 0.8), 0.6),)
    ambient: float = 0.5


@dataclass(frozen=True)
class Sprite:
    """A square of blue, green, red (each multiplied by the cover), cover, and the top face's ink."""

    pixels: Picture
    centre: tuple[float, float]
    size: float
    """The side of a square as large as the outline, in pixels."""
    mark: tuple[float, float] = (0, 0)
    """The middle of the top face's mark."""
    down: tuple[float, float] = (0, 1)
    """The way that is down for that mark."""
    tilt: tuple[float, float] = (0, 0)
    """The way the top face is turned from the camera, as long as the sine of the angle."""


@cache
def _grid(side: int) -> Floats:
    return ((np.indices((side, side))[::-1].reshape(2, -1) + 0.5) * 2 / side - 1).astype(np.float32)


def _sample(image: Floats, x: Floats, y: Floats) -> Floats:
    # remap takes no more than 32,767 points a row.
    shape = (-(-x.size // 256), 256)
    found = cv2.remap(image, np.resize(x, shape), np.resize(y, shape), cv2.INTER_LINEAR)
    return np.asarray(found.reshape(shape[0] * 256, -1)[: x.size].T, np.float32)


def _linear(colours: Colour | Sequence[Colour]) -> Floats:
    return np.power(np.array(colours, np.float32).reshape(-1, 3).T, np.float32(GAMMA))


def _paint(solid: Solid, material: Material, atlas: Floats, points: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """At each point: the colour, the ink cover, the face's number and how the engraving bends the normal."""
    faces, across, down = solid.locate(points)
    x, y = (np.clip((along + 1) * (TILE / 2) - 0.5, 0, TILE - 1) for along in (across, down))
    numbers = faces.astype(np.float32)
    ink, slope_x, slope_y = _sample(atlas, x, y + numbers * TILE)
    body = _linear(material.body)
    if material.pattern is not None:
        scale = len(material.pattern) / 5
        grain = (points[:2] + points[2] * np.array([[0.45], [-0.3]], np.float32) + 2.5) * scale
        body = body + (_linear(material.vein) - body) * _sample(material.pattern, grain[0], grain[1])
    colour = body + (_linear(material.inks)[:, faces] - body) * ink
    return colour, ink, numbers, solid.rights.T[:, faces] * slope_x + solid.downs.T[:, faces] * slope_y


def render(
    solid: Solid, material: Material, lighting: Lighting, side: int, eye: float = 25, *, aside: bool = False
) -> Sprite:
    """The die as a camera `eye` units above its centre sees it, filling a square `side` pixels wide.

    If `aside`, the die lies flat and only looks turned because it is far from the middle of the picture, where
    perspective shows its sides but keeps its top square.
    """
    tipped, squeeze = solid.normals[0], np.eye(2, dtype=np.float32)
    if aside:
        across = np.array([-tipped[1], tipped[0]], np.float32)
        squeeze -= np.outer(across, across) / (1 + tipped[2])
    reach = solid.radius * 1.04 * eye / math.sqrt(eye**2 - solid.radius**2)
    rays = unit(
        np.vstack([np.linalg.inv(squeeze) @ _grid(side) * np.float32(reach), np.full(side * side, -eye, np.float32)])
    )
    hit, points, normals = solid.enter(rays, eye)
    rays = rays[:, hit]

    cover = np.vstack(material.marks).astype(np.float32) / 255
    depth = cv2.blur(cover, (9, 9))
    slopes = [cv2.Sobel(depth, cv2.CV_32F, dx, 1 - dx, scale=material.dent) for dx in (1, 0)]
    atlas = np.asarray(cv2.merge([cv2.blur(cover, (2, 2)), *slopes]), np.float32)
    colour, ink, faces, bend = _paint(solid, material, atlas, points)
    if material.clarity:
        inward = unit(rays - normals * np.float32(0.5))
        behind, _, far_faces, _ = _paint(solid, material, atlas, solid.leave(points, inward))
        colour = colour + (behind * (0.7 + 0.55 * np.sin(far_faces * 2.4)) - colour) * material.clarity * (1 - ink)
    warp = np.sin(points * np.float32(2.7) + points[[1, 2, 0]] * np.float32(1.3)) * np.float32(material.ripple)
    normals = unit(normals + bend * ink + warp)

    light = lighting.ambient * (0.7 + 0.3 * normals[2])
    shine = material.gloss * 0.08 * (1 - np.clip(normals[2], 0, 1)) ** 3
    for direction, strength in lighting.lamps:
        lamp = unit(np.array(direction, np.float32)[:, None])
        light = light + strength * np.maximum((lamp * normals).sum(0), 0)
        off_mirror = 1 - (unit(lamp - rays) * normals).sum(0)
        shine = shine + material.gloss * strength * np.exp(-np.minimum(material.polish * off_mirror, 30))
    shade = np.clip(colour * light + shine, 0, 1) ** (1 / GAMMA)

    layers = np.zeros((side * side, 5), np.uint8)
    layers[hit] = (np.vstack([shade, np.ones_like(ink), ink * (faces == 0)]) * 255).T
    centre = (_grid(side)[:, hit].mean(1) + 1) * side / 2 - 0.5
    mark = solid.normals[0] + solid.downs[0] * solid.mark_drop
    x, y = (squeeze @ mark[:2] * eye / (eye - mark[2]) / reach + 1) * side / 2 - 0.5
    down = unit(squeeze @ solid.downs[0, :2])
    pixels = layers.reshape(side, side, 5)
    return Sprite(pixels, (centre[0], centre[1]), math.sqrt(len(hit)), (x, y), tuple(down), (tipped[0], tipped[1]))


@dataclass(frozen=True)
class Shadow:
    """A shadow's fall and softness as fractions of the thing's size, and its darkness from 0 to 1."""

    fall: tuple[float, float] = (0.2, 0.24)
    softness: float = 0.1
    darkness: float = 0.5


@dataclass(frozen=True)
class Placed:
    """A sprite with its centre at `at`, `size` pixels large and turned clockwise by `angle` radians."""

    sprite: Sprite
    at: tuple[float, float]
    size: float
    angle: float = 0

    @property
    def matrix(self) -> Floats:
        """From the sprite's pixels to the surface's."""
        scale = self.size / self.sprite.size
        cos, sin = scale * math.cos(self.angle), scale * math.sin(self.angle)
        (x, y), (to_x, to_y) = self.sprite.centre, self.at
        return np.array([[cos, -sin, to_x - cos * x + sin * y], [sin, cos, to_y - sin * x - cos * y]], np.float32)


def lay(surface: Picture, things: Sequence[Placed], shadow: Shadow) -> None:
    """Draw `things` on `surface` in order, with every shadow under all of them."""
    height, width = surface.shape[:2]
    fronts = []
    for thing in things:
        pixels, matrix = np.ascontiguousarray(thing.sprite.pixels[..., :4]), thing.matrix
        scale = thing.size / thing.sprite.size
        reach = len(pixels) * scale * 0.6 + thing.size * (math.hypot(*shadow.fall) + 2 * shadow.softness)
        x0, y0 = (max(0, int(at - reach)) for at in thing.at)
        x1, y1 = min(width, int(thing.at[0] + reach) + 1), min(height, int(thing.at[1] + reach) + 1)
        if x1 - x0 < 2 or y1 - y0 < 2:
            continue
        matrix[:, 2] -= (x0, y0)
        while scale < 0.6:
            pixels, scale = np.asarray(cv2.pyrDown(pixels), np.uint8), scale * 2
            matrix[:, :2] *= 2
        front = cv2.warpAffine(pixels, matrix, (x1 - x0, y1 - y0))
        cast = cover = cv2.extractChannel(front, 3)
        for part in (0.25, 0.25, 0.5):
            step = np.array([[1, 0, shadow.fall[0] * thing.size * part], [0, 1, shadow.fall[1] * thing.size * part]])
            cast = cv2.max(cast, cv2.warpAffine(cast, step, (x1 - x0, y1 - y0), flags=cv2.INTER_NEAREST))
        soft = 2 * int(shadow.softness * thing.size) + 1
        cast = cv2.blur(cv2.blur(cast, (soft, soft)), (soft, soft))
        lit = cv2.cvtColor(cv2.convertScaleAbs(cast, alpha=-shadow.darkness, beta=255), cv2.COLOR_GRAY2BGR)
        region = surface[y0:y1, x0:x1]
        region[:] = cv2.multiply(region, lit, scale=1 / 255)
        fronts.append((region, front, cover))
    for region, front, cover in fronts:
        behind = cv2.multiply(region, cv2.cvtColor(cv2.bitwise_not(cover), cv2.COLOR_GRAY2BGR), scale=1 / 255)
        region[:] = cv2.add(behind, cv2.cvtColor(front, cv2.COLOR_BGRA2BGR))
