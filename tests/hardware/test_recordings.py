import struct
from functools import partial

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from companion.runtime.cameras import DECODER
from hardware import camera
from hardware.frames import Optics, OutOfFramesError
from hardware.recordings import FolderSource, VideoSource

opener_for = partial(camera.opener_for, optics=Optics(), decoder=DECODER)


def grey(level):
    return np.full((32, 48, 3), level, np.uint8)


def save(path, pixels):
    path.write_bytes(cv2.imencode(path.suffix.lower(), pixels)[1].tobytes())


def throw(source):
    source.cue()
    return next(frame for frame in (source.read() for _ in range(5)) if frame)


@pytest.fixture
def video(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (48, 32))
    for number in range(10):
        writer.write(grey(20 * number))
    writer.release()
    return tmp_path / "game.avi"


def test_a_folder_gives_one_picture_per_cue_in_natural_order(tmp_path):
    for name, level in {"roll 10.png": 3, "Roll 2.PNG": 2, "roll 1.bmp": 1, "._roll 1.png": 9, "würfel.png": 4}.items():
        save(tmp_path / name, grey(level))
    (tmp_path / "notes.txt").write_text("no picture")
    (tmp_path / "roll 3.jpg").write_text("damaged")
    (tmp_path / "roll 4.jpg").touch()
    source = FolderSource(tmp_path, DECODER)
    assert source.read() is None
    frames = [throw(source) for _ in range(4)]
    assert [(frame.pixels[0, 0, 0], frame.is_throw) for frame in frames] == [(level, True) for level in (1, 2, 3, 4)]
    assert source.fault == ("bad_picture", f"the file is empty: {tmp_path / 'roll 4.jpg'}")
    assert source.read() is None
    with pytest.raises(OutOfFramesError):
        throw(source)


def test_a_phone_photo_is_turned_upright(tmp_path):
    exif = b"Exif\0\0MM" + struct.pack(">HIHHHIHHI", 42, 8, 1, 0x0112, 3, 1, 6, 0, 0)
    jpeg = cv2.imencode(".jpg", grey(50))[1].tobytes()
    (tmp_path / "a.JPG").write_bytes(jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:])
    assert throw(FolderSource(tmp_path, DECODER)).pixels.shape == (48, 32, 3)


def test_heic_and_jfif_are_throws_too(tmp_path):
    pillow_heif.from_pillow(Image.fromarray(grey(200))).save(tmp_path / "1.HEIC")
    Image.fromarray(grey(100)).save(tmp_path / "2.jfif")
    source = FolderSource(tmp_path, DECODER)
    assert [throw(source).pixels.mean() for _ in range(2)] == pytest.approx([200, 100], abs=3)


@pytest.mark.parametrize(("name", "size", "cause"), [("1.png", 9000, "megapixels"), ("1.gif", 8, "not a JPEG")])
def test_a_picture_that_is_refused_is_named_and_the_next_is_the_throw(tmp_path, name, size, cause):
    Image.new("1", (size, size)).save(tmp_path / name)
    save(tmp_path / "2.png", grey(2))
    source = FolderSource(tmp_path, DECODER)
    assert throw(source).pixels[0, 0, 0] == 2
    assert cause in source.fault.detail and source.fault.detail.endswith(name)


def test_a_video_keeps_to_its_own_speed(video):
    now = [0.0]
    source = VideoSource(video, clock=lambda: now[0])

    def frame_at(seconds):
        now[0] = seconds
        frame = source.read()
        return frame and round(frame.pixels.mean() / 20)

    assert [frame_at(seconds) for seconds in (0, 0.09, 0.11, 0.55, 0.61)] == [0, None, 1, 5, 6]
    with pytest.raises(OutOfFramesError):
        frame_at(5)
    source.close()


def test_a_choice_of_camera_is_understood(video):
    assert opener_for(" None ") is None
    with pytest.raises(ValueError, match=r"cannot be reached|no folder"):
        opener_for("too long a name" * 100)
    assert isinstance(opener_for(str(video))(), VideoSource)
    assert isinstance(opener_for(f"{video.parent} ")(), FolderSource)
    assert opener_for("/dev/v4l/by-id/plugged-in-later") is not None


@pytest.mark.parametrize(
    ("name", "cause"), [("absent", "no folder, video or device"), ("a.png", "single picture"), ("a.mp4", "not a video")]
)
def test_a_choice_that_cannot_work_is_refused_with_its_cause(tmp_path, name, cause):
    save(tmp_path / "a.png", grey(1))
    (tmp_path / "a.mp4").write_text("damaged")
    with pytest.raises(ValueError, match=cause):
        opener_for(str(tmp_path / name))
