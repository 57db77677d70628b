"""What is wrong with a device reaches the table as a cause, which every language can word."""

import time
from typing import get_args

from companion.runtime.cameras import camera_of
from companion.storage.settings import Settings
from companion.words.faults import FAULTS
from hardware.faults import Cause
from hardware.frames import CameraError


def page_with(server, text):
    deadline = time.monotonic() + 30
    while text not in (page := server.run.app.test_client().get("/table").text):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return page


def test_every_cause_has_its_words():
    assert set(FAULTS) == set(get_args(Cause))


def test_the_table_names_why_a_camera_does_not_open(start_server):
    def opener():
        raise CameraError("camera_busy", "EBUSY")

    page_with(start_server(opener=opener), FAULTS["camera_busy"])


def test_the_table_names_a_picture_that_was_skipped(start_server, tmp_path):
    (tmp_path / "throws").mkdir()
    (tmp_path / "throws/1.heic").write_text("damaged")
    server = start_server(opener=camera_of(Settings(camera=str(tmp_path / "throws"))))
    server.players.new_game()
    assert "1.heic" in page_with(server, FAULTS["bad_picture"])
