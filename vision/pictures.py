"""The one place where pictures are decoded, and JPEGs for screens."""

import io
import stat
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Literal

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.pixels import Picture, shrink

MAX_BYTES = 64_000_000
MAX_PIXELS = 70_000_000
MAX_WEBP_PIXELS = 20_000_000
"""Lower, because WebP's decoder holds four copies of the picture."""
LONGEST = 4096
"""A picture is halved until no side is longer."""
SUFFIXES = frozenset({".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".heic", ".heif"})

Cause = Literal["not_a_file", "empty", "too_many_bytes", "too_many_pixels", "unknown_format", "damaged"]

_one_at_a_time = threading.Lock()  # Two large photos at once would not fit a small Pi.


class PictureError(ValueError):
    """A picture was refused. The message is English; `cause` is for those who word it themselves."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause


@dataclass(frozen=True)
class Decoded:
    """An upright BGR picture. A place in it, times `scale`, is that place in the file's own upright pixels."""

    picture: Picture
    scale: int


def decode(source: Path | bytes, longest: int = LONGEST) -> Decoded:
    """A JPEG, PNG, WebP, BMP or HEIC picture, turned as its EXIF data says and halved until it fits `longest`.

    Raises OSError if the file cannot be opened, and otherwise PictureError. The limits are checked before decoding.
    """
    with _opened(source) as file, _one_at_a_time:
        try:
            return _decode(file, longest)
        except PictureError:
            raise
        except UnidentifiedImageError:
            raise PictureError("unknown_format", "not a JPEG, PNG, WebP, BMP or HEIC picture") from None
        except (Image.DecompressionBombError, Image.DecompressionBombWarning):
            raise PictureError("too_many_pixels", f"too large: the limit is {MAX_PIXELS // 10**6} megapixels") from None
        except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
            raise PictureError("damaged", "the picture is damaged or cut short") from error


def load_picture(source: Path | bytes) -> Picture:
    """`decode`, for those who need no places in the file's own pixels."""
    return decode(source).picture


def _opened(source: Path | bytes) -> BinaryIO:
    if isinstance(source, Path):
        status = source.stat()
        if not stat.S_ISREG(status.st_mode):
            what = "a folder, not a picture" if stat.S_ISDIR(status.st_mode) else "not an ordinary file"
            raise PictureError("not_a_file", what)
        size = status.st_size
    else:
        size = len(source)
    if size == 0:
        raise PictureError("empty", "the file is empty")
    if size > MAX_BYTES:
        message = f"too large: {size / 1e6:.0f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB"
        raise PictureError("too_many_bytes", message)
    return source.open("rb") if isinstance(source, Path) else io.BytesIO(source)


def _decode(file: BinaryIO, longest: int) -> Decoded:
    import pillow_heif  # Its codecs take memory that a table without photos never needs.

    if pillow_heif.is_supported(file):
        # Not through Pillow, which would copy the whole picture once more. libheif turns it upright.
        heif = pillow_heif.open_heif(file)
        scale = _scale(heif.size, MAX_PIXELS, longest)
        return Decoded(_bgr(shrink(np.asarray(heif), 1 / scale)), scale)
    with Image.open(file, formats=["JPEG", "PNG", "WEBP", "BMP"]) as opened:
        scale = _scale(opened.size, MAX_WEBP_PIXELS if opened.format == "WEBP" else MAX_PIXELS, longest)
        size = max(1, opened.width // scale), max(1, opened.height // scale)
        opened.draft("RGB", size)
        image: Image.Image = opened
        if image.size != size:  # Averaging any other mode would first copy the whole picture.
            image = image.resize(size, Image.Resampling.BOX if image.mode in ("RGB", "L") else Image.Resampling.NEAREST)
        if image.mode == "I;16":
            image = image.point(lambda level: level / 257)
        if image.mode != "RGB":
            image = image.convert("RGB")
        ImageOps.exif_transpose(image, in_place=True)
        return Decoded(_bgr(np.asarray(image)), scale)


def _scale(size: tuple[int, int], limit: int, longest: int) -> int:
    width, height = size
    if width * height > limit:
        message = f"too large: {width} by {height} pixels, and the limit is {limit // 10**6} megapixels"
        raise PictureError("too_many_pixels", message)
    return 1 << ((max(size) - 1) // longest).bit_length()


def _bgr(pixels: Picture) -> Picture:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR if pixels.ndim == 2 else cv2.COLOR_RGB2BGR), np.uint8)


def jpeg(picture: Picture, longest: int, quality: int = 85) -> bytes:
    """The picture as a JPEG, shrunk if need be so that no side exceeds `longest` pixels."""
    small = shrink(picture, min(1, longest / max(picture.shape[:2])))
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
