"""A live camera's frames, through the watcher and the reader, to the table."""

import threading
import time

import numpy as np

from hardware.frames import Frame, FrameSource
from vision.dice.tray import draw_tray


class Tray(FrameSource):
    """A camera that shows whatever lies in it."""

    def __init__(self):
        self.picture, self.frames = draw_tray([], 0), threading.Semaphore(0)

    def read(self):
        time.sleep(0.03)
        self.frames.release()
        return Frame(self.picture)

    def show(self, dice, seed):
        self.picture = draw_tray(dice, seed)
        while self.frames.acquire(blocking=False):
            pass
        for _ in range(20):
            assert self.frames.acquire(timeout=30)


def test_dice_that_come_to_rest_are_one_roll_and_a_correction_calibrates(start_server):
    tray = Tray()
    server = start_server(opener=lambda: tray)
    players = server.players
    players.new_game()
    tray.show([], 0)
    tray.show([("d6", 2, "blue"), ("d6", 5, "yellow")], 1)
    assert players.game["turn"] == "yellow"
    revision = players.choose("End turn")["revision"]
    tray.show([], 0)
    assert players.state()["revision"] == revision
    tray.show([("monster", "red", None)], 2)
    assert players.game["monster_turn"]["colour"] == "red"
    players.do("correct_die", value="orange")
    server.restart()
    tray.show([], 0)
    assert players.call("/api/camera")["calibrated"] == ["orange"]


def test_the_calibration_and_the_tray_area_survive_a_damaged_journal(start_server):
    tray = Tray()
    server = start_server(opener=lambda: tray)
    tray.show([("monster", "red", None)], 2)
    server.players.call("/api/camera/calibration", {"colour": "red"})
    server.players.call("/api/camera/area", {"area": [0, 0, 0.95, 0.95]})
    server.stop()
    (server.data_dir / "journal.sqlite").write_bytes(b"not a database" * 99)
    server.start()
    tray.show([], 0)
    look = server.players.call("/api/camera")
    assert (look["calibrated"], look["area"]) == (["red"], [0, 0, 0.95, 0.95])


def test_a_calibration_that_cannot_be_read_does_not_blind_the_camera(start_server):
    tray = Tray()
    server = start_server(opener=lambda: tray)
    server.table.save_setting("calibration", '{"version": 1, "samples": [["red", [0.5]]]}')
    server.players.new_game()
    tray.show([], 0)
    tray.show([("d6", 2, "blue"), ("d6", 5, "yellow")], 1)
    assert server.players.game["turn"] == "yellow"


class Stills(FrameSource):
    """A folder of pictures, each with a die to the left and a 6 to the right."""

    def __init__(self):
        self.cues, self.count = threading.Semaphore(0), 0

    def cue(self):
        self.count += 1
        self.cues.release()

    def read(self):
        if not self.cues.acquire(timeout=0.05):
            return None
        halves = [draw_tray([("d6", value, None)], value) for value in (self.count, 6)]
        return Frame(np.hstack(halves), is_throw=True)


def test_a_folder_keeps_to_the_tray_area_and_undo_reads_no_further_picture(start_server):
    stills = Stills()
    server = start_server(opener=lambda: stills)
    server.players.call("/api/camera/area", {"area": [0, 0, 0.5, 1]})
    server.players.new_game()
    view = server.table.view
    while view.prompt.dice and not view.proposal:
        seen, view = view, server.table.wait(view, timeout=30)
        assert view is not seen
    assert [step.commands[0]["values"] for step in view.log[:2]] == [[2], [1]]
    for _ in range(2):
        server.players.do("undo")
        time.sleep(0.3)
    assert (stills.count, server.table.view.undo) == (2, None)
