import time

import numpy as np
import psutil
import pytest

from vision.cards.cutouts import KEPT_BYTES
from vision.cards.drawing import draw_card, draw_tile, lay
from vision.cards.finder import find_cards
from vision.cards.known import KnownCards
from vision.cards.reader import CardReader, Cutout
from vision.cards.worker import ReadingError
from vision.pictures import load_picture
from vision.pixels import resized

CARDS = [
    {"kind": "monster", "name": "Grumpy Kettle", "level": 16, "treasures": 2, "levels": 2, "dice": 2, "bonus_elf": 3}
    | {"undead": True, "speed": "fast", "run_away": -1, "spares_level": 3},
    {"kind": "item", "name": "Ladle of Mild Alarm", "bonus": 3, "slot": "one_hand", "big": True, "value": 1100}
    | {"only": "wizard"},
    {"kind": "one_shot", "name": "Fizzy Tea", "bonus": 3, "value": 100},
    {"kind": "enhancer", "name": "Drowsy", "bonus": -5, "treasures": -1},
]


@pytest.fixture(scope="module")
def reader():
    with CardReader() as reader:
        yield reader


def read(reader, picture):
    (seen,) = find_cards(picture, KnownCards())
    return reader.read(Cutout.of(picture, seen.corners))


def is_upright(jpeg, drawn):
    small = resized(load_picture(jpeg), 24, 24)[3:-3, 3:-3].astype(float)
    return np.argmin([abs(np.rot90(small, turn) - resized(drawn, 24, 24)[3:-3, 3:-3]).mean() for turn in range(4)]) == 0


def readers():
    return {child for child in psutil.Process().children() if "vision.cards.worker" in child.cmdline()}


@pytest.mark.parametrize(("style", "facts"), list(enumerate(CARDS)))
def test_a_new_card_is_turned_upright_and_read(reader, tray, style, facts):
    card = draw_card(facts, style=style)
    reading = read(reader, lay(tray, card, (640, 480), 600, 20 + 100 * style))
    assert (reading.facts, reading.note) == (facts, "")
    assert is_upright(reading.jpeg, card)
    assert len(reading.jpeg) <= KEPT_BYTES


@pytest.mark.parametrize("angle", [80, 260])
def test_a_tile_is_turned_upright_and_read(reader, tray, angle):
    tile, _ = draw_tile("Damp Pantry", {"red": "N"}, "It drips. Elves get +2 in combat.")
    reading = read(reader, lay(tray, tile, (640, 480), 650, angle))
    assert reading.facts == {"kind": "room", "name": "Damp Pantry"}
    assert reading.clauses == ({"when": "fight", "if": {"is": ["elf"]}, "then": {"bonus": 2}},)
    assert (reading.note, reading.note_is_rule) == ("It drips.", False)
    assert is_upright(reading.jpeg, tile)


def test_the_reading_process_ends_when_idle():
    others = readers()
    with CardReader(idle=0.5) as reader:
        reader.warm()
        (process,) = readers() - others
        deadline = time.monotonic() + 30
        while process.is_running() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert not process.is_running()


def test_a_process_that_dies_is_reported_and_replaced(monkeypatch):
    with CardReader() as reader:
        with monkeypatch.context() as patch, pytest.raises(ReadingError, match="stopped"):
            patch.setattr("vision.cards.worker.PATIENCE", 0)
            reader.warm()
        assert reader.read(Cutout(draw_card(CARDS[2]), is_tile=False)).facts == CARDS[2]
