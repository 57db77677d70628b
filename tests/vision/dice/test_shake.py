"""Throws under a camera that does not keep still, and in a picture that never does."""

import cv2
import numpy as np
import pytest

from tests.vision.dice.film import Film, d6, moved, trembling, with_hand
from vision.dice.render.sprites import Shadow, lay
from vision.dice.tray import tray_with
from vision.dice.watcher import Watcher


@pytest.mark.parametrize(("pixels", "fps"), [(1, 10), (4, 15), (12, 10)])
def test_each_throw_counts_once_however_the_camera_trembles(reader, pixels, fps):
    film = Film(reader, fps=fps, lens=trembling(pixels, pixels))
    film.throw(d6(2, 300, 400), d6(5, 600, 420))
    film.rest(2)
    film.throw(d6(5, 480, 200))
    film.rest(0.5)
    film.pick_up(*film.lying)
    film.throw(d6(2, 330, 380, angle=1.2))
    film.rest(1)
    assert film.rolls == [[2, 5], [5], [2]]
    assert all(throw.thrown.sure for throw in film.throws)


def test_a_die_that_spins_on_the_spot_is_not_at_rest(reader):
    film = Film(reader, lens=trembling(2))
    for turn in range(8):
        film.show(tray_with([d6(3, 200, 200), moved(d6(1 + turn % 3, 400, 300), 0, 0, turn * 0.5)]))
    film.lying = [d6(3, 200, 200), d6(6, 400, 300)]
    film.rest()
    assert film.rolls == [[3, 6]]


def test_dice_count_although_something_else_keeps_moving(reader):
    def blinking(picture, now):
        return cv2.line(picture.copy(), (20, 20), (int(120 + 90 * np.sin(now * 9)), 20), (255, 255, 255), 12)

    film = Film(reader, lens=blinking)
    film.throw(d6(4, 400, 300), d6(6, 550, 400))
    film.rest(2)
    assert film.rolls == [[4, 6]]


def test_a_hand_that_waves_beside_the_dice_holds_the_throw_back(reader):
    film = Film(reader)
    film.lying = [d6(5, 200, 200)]
    for step in range(15):
        film.show(with_hand(tray_with(film.lying), 560 + step % 3 * 30, 430))
    assert film.rolls == []
    film.rest()
    assert film.rolls == [[5]]


def test_a_trembling_tray_in_which_nothing_happens_reports_nothing(reader):
    film = Film(reader, [d6(2, 400, 300)], lens=trembling(2))
    film.rest(3)
    assert film.rests == []


@pytest.mark.parametrize(("value", "landing"), [(5, (560, 380)), (3, (560, 380)), (2, (320, 250))])
def test_on_a_blank_table_a_die_thrown_again_is_not_taken_for_the_camera_moving(reader, value, landing):
    def table(*dice):
        picture = np.full((600, 800, 3), (90, 120, 60), np.uint8)
        lay(picture, dice, Shadow())
        return picture

    watcher = Watcher(reader)
    frames = [table(d6(3, 300, 250))] * 3 + [table()] + [table(d6(value, *landing))] * 5
    rests = [watcher.see(frame, number / 10, "d6") for number, frame in enumerate(frames)]
    assert [[die.value for die in rest.thrown.dice] for rest in rests if rest] == [[value]]
