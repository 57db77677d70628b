"""`python -m tools.training FOLDER`: make the reader's weights from nothing."""

import argparse
import multiprocessing
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

from tools.training.dice import write_shard
from tools.training.fit import COURSES, fit
from vision.dice.networks import WEIGHTS

SHARDS = 24


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training", description="Train the dice reader's networks.")
    parser.add_argument("folder", type=Path, help="keeps the sprites (1.5 GB) and checkpoints; a second run goes on")
    parser.add_argument("--only", choices=COURSES, action="append", help="train this network and leave the others")
    parser.add_argument("--minutes", type=float, default=90, help="how long to train, shared among the networks")
    parser.add_argument("--workers", type=int, choices=(1, 2), default=1, help="how many cores to use")
    parser.add_argument("--shards", type=int, default=SHARDS, help="how many shards of 2,000 sprites to render")
    parser.add_argument("--rate", type=float, default=0.6, help="the learning rate to fall from; less when going on")
    parser.add_argument("--into", type=Path, default=WEIGHTS, help="where the weights go")
    options = parser.parse_args()
    names = options.only or list(COURSES)
    shares = sum(COURSES[name].share for name in names)
    for folder in (options.folder, options.into):
        folder.mkdir(parents=True, exist_ok=True)
    # Two single-threaded processes train much more than one with two threads.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")
    with ProcessPoolExecutor(options.workers, multiprocessing.get_context("spawn")) as pool:
        list(pool.map(write_shard, repeat(options.folder), range(options.shards)))
        # The face network learns from the finder's false alarms, so it waits for the finder.
        for stage in (("finder",), ("face", "numeral")):
            chosen = [name for name in stage if name in names]
            seconds = [60 * options.minutes * COURSES[name].share / shares for name in chosen]
            list(pool.map(fit, chosen, repeat(options.folder), seconds, repeat(options.rate)))
    for name in names:
        shutil.copy(options.folder / f"{name}.onnx", options.into)


if __name__ == "__main__":
    main()
