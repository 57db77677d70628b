"""Cocked dice, as against flat ones seen from the side."""

import cmath
import math

import pytest

from tests.vision.dice.film import Film, d6
from vision.dice.lean import Pose, lean
from vision.dice.tray import tray_with

CORNERS = [d6(2, 90, 90), d6(3, 710, 90, "red"), d6(5, 90, 510, "blue"), d6(6, 710, 510)]


def flat(at, slant=0):
    return Pose(at, slant + cmath.rect(math.degrees(math.atan(0.6 * abs(at))), cmath.phase(at)))


def test_perspective_and_a_slanted_camera_are_no_lean():
    others = [flat(at, 25j) for at in (0.5, -0.4j, -0.7 + 0.2j)]
    assert lean(flat(0.6 + 0.6j), []) == pytest.approx(0, abs=0.1)
    assert lean(flat(0.6 + 0.6j, 25j), others) == pytest.approx(0, abs=0.1)
    assert lean(flat(0.6 + 0.6j, 25j + 20), others) == pytest.approx(20, abs=0.1)


def test_flat_dice_in_the_corners_are_sure(reader):
    assert all(reader.read(tray_with(dice), "d6").sure for dice in (CORNERS, CORNERS[:1], CORNERS[2:]))


@pytest.mark.parametrize("angle", [0.3, 2, 4.1])
def test_a_die_in_the_middle_is_cocked_at_22_degrees_and_not_at_8(reader, angle):
    readings = [reader.read(tray_with([d6(4, 400, 300, None, angle, math.radians(by))]), "d6") for by in (8, 22)]
    assert [reading.doubt for reading in readings] == [None, "cocked"]


def test_earlier_throws_show_a_die_that_leans_outwards(reader):
    film = Film(reader)
    film.throw(*CORNERS)
    film.pick_up(*CORNERS)
    film.throw(d6(4, 400, 480, None, math.pi, math.radians(23)))
    assert [throw.thrown.doubt for throw in film.throws] == [None, "cocked"]
