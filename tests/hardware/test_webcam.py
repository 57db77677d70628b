import itertools
import sys

import cv2
import numpy as np
import pytest

from hardware.camera import opener_for
from hardware.frames import CameraError, Optics
from hardware.webcam import WebcamSource

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Webcams have device files only on Linux.")


class Capture:
    def __init__(self):
        self.real = cv2.VideoCapture()
        self.properties = {}
        self.is_plugged_in = True

    def isOpened(self):
        return True

    def set(self, name, value):
        self.real.set(name, value)  # It refuses arguments of the wrong type even when closed.
        self.properties[name] = value
        return True

    def read(self):
        return (True, np.full((32, 32, 3), 99, np.uint8)) if self.is_plugged_in else (False, None)

    def release(self):
        pass

    def automatic(self):
        return [self.properties[p] for p in (cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_AUTO_EXPOSURE)]


@pytest.fixture
def device(tmp_path, monkeypatch):
    monkeypatch.setattr("hardware.webcam.WEBCAMS", tmp_path)
    monkeypatch.setitem(sys.modules, "picamera2", None)
    (tmp_path / "usb-Maker_Cam-video-index0").touch()
    return tmp_path / "usb-Maker_Cam-video-index0"


@pytest.fixture
def capture(monkeypatch):
    capture = Capture()
    monkeypatch.setattr(cv2, "VideoCapture", lambda device, backend: capture)
    return capture


def test_a_webcam_is_locked_while_in_use_and_left_automatic(device, capture):
    source = WebcamSource(str(device), Optics(), clock=itertools.count(0, 0.1).__next__)
    assert [source.read() for _ in range(40)][-1].pixels.shape == (32, 32, 3)
    assert capture.automatic() == [0, 0, 1]
    source.close()
    assert capture.automatic() == [1, 1, 3]


def test_auto_follows_a_webcam_being_unplugged_and_plugged_in(device, capture):
    opener = opener_for("auto")
    source = opener()
    capture.is_plugged_in = False
    device.unlink()
    with pytest.raises(CameraError, match="USB cable"):
        source.read()
    with pytest.raises(CameraError, match="No USB webcam"):
        opener()
    device.touch()
    assert isinstance(opener(), WebcamSource)


def test_a_device_that_opencv_cannot_open_is_named(device):
    with pytest.raises(CameraError, match=f"{device.name} cannot be opened"):
        WebcamSource(str(device), Optics())
