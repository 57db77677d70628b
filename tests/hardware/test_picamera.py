"""The ribbon camera, against the real picamera2's signatures and a model of a Camera Module 3."""

import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import numpy as np
import psutil
import pytest

from hardware.camera import opener_for
from hardware.frames import CameraError, Optics
from hardware.picamera import PiCameraSource
from tests.hardware.conftest import MODES as MODULE_3_MODES
from tests.hardware.optics import frames, tray

MODULE_2_MODES = [
    {"size": (640, 480), "bit_depth": 10, "crop_limits": (1000, 752, 1280, 960)},
    {"size": (1640, 1232), "bit_depth": 8, "crop_limits": (0, 0, 3280, 2464)},
    {"size": (1640, 1232), "bit_depth": 10, "crop_limits": (0, 0, 3280, 2464)},
    {"size": (1920, 1080), "bit_depth": 10, "crop_limits": (680, 692, 1920, 1080)},
    {"size": (3280, 2464), "bit_depth": 10, "crop_limits": (0, 0, 3280, 2464)},
]
BLUE = (200, 60, 20)
DIE = "d6", 3, None


def first_frame(source):
    return next(frame for frame in (source.read() for _ in range(300)) if frame)


@pytest.mark.parametrize(
    ("modes", "sensor", "size"),
    [(MODULE_3_MODES, (2304, 1296), (1280, 720)), (MODULE_2_MODES, (1640, 1232), (1280, 962))],
)
def test_the_whole_field_of_view_is_asked_for_in_the_sensors_shape(pi, modes, sensor, size):
    pi.camera.sensor_modes = modes
    pi.open()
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
    pi.camera.capture_arrays.side_effect = lambda names, wait: ([encode(np.full((48, 64, 3), BLUE, np.uint8))], {})
    assert pi.open().capture()[0, 0].tolist() == pytest.approx(BLUE, abs=3)


def test_an_unusable_format_is_named_and_the_camera_released(pi):
    pi.camera.camera_configuration.return_value = {"main": {"format": "MJPEG"}}
    with pytest.raises(CameraError, match="MJPEG"):
        pi.open()
    pi.camera.close.assert_called_once()


@pytest.mark.parametrize(("hertz", "flicker"), [(50, 10_000), (60, 8333)])
@pytest.mark.parametrize("brightness", [0.5, 2, 40])
def test_exposure_is_whole_flickers_unless_the_light_is_too_bright_for_one(pi, hertz, flicker, brightness):
    pi.brightness = brightness
    floor = np.median(first_frame(pi.open(mains_hz=hertz, focus_cm=25)).pixels, (0, 1))
    assert (pi.controls["AeFlickerMode"], pi.controls["AeFlickerPeriod"]) == (1, flicker)
    assert pi.controls["ExposureTime"] < flicker if brightness == 40 else pi.controls["ExposureTime"] % flicker == 0
    assert 105 < floor.max() < 145


def test_on_plain_felt_it_focuses_quickly_then_once_on_the_first_die_and_never_again(pi):
    source = pi.open()
    source.area = 0.25, 0, 1, 0.5
    first_frame(source)
    assert pi.now < 5 and (pi.sweeps, pi.controls["AfMode"], pi.controls["LensPosition"]) == (1, 0, 4.0)
    assert pi.controls["AfWindows"] == [(1152, 0, 3456, 1296)]
    source.area, pi.scene = (0, 0, 1, 1), tray("slate", DIE)
    frames(source, pi, 12)
    pi.brightness = 0.3
    assert frames(source, pi, 12)[-1]
    assert (pi.sweeps, pi.controls["AfMode"], pi.controls["LensPosition"]) == (2, 0, pi.dioptres)


def test_a_sweep_that_starts_late_is_waited_for(pi):
    pi.queued, pi.scene = 25, tray("slate", DIE)
    first_frame(pi.open())
    assert pi.controls["LensPosition"] == pi.dioptres


def test_a_camera_that_was_aimed_after_the_start_focuses_anew_once_the_tray_is_marked(pi):
    pi.scene, source = tray("slate", DIE), pi.open()
    first_frame(source)
    pi.dioptres, source.area = 5.0, (0.1, 0.1, 0.9, 0.9)
    assert frames(source, pi, 12)[-1] and (pi.sweeps, pi.controls["LensPosition"]) == (2, 5.0)


@pytest.mark.parametrize(
    ("found", "focus_cm", "dioptres"),
    [(3.2, None, 3.2), (0.1, None, 4.0), (3.2, 20, 5.0)],
    ids=["found", "far", "given"],
)
def test_focus_is_fixed_at_a_likely_distance(pi, found, focus_cm, dioptres):
    pi.scene, pi.dioptres = tray("slate", DIE), found
    first_frame(pi.open(focus_cm=focus_cm))
    assert (pi.controls["AfMode"], pi.controls["LensPosition"]) == (0, dioptres)


def test_a_camera_without_a_focus_motor_is_still_locked(pi):
    fixed = {name: limits for name, limits in pi.camera.camera_controls.items() if name[:2] not in ("Af", "Le")}
    pi.camera.camera_ctrl_info = pi.camera.camera_controls = fixed
    first_frame(pi.open())
    assert pi.controls["ExposureTime"] and not pi.controls["AwbEnable"]


@pytest.mark.parametrize(("modes", "size"), [(MODULE_3_MODES, (2304, 1296)), (MODULE_2_MODES, (2304, 1730))])
def test_a_still_is_larger_and_leaves_exposure_colour_and_focus_as_they_were(pi, modes, size):
    pi.camera.sensor_modes, pi.scene = modes, tray("slate", DIE)
    source = pi.open()
    before = frames(source, pi, 8)[-1].pixels
    assert source.has_stills and (source.still() == before).all()
    first, still, again = (call.kwargs for call in pi.camera.create_video_configuration.call_args_list)
    assert (still["main"]["size"], again) == (size, first)
    assert all((frame.pixels == before).all() for frame in frames(source, pi, 1)) and pi.sweeps == 1


def test_a_loose_cable_times_out_and_the_capture_is_cancelled_before_closing(real, pi):
    source = pi.open()
    pi.camera.capture_arrays.side_effect = real.TimeoutError
    with pytest.raises(CameraError) as raised:
        source.read()
    assert raised.value.fault.cause == "camera_silent"
    assert type(pi.camera.capture_arrays.call_args.kwargs["wait"]) is float  # True would mean for ever.
    source.close()
    assert [call[0] for call in pi.camera.method_calls[-2:]] == ["cancel_all_and_flush", "close"]


@pytest.fixture
def plugged_in(real, monkeypatch, tmp_path):
    """The cameras that a new libcamera would find, under the real picamera2's own opening."""
    cameras = []
    real.picamera2.libcamera.CameraManager.singleton.side_effect = lambda: SimpleNamespace(cameras=list(cameras))
    monkeypatch.setattr(real.Picamera2._cm, "_cms", None)
    monkeypatch.setitem(sys.modules, "picamera2", real)
    monkeypatch.setattr("hardware.webcam.WEBCAMS", tmp_path)
    return cameras


def cause_of(opener):
    with pytest.raises(CameraError) as raised:
        opener()
    return raised.value.fault.cause


def held_elsewhere(path="/base/axi/i2c@88000/imx708@1a"):
    return MagicMock(id=path, **{"acquire.side_effect": RuntimeError("Device or resource busy")})


def test_a_busy_camera_says_so_and_retrying_leaks_no_descriptor(plugged_in):
    plugged_in.append(held_elsewhere())
    before = psutil.Process().num_fds()
    assert {cause_of(lambda: PiCameraSource(Optics())) for _ in range(30)} == {"camera_busy"}
    assert psutil.Process().num_fds() - before < 5


def test_a_camera_that_was_taken_before_its_buffers_were_refused_is_given_back(real, plugged_in, monkeypatch):
    def take(self):
        self.camera, self.is_open = sensor, True

    plugged_in.append(sensor := held_elsewhere())
    monkeypatch.setattr(real.Picamera2, "_open_camera", take)
    for kind in ("preview", "still", "video"):
        monkeypatch.setattr(real.Picamera2, f"create_{kind}_configuration", MagicMock())
    monkeypatch.setattr(real.picamera2, "CameraConfiguration", MagicMock())
    monkeypatch.setattr(real.picamera2, "DmaAllocator", MagicMock(side_effect=PermissionError))
    monkeypatch.setattr(real.Picamera2._cm, "listen", lambda: None)
    cause_of(lambda: PiCameraSource(Optics()))
    assert (sensor.release.call_count, real.Picamera2._cm.cameras) == (1, {})


def test_auto_finds_a_sensor_that_appears_late_and_leaves_usb_ones_to_opencv(plugged_in):
    opener = opener_for("auto", Optics(), None)
    plugged_in.append(held_elsewhere("/base/axi/usb@200000-1:1.0-046d:0825"))
    assert cause_of(opener) == "no_camera"
    plugged_in.append(held_elsewhere())
    assert cause_of(opener) == "camera_busy"
