"""What is a die and what is not."""

import cv2
import numpy as np
import pytest

from vision.dice.reading import KINDS
from vision.dice.render.sprites import Shadow, lay
from vision.dice.tray import place_die, tray_with


def values(reading):
    return sorted(die.value for die in reading.dice)


def test_keys_beside_dice_are_no_dice(reader):
    picture = tray_with([place_die(("d6", value, None), (200 * value - 400, 430), 0.5) for value in (3, 5)])
    for number, letter in enumerate("ASDFGH"):
        left = 120 + 90 * number
        cv2.rectangle(picture, (left, 120), (left + 76, 196), (225, 225, 225), -1)
        cv2.putText(picture, letter, (left + 20, 174), cv2.FONT_HERSHEY_SIMPLEX, 1.5, (30, 30, 30), 3, cv2.LINE_AA)
    assert values(reader.read(picture, "d6")) == [3, 5]


@pytest.mark.parametrize("expect", KINDS)
def test_a_card_gives_no_dice(reader, expect):
    picture, ink = tray_with([]), (30, 40, 70)
    cv2.rectangle(picture, (270, 100), (530, 500), ink, -1)
    cv2.rectangle(picture, (282, 112), (518, 488), (180, 215, 235), -1)
    cv2.circle(picture, (400, 290), 62, (60, 170, 70), -1, cv2.LINE_AA)
    for x in (378, 422):
        cv2.circle(picture, (x, 272), 16, (245, 245, 245), -1, cv2.LINE_AA)
        cv2.circle(picture, (x, 274), 6, ink, -1, cv2.LINE_AA)
    cv2.ellipse(picture, (400, 308), (32, 18), 0, 0, 180, ink, 3, cv2.LINE_AA)
    for y, line in ((150, "LEVEL 6"), (190, "Grumpy Kettle"), (420, "It boils over."), (460, "2 Treasures")):
        cv2.putText(picture, line, (300, y), cv2.FONT_HERSHEY_SIMPLEX, 0.85, ink, 2, cv2.LINE_AA)
    assert reader.read(picture, expect).dice == ()


def test_a_block_of_flush_dice_on_a_ground_of_their_own_shade_is_read_whole(reader):
    picture = np.full((600, 800, 3), (215, 225, 228), np.uint8)
    places = {2: (362, 262), 1: (437, 262), 6: (362, 337), 3: (437, 337)}
    lay(picture, [place_die(("d6", value, None), at, 0) for value, at in places.items()], Shadow(darkness=0.2))
    assert values(reader.read(picture, "d6")) == [1, 2, 3, 6]
