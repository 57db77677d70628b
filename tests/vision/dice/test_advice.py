import cv2
import pytest

from vision.dice.advice import advise
from vision.dice.tray import draw_tray, place_die, tray_with

TRAY = tray_with([place_die(("d6", 5, None), (250, 200), 0.3), place_die(("d6", 2, "blue"), (420, 220), 1)])


@pytest.mark.parametrize(
    ("picture", "advice"),
    [
        (TRAY, ()),
        (draw_tray([], 0), ()),
        (TRAY // 6, ("dark",)),
        (cv2.GaussianBlur(TRAY, (0, 0), 5), ("blurred",)),
        (cv2.ellipse(TRAY.copy(), (500, 450), (130, 60), 0, 0, 360, (255, 255, 255), -1), ("glare",)),
        (cv2.resize(TRAY, None, fx=0.27, fy=0.27, interpolation=cv2.INTER_AREA), ("small",)),
    ],
    ids=["good", "empty", "dark", "blurred", "glare", "small"],
)
def test_each_fault_is_named_alone(reader, picture, advice):
    assert advise(picture, reader.read(picture, "d6")) == advice
