"""Clients that cost little themselves: one kept-alive connection, and pages that only listen."""

import http.client
import itertools
import json
import selectors
import socket
from typing import Any

from tools.drivers.players import CODE, COLOURS, Players, Refused


class Connection(Players):
    def __init__(self, url: str) -> None:
        super().__init__(url)
        self._connection = http.client.HTTPConnection(url.removeprefix("http://"))

    def fetch(self, path: str, body: Any = None, method: str | None = None, headers: Any = None) -> Any:
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        headers = {"Authorization": f"Bearer {CODE}", **(headers or {})}
        self._connection.request(method or ("POST" if data else "GET"), path, data, headers)
        response = self._connection.getresponse()
        reply = response.read()
        if response.status != 200:
            raise Refused(response.status, json.loads(reply)["error"])
        return response.status, response.headers, reply

    def tap(self, command: dict[str, Any]) -> int:
        """Post as a page does. Gives the new revision."""
        body = {"id": f"tap-{id(self)}-{next(self.ids)}", "via": "phone", **command}
        return int(json.loads(self.fetch("/api/commands", body, headers={"Prefer": "return=minimal"})[2])["revision"])


class Pages:
    """The streams of one table screen and seven phones."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._selector = selectors.DefaultSelector()
        self._revisions: dict[int, int] = {}
        for page, colour in enumerate(itertools.islice(itertools.cycle(COLOURS), 8)):
            self._open(page, colour)
        self.wait_for(0)

    def _open(self, page: int, colour: str) -> None:
        host, port = self._url.removeprefix("http://").split(":")
        stream = socket.create_connection((host, int(port)))
        head = f"GET /live/{'phone' if page else 'table'} HTTP/1.0\r\nAuthorization: Bearer {CODE}\r\n"
        stream.sendall(f"{head}Cookie: colour={colour}\r\n\r\n".encode())
        self._selector.register(stream, selectors.EVENT_READ, (page, colour, stream, bytearray()))
        self._revisions[page] = -1

    def wait_for(self, revision: int) -> None:
        """Until every page has the whole of an event at least that new."""
        while min(self._revisions.values()) < revision:
            ready = self._selector.select(20)
            if not ready:
                raise TimeoutError(f"pages are at {self._revisions}, not {revision}")
            for key, _ in ready:
                page, colour, stream, pending = key.data
                if not (data := stream.recv(1 << 18)):  # Streams end after some minutes.
                    self._selector.unregister(stream)
                    stream.close()
                    self._open(page, colour)
                    continue
                whole, _, rest = (bytes(pending) + data).rpartition(b"\n\n")
                pending[:] = rest
                if (at := (b"\n" + whole).rfind(b"\nid: ")) >= 0:
                    self._revisions[page] = int(whole[at + 4 : whole.index(b"\n", at)])

    def close(self) -> None:
        for key in self._selector.get_map().values():
            key.data[2].close()
        self._selector.close()
