"""Teaches a whole invented box to the real service from photos, and prints what that took. For Linux.

python -m tools.time_teaching
"""

import io
import itertools
import json
import os
import random
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import cv2
import pillow_heif
from PIL import Image

from tools.process import CODE, serving
from vision.cards.arrows import SIDES, Arrow
from vision.cards.drawing import PAINTS, draw_card, draw_tile, scatter
from vision.dice.tray import draw_tray
from vision.pixels import Picture, resized

FACES, MONSTERS, PER_PHOTO = 48, 40, 12
QUALITIES = ("Damp", "Smug", "Tidy", "Moody", "Rusty", "Sleepy", "Frantic", "Hollow")
PLACES = ("Pantry", "Attic", "Cellar", "Stable", "Gallery", "Laundry")
BEASTS = ("Kettle", "Heron", "Turnip", "Bagpipe", "Doormat")
ROOM_TEXTS = ("", "Elves get +2 in combat.", "No Search.", "Deal: Pay 200 Gold to heal 2 Health.")
BAD_STUFF = ("Take 1 hit.", "Lose 2 levels.", "Lose your Armor.", "You are dead.")
IDLE_SECONDS = 75
"""Long enough for the reader's process to end."""

Component = tuple[Picture, dict[str, Any], list[Arrow]]


def invented_box() -> Iterator[Component]:
    chance = random.Random(1)
    for words in itertools.product(QUALITIES, PLACES):
        sides = {colour: chance.choice(SIDES) for colour in chance.sample(list(PAINTS), 5)}
        picture, arrows = draw_tile(" ".join(words), sides, chance.choice(ROOM_TEXTS))
        yield picture, {"name": " ".join(words)}, arrows
    for words in itertools.product(QUALITIES, BEASTS):
        facts: dict[str, Any] = {"name": " ".join(words), "level": chance.randint(1, 20)}
        facts |= {"dice": chance.randint(1, 3), "treasures": chance.randint(1, 5)}
        yield draw_card({"kind": "monster", **facts}, f"Bad Stuff: {chance.choice(BAD_STUFF)}"), facts, []


def photo_of(components: list[Component], size: tuple[int, int] = (4000, 3000)) -> Picture:
    table = resized(draw_tray([], 0)[60:-60, 60:-60], 4000, 3000)
    return resized(scatter(table, [picture for picture, _, _ in components], 1), *size)


class Owner:
    """A phone at the service of that process."""

    def __init__(self, url: str, pid: int) -> None:
        self._url, self._pid = url, pid
        cookies = urllib.request.HTTPCookieProcessor()
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies)

    def call(self, path: str, body: bytes | dict[str, Any] | None = None) -> Any:
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        request = urllib.request.Request(self._url + path, data, {"Authorization": f"Bearer {CODE}"})
        with self._opener.open(request, timeout=600) as reply:
            return json.load(reply)

    def read_drafts(self) -> list[dict[str, Any]]:
        while any(draft["stage"] == "reading" for draft in self.call("/api/drafts")):
            time.sleep(5)  # Seldom, as asking is counted too.
        return list(self.call("/api/drafts"))

    def _pids(self) -> list[int]:
        children = "".join(path.read_text() for path in Path(f"/proc/{self._pid}/task").glob("*/children"))
        return [self._pid, *map(int, children.split())]

    def megabytes(self) -> list[int]:
        """Resident, of the service and then of the reader's process."""
        pages = (int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in self._pids())
        return [round(count * os.sysconf("SC_PAGE_SIZE") / 1e6) for count in pages]

    def seconds(self) -> list[float]:
        """Of processor time, likewise."""
        stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in self._pids())
        return [(int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK") for stat in stats]

    @contextmanager
    def measuring(self, what: str) -> Iterator[None]:
        peak, stop, before = [0], threading.Event(), [*self.seconds(), 0]

        def watch() -> None:
            while not stop.wait(0.01):
                with suppress(OSError):
                    peak[:] = max(peak, self.megabytes(), key=sum)

        (watcher := threading.Thread(target=watch, daemon=True)).start()
        yield
        stop.set()
        watcher.join()
        spent = " + ".join(f"{now - then:.1f}" for now, then in zip(self.seconds(), before, strict=False))
        print(f"{what}: {spent} s of processor time, {' + '.join(map(str, peak))} MB at the peak", flush=True)


def teach(owner: Owner, components: list[Component]) -> None:
    """As a careful owner would: a tap for each arrow that is missing, two for a wrong one, and one to confirm."""
    sheets = [components[start : start + PER_PHOTO] for start in range(0, len(components), PER_PHOTO)]
    photos = [cv2.imencode(".jpg", photo_of(sheet))[1].tobytes() for sheet in sheets]
    with owner.measuring(f"{len(photos)} photos of 12 megapixels, found and read"):
        found = [owner.call("/api/photos?for=box", photo)["drafts"] for photo in photos]
        owner.read_drafts()
    pairs = [
        pair
        for both in zip(found, sheets, strict=True)
        if len(both[0]) == len(both[1])
        for pair in zip(*both, strict=True)
    ]
    arrow_taps = doubted = wrong = 0
    for shown, (_, facts, arrows) in pairs:
        time.sleep(0.3 if arrows else 0)  # The next tile's arrows are proposed anew.
        draft = next(draft for draft in owner.call("/api/drafts") if draft["id"] == shown["id"])
        read, sides = draft["facts"], {f"arrow_{arrow.colour}": arrow.side for arrow in arrows}
        proposed = {name: side for name, side in read.items() if name.startswith("arrow_") and side != "none"}
        arrow_taps += len(sides.items() - proposed.items()) + 2 * len(proposed.items() - sides.items())
        doubted += bool(draft["doubtful"])
        wrong += not read.items() >= facts.items()
        marked = [{"colour": a.colour, "side": a.side, "x": a.x, "y": a.y} for a in arrows]
        command = {"type": "confirm_draft", "draft": draft["id"], "facts": facts, "arrows": marked or None}
        owner.call("/api/commands", command)
    print(f"{sum(map(len, found))} of {len(components)} found, and {len(pairs)} in photos where all were")
    print(f"{wrong} with a wrong name or number, {doubted} with something marked, {arrow_taps} taps for arrows")


def main() -> None:
    components = list(invented_box())
    with tempfile.TemporaryDirectory() as folder:
        video = cv2.VideoWriter(f"{folder}/tray.avi", cv2.VideoWriter.fourcc(*"MJPG"), 0.5, (1280, 960))
        for frame in [resized(draw_tray([("d6", 3, None)], 0), 1280, 960)] * 900:
            video.write(frame)
        video.release()
        with serving(Path(folder, "data"), "--camera", f"{folder}/tray.avi") as (process, url):
            owner = Owner(url, process.pid)
            teach(owner, components)
            large, heic = photo_of(components[-PER_PHOTO:], (8000, 6000)), io.BytesIO()
            image = Image.fromarray(large[..., ::-1])
            pillow_heif.from_pillow(image).save(heic, quality=50, enc_params={"preset": "ultrafast"})
            unknown = cv2.imencode(".jpg", photo_of([(draw_tile("Shed", {})[0], {}, [])]))[1].tobytes()
            for kind, photo in (("JPEG", cv2.imencode(".jpg", large)[1].tobytes()), ("HEIC", heic.getvalue())):
                owner.call("/api/photos?for=box", unknown)
                with owner.measuring(f"A {kind} photo of 48 megapixels, while a tile is read"):
                    stages = [draft["stage"] for draft in owner.call("/api/photos?for=box", photo)["drafts"]]
                print(f"{stages.count('known')} of its {PER_PHOTO} cards were recognised")
            time.sleep(IDLE_SECONDS)
            print(f"At rest afterwards, with the camera on: {owner.megabytes()} MB")


if __name__ == "__main__":
    main()
