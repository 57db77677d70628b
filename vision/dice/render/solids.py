"""The shapes of dice, and where a ray meets one."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pixels import Floats


@dataclass(frozen=True)
class Solid:
    """A convex die, top face first: each face's normal, and the way that is down for the mark on it."""

    normals: Floats
    downs: Floats
    radius: float
    """Corners are cut off by a sphere of this radius."""
    bevel: float
    """The radius of the rounding on the edges."""
    mark_drop: float = 0.0
    """How far below the point nearest the die's centre a face's mark is centred."""

    def turned(self, matrix: Floats) -> "Solid":
        return Solid(self.normals @ matrix.T, self.downs @ matrix.T, self.radius, self.bevel, self.mark_drop)

    def enter(self, rays: Floats, eye: float) -> tuple[NDArray[np.intp], Floats, Floats]:
        """Which unit `rays` (3 by n) from height `eye` hit the die, where, and the surface normal there."""
        slopes = self.normals @ rays
        heights = self.normals[:, 2:] * eye
        with np.errstate(divide="ignore"):
            crossings = (1 - heights) / slopes
        middle = -eye * rays[2]
        chord = self.radius**2 - eye**2 + middle**2
        half = np.sqrt(np.maximum(chord, 0))
        near = np.maximum(np.where(slopes < 0, crossings, 0).max(0), middle - half)
        far = np.minimum(np.where(slopes > 0, crossings, np.inf).min(0), middle + half)
        inside = np.flatnonzero((near < far) & (chord > 0))
        rays, slopes, near = rays[:, inside], slopes[:, inside], near[inside]
        # Newton's method walks each ray from the sharp solid to the rounded one inside it.
        for _ in range(4):
            excess = np.maximum(heights + slopes * near - (1 - self.bevel), 0)
            distance = np.sqrt((excess * excess).sum(0)) + 1e-6
            gap = np.maximum(distance - self.bevel, 0)
            near = near + np.minimum(gap / np.maximum(-(excess * slopes).sum(0) / distance, 0.05), 0.5)
        points = rays * near
        points[2] += eye
        reach = np.sqrt((points * points).sum(0))
        on_sphere = np.clip((reach - self.radius) / 0.05 + 1, 0, 1)
        normals = self.normals.T @ (excess / distance) * (1 - on_sphere) + points / reach * on_sphere
        hit = np.flatnonzero((gap < 0.015) & (reach < self.radius + 0.02))
        return inside[hit], points[:, hit], unit(normals[:, hit])

    def leave(self, points: Floats, rays: Floats) -> Floats:
        """Where rays that start inside the die come out of it."""
        slopes = np.maximum(self.normals @ rays, 1e-4)
        exits: Floats = points + rays * ((1.001 - self.normals @ points) / slopes).min(0)
        return exits

    def locate(self, points: Floats) -> tuple[NDArray[np.intp], Floats, Floats]:
        """Each point's face, and how far right of and below that face's mark it lies."""
        faces = (self.normals @ points).argmax(0)
        across = (self.rights.T[:, faces] * points).sum(0)
        return faces, across, (self.downs.T[:, faces] * points).sum(0) - np.float32(self.mark_drop)

    @property
    def rights(self) -> Floats:
        return np.cross(self.downs, self.normals).astype(np.float32)


def unit(vectors: Floats) -> Floats:
    """The columns of `vectors`, scaled to length one."""
    scaled: Floats = vectors / (np.sqrt((vectors * vectors).sum(0)) + np.float32(1e-6))
    return scaled


def rotation(x: float, y: float, z: float) -> Floats:
    """The turn about this axis by its length in radians."""
    return cv2.Rodrigues(np.array([x, y, z], np.float64))[0].astype(np.float32)


def cube(bevel: float = 0.14, radius: float = 1.6) -> Solid:
    """Faces `i` and `5 - i` are opposite."""
    normals = np.array([[0, 0, 1], [1, 0, 0], [0, 1, 0], [0, -1, 0], [-1, 0, 0], [0, 0, -1]], np.float32)
    downs = np.array([[0, 1, 0], [0, 1, 0], [0, 0, -1], [1, 0, 0], [0, 0, 1], [1, 0, 0]], np.float32)
    return Solid(normals, downs, radius, bevel)


def trapezohedron(bevel: float = 0.08, elevation: float = 0.735, mark_drop: float = 0.3) -> Solid:
    """A d10. Its first five faces share a pole, and the top of each numeral points at its face's pole."""
    side = np.repeat([1.0, -1.0], 5)
    around = np.radians(72 * np.arange(10) + 18 * (1 - side))
    outward = np.stack([np.cos(around), np.sin(around), np.zeros(10)], 1)
    pole = np.outer(side, [0, 0, 1])
    normals = (outward * np.cos(elevation) + pole * np.sin(elevation)).astype(np.float32)
    downs = (outward * np.sin(elevation) - pole * np.cos(elevation)).astype(np.float32)
    solid = Solid(normals, downs, 1.58, bevel, mark_drop)
    return solid.turned(np.stack([solid.rights[0], downs[0], normals[0]]))
