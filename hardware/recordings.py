"""Files that stand in for a camera: a folder of pictures and a video."""

import logging
import re
import threading
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from hardware.frames import CameraError, Frame, OutOfFramesError

log = logging.getLogger(__name__)

PICTURE_SUFFIXES = frozenset({".bmp", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"})
IDLE_SECONDS = 0.1
USUAL_FPS = 30.0


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", path.stem.strip().casefold())
    return [int(part) if part.isdecimal() else part for part in parts], path.name


class FolderSource:
    """Gives the folder's next picture once per cue, `2.jpg` before `10.jpg`, turned as its EXIF tag says."""

    def __init__(self, folder: Path) -> None:
        try:
            # Hidden files include the "._NAME.jpg" that macOS leaves on memory sticks.
            visible = [path for path in folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            raise CameraError(f"Cannot list {folder}: {error.strerror}.") from error
        pictures = [path for path in visible if path.suffix.strip().lower() in PICTURE_SUFFIXES]
        self._folder = folder
        self._pictures = iter(sorted(pictures, key=_natural_order))
        self._cues = threading.Semaphore(0)

    def read(self) -> Frame | None:
        if not self._cues.acquire(timeout=IDLE_SECONDS):
            return None
        for path in self._pictures:
            try:
                pixels = cv2.imdecode(np.frombuffer(path.read_bytes(), np.uint8), cv2.IMREAD_COLOR)
            except (OSError, cv2.error):
                pixels = None
            if pixels is not None:
                return Frame(np.asarray(pixels, np.uint8), is_throw=True)
            log.warning("Skipping %s: it cannot be read as a picture.", path)
        raise OutOfFramesError(f"There are no more pictures in {self._folder}.")

    def cue(self) -> None:
        self._cues.release()

    def close(self) -> None:
        pass


class VideoSource:
    """Plays a video at its own speed, dropping frames for a slow reader as a camera would."""

    def __init__(self, file: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._file = file
        self._clock = clock
        self._capture = cv2.VideoCapture(str(file))
        if not self._capture.isOpened():
            raise CameraError(f"{file} is not a video that can be played.")
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self._fps = fps if fps > 0 else USUAL_FPS
        self._started = clock()
        self._next = 0

    def read(self) -> Frame | None:
        late_by = (self._clock() - self._started) * self._fps - self._next
        if late_by < 0:
            time.sleep(min(-late_by / self._fps, IDLE_SECONDS))
            return None
        for _ in range(int(late_by)):
            if not self._capture.grab():
                break
        self._next += int(late_by) + 1
        is_read, pixels = self._capture.read()
        if not is_read:
            raise OutOfFramesError(f"The video {self._file.name} has ended.")
        return Frame(np.asarray(pixels, np.uint8))

    def cue(self) -> None:
        pass

    def close(self) -> None:
        self._capture.release()
