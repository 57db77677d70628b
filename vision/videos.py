"""The frames of a video file, as fast as they can be decoded."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import cv2
import numpy as np

from vision.pixels import Picture

SUFFIXES = frozenset({".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".3gp", ".h264", ".mjpeg"})
MAX_SIDE = 4096
MAX_MINUTES = 30
MAX_FRAMES = MAX_MINUTES * 60 * 60
USUAL_FPS = 30
QUIET = "-8"


def is_video(path: Path) -> bool:
    """Whether the file is named like a video."""
    return path.suffix.strip().lower() in SUFFIXES


def frames(path: Path) -> Iterator[tuple[float, Picture]]:
    """Each upright BGR frame with its time in seconds.

    Raises OSError if the file cannot be opened, and ValueError if it is no video, is past a limit or breaks off.
    """
    capture = _opened(path)
    try:
        fps = capture.get(cv2.CAP_PROP_FPS)
        step = 1 / (fps if 0 < fps <= 1000 else USUAL_FPS)
        promised = int(capture.get(cv2.CAP_PROP_FRAME_COUNT))
        _check_limits(capture, promised, promised * step)
        count, seconds = 0, -step
        while (frame := capture.read()[1]) is not None:
            # Phones vary their frame rate, and a raw stream has no times at all.
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            count, seconds = count + 1, stamp if stamp > seconds else seconds + step
            _check_limits(capture, count, seconds)
            yield seconds, np.asarray(frame, np.uint8)
        # Some formats only estimate their length, so a little may be missing.
        if count == 0 or (count < 0.9 * promised and seconds < 0.9 * promised * step - 0.5):
            raise ValueError(f"the video is damaged or cut short after {max(0, seconds):.1f} seconds")
    finally:
        capture.release()


def _opened(path: Path) -> cv2.VideoCapture:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("a folder, not a video" if stat.S_ISDIR(status.st_mode) else "not an ordinary file")
    if status.st_size == 0:
        raise ValueError("the file is empty")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", QUIET)
    # Opening it here names a missing permission. An absolute path is never taken for an address, and OpenCV
    # crashes on a name that is not UTF-8 unless it gets bytes.
    with path.open("rb"):
        capture = cv2.VideoCapture(cast(str, os.fsencode(path.absolute())), cv2.CAP_FFMPEG)
    if not capture.isOpened():
        raise ValueError("not a video that can be played, or one that is damaged or cut short")
    return capture


def _check_limits(capture: cv2.VideoCapture, count: int, seconds: float) -> None:
    width, height = (int(capture.get(side)) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
    if max(width, height) > MAX_SIDE:
        raise ValueError(f"too large: {width} by {height} pixels, and the limit is {MAX_SIDE} a side")
    if seconds > MAX_MINUTES * 60 or count > MAX_FRAMES:
        raise ValueError(f"too long: the limit is {MAX_MINUTES} minutes or {MAX_FRAMES:,} frames")
