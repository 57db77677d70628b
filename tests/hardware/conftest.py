"""The ribbon camera's rig: the real picamera2, on a model of a Camera Module 3."""

import importlib
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, create_autospec

import pytest

from hardware.frames import Optics
from hardware.picamera import PiCameraSource
from tests.hardware.optics import Module3

# What picamera2 imports that a laptop lacks.
ABSENT = [
    *("av", "Imath", "jsonschema", "kms", "libarchive", "libcamera", "OpenEXR", "piexif", "pidng"),
    *("pidng.camdefs", "pidng.core", "prctl", "pykms", "simplejpeg", "tqdm", "videodev2"),
]
MODES = [
    {"size": (1536, 864), "bit_depth": 10, "crop_limits": (768, 432, 3072, 1728)},
    {"size": (2304, 1296), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
    {"size": (4608, 2592), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
]
CONTROLS = [
    *("AfMetering", "AfMode", "AfSpeed", "AfTrigger", "AfWindows", "LensPosition", "AeFlickerMode", "AeFlickerPeriod"),
    *("AnalogueGain", "AwbEnable", "AwbMode", "ColourGains", "ExposureTime", "FrameDurationLimits"),
]


@pytest.fixture(scope="session")
def real():
    with pytest.MonkeyPatch.context() as patch:
        for name in ABSENT:
            patch.setitem(sys.modules, name, MagicMock())
        module = importlib.import_module("picamera2")
    for name in [name for name in sys.modules if name.partition(".")[0] == "picamera2"]:
        del sys.modules[name]
    return module


@pytest.fixture(scope="session")
def spec(real):
    return create_autospec(real.Picamera2, instance=True)


@pytest.fixture
def pi(real, spec, monkeypatch):
    """The model, with `open` for a source on it, and `camera` for the calls that picamera2 would get."""
    model, camera = Module3(), spec
    camera.reset_mock(side_effect=True)
    camera.camera_ctrl_info = camera.camera_controls = dict.fromkeys(CONTROLS) | {"AnalogueGain": (1.12, 16, None)}
    camera.camera_properties = {"ColorFilterArrangement": 0}
    camera.sensor_modes = MODES
    camera.camera_configuration.return_value = {"main": {"format": "RGB888"}}

    def set_controls(controls):
        real.Controls(camera, controls)  # It refuses a control that is not advertised.
        model.set_controls(controls)

    def capture_arrays(names, wait):
        pixels, metadata = model.capture()
        return [pixels], metadata

    camera.set_controls.side_effect = set_controls
    camera.capture_arrays.side_effect = capture_arrays
    camera.start.side_effect = model.restart
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=None))
    monkeypatch.setattr("hardware.picamera._open", lambda picamera2: camera)
    model.camera = camera
    model.open = lambda **optics: PiCameraSource(Optics(**optics), clock=lambda: model.now)
    return model
