"""Makes any picture into one that the box can keep."""

from companion.storage.entries import MAX_PICTURE_BYTES
from vision import pictures

SIDES = (640, 512, 400, 300, 200)
"""The longest side in pixels, tried in turn."""


def recode(data: bytes) -> bytes:
    """A small JPEG of the pixels alone, with nothing else that the file held. Raises ValueError."""
    picture = pictures.decode(data, longest=2 * SIDES[0]).picture
    smaller = (pictures.jpeg(picture, side) for side in SIDES)
    return next(jpeg for jpeg in smaller if len(jpeg) <= MAX_PICTURE_BYTES)
