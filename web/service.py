"""What the runtime hands to the web layer."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, cast
from urllib.parse import urlencode

from flask import current_app

from companion.storage.box_file import Recode
from companion.table import Table
from companion.table.devices import CameraControls
from companion.table.drafts import CardControls
from web.http.photos import PhotoQueue
from web.http.streams import Streams


class Hotspot(NamedTuple):
    name: str
    password: str


class Tray(Protocol):
    """The demo's virtual tray."""

    picture: bytes | None
    """What lay in it last, as the JPEG that the reader saw."""

    @property
    def deck(self) -> Sequence[tuple[str, str]]:
        """The kind and name of each card and tile that can be laid in it."""

    def thumbnail(self, number: int) -> bytes: ...

    def lay(self, numbers: Sequence[int]) -> None:
        """Clear it, and lay these of the deck in it."""

    def throw(self) -> None:
        """Throw the dice that the game waits for, or would next."""


@dataclass
class Service:
    """`origins` gives the addresses that phones can reach now, best first, such as http://192.168.1.20:8080."""

    table: Table
    recode: Recode
    """For the pictures in imported files."""
    origins: Callable[[], list[str]] = list
    camera: CameraControls | None = None
    cards: CardControls | None = None
    tray: Tray | None = None
    hotspot: Callable[[], Hotspot | None] = lambda: None
    """The Pi's own Wi-Fi, while it is on."""
    language: str | None = None
    """The attached screen's language, unless one is picked on it."""
    bug_report: Callable[[], str] = str
    streams: Streams = field(default_factory=Streams)
    photos: PhotoQueue = field(default_factory=PhotoQueue)
    withdrawn: deque[str] = field(default_factory=lambda: deque(maxlen=1000))
    """The ids of commands that their senders have given up on, and that may still be on their way."""

    def join_urls(self) -> list[str]:
        return [f"{origin}/?{urlencode({'code': self.table.view.code})}" for origin in self.origins()]


def service() -> Service:
    """That of the application which is handling this request."""
    return cast("Service", current_app.extensions["service"])
