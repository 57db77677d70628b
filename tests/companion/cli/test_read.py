import json

import pytest
from click.testing import CliRunner

from companion.cli import main
from vision.dice.tray import draw_tray
from vision.pictures import jpeg


@pytest.fixture(autouse=True)
def pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    trays = {"four.jpg": [("d6", 4, "red")], "green.jpg": [("monster", "green", None)], "empty.jpg": []}
    for name, dice in trays.items():
        (tmp_path / name).write_bytes(jpeg(draw_tray(dice, 1), 800))
    (tmp_path / "notes.txt").write_text("no picture")


def read(*arguments):
    return CliRunner().invoke(main, ["read", *arguments])


def test_json_has_a_line_for_each_picture():
    result = read("--expect", "d6", "--json", "four.jpg", "empty.jpg")
    four, empty = map(json.loads, result.output.splitlines())
    assert result.exit_code == 0
    assert (four["file"], four["sure"], empty["dice"], empty["sure"]) == ("four.jpg", True, [], False)
    assert [(die["kind"], die["value"], len(die["box"])) for die in four["dice"]] == [("d6", 4, 4)]
    assert four["ms"] > 0


def test_a_bad_file_gets_its_cause_and_the_rest_go_on():
    result = read("--expect", "monster", "--json", "missing.jpg", "notes.txt", "green.jpg")
    missing, notes, green = map(json.loads, result.output.splitlines())
    assert result.exit_code == 1
    assert missing == {"file": "missing.jpg", "error": "No such file or directory"}
    assert "not a JPEG" in notes["error"]
    assert green["dice"][0]["value"] == "green"


def test_plain_output_says_what_was_read_and_why_it_is_not_sure():
    assert read("--expect", "d6", "four.jpg", "green.jpg", "empty.jpg").output.splitlines() == [
        "four.jpg: d6 4",
        "green.jpg: Monster Die green (not sure: a die is not of the kind expected)",
        "empty.jpg: no dice",
    ]
