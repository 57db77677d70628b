"""Server-sent events. Each open stream holds one of the server's threads, so they are counted and kept short."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from flask import Response, current_app, request, stream_with_context
from flask_babel import gettext as _

from companion.table import Table, View
from web.http.errors import Rejection

MAX_STREAMS = 32
LIFETIME = 300
"""Seconds. A sleeping phone never says goodbye; one that is awake reconnects by itself."""
PROTECTED = 10
"""Seconds for which a new stream cannot be pushed out by a newer one."""
HEARTBEAT = 10
RETRY_MS = 300
HANG_UP = "quest_companion.hang_up"
"""In a request's environment: a function that ends its connection, and so frees a thread that is stuck writing."""


@dataclass(eq=False)
class _Stream:
    opened: float
    hang_up: Callable[[], object]


class Streams:
    """The open event streams."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._open: list[_Stream] = []

    def close(self) -> None:
        """End every stream, within a second."""
        with self._lock:
            self._open.clear()

    def _admit(self) -> _Stream:
        with self._lock:
            if len(self._open) >= MAX_STREAMS:
                if self._clock() - self._open[0].opened < PROTECTED:
                    message = _("Too many open pages: the limit is %(limit)s.", limit=MAX_STREAMS)
                    raise Rejection(429, "too_many_streams", message, PROTECTED)
                self._open.pop(0).hang_up()
            self._open.append(_Stream(self._clock(), request.environ.get(HANG_UP, lambda: None)))
            return self._open[-1]

    def _release(self, own: _Stream) -> None:
        with self._lock:
            if own in self._open:
                self._open.remove(own)

    def respond(self, table: Table, render: Callable[[View], str | None]) -> Response:
        """A new stream, for which the oldest is ended if there are too many."""
        own = self._admit()
        has_left = request.environ.get("waitress.client_disconnected", lambda: False)

        def events() -> Iterator[bytes]:
            code, seen, sent_at = table.view.code, None, self._clock()
            preamble = f"retry: {RETRY_MS}\n"
            while own in self._open and self._clock() - own.opened < LIFETIME and not has_left():
                view = table.wait(seen, timeout=1)
                if view.code != code:
                    return
                is_due = self._clock() - sent_at > HEARTBEAT
                data = render(view) if is_due or view is not seen else None
                seen = view
                if data is not None:
                    lines = data.replace("\r", "").replace("\n", "\ndata: ")
                    yield f"id: {view.revision}\n{preamble}data: {lines}\n\n".encode()
                    preamble, sent_at = "", self._clock()
                elif is_due:
                    yield b": still here\n\n"
                    sent_at = self._clock()

        response = Response(stream_with_context(events()), mimetype="text/event-stream")
        response.call_on_close(lambda: self._release(own))
        return response


def stream(render: Callable[[View], str | None]) -> Response:
    """An event on connecting, for each new view and as a heartbeat, made by `render`. None sends no event."""
    service = current_app.extensions["service"]
    response: Response = service.streams.respond(service.table, render)
    return response
