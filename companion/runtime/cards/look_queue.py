"""Looks for cards in a live camera's pictures on a thread of its own, so that the camera goes on watching for dice."""

import logging
import queue
import threading
from collections.abc import Callable
from contextlib import suppress

from vision.pixels import Picture

log = logging.getLogger(__name__)

MAX_WAITING = 4
STILL_PATIENCE = 5
"""Seconds."""


class LookQueue:
    """Runs looks in order. Should they ever pile up, the oldest is dropped."""

    def __init__(self) -> None:
        self._looks: queue.Queue[Callable[[], object] | None] = queue.Queue(MAX_WAITING)
        self._wanted: queue.SimpleQueue[queue.SimpleQueue[Picture | None]] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="card search", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        if self._thread.is_alive():
            self.add(None)
            self.give_still(lambda: None)
            self._thread.join()

    def add(self, look: Callable[[], object] | None) -> None:
        """From the camera's thread. It never waits."""
        if self._looks.full():
            with suppress(queue.Empty):
                self._looks.get_nowait()
        self._looks.put(look)

    def take_still(self) -> Picture | None:
        """For a look. Only the camera's thread can take one, so this waits for its next frame."""
        reply: queue.SimpleQueue[Picture | None] = queue.SimpleQueue()
        self._wanted.put(reply)
        with suppress(queue.Empty):
            return reply.get(timeout=STILL_PATIENCE)
        return None

    def give_still(self, take: Callable[[], Picture | None]) -> None:
        """From the camera's thread, with each frame. `take` is called only if a look is waiting for it."""
        if not self._wanted.empty():
            self._wanted.get().put(take())

    def _run(self) -> None:
        while look := self._looks.get():
            try:
                look()
            except Exception:
                log.exception("The tray could not be searched for cards.")
