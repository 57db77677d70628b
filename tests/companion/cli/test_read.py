import json
from pathlib import Path

import cv2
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


def record(name, trays, size=(800, 600), fps=10):
    writer = cv2.VideoWriter(name, cv2.VideoWriter.fourcc(*("MJPG" if name.endswith("avi") else "mp4v")), fps, size)
    for dice in trays:
        for frame in [cv2.resize(draw_tray(dice, 1), size)] * 10:
            writer.write(frame)
    writer.release()


def test_a_video_lists_each_throw_with_its_time():
    record("rig.mp4", [[], [("d6", 4, "red")], [], [("d6", 2, None), ("d6", 6, None)]])
    Path("rig.mp4").rename("my rig.MP4")
    video, picture = map(json.loads, read("--expect", "d6", "--json", "my rig.MP4", "four.jpg").output.splitlines())
    throws = [(one["seconds"], sorted(die["value"] for die in one["dice"]), one["sure"]) for one in video["throws"]]
    assert throws == [(1.2, [4], True), (3.2, [2, 6], True)]
    assert picture["sure"]
    assert "at 1.2 s: d6 4" in read("--expect", "d6", "my rig.MP4").output


def test_a_bad_video_gets_its_cause():
    record("cut.avi", [[], [], []])
    Path("cut.avi").write_bytes(Path("cut.avi").read_bytes()[: Path("cut.avi").stat().st_size // 2])
    record("long.avi", [[]] * 200, (16, 16), fps=1)
    record("wide.avi", [[]], (4112, 16))
    Path("empty.mp4").touch()
    Path("text.mp4").write_text("no video")
    Path("folder.mov").mkdir()
    causes = {
        "cut.avi": "cut short after 1.",
        "long.avi": "the limit is 30 minutes",
        "wide.avi": "4112 by 16 pixels",
        "empty.mp4": "empty",
        "text.mp4": "not a video",
        "folder.mov": "a folder",
        "missing.mp4": "No such file",
    }
    result = read("--expect", "d6", "--json", *causes)
    assert result.exit_code == 1
    for line, cause in zip(result.output.splitlines(), causes.values(), strict=True):
        assert cause in json.loads(line)["error"]
