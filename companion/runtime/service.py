"""The running service: journal, table, devices and web server, wired together."""

import gc
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from flask import Flask

from companion.rules.model import refusals
from companion.runtime import heap
from companion.runtime.backups import backing_up
from companion.runtime.buttons import connect_gpio
from companion.runtime.camera_loop import CameraLoop
from companion.runtime.cameras import camera_of
from companion.runtime.cards.desk import CardDesk
from companion.runtime.doctor.report import LiveReport
from companion.runtime.log_file import keeping_log
from companion.runtime.pictures import recode
from companion.runtime.server import Listener, serving
from companion.storage import Journal, JournalError
from companion.storage.settings import Settings
from companion.table import Table
from hardware.camera import Opener
from hardware.network import EVERYWHERE, HOTSPOT_ADDRESS, addresses
from hardware.watchdog import notify, watchdog_interval
from web.app import create_app
from web.service import Hotspot, Service

WARM_UP_SECONDS = 1
SHORTEST_CODE = 6


class StartError(Exception):
    """The service cannot start. The message names the cause."""


class Wired(NamedTuple):
    """The parts of a service that has started."""

    service: Service
    app: Flask
    camera_loop: CameraLoop
    server: threading.Thread
    url: str
    """For a browser on this machine."""


@contextmanager
def running(
    settings: Settings, data_dir: Path, code: str | None = None, opener: Opener | None = None, pins: Any = None
) -> Iterator[Wired]:
    """Serve until the block ends. `pins` takes the place of the real pin factory. Raises StartError."""
    with ExitStack() as stack:
        try:
            journal = stack.enter_context(closing(Journal(data_dir)))
            if code and code != journal.setting("code") and len("".join(code.split())) < SHORTEST_CODE:
                raise StartError(f"--code needs at least {SHORTEST_CODE} characters, or it is easily guessed")
            table = Table(journal, code)
        except JournalError as error:
            raise StartError(str(error)) from None
        except refusals.NotSaved as refusal:
            raise StartError(f"cannot write to {data_dir}: {refusal.cause}") from None
        try:
            listener = stack.enter_context(Listener(settings.host, settings.port))
        except OSError as error:
            cause = error.strerror or error
            raise StartError(f"cannot listen on {settings.host} port {settings.port}: {cause}") from None
        light = connect_gpio(stack, table, settings, pins) if settings.buttons == "auto" else None
        desk = stack.enter_context(closing(CardDesk(table, data_dir / "cache" / "cards")))
        camera_loop = stack.enter_context(closing(CameraLoop(table, desk, opener, light)))
        hotspot = partial(_hotspot, settings)
        origins = partial(_origins, settings.host, listener.port)
        service = Service(
            table, recode, origins, camera_loop if opener else None, hotspot=hotspot, language=settings.language
        )
        camera_loop.start()
        desk.start()
        service.cards = desk
        service.bug_report = LiveReport(settings, table, data_dir)
        app = create_app(service)
        server = stack.enter_context(serving(app, listener))
        stack.callback(table.show)  # Wakes the streams, which find that they are closed.
        stack.callback(service.streams.close)
        own = "127.0.0.1" if settings.host in EVERYWHERE else settings.host
        yield Wired(service, app, camera_loop, server, _origin(own, listener.port))


@contextmanager
def running_with_devices(settings: Settings, data_dir: Path, code: str | None) -> Iterator[Wired]:
    """As `running`, with the camera that the settings name and a log in the data folder."""
    heap.share()
    try:
        opener = camera_of(settings)
    except ValueError as error:
        raise StartError(str(error)) from None
    with keeping_log(data_dir), running(settings, data_dir, code, opener) as run:
        yield run


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _origins(host: str, port: int) -> list[str]:
    return [_origin(address, port) for address in (addresses() if host in EVERYWHERE else [host])]


def _hotspot(settings: Settings) -> Hotspot | None:
    own = settings.hotspot
    return Hotspot(own.name, own.password) if own and HOTSPOT_ADDRESS in addresses() else None


def keep_running(run: Wired, announce: Callable[[Wired], None]) -> None:
    """Until told to stop: feed the watchdog while all makes progress, and back up the journal.

    `announce` is called once a signal to stop would be heeded.
    """
    table, stop = run.service.table, threading.Event()
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, lambda *_: stop.set())
    announce(run)
    gc.freeze()  # What is loaded by now stays, and need not be looked through at every collection.
    notify("READY=1")
    threading.Timer(WARM_UP_SECONDS, _compile_templates, (run.app,)).start()
    with backing_up(table):
        while not stop.wait(min(5, watchdog_interval() or 5)):
            heap.give_back()
            if table.writing.acquire(timeout=5):
                table.writing.release()
                if run.server.is_alive() and run.camera_loop.camera.is_making_progress():
                    notify("WATCHDOG=1")
        notify("STOPPING=1")


def _compile_templates(app: Flask) -> None:
    """While the first pages are being looked at, so that the first fight does not wait for its template."""
    for name in app.jinja_env.list_templates(filter_func=lambda name: name.startswith("parts/")):
        app.jinja_env.get_template(name)
