import json

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from vision.cards.drawing import draw_card, lay

TEAPOT = {"kind": "item", "name": "Teapot", "bonus": 2, "slot": "headgear", "value": 300}
KETTLE = {"kind": "monster", "name": "Grumpy Kettle", "level": 6, "treasures": 2}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "known").mkdir()
    (tmp_path / "known" / "notes.txt").write_text("not a picture")
    cv2.imwrite("known/Teapot.JPG", draw_card(TEAPOT))
    table = lay(np.full((960, 1280, 3), 110, np.uint8), draw_card(TEAPOT), (330, 480), 500, 0)
    cv2.imwrite("two.jpg", lay(table, draw_card(KETTLE), (900, 480), 600, 180))


def read(*arguments):
    return CliRunner().invoke(main, ["read", "--expect", "card", *arguments])


def test_a_known_card_is_named_a_new_one_read_and_a_bad_file_reported():
    result = read("--known", "known", "--json", "missing.jpg", "two.jpg")
    bad, good = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, set(bad), good["sure"]) == (1, {"file", "error"}, True)
    assert [(card["known"], card.get("facts")) for card in good["cards"]] == [("Teapot", None), (None, KETTLE)]
    assert good["cards"][1]["corners"][0] == pytest.approx([900 + 193, 480 + 300], abs=18)


def test_without_facts_a_new_card_is_only_counted():
    assert read("--known", "known", "--no-facts", "two.jpg").stdout == "two.jpg: Teapot; a new card\n"


def test_corners_are_in_the_pixels_of_a_file_that_was_shrunk():
    cv2.imwrite("large.jpg", cv2.resize(cv2.imread("two.jpg"), None, fx=3.5, fy=3.5))
    teapot = json.loads(read("--known", "known", "--no-facts", "--json", "large.jpg").stdout)["cards"][0]
    assert teapot["corners"][0] == pytest.approx([3.5 * (330 - 161), 3.5 * (480 - 250)], abs=10)


@pytest.mark.parametrize(("name", "cause"), [("Broken.png", "Broken.png: not a JPEG"), ("Teapot.png", "two pictures")])
def test_a_faulty_known_picture_is_named(tmp_path, name, cause):
    (tmp_path / "known" / name).write_text("not a picture")
    result = read("--known", "known", "two.jpg")
    assert result.exit_code == 2
    assert cause in result.stderr
