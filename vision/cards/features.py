"""The distinctive spots of a picture, and how two pictures' spots are paired."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pixels import Picture

WORDS = 160
"""Spots are sorted into this many kinds, so that a search need look at only a few."""


@dataclass(frozen=True)
class Spots:
    """SIFT keypoints. A pose is x, y, size and angle in degrees; a look is a RootSIFT descriptor."""

    poses: NDArray[np.float32]
    looks: NDArray[np.uint8]


def spots(grey: Picture, most: int) -> Spots:
    """The strongest spots of a grey picture."""
    points, descriptors = cv2.SIFT.create(most, 3, 0.025, 10, 1.4).detectAndCompute(grey, None)
    if not points:
        return Spots(np.empty((0, 4), np.float32), np.empty((0, 128), np.uint8))
    counts = np.asarray(descriptors, np.float32)
    looks = np.minimum(255, 512 * np.sqrt(counts / np.maximum(1, counts.sum(axis=1, keepdims=True))))
    return Spots(np.array([(*each.pt, each.size, each.angle) for each in points], np.float32), looks.astype(np.uint8))


def nearest(
    looks: NDArray[np.uint8], among: NDArray[np.uint8], count: int
) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """For each look, the distances and rows of the `count` most like it."""
    distances, rows = cv2.batchDistance(
        looks.astype(np.float32), among.astype(np.float32), cv2.CV_32F, normType=cv2.NORM_L2, K=count
    )
    return np.asarray(distances, np.float32), np.asarray(rows, np.int32)


def words(looks: NDArray[np.uint8], count: int) -> NDArray[np.int32]:
    """For each look, the `count` kinds that suit it best."""
    return nearest(looks, _vocabulary(), count)[1] if len(looks) else np.empty((0, count), np.int32)


@cache
def _vocabulary() -> NDArray[np.uint8]:
    """The typical looks of random blots. It owes nothing to the cards, so that adding one changes nothing else."""
    noise = np.random.default_rng(0).standard_normal((3, 200, 200), np.float32)
    blots = sum(60 * (cv2.GaussianBlur(layer, (0, 0), size) > 0) for layer, size in zip(noise, (2, 5, 11), strict=True))
    looks = spots(np.asarray(blots, np.uint8), 1500).looks
    centres = looks[:: len(looks) // WORDS][:WORDS].copy()
    for _ in range(3):
        word = nearest(looks, centres, 1)[1][:, 0]
        for each in np.unique(word):
            centres[each] = looks[word == each].mean(axis=0)
    return centres


def placement(known: Spots, seen: Spots) -> tuple[NDArray[np.float64], int] | None:
    """The homography that takes the known picture into the seen one, and how many pairs of spots agree with it."""
    if len(known.looks) < 2 or len(seen.looks) < 2:
        return None
    distances, rows = nearest(seen.looks, known.looks, 2)
    paired = np.flatnonzero(distances[:, 0] < 0.88 * distances[:, 1])
    paired = paired[np.argsort(distances[paired, 0] / distances[paired, 1])]
    paired = paired[np.sort(np.unique(rows[paired, 0], return_index=True)[1])][:100]
    source, target = known.poses[rows[paired, 0]], seen.poses[paired]
    if len(paired) < 5 or (alike := _moving_alike(source, target)).sum() < 5:
        return None
    paired, source, target = paired[alike], source[alike, :2], target[alike, :2]
    if len(paired) >= 10:
        homography, agree = cv2.findHomography(source, target, cv2.RANSAC, 3, maxIters=300)
    else:
        affine, agree = cv2.estimateAffine2D(source, target, ransacReprojThreshold=4)
        homography = None if affine is None else np.vstack([affine, [0, 0, 1]])
    if homography is None or agree.sum() < 5:
        return None
    return np.asarray(homography, np.float64), int(agree.sum())


def _moving_alike(source: NDArray[np.float32], target: NDArray[np.float32]) -> NDArray[np.bool_]:
    """The largest group of pairs that are turned, scaled and shifted in roughly the same way."""
    turn = target[:, 2] / source[:, 2] * np.exp(1j * np.radians(target[:, 3] - source[:, 3]))
    start, end = source[:, 0] + 1j * source[:, 1], target[:, 0] + 1j * target[:, 1]
    expected = turn[:, None] * (start - start[:, None])
    is_placed = np.abs(end - end[:, None] - expected) < 0.35 * np.abs(expected) + 3
    alike = is_placed & (np.abs(turn - turn[:, None]) < 0.6 * np.abs(turn[:, None]))
    return np.asarray(alike[alike.sum(axis=1).argmax()])
