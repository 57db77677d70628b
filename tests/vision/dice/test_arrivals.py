"""What has arrived in the tray besides the dice that were read."""

import cv2
import pytest

from tests.vision.dice.film import Film, d6, trembling
from vision.dice.reading import Reading
from vision.dice.render.sprites import Shadow, lay
from vision.dice.tray import tray_with


class BlindToTwos:
    def __init__(self, reader):
        self.reader = reader

    def read(self, *arguments):
        return Reading.of(die for die in self.reader.read(*arguments).dice if die.value != 2)


@pytest.mark.parametrize("pixels", [0, 4])
@pytest.mark.parametrize("body", [None, "red", "blue"])
@pytest.mark.parametrize("x", [378, 600], ids=["touching", "apart"])
def test_a_die_that_was_not_read_makes_the_throw_a_question(reader, x, body, pixels):
    film = Film(BlindToTwos(reader), lens=trembling(pixels))
    film.throw(d6(5, 300, 300, body, angle=0), d6(2, x, 300, body, angle=0))
    film.rest(0.3)
    (throw,) = film.throws
    ((left, top, right, bottom),) = throw.thrown.maybes
    assert (film.rolls, throw.thrown.sure) == ([[5]], False)
    assert left < x < right and top < 300 < bottom


def test_what_lay_there_before_or_has_left_is_no_question(reader):
    film = Film(BlindToTwos(reader), [d6(2, 600, 200), d6(2, 600, 420)])
    film.lying.pop()
    film.throw(d6(5, 300, 300))
    assert [throw.thrown.sure for throw in film.throws] == [True]


def test_a_long_hard_shadow_is_neither_a_hand_nor_a_die(reader):
    film, picture = Film(reader), tray_with([])
    lay(picture, [d6(3, 190, 200), d6(6, 170, 380)], Shadow((-1.8, 0.5), 0.02, 0.85))
    film.show(picture, 0.5)
    assert film.rolls == [[3, 6]]
    assert film.throws[0].thrown.sure


def test_the_tray_reports_its_rest_when_something_other_than_dice_arrives(reader):
    film = Film(reader)
    film.show(cv2.rectangle(tray_with([]), (300, 35), (600, 450), (170, 215, 235), -1), 1)
    (rest,) = film.rests
    assert (rest.thrown.dice, rest.is_clear) == ((), True)
    assert rest.picture[300, 400] == pytest.approx((170, 215, 235), abs=15)
