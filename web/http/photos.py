"""Photos are looked at one at a time, since two large ones at once would not fit a small Pi."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask_babel import gettext as _

from web.http.errors import Rejection

MAX_WAITING = 6
WINDOW, MAX_IN_WINDOW = 60, 120
"""Seconds, and the most photos in them from one address."""


class PhotoQueue:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock, self._turn = threading.Lock(), threading.Lock()
        self._places = threading.Semaphore(MAX_WAITING)
        self._recent: deque[tuple[float, str]] = deque()

    @contextmanager
    def turn(self, address: str) -> Iterator[None]:
        """Wait for it. Raises Rejection at once if there are too many."""
        with self._lock:
            now = self._clock()
            while self._recent and self._recent[0][0] < now - WINDOW:
                self._recent.popleft()
            if sum(other == address for _when, other in self._recent) >= MAX_IN_WINDOW:
                raise Rejection(429, "too_many_photos", _("Too many photos. Wait a minute."), WINDOW)
            if not self._places.acquire(blocking=False):
                raise Rejection(429, "photos_waiting", _("Other photos are waiting. Try again in a moment."), 5)
            self._recent.append((now, address))
        try:
            with self._turn:
                yield
        finally:
            self._places.release()
