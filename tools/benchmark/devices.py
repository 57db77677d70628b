"""The browser, the buttons, the camera, and memory."""

import itertools
import queue
import time
from contextlib import closing
from pathlib import Path

import cv2
import psutil
from gpiozero.pins.mock import MockFactory

from companion.rules.model.pieces import Colour
from companion.storage.settings import DEFAULT_PINS
from hardware.frames import Frame, FrameSource
from tools.benchmark.clients import Connection, Pages
from tools.benchmark.parts import Folders
from tools.benchmark.timing import report, timed
from tools.drivers.browser import chromium, phone
from tools.drivers.server import Server
from tools.process import serving
from vision.dice.tray import draw_tray
from vision.pixels import Picture

CAMERA = (1280, 960)
UNTIL_SHOWN = """act => new Promise(done => {
    const before = document.body.dataset.revision, start = performance.now();
    new MutationObserver((_, observer) => {
        if (document.body.dataset.revision === before) return;
        observer.disconnect();
        requestAnimationFrame(() => done(performance.now() - start));
    }).observe(document.body, {attributes: true});
    if (act === "tap") document.querySelector('[data-do*=gear][data-do*=adjust]').click();
    else { window.isAsleep = false; document.dispatchEvent(new Event("visibilitychange")); }
})"""
FALL_ASLEEP = """() => {
    window.isAsleep = true;
    Object.defineProperty(document, "hidden", {get: () => window.isAsleep, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def _monster_die(colour: Colour) -> Picture:
    return cv2.resize(draw_tray([("monster", colour, None)], seed=len(colour)), CAMERA)


def browser(folders: Folders) -> None:
    for name, folder in folders.items():
        server = Server(folder)
        with chromium() as chrome, closing(phone(chrome, server, "Bo")) as device:
            taps = [device.page.evaluate(UNTIL_SHOWN, "tap") for _ in range(40)]
            report(f"{name}: tap to the next frame drawn, in Chromium", taps)
            wakings = []
            for _ in range(10):
                device.page.evaluate(FALL_ASLEEP)
                for _ in range(3):
                    server.players.do("end_turn")
                    server.players.roll("red")
                wakings.append(device.page.evaluate(UNTIL_SHOWN, "wake"))
            report(f"{name}: a phone catches up after three turns asleep", wakings)
            restarts = []
            for _ in range(5):
                server.restart()
                server.players.do("adjust", player="blue", stat="gear", by=1)
                restarts += timed(device.settle, 1)
            report(f"{name}: a phone catches up after a restart", restarts)
        server.stop()


def buttons(folders: Folders) -> None:
    for name, folder in folders.items():
        pins = MockFactory()
        server, runs = Server(folder, pins=pins), []
        pin = pins.pin(DEFAULT_PINS["undo"])
        with closing(Pages(server.url)) as pages:
            for _ in range(30):
                revision = server.table.view.revision
                pin.drive_low()
                time.sleep(0.08)
                start = time.perf_counter()
                pin.drive_high()
                pages.wait_for(revision + 1)
                runs.append((time.perf_counter() - start) * 1000)
        server.stop()
        report(f"{name}: button released to eight pages, debouncing included", runs)


class _Throws(FrameSource):
    def __init__(self) -> None:
        self.frames: queue.Queue[Frame] = queue.Queue()

    def read(self) -> Frame | None:
        try:
            return self.frames.get(timeout=0.2)
        except queue.Empty:
            return None


def camera(folders: Folders) -> None:
    pictures = [_monster_die(colour) for colour in Colour]
    for name, folder in folders.items():
        source = _Throws()
        server, runs, taps = Server(folder, opener=lambda source=source: source), [], []
        with closing(Pages(server.url)) as pages:
            api = Connection(server.url)
            for picture in pictures * 6:
                pages.wait_for(revision := api.tap({"type": "end_turn"}))
                start = time.perf_counter()
                source.frames.put(Frame(picture, is_throw=True))
                pages.wait_for(revision + 1)
                runs.append((time.perf_counter() - start) * 1000)
                if server.table.view.proposal:
                    api.do("take_throw")
            empty = Frame(cv2.resize(draw_tray([], 0), CAMERA), is_throw=True)
            for _ in range(2000):
                source.frames.put(empty)
            for by in (1, -1) * 25:
                command = {"type": "adjust", "player": "blue", "stat": "gear", "by": by}
                taps += timed(lambda command=command: pages.wait_for(api.tap(command)), 1)  # noqa: B023
        server.stop()
        report(f"{name}: picture of a Monster Die to eight pages", runs[1:])
        report(f"{name}: command to eight pages while the reader never rests", taps)


def memory(folders: Folders) -> None:
    """20,000 commands and 1,000 rolls read from pictures, with eight pages open."""
    throws = folders["large"].parent / "throws"
    throws.mkdir()
    for number, colour in zip(range(1000), itertools.cycle(Colour), strict=False):
        if number < len(Colour):
            cv2.imwrite(str(throws / f"{number}.jpg"), _monster_die(colour))
        else:
            Path(throws / f"{number}.jpg").symlink_to(f"{number % len(Colour)}.jpg")
    with serving(folders["large"], "--camera", str(throws)) as (process, url), closing(Pages(url)) as pages:
        api = Connection(url)
        for roll in range(1, 1001):
            for by in (*(1, -1) * 9, 0):
                pages.wait_for(api.tap({"type": "adjust", "player": "blue", "stat": "gear", "by": by}))
            pages.wait_for(api.tap({"type": "end_turn"}) + 1)
            if api.game["phase"] == "monster_turn":
                api.do("take_throw")
            if roll in (50, 250, 500, 750, 1000):
                size = psutil.Process(process.pid).memory_info().rss / 1e6
                print(f"memory after {roll * 20} commands and {roll} rolls: {size:.0f} MB", flush=True)
