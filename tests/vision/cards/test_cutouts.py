import cv2
import numpy as np
import pytest

from vision.cards.cutouts import area, shared_area


def test_an_outline_shares_all_of_itself_with_one_whose_edge_it_lies_on():
    tile = np.float32([[365.85748, 436.88376], [124.203514, 284.99863], [275.64508, 43.95305], [517.2556, 195.71231]])
    inner = np.float32([[128.00552, 278.94708], [272.0175, 49.726997], [487.55408, 184.72835], [342.76788, 413.77814]])
    assert [shared_area(tile, inner), shared_area(inner, tile)] == pytest.approx([area(inner)] * 2, rel=0.001)


def test_the_shared_area_is_that_of_the_pixels_under_both():
    chance = np.random.default_rng(1)
    for number in range(100):
        boxes = ((chance.uniform(250, 550, 2), chance.uniform(80, 300, 2), chance.uniform(0, 180)) for _ in range(2))
        one, other = (cv2.boxPoints((tuple(middle), tuple(size), angle)) for middle, size, angle in boxes)
        masks = (
            cv2.fillConvexPoly(np.zeros((800, 800), np.uint8), each.round().astype(int), 1) for each in (one, other)
        )
        expected = np.logical_and(*masks).sum()
        assert shared_area(one, other[:: 1 if number % 2 else -1].copy()) == pytest.approx(expected, abs=600)
