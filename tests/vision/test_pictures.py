import struct

import cv2
import numpy as np
import pytest

from vision.dice.reading import Die
from vision.pictures import CROP_SIDE, MAX_BYTES, crop, jpeg, load_picture

PICTURE = np.zeros((60, 100, 3), np.uint8)
PICTURE[:, :50] = (0, 0, 255)


def encoded(suffix, *options):
    return cv2.imencode(suffix, PICTURE, options)[1].tobytes()


def decoded(data):
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)


def load(tmp_path, data):
    (tmp_path / "picture").write_bytes(data)
    return load_picture(tmp_path / "picture")


@pytest.mark.parametrize("form", [(".jpg",), (".png",), (".bmp",), (".webp",), (".webp", cv2.IMWRITE_WEBP_QUALITY, 90)])
def test_each_format_loads_and_is_measured_before_decoding(tmp_path, monkeypatch, form):
    assert cv2.absdiff(load(tmp_path, encoded(*form)), PICTURE).mean() < 4
    monkeypatch.setattr("vision.pictures.MAX_PIXELS", 5999)
    with pytest.raises(ValueError, match="too large: 100 by 60 pixels"):
        load(tmp_path, encoded(*form))


def test_a_phone_picture_is_turned_upright(tmp_path):
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, 6, 0, 0)
    picture = load(tmp_path, b"\xff\xd8\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + encoded(".jpg")[2:])
    assert picture.shape == (100, 60, 3)
    assert picture[10, 30, 2] > 240


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"hello", "not a JPEG"), (encoded(".jpg")[:40], "damaged"), (encoded(".png")[:60], "damaged")],
    ids=["empty", "text", "short JPEG", "short PNG"],
)
def test_a_broken_file_names_its_cause(tmp_path, data, cause):
    with pytest.raises(ValueError, match=cause):
        load(tmp_path, data)


def test_a_huge_file_a_folder_and_a_missing_file_name_their_causes(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 64 MB"):
        load_picture(tmp_path / "huge")
    with pytest.raises(ValueError, match="folder"):
        load_picture(tmp_path)
    with pytest.raises(FileNotFoundError):
        load_picture(tmp_path / "missing")


def test_a_jpeg_is_shrunk_but_never_enlarged():
    assert decoded(jpeg(PICTURE, 25)).shape == (15, 25, 3)
    assert decoded(jpeg(PICTURE, 500)).shape == PICTURE.shape


def test_a_crop_shows_its_die_even_in_a_corner():
    shown = decoded(crop(PICTURE, Die("d6", 1, (0, 0, 20, 20), True)))
    assert shown.shape == (CROP_SIDE, CROP_SIDE, 3)
    assert shown[..., 2].min() > 240
