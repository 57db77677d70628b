"""The ribbon camera, against the real picamera2's signatures and a model of a Camera Module 3."""

import importlib
import itertools
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, create_autospec

import cv2
import numpy as np
import pytest

from hardware.camera import opener_for
from hardware.frames import CameraError, Optics
from hardware.picamera import PiCameraSource

# What picamera2 imports that a laptop lacks.
ABSENT = [
    *("av", "Imath", "jsonschema", "kms", "libarchive", "libcamera", "OpenEXR", "piexif", "PIL", "pidng"),
    *("pidng.camdefs", "pidng.core", "prctl", "pykms", "simplejpeg", "tqdm", "videodev2"),
]
MODULE_3_MODES = [
    {"size": (1536, 864), "bit_depth": 10, "crop_limits": (768, 432, 3072, 1728)},
    {"size": (2304, 1296), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
    {"size": (4608, 2592), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
]
MODULE_2_MODES = [
    {"size": (640, 480), "bit_depth": 10, "crop_limits": (1000, 752, 1280, 960)},
    {"size": (1640, 1232), "bit_depth": 8, "crop_limits": (0, 0, 3280, 2464)},
    {"size": (1640, 1232), "bit_depth": 10, "crop_limits": (0, 0, 3280, 2464)},
    {"size": (1920, 1080), "bit_depth": 10, "crop_limits": (680, 692, 1920, 1080)},
    {"size": (3280, 2464), "bit_depth": 10, "crop_limits": (0, 0, 3280, 2464)},
]
FOCUS_CONTROLS = ["AfMode", "AfTrigger", "LensPosition"]
OTHER_CONTROLS = [
    *("AeFlickerMode", "AeFlickerPeriod", "AnalogueGain", "AwbEnable", "ColourGains", "ExposureTime"),
    "FrameDurationLimits",
]
BLUE = (200, 60, 20)


@pytest.fixture(scope="module")
def real():
    with pytest.MonkeyPatch.context() as patch:
        for name in ABSENT:
            patch.setitem(sys.modules, name, MagicMock())
        module = importlib.import_module("picamera2")
    for name in [name for name in sys.modules if name.partition(".")[0] == "picamera2"]:
        del sys.modules[name]
    return module


@pytest.fixture(scope="module")
def spec(real):
    return create_autospec(real.Picamera2)


@pytest.fixture
def pi(real, spec, monkeypatch):
    camera = spec.return_value
    camera.reset_mock(side_effect=True)
    spec.side_effect = None
    spec.global_camera_info.return_value = [{"Id": "/base/axi/i2c@88000/imx708@1a"}]
    rig = SimpleNamespace(
        camera=camera,
        spec=spec,
        controls=real.Controls(camera),  # The real one, which refuses a control that is not advertised.
        pixels=np.full((48, 64, 3), BLUE, np.uint8),
        metadata={"ExposureTime": 26_000, "AnalogueGain": 2.0, "ColourGains": (1.9, 1.6)}
        | {"AfState": 2, "LensPosition": 3.2},
    )
    camera.camera_ctrl_info = camera.camera_controls = dict.fromkeys(FOCUS_CONTROLS + OTHER_CONTROLS)
    camera.camera_properties = {"ColorFilterArrangement": 0}
    camera.sensor_modes = MODULE_3_MODES
    camera.camera_configuration.return_value = {"main": {"format": "RGB888"}}
    camera.set_controls.side_effect = rig.controls.set_controls
    camera.capture_arrays.side_effect = lambda names, wait: ([rig.pixels], rig.metadata)
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=spec))
    return rig


def open_source(**optics):
    return PiCameraSource(Optics(**optics), clock=itertools.count(0, 0.1).__next__)


def first_frame(source):
    return next(frame for frame in (source.read() for _ in range(200)) if frame)


@pytest.mark.parametrize(
    ("modes", "sensor", "size"),
    [(MODULE_3_MODES, (2304, 1296), (1280, 720)), (MODULE_2_MODES, (1640, 1232), (1280, 962))],
)
def test_the_whole_field_of_view_is_asked_for_in_the_sensors_shape(pi, modes, sensor, size):
    pi.camera.sensor_modes = modes
    open_source()
    asked = pi.camera.create_video_configuration.call_args.kwargs
    assert asked["sensor"] == {"output_size": sensor, "bit_depth": 10}
    assert asked["main"] == {"format": "RGB888", "size": size}


def nv12(picture):
    planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420)
    height, width = picture.shape[:2]
    return np.vstack([planes[:height], planes[height:].reshape(2, -1).T.reshape(-1, width)])


@pytest.mark.parametrize(
    ("granted", "encode"), [("RGB888", np.copy), ("BGR888", lambda p: p[..., ::-1]), ("NV12", nv12)]
)
def test_blue_comes_out_blue_in_whatever_format_was_granted(pi, granted, encode):
    pi.camera.camera_configuration.return_value = {"main": {"format": granted}}
    pi.pixels = encode(pi.pixels)
    assert first_frame(open_source()).pixels[0, 0].tolist() == pytest.approx(BLUE, abs=3)


def test_an_unusable_format_is_named_and_the_camera_released(pi):
    pi.camera.camera_configuration.return_value = {"main": {"format": "MJPEG"}}
    with pytest.raises(CameraError, match="MJPEG"):
        open_source()
    pi.camera.close.assert_called_once()


@pytest.mark.parametrize(
    ("hertz", "measured", "locked"),
    [(50, 26_000, 20_000), (60, 26_000, 24_999), (50, 29_990, 30_000), (50, 4000, 4000)],
)
def test_exposure_is_locked_to_whole_flickers_at_the_same_brightness(pi, hertz, measured, locked):
    pi.metadata["ExposureTime"] = measured
    first_frame(open_source(mains_hz=hertz))
    assert (pi.controls.AeFlickerMode, pi.controls.AeFlickerPeriod) == (1, {50: 10_000, 60: 8333}[hertz])
    assert pi.controls.ExposureTime == locked
    assert pi.controls.AnalogueGain * locked == pytest.approx(2.0 * measured)
    assert pi.controls.ColourGains == (1.9, 1.6)


@pytest.mark.parametrize(
    ("state", "found", "focus_cm", "dioptres"),
    [(2, 3.2, None, 3.2), (3, 9.0, None, 4.0), (1, 9.0, None, 4.0), (2, 0.1, None, 4.0), (2, 3.2, 20, 5.0)],
    ids=["found", "failed", "hunts for ever", "far away", "given"],
)
def test_focus_is_fixed_at_a_likely_distance(pi, state, found, focus_cm, dioptres):
    pi.metadata |= {"AfState": state, "LensPosition": found}
    first_frame(open_source(focus_cm=focus_cm))
    assert (pi.controls.AfMode, pi.controls.LensPosition) == (0, dioptres)


def test_a_camera_without_a_focus_motor_is_still_locked(pi):
    pi.camera.camera_ctrl_info = pi.camera.camera_controls = dict.fromkeys(OTHER_CONTROLS)
    first_frame(open_source())
    assert pi.controls.ExposureTime == 20_000


def test_a_dimmed_room_is_metered_again(pi):
    source = open_source()
    first_frame(source)
    pi.pixels = pi.pixels // 3
    pi.metadata["ExposureTime"] = 70_000
    assert None in [source.read() for _ in range(40)]
    assert (pi.controls.ExposureTime, pi.controls.AwbEnable) == (0, True)
    first_frame(source)
    assert pi.controls.ExposureTime == 70_000


def test_a_loose_cable_times_out_and_the_capture_is_cancelled_before_closing(real, pi):
    source = open_source()
    pi.camera.capture_arrays.side_effect = real.TimeoutError
    with pytest.raises(CameraError, match="cable"):
        source.read()
    assert type(pi.camera.capture_arrays.call_args.kwargs["wait"]) is float  # True would mean for ever.
    source.close()
    assert [call[0] for call in pi.camera.method_calls[-2:]] == ["cancel_all_and_flush", "close"]


def test_a_busy_camera_says_so(pi):
    pi.spec.side_effect = RuntimeError("Camera __init__ sequence did not complete.")
    with pytest.raises(CameraError, match="another program"):
        open_source()


def test_auto_takes_the_ribbon_camera_and_leaves_usb_ones_to_opencv(pi, monkeypatch, tmp_path):
    monkeypatch.setattr("hardware.webcam.WEBCAMS", tmp_path)
    assert isinstance(opener_for("auto")(), PiCameraSource)
    pi.spec.global_camera_info.return_value = [{"Id": "/base/axi/usb@200000-1:1.0-046d:0825"}]
    with pytest.raises(CameraError, match=r"No USB webcam.*No ribbon camera"):
        opener_for("auto")()
