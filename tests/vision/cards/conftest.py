import pytest

from vision.dice.tray import draw_tray
from vision.pixels import resized


@pytest.fixture(scope="session")
def tray():
    return resized(draw_tray([], 0), 1280, 960)
