"""The web server: waitress, in a thread of its own, on a socket of ours."""

import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.server import create_server

from web.http.streams import HANG_UP, MAX_STREAMS

STALLED_MS = 30_000
MAX_RECEIVED = 256 * 1024 * 1024
"""Up to this, a body is taken in, so that the application can say what its limit is. Past it the sender is cut off."""


class Listener(socket.socket):
    """A listening socket that can end the connections that it has accepted, which a WSGI server cannot be asked to."""

    def __init__(self, host: str, port: int) -> None:
        """Raises OSError."""
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__(fileno=socket.create_server((host, port), family=family, dualstack_ipv6=host == "::").detach())
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # Drop a phone that went to sleep and takes no more data.
            self.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_MS)
        self.port: int = self.getsockname()[1]
        self._connections: WeakValueDictionary[tuple[str, str], socket.socket] = WeakValueDictionary()
        self._lock = threading.Lock()
        self._is_stopping = False

    def accept(self) -> tuple[socket.socket, Any]:
        with self._lock:
            if self._is_stopping:
                raise SystemExit  # As Ctrl-C does, this makes the server finish its requests and return.
            connection, address = super().accept()
            self._connections[address[0], str(address[1])] = connection
        return connection, address

    def with_hang_up(self, app: WSGIApplication) -> WSGIApplication:
        """`app`, with a function in each request's environment that ends that request's connection."""

        def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            connection = self._connections.get((environ["REMOTE_ADDR"], environ["REMOTE_PORT"]))
            environ[HANG_UP] = lambda: _hang_up(connection) if connection else None
            return app(environ, start_response)

        return wrapped

    def stop(self) -> list[socket.socket]:
        """End every connection, and the server that accepts them. Gives the connections, to close once it has ended."""
        with self._lock:
            self._is_stopping = True
            connections = list(self._connections.values())
        for connection in connections:
            _hang_up(connection)
        host = self.getsockname()[0]
        with suppress(OSError):  # The server wakes for a caller.
            socket.create_connection(({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), self.port), 1).close()
        return connections


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):  # It has ended already.
        connection.shutdown(socket.SHUT_RDWR)


@contextmanager
def serving(app: WSGIApplication, listener: Listener) -> Iterator[threading.Thread]:
    """Serve until the block ends. Gives the server's thread."""
    server = create_server(
        listener.with_hang_up(app),
        sockets=[listener],
        threads=MAX_STREAMS + 16,
        connection_limit=500,
        asyncore_use_poll=True,
        channel_timeout=30,
        channel_request_lookahead=1,
        max_request_body_size=MAX_RECEIVED,
        max_request_header_size=32 * 1024,
        outbuf_high_watermark=256 * 1024,
        clear_untrusted_proxy_headers=False,  # The guard looks for them, and believes none.
        ident="quest-companion",
    )
    thread = threading.Thread(target=server.run, name="web", daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        connections = listener.stop()
        thread.join(timeout=10)
        server.close()
        for connection in connections:
            connection.close()
