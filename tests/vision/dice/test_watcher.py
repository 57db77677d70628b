from dataclasses import replace

import numpy as np
import pytest

from tests.vision.dice.film import SKIN, Film, d6, lit, moved, shaken, with_hand
from vision.dice.reading import Reading
from vision.dice.render.sprites import Shadow, lay
from vision.dice.tray import HEIGHT, WIDTH, draw_tray, tray_with
from vision.dice.watcher import Watcher


@pytest.mark.parametrize("fps", [10, 30])
def test_a_throw_is_reported_once_and_soon_after_it_rests(reader, fps):
    film = Film(reader, fps=fps)
    film.throw(d6(2, 350, 250, "red"), d6(5, 520, 380, "blue"))
    film.rest(1)
    (throw,) = film.throws
    assert [(die.value, die.body) for die in throw.thrown.dice] == [(2, "red"), (5, "blue")]
    assert throw.thrown.sure
    assert film.times[0] - film.landed < 0.21


def test_dice_in_the_tray_at_the_start_are_no_roll(reader):
    film = Film(reader, [d6(3, 300, 300)])
    film.rest(1)
    assert film.rolls == []


def test_a_second_throw_leaves_out_the_dice_of_the_first(reader):
    film = Film(reader)
    film.throw(d6(2, 300, 400), d6(5, 620, 450))
    film.throw(d6(5, 480, 200), d6(6, 650, 250))
    assert film.rolls == [[2, 5], [5, 6]]


@pytest.mark.parametrize("landing", [(400, 300), (450, 320), (640, 200)], ids=["same spot", "nearby", "far off"])
def test_the_same_value_thrown_twice_is_two_rolls(reader, landing):
    film = Film(reader)
    film.throw(d6(4, 400, 300))
    film.pick_up(*film.lying)
    film.throw(d6(4, *landing, angle=1.1))
    assert film.rolls == [[4], [4]]
    assert film.throws[1].thrown.sure


def test_a_cut_from_one_still_picture_to_another_is_a_throw(reader):
    film = Film(reader)
    for dice in ([d6(4, 200, 200)], [d6(4, 600, 400)], [d6(1, 600, 400)]):
        film.show(tray_with(dice), 0.5)
    assert film.rolls == [[4], [4], [1]]


@pytest.mark.parametrize("distance", [15, 60, 150])
def test_a_nudged_die_is_no_roll(reader, distance):
    film = Film(reader)
    die, other = d6(3, 400, 330), d6(6, 180, 200)
    film.throw(die, other)
    for part in (0, 0.3, 0.6, 1):
        film.lying = [moved(die, 0, -distance * part, part / 2), other]
        film.show(with_hand(tray_with(film.lying), 430, 530 - distance * part))
    film.rest()
    assert film.rolls == [[3, 6]]


def test_a_die_pushed_across_the_tray_is_at_most_a_question(reader):
    die = d6(3, 200, 300)
    film = Film(reader, [die])
    for x in range(0, 401, 50):
        film.lying = [moved(die, x, 0)]
        film.rest(0)
    film.rest()
    assert not any(throw.thrown.sure for throw in film.throws)


def test_a_die_knocked_by_a_throw_is_not_part_of_it(reader):
    die = d6(3, 450, 300)
    film = Film(reader, [die])
    film.lying = [moved(die, 50, 20, 0.3)]
    film.throw(d6(6, 380, 270))
    assert film.rolls == [[6]]


def test_a_shadow_is_no_roll_and_hides_none(reader):
    film = Film(reader, [d6(2, 400, 300)])

    def shaded(edge):
        picture = tray_with(film.lying)
        picture[:, :edge] = lit(picture[:, :edge], 0.55, 0.52, 0.5)
        return picture

    for edge in (150, 300, 410, 600):
        film.show(shaded(edge), 0.4)
    film.rest()
    film.show(shaded(330))
    film.lying.append(d6(5, 200, 200))
    film.show(shaded(330), 0.4)
    assert film.rolls == [[5]]


def test_a_flickering_lamp_is_no_roll_and_does_not_delay_one(reader):
    film = Film(reader, [d6(2, 400, 300)])

    def flicker(frames):
        for frame in range(frames):
            bands = 0.85 + 0.12 * (-1) ** frame + 0.08 * np.sin(np.arange(HEIGHT) / 40 + frame * 2)
            film.show(np.clip(tray_with(film.lying) * bands[:, None, None], 0, 255).astype(np.uint8))

    flicker(8)
    film.lying.append(d6(6, 200, 200))
    flicker(4)
    assert film.rolls == [[6]]


@pytest.mark.parametrize("light", [(0.03, 0.03, 0.03), (0.2, 0.2, 0.2), (0.5, 0.7, 0.9), (1.4, 1.3, 1.2)])
def test_a_switched_lamp_is_no_roll(reader, light):
    film = Film(reader)
    film.throw(d6(2, 400, 300, "red"), d6(3, 600, 400))
    film.show(lit(tray_with(film.lying), *light), 0.5)
    film.rest()
    film.throw(d6(6, 330, 460))
    assert film.rolls == [[2, 3], [6]]


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("bump", [(12, -8, 0), (60, 35, 3), (-210, 40, 0)])
def test_a_bumped_camera_is_no_roll(reader, bump, count):
    film = Film(reader, [d6(2, 400, 300), d6(2, 560, 380), d6(5, 480, 150)][:count])
    for part in (1.6, 0.5, 1.2):
        film.show(shaken(tray_with(film.lying), *(part * np.array(bump))))
    film.show(shaken(tray_with(film.lying), *bump), 0.5)
    assert film.rolls == []
    film.lying.append(d6(6, 340, 440))
    film.show(shaken(tray_with(film.lying), *bump), 0.5)
    assert film.rolls == [[6]]


@pytest.mark.parametrize("skin", [SKIN, (40, 58, 95)], ids=["light", "dark"])
def test_dice_held_in_view_are_no_roll_until_they_are_thrown(reader, skin):
    film = Film(reader)
    for y, seconds in ((560, 0), (430, 0), (300, 3), (430, 0)):
        picture = with_hand(tray_with([]), 400, y, skin)
        lay(picture, [d6(3, 355, y), d6(4, 450, y + 10)], Shadow())
        film.show(picture, seconds)
    assert film.rolls == []
    film.throw(d6(3, 355, 300), d6(1, 560, 220))
    assert film.rolls == [[1, 3]]


def test_a_throw_waits_for_the_hand_to_go(reader):
    film = Film(reader)
    film.lying = [d6(5, 200, 200)]
    film.show(with_hand(tray_with(film.lying), 560, 430), 1)
    assert film.rolls == []
    film.rest()
    assert film.rolls == [[5]]
    assert film.throws[0].thrown.sure
    assert [rest.is_clear for rest in film.rests] == [False, True]


def test_a_hand_that_stays_makes_the_throw_a_question(reader):
    film = Film(reader)
    film.lying = [d6(5, 200, 200)]
    film.show(with_hand(tray_with(film.lying), 560, 430), 2.5)
    film.rest()
    assert film.rolls == [[5]]
    assert not film.throws[0].thrown.sure


def test_a_die_that_a_hand_covered_for_a_while_is_no_roll(reader):
    film = Film(reader, [d6(5, 400, 300)])
    film.show(with_hand(tray_with(film.lying), 400, 320), 2.5)
    film.rest()
    assert film.rolls == []


def test_a_tray_cleared_slowly_is_no_roll(reader):
    film = Film(reader)
    film.throw(d6(1, 330, 220), d6(4, 420, 420), d6(4, 620, 260))
    for die in list(film.lying):
        film.pick_up(die, pause=0.3)
        film.rest(0.3)
    assert film.rolls == [[1, 4, 4]]


@pytest.mark.parametrize(("die", "doubt"), [(d6(5, 420, 300, lean=0.76), "cocked"), (d6(5, WIDTH - 12, 300), "edge")])
def test_a_cocked_die_or_one_half_out_of_frame_is_a_question(reader, die, doubt):
    film = Film(reader)
    film.throw(die)
    film.throw(d6(2, 330, 460))
    assert [(throw.thrown.sure, throw.thrown.doubt) for throw in film.throws] == [(False, doubt), (True, None)]


def test_a_die_of_another_kind_is_reported_as_that_kind(reader):
    film = Film(reader, expect="d6")
    film.show(draw_tray([("monster", "green", None)], 1), 0.5)
    assert [(die.kind, die.value) for die in film.throws[0].thrown.dice] == [("monster", "green")]


def test_only_the_tray_area_is_watched(reader):
    film = Film(reader, area=(0.5, 0, 1, 1))
    film.throw(d6(1, 300, 300))
    film.throw(d6(6, 680, 300))
    film.watcher.area = None
    film.rest()
    assert film.rolls == [[6]]
    (throw,) = film.throws
    left, top, right, bottom = throw.thrown.dice[0].box
    assert throw.picture.shape[:2] == (HEIGHT, WIDTH // 2)
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((680 - WIDTH / 2, 300), abs=8)


def test_an_empty_area_is_refused(reader):
    with pytest.raises(ValueError, match="between 0 and 1"):
        Watcher(reader).area = (0.5, 0, 0.5, 1)


class Wavering:
    """A reader that counts its readings and, if asked, changes its mind on every other one."""

    def __init__(self, reader, step):
        self.reader, self.step, self.count = reader, step, 0

    def read(self, *arguments):
        self.count += 1
        dice = self.reader.read(*arguments).dice
        return Reading.of(replace(die, value=die.value + self.count % 2 * self.step) for die in dice)


def test_frames_that_disagree_make_a_question(reader):
    film = Film(Wavering(reader, 1))
    film.throw(d6(2, 400, 300))
    assert film.throws[0].thrown.doubt == "unclear"


def test_a_still_tray_is_read_only_once(reader):
    counting = Wavering(reader, 0)
    Film(counting, [d6(2, 400, 300)], fps=30).rest(3)
    assert counting.count == 1
