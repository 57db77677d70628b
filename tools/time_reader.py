"""`python -m tools.time_reader [JPEG...]`: how fast the reader and the watcher are on one thread of this machine."""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from vision.dice.reader import Reader
from vision.dice.tray import draw_tray, place_die, tray_with
from vision.dice.watcher import Watcher
from vision.pictures import jpeg

CAMERA = (1280, 960)


def timed(work: Callable[[], object], repeats: int = 3) -> tuple[float, float]:
    """The median milliseconds of processor time and of wall time."""
    runs = []
    for _ in range(repeats):
        processor, wall = time.process_time(), time.perf_counter()
        work()
        runs.append((time.process_time() - processor, time.perf_counter() - wall))
    processor, wall = np.median(runs, 0) * 1000
    return processor, wall


def time_pictures(reader: Reader, files: list[bytes]) -> None:
    rows = []
    for data in files:
        decode = partial(cv2.imdecode, np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
        picture = decode()
        rows.append((picture.size // 3, *timed(decode), *timed(partial(reader.read, picture, "d6"))))
    table = np.array(rows)
    for name, part in (("all", table), ("the largest", table[table[:, 0] >= 0.85 * table[:, 0].max()])):
        _, decode_cpu, decode_wall, read_cpu, read_wall = np.median(part, 0)
        print(
            f"{name} ({len(part)} pictures): read {read_cpu:.1f} ms, decode {decode_cpu:.1f} ms, "
            f"ratio {read_cpu / decode_cpu:.2f} (wall time {read_wall:.1f} and {decode_wall:.1f} ms)"
        )


def time_watcher(reader: Reader, fps: int) -> None:
    dice = [place_die(("d6", 3, "red"), (350, 250), 0.4), place_die(("d6", 5, "blue"), (520, 380), 1)]
    *rolling, resting = (
        cv2.resize(tray_with(things), CAMERA) for things in ([], [replace(die, angle=1) for die in dice], dice)
    )
    noise = np.random.default_rng(0).normal(0, 3, (4, *resting.shape)).astype(np.int8)
    still = [cv2.add(resting, grain, dtype=cv2.CV_8U) for grain in noise]
    delays = []
    for _ in range(5):
        watcher = Watcher(reader)
        for frame, now in zip(rolling, (-1, -1 / fps), strict=True):
            watcher.see(frame, now, "d6")
        clock = np.zeros(2)
        for number in range(fps):
            # A frame that arrives during a reading has to wait for it.
            started = np.array([time.process_time(), time.perf_counter()])
            rest = watcher.see(still[number % len(still)], number / fps, "d6")
            clock = np.maximum(clock, number / fps) + np.array([time.process_time(), time.perf_counter()]) - started
            if rest and rest.thrown.dice:
                break
        else:
            raise SystemExit("The watcher missed the throw.")
        delays.append(clock * 1000)
    processor, wall = np.median(delays, 0)
    seconds = 20
    cost, _ = timed(lambda: [watcher.see(still[at % len(still)], 1 + at / fps, "d6") for at in range(seconds * fps)], 1)
    print(
        f"{fps} frames a second: result {processor:.0f} ms (wall time {wall:.0f}) after the first frame at rest; "
        f"a still tray costs {cost / 1000 / seconds:.2%} of a core"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.time_reader", description=__doc__)
    parser.add_argument("pictures", nargs="*", type=Path, help="JPEGs of d6; without any, drawn trays are used")
    files = [path.read_bytes() for path in parser.parse_args().pictures]
    cv2.setNumThreads(1)
    reader = Reader()
    time_pictures(reader, files or [jpeg(draw_tray([("d6", 4, "red")] * 3, seed), 800) for seed in range(20)])
    for fps in (10, 15, 30):
        time_watcher(reader, fps)


if __name__ == "__main__":
    main()
