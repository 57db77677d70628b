"""Times the card reader on invented cards, and measures it on invented tiles. See docs/card-reader.md."""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import psutil

from vision.cards.arrows import SIDES, Arrows
from vision.cards.cutouts import cut_out, frame, kept
from vision.cards.drawing import PAINTS, STYLES, draw_card, draw_tile, lay, scatter
from vision.cards.finder import find_cards
from vision.cards.known import KnownCards
from vision.cards.reader import CardReader, Cutout
from vision.dice.tray import draw_tray
from vision.pixels import Picture, resized

SYLLABLES = ("gor", "mux", "bel", "tik", "wob", "zan", "fru", "lop", "dri", "sna")


def processor_ms(work: Callable[[], object]) -> float:
    """This process's and its children's."""

    def used() -> float:
        return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())

    started = used()
    work()
    return 1000 * (used() - started)


def monster(number: int) -> Picture:
    name = " ".join("".join(SYLLABLES[int(digit)] for digit in f"{part:03}") for part in (number, number * 7 % 1000))
    facts = {"kind": "monster", "name": name.title(), "level": 1 + number % 20, "treasures": 1 + number % 4}
    return draw_card(facts, "It has been waiting here all week.\nBad Stuff: It sulks at you. Lose 2 levels.", number)


def photographed(picture: Picture, chance: random.Random) -> Picture:
    """Blurred, dimmed, tinted and grainy."""
    light = np.array([chance.uniform(0.75, 1), 1, chance.uniform(1, 1.15)], np.float32) * chance.uniform(0.6, 1)
    grain = 3 * np.random.default_rng(chance.randrange(999)).standard_normal((*picture.shape[:2], 1), np.float32)
    blurred = cv2.GaussianBlur(picture, (0, 0), chance.uniform(0.5, 1.2))
    return np.asarray(np.clip(blurred * light + grain, 0, 255), np.uint8)


def time_recognising(tray: Picture, chance: random.Random) -> None:
    jpegs = [kept(monster(number)) for number in range(500)]
    shown = [photographed(lay(tray, monster(n), (640, 480), 350, chance.uniform(0, 360)), chance) for n in range(25)]
    with tempfile.TemporaryDirectory() as folder:
        known, memory = KnownCards(Path(folder)), psutil.Process().memory_info().rss
        for count in (50, 500):
            adding = [processor_ms(partial(known.add, str(n), jpegs[n])) for n in range(len(known), count)]
            times = [processor_ms(partial(find_cards, picture, known)) for picture in shown]
            right = sum(
                [(seen.known, seen.sure) for seen in find_cards(picture, known)] == [(str(number), True)]
                for number, picture in enumerate(shown)
            )
            print(
                f"{count} known: recognise {statistics.median(times):.0f} ms, right and sure {right} of {len(shown)}, "
                f"add {statistics.median(adding):.0f} ms, {(psutil.Process().memory_info().rss - memory) / 1e6:.0f} MB"
            )
        again = KnownCards(Path(folder))
        cached = sum(processor_ms(partial(again.add, str(number), jpeg)) for number, jpeg in enumerate(jpegs))
        print(f"add from the cache {cached / 500:.1f} ms, remove {processor_ms(partial(again.remove, '7')):.0f} ms")
    twelve = photographed(scatter(resized(tray, 4000, 3000), [monster(number) for number in range(12)], 0), chance)
    right = sum(seen.known == str(number) for number, seen in enumerate(find_cards(twelve, known)))
    print(f"twelve at once: {processor_ms(partial(find_cards, twelve, known)):.0f} ms, {right} right")


def time_reading(tray: Picture, chance: random.Random) -> None:
    pictures = [photographed(scatter(tray, [monster(number)], number), chance) for number in range(8)]
    cutouts = [Cutout.of(picture, seen.corners) for picture in pictures for seen in find_cards(picture, KnownCards())]
    with CardReader() as reader:
        starting = processor_ms(reader.warm)
        times = [processor_ms(partial(reader.read, cutout)) for cutout in cutouts]
        memory = sum(child.memory_info().rss for child in psutil.Process().children())
    print(f"start reading {starting:.0f} ms, read {statistics.median(times):.0f} ms, {memory / 1e6:.0f} MB")


def measure_arrows(chance: random.Random) -> None:
    """For each style, two tiles are confirmed and ten more proposed. Taps miss by up to 3.5% of the tile each way."""
    taps, found, false, count = [], 0, 0, 0
    for style in range(len(STYLES)):
        arrows = Arrows()
        for number in range(12):
            sides = {colour: chance.choice(SIDES) for colour in chance.sample(list(PAINTS), chance.randint(3, 6))}
            tile, placed = draw_tile(f"Room {style}{number}", sides, style=style)
            jpeg = kept(cut_out(photographed(resized(tile, 500, 500), chance), frame(500, 500), 720))
            for arrow in placed:
                tapped = Arrows().at(jpeg, *(share + chance.uniform(-0.035, 0.035) for share in (arrow.x, arrow.y)))
                taps.append((tapped.colour, tapped.side) == (arrow.colour, arrow.side))
            if number < 2:
                arrows.learn(str(number), jpeg, placed)
                continue
            proposed = {(arrow.colour, arrow.side) for arrow in arrows.propose(jpeg)}
            found, false = found + len(proposed & sides.items()), false + len(proposed - sides.items())
            count += len(sides)
    print(f"taps right {sum(taps)} of {len(taps)}; arrows proposed {found} of {count}, and {false} that are none")


def main() -> None:
    cv2.setNumThreads(1)
    tray, chance = resized(draw_tray([], 0), 1280, 960), random.Random(0)
    time_recognising(tray, chance)
    time_reading(tray, chance)
    measure_arrows(chance)


if __name__ == "__main__":
    main()
