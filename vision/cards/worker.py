"""The OCR networks in a process of their own, which ends when idle and so gives all its memory back."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import cv2

from vision.cards.ocr import Ocr, Page
from vision.pixels import Picture

PATIENCE = 120
"""Seconds after which a card that is still being read is given up."""


class ReadingError(OSError):
    """The process that reads text could not start, or stopped. The next card starts another."""


class Worker:
    """Reads one card at a time, for any thread. It starts when first needed."""

    def __init__(self, idle: float) -> None:
        self._idle = idle
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._timer: threading.Timer | None = None

    def read(self, card: Picture) -> Page:
        """Raises ReadingError."""
        with self._lock:
            try:
                process = self._started()
                assert process.stdin and process.stdout
                self._after(PATIENCE, process.kill)
                pickle.dump(card, process.stdin)
                process.stdin.flush()
                page: Page = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                self.close()
                raise ReadingError(
                    "the text reader stopped: it took too long, lacked memory, or could not start"
                ) from error
            self._after(self._idle, self.close)
            return page

    def close(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            process, self._process = self._process, None
            if process:
                with suppress(BrokenPipeError), process:
                    process.kill()

    def _started(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.close()
            command = [sys.executable, "-P", "-m", "vision.cards.worker", str(min(3, max(1, cv2.getNumThreads())))]
            # In its own session it misses Ctrl-C, and ends with its input instead.
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        return self._process

    def _after(self, seconds: float, then: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(seconds, then)
        self._timer.daemon = True
        self._timer.start()


def _serve(threads: int) -> None:
    """Answer each picture on standard input, until it is closed."""
    if hasattr(os, "nice"):
        os.nice(10)  # Play comes first.
    cv2.setNumThreads(1)
    ocr = Ocr(threads)
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(ocr.read(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
