import sys

import cv2
import pytest

from hardware.camera import opener_for
from hardware.frames import CameraError, Optics
from hardware.glance import CLIPPED
from hardware.webcam import WebcamSource
from tests.hardware.optics import Webcam, frames, tray

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Webcams have device files only on Linux.")


DIE = "d6", 3, None


@pytest.fixture
def device(tmp_path, monkeypatch):
    monkeypatch.setattr("hardware.webcam.WEBCAMS", tmp_path)
    monkeypatch.setitem(sys.modules, "picamera2", None)
    (tmp_path / "usb-Maker_Cam-video-index0").touch()
    return tmp_path / "usb-Maker_Cam-video-index0"


@pytest.fixture
def capture(monkeypatch):
    capture = Webcam()
    monkeypatch.setattr(cv2, "VideoCapture", lambda device, backend: capture)
    return capture


@pytest.fixture
def open_webcam(device, capture):
    return lambda **optics: WebcamSource(str(device), Optics(width=640, **optics), clock=lambda: capture.now)


def automatic(capture):
    return [capture.properties[p] for p in (cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_AUTO_EXPOSURE)]


def test_a_webcam_is_exposed_for_the_dice_and_locked_while_in_use_and_left_automatic(open_webcam, capture):
    capture.scene, source = tray("black"), open_webcam()
    assert frames(source, capture, 8)[-1] and automatic(capture) == [1, 0, 1]
    capture.scene = tray("black", DIE)
    assert 170 < frames(source, capture, 8)[-1].pixels[216, 205].max() < CLIPPED
    assert automatic(capture) == [0, 0, 1]
    source.close()
    assert automatic(capture) == [1, 1, 3]


@pytest.mark.parametrize(
    ("hertz", "brightness", "exposure"), [(50, 0.2, 200), (60, 0.2, 167), (50, 0.1, 400), (50, 0.02, 600)]
)
def test_exposure_is_whole_flickers_and_never_slows_the_frames(open_webcam, capture, hertz, brightness, exposure):
    capture.brightness, source = brightness, open_webcam(mains_hz=hertz)
    frames(source, capture, 5)
    assert all(frames(source, capture, 4)) and automatic(capture)[2] == 1
    assert capture.properties[cv2.CAP_PROP_EXPOSURE] == exposure


def test_one_that_jumps_to_a_stale_exposure_is_left_automatic(open_webcam, capture):
    capture.takes_exposure, source = False, open_webcam()
    frames(source, capture, 10)
    assert all(frames(source, capture, 8)) and automatic(capture)[1:] == [1, 3]


@pytest.mark.parametrize(
    ("focus_cm", "tells_its_focus", "is_automatic", "position"),
    [(None, True, 0, 30), (None, False, 1, 0), (27, True, 0, 31), (10, True, 0, 30)],
    ids=["found", "blurs when frozen", "given", "given, but on another scale"],
)
def test_no_focus_is_kept_that_blurs_the_dice(open_webcam, capture, focus_cm, tells_its_focus, is_automatic, position):
    capture.tells_its_focus, source = tells_its_focus, open_webcam(focus_cm=focus_cm)
    frames(source, capture, 5)
    assert automatic(capture)[0] == (focus_cm is None)
    capture.scene = tray("slate", DIE)
    assert frames(source, capture, 12)[-1]
    assert (automatic(capture)[0], capture.properties[cv2.CAP_PROP_FOCUS]) == (is_automatic, position)


def test_a_still_has_the_largest_size_of_the_same_shape(open_webcam, capture):
    source = open_webcam()
    before = frames(source, capture, 6)[-1].pixels
    assert source.has_stills and source.still().shape == (1080, 1920, 3)
    assert (source.read().pixels == before).all()
    capture.SIZES = (640, 360), (2048, 1536)
    assert not open_webcam().has_stills


def test_a_few_bad_frames_are_no_loose_cable_but_a_second_of_them_is(open_webcam, capture, monkeypatch):
    monkeypatch.setattr("hardware.webcam.RETRY_SECONDS", 0)
    source = open_webcam()
    for capture.bad_frames in (1, 3, 1):
        last = frames(source, capture, 2)[-1]
    assert last
    capture.bad_frames = 99
    with pytest.raises(CameraError) as raised:
        frames(source, capture, 2)
    assert raised.value.fault.cause == "camera_silent"


def test_auto_follows_a_webcam_being_unplugged_and_plugged_in(device, capture):
    opener = opener_for("auto", Optics(), None)
    device.unlink()
    with pytest.raises(CameraError, match="No USB webcam"):
        opener()
    device.touch()
    assert isinstance(opener(), WebcamSource)


def test_a_device_that_opencv_cannot_open_is_named(device):
    with pytest.raises(CameraError, match=f"{device.name} cannot be opened"):
        WebcamSource(str(device), Optics())
