import math
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from vision.dice.networks import WEIGHTS
from vision.dice.reading import COLOURS, FACES, KINDS
from vision.dice.tray import draw_tray, place_die, tray_with


def faces(reading):
    return sorted((die.kind, die.value) for die in reading.dice)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_every_face_is_read_surely(reader, kind, seed):
    dice = [(kind, value, (None, *COLOURS)[(seed * 3 + number) % 7]) for number, value in enumerate(FACES[kind])]
    reading = reader.read(draw_tray(dice, seed), kind)
    assert faces(reading) == sorted(die[:2] for die in dice)
    assert reading.sure


def test_a_d6_has_its_body_colour(reader):
    dice = [("d6", number % 6 + 1, body) for number, body in enumerate((*COLOURS, None))]
    reading = reader.read(draw_tray(dice, 4), "d6")
    assert {(die.kind, die.value, die.body) for die in reading.dice} == set(dice)


@pytest.mark.parametrize("expect", KINDS)
def test_what_is_expected_does_not_change_a_clear_kind(reader, expect):
    dice = [("d6", 1, "red"), ("d6", 4, "red"), ("monster", "red", None), ("d10", 1, "red")]
    assert faces(reader.read(draw_tray(dice, 5), expect)) == sorted(die[:2] for die in dice)


def test_touching_dice_are_told_apart(reader):
    dice = [place_die(("d6", value, None), (320 + 77 * number, 300), 0) for number, value in enumerate((6, 6, 3))]
    assert [die.value for die in reader.read(tray_with(dice), "d6").dice] == [6, 6, 3]


@pytest.mark.parametrize(("margin", "scale"), [(60, 4), (150, 1), (300, 0.4), (300, 5)])
def test_a_die_is_found_at_any_size_with_its_box(reader, margin, scale):
    tray = tray_with([place_die(("d6", 5, "blue"), (400, 300), 0.2)])
    picture = cv2.resize(tray[300 - margin : 300 + margin, 400 - margin : 400 + margin], None, fx=scale, fy=scale)
    (die,) = reader.read(picture, "d6").dice
    assert die.value == 5
    assert np.array(die.box) / scale - margin == pytest.approx([-47, -47, 47, 47], abs=12)


def test_a_cocked_die_is_a_question(reader):
    reading = reader.read(tray_with([place_die(("d6", 2, "green"), (400, 300), 1, math.pi / 4)]), "d6")
    assert (reading.sure, reading.doubt) == (False, "cocked")


def test_blur_never_makes_a_sure_mistake(reader):
    dice = [("d6", value, "red") for value in (4, 5, 6)]
    readings = [reader.read(cv2.GaussianBlur(draw_tray(dice, 6), (0, 0), blur), "d6") for blur in (1, 3, 5, 7, 10, 14)]
    assert readings[0].sure
    assert not readings[-1].sure
    assert all(faces(reading) == [die[:2] for die in dice] for reading in readings if reading.sure)


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (16, 320), (600, 17), (480, 640), (640, 480)])
def test_a_picture_without_dice_has_none_and_is_not_sure(reader, shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    for picture in (noise, noise * 0, cv2.resize(draw_tray([], 0), shape[::-1])):
        reading = reader.read(picture, "d6")
        assert (reading.dice, reading.sure) == ((), False)


def test_a_grey_array_is_refused(reader):
    with pytest.raises(ValueError, match="three 8-bit channels"):
        reader.read(np.zeros((100, 100), np.uint8), "d6")


def test_threads_may_share_a_reader(reader):
    pictures = [draw_tray([("d6", value, None)], value) for value in FACES["d6"]]
    with ThreadPoolExecutor(3) as pool:
        assert [reading.dice[0].value for reading in pool.map(reader.read, pictures, ["d6"] * 6)] == [1, 2, 3, 4, 5, 6]


def test_the_weights_are_under_three_megabytes():
    files = list(WEIGHTS.iterdir())
    assert len(files) == 3
    assert sum(len(file.read_bytes()) for file in files) < 3_000_000


def overexposed(picture, stops):
    return cv2.convertScaleAbs(picture, alpha=2 ** (stops / 2.2))


@pytest.mark.parametrize("stops", [1, 1.75, 2.5])
def test_overexposure_never_makes_a_colour_wrong_and_sure(reader, stops):
    for colour in COLOURS:
        (die,) = reader.read(overexposed(draw_tray([("monster", colour, None)], 2), stops), "monster").dice
        assert die.value == colour or not die.sure
        assert die.sure or colour not in ("red", "green")


def test_an_overexposed_orange_d6_keeps_its_face_and_leaves_its_colour_open(reader):
    (die,) = reader.read(overexposed(draw_tray([("d6", 4, "orange")], 2), 2), "d6").dice
    assert (die.value, die.sure, die.body, die.is_body_open) == (4, True, None, True)
