"""The known cards, and a quick search for those that a picture may show."""

import hashlib
import io
import threading
import zipfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.cards.features import WORDS, Spots, nearest, spots, words
from vision.pictures import decode
from vision.pixels import Picture, shrink

SPOTTED_LENGTH = 232
COMPARED_LENGTH = 384
"""How long a card is when its spots are found, and when it is compared with another."""
MOST_SPOTS = 280
_FORMAT = b"3"
"""Changes whenever a `Likeness` would come out differently, so that those in a cache are not used."""


@dataclass(frozen=True)
class Likeness:
    """What is kept of a known card: its spots, and the small JPEG in whose pixels they are placed."""

    spots: Spots
    jpeg: bytes

    @classmethod
    def of(cls, picture: Picture) -> "Likeness":
        picture = _without_surround(picture)
        small = shrink(picture, COMPARED_LENGTH / max(picture.shape[:2]))
        scale = SPOTTED_LENGTH / COMPARED_LENGTH
        found = spots(evened(shrink(small, scale)), MOST_SPOTS)
        found.poses[:, :3] /= scale
        return cls(found, cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes())

    @property
    def picture(self) -> Picture:
        """Not by `decode`, which would wait for any large photo that is being decoded."""
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR), np.uint8)


def _without_surround(picture: Picture) -> Picture:
    """A scan may have white around the card. White paper has no such outline, and stays."""
    is_dark = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) < 240
    rows, columns = (np.flatnonzero(is_dark.mean(axis=axis) > 0.05) for axis in (1, 0))
    if 3 * len(rows) * len(columns) < is_dark.size:
        return picture
    inside = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    card = is_dark[inside]
    has_outline = all(side.any(axis=0).mean() > 0.7 for side in (card[:4], card[-4:], card.T[:4], card.T[-4:]))
    return picture[inside] if has_outline else picture


def evened(picture: Picture) -> Picture:
    """In grey, and with the same contrast whatever the light."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return np.asarray(cv2.createCLAHE(2, (4, 4)).apply(cv2.normalize(grey, grey, 0, 255, cv2.NORM_MINMAX)), np.uint8)


class KnownCards:
    """One picture of each known card or tile, under any key. Threads may share it.

    With a `cache` folder, a picture that was added in an earlier run is added many times faster. Anything in that
    folder may be deleted at any time.
    """

    def __init__(self, cache: Path | None = None) -> None:
        self._cache = cache
        self._lock = threading.Lock()
        self._numbers: dict[str, int] = {}
        self._cards: dict[int, tuple[str, Likeness]] = {}
        self._digests: dict[str, str] = {}
        self._added = 0
        # For each kind of spot: the looks of all known spots of that kind, and the number of each one's card.
        self._looks = [np.empty((0, 128), np.uint8)] * WORDS
        self._owners = [np.empty(0, np.int32)] * WORDS

    def __len__(self) -> int:
        return len(self._numbers)

    def __contains__(self, key: str) -> bool:
        return key in self._numbers

    def keys(self) -> set[str]:
        with self._lock:
            return set(self._numbers)

    def add(self, key: str, picture: bytes | Picture) -> None:
        """Know a card by its JPEG or its pixels, instead of by any earlier picture. Raises PictureError."""
        digest = hashlib.sha256(_FORMAT + (picture if isinstance(picture, bytes) else picture.tobytes())).hexdigest()[
            :32
        ]
        if self._digests.get(key) == digest:
            return
        if (likeness := self._recalled(digest)) is None:
            pixels = decode(picture, 1024).picture if isinstance(picture, bytes) else picture
            likeness = self._remembered(digest, Likeness.of(pixels))
        word = words(likeness.spots.looks, 1)[:, 0]
        with self._lock:
            self._remove(key)
            self._numbers[key] = self._added = self._added + 1
            self._cards[self._added], self._digests[key] = (key, likeness), digest
            for each in np.unique(word):
                looks = likeness.spots.looks[word == each]
                self._looks[each] = np.concatenate([self._looks[each], looks])
                self._owners[each] = np.concatenate([self._owners[each], np.full(len(looks), self._added, np.int32)])

    def remove(self, key: str) -> None:
        """Forget a card, in the cache too. A key that is not known is ignored."""
        with self._lock:
            self._remove(key)

    def _remove(self, key: str) -> None:
        if (number := self._numbers.pop(key, None)) is None:
            return
        del self._cards[number]
        for word, owners in enumerate(self._owners):
            if not (stay := owners != number).all():
                self._looks[word], self._owners[word] = self._looks[word][stay], owners[stay]
        digest = self._digests.pop(key)
        if self._cache:
            with suppress(OSError):
                (self._cache / f"{digest}.npz").unlink()

    def likely(self, seen: Spots, count: int) -> list[tuple[str, Likeness]]:
        """The known cards that most of these spots take after, the likeliest first."""
        suited = words(seen.looks, 2)
        distances = np.full((*suited.shape, 4), np.inf, np.float32)
        cards = np.zeros(distances.shape, np.int32)
        with self._lock:
            for word in np.unique(suited):
                if most := min(4, len(self._owners[word])):
                    rows, ranks = np.nonzero(suited == word)
                    distances[rows, ranks, :most], found = nearest(seen.looks[rows], self._looks[word], most)
                    cards[rows, ranks, :most] = self._owners[word][found]
            distances, cards = distances.reshape(-1, 8), cards.reshape(-1, 8)
            # A spot votes for a card by how much better it fits there than it fits cards at large.
            usual = np.minimum(np.sort(distances, axis=1)[:, 4:5], 300)
            votes = np.bincount(cards.ravel(), np.maximum(0, 1 - distances / np.maximum(usual, 1)).ravel() ** 2)
            best = Counter({int(number): votes[number] for number in np.flatnonzero(votes)}).most_common(count)
            return [self._cards[number] for number, weight in best if weight > 0.4 * best[0][1]]

    def _recalled(self, digest: str) -> Likeness | None:
        if self._cache:
            with suppress(OSError, ValueError, KeyError, EOFError, NotImplementedError, zipfile.BadZipFile):
                kept = np.load(io.BytesIO((self._cache / f"{digest}.npz").read_bytes()))
                return Likeness(Spots(kept["poses"], kept["looks"]), kept["jpeg"].tobytes())
        return None

    def _remembered(self, digest: str, likeness: Likeness) -> Likeness:
        if self._cache:
            with suppress(OSError):
                self._cache.mkdir(parents=True, exist_ok=True)
                poses, looks, jpeg = likeness.spots.poses, likeness.spots.looks, np.frombuffer(likeness.jpeg, np.uint8)
                np.savez(self._cache / f"{digest}.npz", poses=poses, looks=looks, jpeg=jpeg)
        return likeness
