import numpy as np
import pytest

from vision.dice.tray import draw_tray


def test_the_seed_decides_the_picture():
    dice = [("d6", 3, "red"), ("d10", 7, None)]
    assert np.array_equal(draw_tray(dice, 1), draw_tray(dice, 1))
    assert not np.array_equal(draw_tray(dice, 1), draw_tray(dice, 2))


@pytest.mark.parametrize(
    ("dice", "cause"),
    [([("d6", 7, None)], "no face 7"), ([("d6", 1, "pink")], "pink"), ([("d6", 1, None)] * 13, "holds 12")],
)
def test_impossible_dice_are_refused(dice, cause):
    with pytest.raises(ValueError, match=cause):
        draw_tray(dice, 0)
