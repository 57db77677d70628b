import queue
import threading

import cv2
import numpy as np
import pytest

from companion.runtime.cameras import DECODER
from hardware.camera import STALL_SECONDS, Camera, CameraState, opener_for
from hardware.faults import Fault
from hardware.frames import CameraError, Frame, FrameSource, Optics

PATIENCE = 20
PICTURE = Frame(np.zeros((8, 8, 3), np.uint8))


class Script(FrameSource):
    """A source whose opening and reading raise, call or return what the test lists, one item each."""

    def __init__(self, *items):
        self.items = list(items)
        self.closes = 0
        self.idle = threading.Event()

    def open(self):
        self.read()
        return self

    def read(self):
        if not self.items:
            self.idle.wait(0.01)
            return None
        item = self.items.pop(0)
        if isinstance(item, Exception):
            raise item
        return item() if callable(item) else item

    def close(self):
        self.closes += 1


@pytest.fixture
def watch(monkeypatch):
    monkeypatch.setattr("hardware.camera.FIRST_RETRY_SECONDS", 0.001)
    cameras = []

    def watch(opener, on_frame=None, **options):
        events = queue.SimpleQueue()
        cameras.append(Camera(opener, on_frame or events.put, events.put, **options))
        return cameras[-1], lambda count: [events.get(timeout=PATIENCE) for _ in range(count)]

    yield watch
    for camera in cameras:
        camera.close()


def test_no_camera_is_a_state_and_not_a_hang(watch):
    camera, events = watch(None)
    camera.start()
    camera.cue()
    assert events(1) == [CameraState("off")]
    assert camera.is_making_progress()


def test_a_camera_comes_back_by_itself_and_each_change_is_told_once(watch):
    absent, loose = CameraError("no_camera", "absent"), CameraError("camera_silent", "loose")
    script = Script(absent, absent, "opens", PICTURE, loose, "opens", loose, "opens", PICTURE)
    camera, events = watch(script.open)
    camera.start()
    ready = CameraState("ready")
    missing, lost = CameraState("missing", absent.fault), CameraState("lost", loose.fault)
    assert events(6) == [missing, ready, PICTURE, lost, ready, PICTURE]
    camera.close()
    assert script.closes == 3


def test_a_camera_is_not_ready_while_it_adjusts_or_takes_a_still(watch):
    stills = []
    script = Script("opens", None, lambda: setattr(script, "is_adjusting", False) or PICTURE)
    script.is_adjusting, script.has_stills, script.still = True, True, lambda: "larger"
    camera, events = watch(script.open, lambda frame: stills.append(camera.still()))
    camera.area = 0, 0, 0.5, 0.5
    camera.start()
    assert [state.status for state in events(4)] == ["adjusting", "ready", "adjusting", "ready"]
    assert (stills, script.area) == (["larger"], camera.area)


def test_a_drivers_own_exception_is_survived(watch):
    camera, events = watch(Script("opens", KeyError("AfState"), "opens", PICTURE).open)
    camera.start()
    failed, _, frame = events(3)
    assert (failed.status, frame) == ("missing", PICTURE)
    assert "AfState" in failed.fault.detail


def test_an_error_in_the_handler_does_not_disturb_the_camera(watch):
    handled = threading.Semaphore(0)

    def on_frame(frame):
        handled.release()
        raise ZeroDivisionError

    script = Script("opens", PICTURE, PICTURE)
    camera, _ = watch(script.open, on_frame)
    camera.start()
    assert handled.acquire(timeout=PATIENCE) and handled.acquire(timeout=PATIENCE)
    assert script.closes == 0


def test_a_camera_whose_every_frame_fails_is_not_ready_until_one_is_handled(watch):
    def on_frame(frame):
        if frame is PICTURE:
            raise ValueError("Zelda")

    camera, events = watch(Script("opens", *[PICTURE] * 20, Frame(PICTURE.pixels)).open, on_frame)
    camera.start()
    ready, blind, again = events(3)
    assert ready == again == CameraState("ready")
    assert blind == CameraState("lost", Fault("camera_failed", "Its pictures cannot be handled (ValueError)."))


def test_a_stuck_driver_stops_progress(watch):
    now, entered, released = [0.0], threading.Event(), threading.Event()

    def hang():
        entered.set()
        released.wait(PATIENCE)

    camera, events = watch(Script("opens", hang, PICTURE).open, clock=lambda: now[0])
    camera.start()
    entered.wait(PATIENCE)
    assert camera.is_making_progress()
    now[0] += STALL_SECONDS + 1
    assert not camera.is_making_progress()
    released.set()
    events(2)
    assert camera.is_making_progress()


def test_a_cue_before_a_folder_opens_is_kept_and_its_end_is_told(watch, tmp_path):
    cv2.imwrite(str(tmp_path / "1.png"), PICTURE.pixels)
    camera, events = watch(opener_for(str(tmp_path), Optics(), DECODER))
    camera.cue()
    camera.start()
    assert events(2)[1].is_throw
    camera.cue()
    assert events(1)[0].status == "ended"
    assert camera.is_making_progress()
