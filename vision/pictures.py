"""Pictures from files, and JPEGs for screens."""

import stat
import struct
from pathlib import Path

import cv2
import numpy as np

from vision.dice.patches import Place, cut, shrink
from vision.dice.reading import Die, Picture

MAX_BYTES = 64_000_000
MAX_PIXELS = 64_000_000
CROP_SIDE = 128
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def load_picture(path: Path) -> Picture:
    """A JPEG, PNG, WebP or BMP file, turned upright as its EXIF data says.

    Raises OSError if it cannot be read, and ValueError if it is no such picture, is damaged, or is over
    `MAX_BYTES` or `MAX_PIXELS`. Both limits are checked before anything is decoded.
    """
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("a folder, not a picture" if stat.S_ISDIR(status.st_mode) else "not an ordinary file")
    if status.st_size > MAX_BYTES:
        raise ValueError(f"too large: {status.st_size / 1e6:.0f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB")
    data = path.read_bytes()
    try:
        width, height = _dimensions(data)
        if width * height > MAX_PIXELS:
            raise ValueError(
                f"too large: {width} by {height} pixels, and the limit is {MAX_PIXELS // 10**6} megapixels"
            )
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    except (struct.error, cv2.error):
        picture = None
    if picture is None:
        raise ValueError("the picture is damaged or cut short")
    return np.asarray(picture, np.uint8)


def _dimensions(data: bytes) -> tuple[int, int]:
    """Width and height from the header alone, which OpenCV cannot give without decoding."""
    if data.startswith(b"\xff\xd8"):
        at = 2
        while (segment := struct.unpack_from(">xBH", data, at))[0] not in _JPEG_FRAMES:
            at += 1 if segment[0] == 0xFF else 2 + segment[1]
        height, width = struct.unpack_from(">HH", data, at + 5)
    elif data.startswith(b"\x89PNG"):
        width, height = struct.unpack_from(">II", data, 16)
    elif data.startswith(b"BM"):
        width, height = struct.unpack_from("<ii", data, 18)
    elif data[8:16] == b"WEBPVP8 ":
        width, height = (side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
    elif data[8:16] == b"WEBPVP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        width, height = (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    elif data[8:16] == b"WEBPVP8X":
        width, height = (int.from_bytes(data[at : at + 3], "little") + 1 for at in (24, 27))
    else:
        raise ValueError("not a JPEG, PNG, WebP or BMP picture" if data else "the file is empty")
    return abs(width), abs(height)


def jpeg(picture: Picture, longest: int) -> bytes:
    """The picture as a JPEG, shrunk if need be so that no side exceeds `longest` pixels."""
    small = shrink(picture, min(1, longest / max(picture.shape[:2])))
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def crop(picture: Picture, die: Die) -> bytes:
    """A JPEG of one die, `CROP_SIDE` pixels square."""
    return jpeg(cut(picture, Place.of(die.box), 1.7, CROP_SIDE), CROP_SIDE)
