"""Files that stand in for a camera: a folder of pictures and a video."""

import mimetypes
import re
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from hardware.faults import Fault
from hardware.frames import CameraError, Frame, FrameSource, OutOfFramesError, Pixels

IDLE_SECONDS = 0.1
USUAL_FPS = 30.0


class Decoder(NamedTuple):
    """How pictures are read from files. `load` raises OSError or ValueError with the cause."""

    load: Callable[[Path], Pixels]
    suffixes: frozenset[str]

    def is_picture(self, path: Path) -> bool:
        """By its name. A kind that cannot be loaded counts too, so that it is refused and not overlooked."""
        suffix = path.suffix.strip().lower()
        return suffix in self.suffixes or (mimetypes.guess_type(f"a{suffix}")[0] or "").startswith("image/")


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", path.stem.strip().casefold())
    return [int(part) if part.isdecimal() else part for part in parts], path.name


class FolderSource(FrameSource):
    """Gives the folder's next picture once per cue, `2.jpg` before `10.jpg`. Its fault names the last one skipped."""

    def __init__(self, folder: Path, decoder: Decoder) -> None:
        try:
            # Hidden files include the "._NAME.jpg" that macOS leaves on memory sticks.
            visible = [path for path in folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            raise CameraError("camera_failed", f"{error.strerror}: {folder}") from error
        self._load = decoder.load
        self._pictures = iter(sorted(filter(decoder.is_picture, visible), key=_natural_order))
        self._cues = threading.Semaphore(0)

    def read(self) -> Frame | None:
        if not self._cues.acquire(timeout=IDLE_SECONDS):
            return None
        if (path := next(self._pictures, None)) is None:
            raise OutOfFramesError
        try:
            return Frame(self._load(path), is_throw=True)
        except (OSError, ValueError) as error:
            self.fault = Fault("bad_picture", f"{getattr(error, 'strerror', error)}: {path}")
            self.cue()  # The throw is still awaited.
            return None

    def cue(self) -> None:
        self._cues.release()


class VideoSource(FrameSource):
    """Plays a video at its own speed, dropping frames for a slow reader as a camera would."""

    def __init__(self, file: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._capture = cv2.VideoCapture(str(file))
        if not self._capture.isOpened():
            raise CameraError("camera_failed", f"This is not a video that can be played: {file}")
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
            raise OutOfFramesError
        return Frame(np.asarray(pixels, np.uint8))

    def close(self) -> None:
        self._capture.release()
