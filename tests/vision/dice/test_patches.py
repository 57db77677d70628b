import numpy as np

from vision.dice.patches import PORTRAIT_SIDE, portrait


def test_a_portrait_shows_its_die_even_in_a_corner():
    picture = np.zeros((60, 100, 3), np.uint8)
    picture[:, :50] = (0, 0, 255)
    shown = portrait(picture, (0, 0, 20, 20))
    assert shown.shape == (PORTRAIT_SIDE, PORTRAIT_SIDE, 3)
    assert shown[..., 2].min() == 255
