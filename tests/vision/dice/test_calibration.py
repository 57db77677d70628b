import cv2
import pytest

from vision.dice import tray
from vision.dice.calibration import KEPT, Calibration
from vision.dice.reader import Reader
from vision.dice.reading import COLOURS


def throw(colour, seed, lamp=(1, 1, 1)):
    return cv2.multiply(tray.draw_tray([("monster", colour, None)], seed), (*lamp, 0))


def teach(reader, calibration, colour, picture):
    return calibration.taught(colour, picture, reader.read(picture, "monster").dice[0])


def read(calibration, picture):
    (die,) = Reader(calibration).read(picture, "monster").dice
    return die.value, die.sure


@pytest.fixture
def odd_die(monkeypatch):
    """A die whose orange most people would call red, and whose purple blue."""
    for colour, paint in {"red": (0.2, 0.05, 0.65), "orange": (0.1, 0.2, 0.9), "purple": (0.7, 0.17, 0.22)}.items():
        monkeypatch.setitem(tray.PAINTS, colour, paint)
    tray.place_die.cache_clear()
    yield
    tray.place_die.cache_clear()


def test_showing_each_face_once_fits_an_odd_die_under_a_warm_lamp(reader, odd_die):
    warm, calibration = (0.7, 0.88, 1), Calibration()
    assert read(calibration, throw("orange", 9, warm))[0] == "red"
    for seed, colour in enumerate(COLOURS):
        calibration = teach(reader, calibration, colour, throw(colour, seed, warm))
    assert calibration.colours == set(COLOURS)
    assert [read(calibration, throw(colour, 9, warm)) for colour in COLOURS] == [(colour, True) for colour in COLOURS]


def test_one_correction_changes_the_guess_but_keeps_it_a_question(reader, odd_die):
    calibration = teach(reader, Calibration(), "orange", throw("orange", 1))
    assert read(calibration, throw("orange", 2)) == ("orange", False)
    assert read(calibration, throw("green", 2)) == ("green", True)


def test_a_correction_replaces_a_mistaken_lesson(reader):
    mistaken = teach(reader, Calibration(), "blue", throw("purple", 1))
    assert teach(reader, mistaken, "purple", throw("purple", 2)).colours == {"purple"}
    assert mistaken.colours == {"blue"}


def test_it_stays_small_and_survives_saving(reader):
    picture, calibration = throw("red", 1), Calibration()
    (die,) = reader.read(picture, "monster").dice
    for _ in range(3 * KEPT):
        calibration = calibration.taught("red", picture, die)
    assert len(calibration.samples) == KEPT
    assert Calibration.from_json(calibration.to_json()) == calibration
    with pytest.raises(ValueError, match="not 'pink'"):
        calibration.taught("pink", picture, die)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 2}', "newer"),
        ("", "damaged"),
        ("[]", "damaged"),
        ('{"version": 1}', "damaged"),
        ('{"version": 1, "samples": [["pink", [0, 0, 0, 0, 0, 0]]]}', "pink"),
        ('{"version": 1, "samples": [["red", [0, 0, 0, 0, 0, NaN]]]}', "damaged"),
    ],
)
def test_a_newer_or_broken_file_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        Calibration.from_json(text)
