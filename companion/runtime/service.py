"""The running service: journal, table, devices and web server, wired together."""

import gc
import logging
import signal
import socket
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, cast

import click
from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from companion.rules.model.outcomes import Refusal
from companion.runtime import heap
from companion.runtime.camera_loop import Lookout
from companion.storage import Journal, JournalError
from companion.storage.settings import Settings
from companion.table import Table, buttons
from companion.table.menu import Button, Gesture
from hardware.buttons import Buttons
from hardware.camera import Opener
from hardware.gpio import GpioError
from hardware.light import Light
from hardware.network import HOTSPOT_ADDRESS, addresses
from hardware.power import power_off
from hardware.watchdog import notify, watchdog_interval
from web.api.routes import MAX_GAME_FILE
from web.app import create_app
from web.http.streams import MAX_STREAMS
from web.service import Hotspot, Service

log = logging.getLogger(__name__)

BACKUP_SECONDS = 300
WARM_UP_SECONDS = 1
STALLED_MS = 30_000
EVERYWHERE = ("0.0.0.0", "::")


class Running(NamedTuple):
    service: Service
    app: Flask
    lookout: Lookout
    server: threading.Thread
    url: str
    """For a browser on this machine."""


@contextmanager
def running(
    settings: Settings, data_dir: Path, code: str | None = None, opener: Opener | None = None, pins: Any = None
) -> Iterator[Running]:
    """Serve until the block ends. `pins` takes the place of the real pin factory. Raises click.ClickException."""
    with ExitStack() as stack:
        try:
            table = Table(stack.enter_context(closing(Journal(data_dir))), code)
        except JournalError as error:
            raise click.ClickException(str(error)) from None
        except Refusal as refusal:
            raise click.ClickException(f"cannot write to {data_dir}: {refusal.about.get('cause')}") from None
        listener = stack.enter_context(_listen(settings.host, settings.port))
        port = listener.getsockname()[1]
        light = _connect_gpio(stack, table, settings, pins) if settings.buttons == "auto" else None
        lookout = stack.enter_context(closing(Lookout(table, opener, light)))
        hotspot = partial(_hotspot, settings)
        origins = partial(_origins, settings.host, port)
        service = Service(table, origins, lookout if opener else None, hotspot=hotspot, language=settings.language)
        lookout.start()
        app = create_app(service)
        server = stack.enter_context(_serving(app, service, listener))
        own = "127.0.0.1" if settings.host in EVERYWHERE else settings.host
        yield Running(service, app, lookout, server, _origin(own, port))


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _origins(host: str, port: int) -> list[str]:
    return [_origin(address, port) for address in (addresses() if host in EVERYWHERE else [host])]


def _hotspot(settings: Settings) -> Hotspot | None:
    own = settings.hotspot
    return Hotspot(own.name, own.password) if own and HOTSPOT_ADDRESS in addresses() else None


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        raise click.ClickException(f"cannot listen on {host} port {port}: {error.strerror or error}") from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Drop a phone that went to sleep and takes no more data.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_MS)
    return listener


@contextmanager
def _serving(app: Flask, service: Service, listener: socket.socket) -> Iterator[threading.Thread]:
    channels: dict[int, Any] = {}
    server: Any = create_server(
        app,
        map=channels,
        sockets=[listener],
        threads=MAX_STREAMS + 16,
        connection_limit=500,
        channel_timeout=30,
        channel_request_lookahead=1,
        max_request_body_size=MAX_GAME_FILE + 1,
        max_request_header_size=32 * 1024,
        outbuf_high_watermark=256 * 1024,
        clear_untrusted_proxy_headers=False,  # The guard looks for them, and believes none.
        ident="quest-companion",
    )
    stop = threading.Event()

    def run() -> None:
        while not stop.is_set():
            wasyncore.loop(timeout=1, use_poll=True, map=channels, count=1)

    thread = threading.Thread(target=run, name="web", daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        service.streams.close()
        service.table.show()
        server.task_dispatcher.shutdown(timeout=2)
        stop.set()
        server.pull_trigger()
        thread.join()
        server.close()
        for channel in list(channels.values()):
            channel.handle_close()


def _connect_gpio(stack: ExitStack, table: Table, settings: Settings, pins: Any) -> Light | None:
    def on_press(button: str, gesture: Gesture) -> None:
        try:
            buttons.press(table, cast("Button", button), gesture, power_off)
        except Refusal as refusal:
            table.report(refused=refusal)
        except OSError as error:
            table.report(trouble=str(error))

    try:
        stack.enter_context(closing(Buttons(settings.pins, on_press, settings.gpio_driver, pins)))
        table.report(buttons="ready")
        if settings.light_pin is not None:
            return stack.enter_context(closing(Light(settings.light_pin, settings.gpio_driver, pins)))
    except GpioError as error:
        log.info("%s", error)
        if table.view.devices.buttons == "ready":
            table.report(trouble=str(error))
        else:
            table.report(buttons="missing", buttons_detail=str(error))
    return None


def keep_running(run: Running) -> None:
    """Until told to stop: feed the watchdog while all makes progress, and back up the journal."""
    table, stop = run.service.table, threading.Event()
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, lambda *_: stop.set())
    click.echo(f"Table screen: {run.url}/table")
    for url in run.service.join_urls() or [f"{run.url}/?code={table.view.code}"]:
        click.echo(f"Phones:       {url}")
    click.echo(f"Table code:   {table.view.code}")
    gc.freeze()  # What is loaded by now stays, and need not be looked through at every collection.
    notify("READY=1")
    threading.Timer(WARM_UP_SECONDS, _compile_templates, (run.app,)).start()
    backups = threading.Thread(target=_back_up_now_and_then, args=(table, stop), name="backup")
    backups.start()
    while not stop.wait(min(5, watchdog_interval() or 5)):
        heap.give_back()
        if table.writing.acquire(timeout=5):
            table.writing.release()
            if run.server.is_alive() and run.lookout.camera.is_making_progress():
                notify("WATCHDOG=1")
    notify("STOPPING=1")
    backups.join()


def _compile_templates(app: Flask) -> None:
    """While the first pages are being looked at, so that the first fight does not wait for its template."""
    for name in app.jinja_env.list_templates(filter_func=lambda name: name.startswith("parts/")):
        app.jinja_env.get_template(name)


def _back_up_now_and_then(table: Table, stop: threading.Event) -> None:
    """Soon after the first change, then every few minutes while there are more, and on stopping."""
    saved, due, is_last = table.view.revision, 0.0, False
    while not is_last:
        is_last = stop.wait(5)
        revision = table.view.revision
        if revision != saved and (is_last or time.monotonic() >= due):
            due = time.monotonic() + BACKUP_SECONDS
            try:
                table.journal.back_up()
                saved = revision
            except (OSError, sqlite3.Error) as error:
                log.error("No backup could be made: %s", error)
                table.report(refused=Refusal("no_backup_made", cause=str(error)))
