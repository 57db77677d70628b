import io
import struct

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from vision.pictures import MAX_BYTES, PictureError, decode, jpeg, load_picture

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
    monkeypatch.setattr("vision.pictures.MAX_WEBP_PIXELS", 5999)
    with pytest.raises(ValueError, match="too large: 100 by 60 pixels"):
        load(tmp_path, encoded(*form))


def test_a_phone_picture_is_turned_upright(tmp_path):
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, 6, 0, 0)
    picture = load(tmp_path, b"\xff\xd8\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + encoded(".jpg")[2:])
    assert picture.shape == (100, 60, 3)
    assert picture[10, 30, 2] > 240


def saved(image, form, orientation=1):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = orientation
    if form == "HEIC":
        pillow_heif.from_pillow(image).save(file, exif=exif.tobytes())
    else:
        image.save(file, form, exif=exif)
    return file.getvalue()


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "HEIC"])
@pytest.mark.parametrize(("longest", "scale"), [(100, 1), (99, 2), (25, 4)])
def test_bytes_are_turned_upright_and_halved_until_they_fit(form, longest, scale):
    small = decode(saved(Image.fromarray(PICTURE[..., ::-1]), form, orientation=6), longest)
    assert (small.scale, small.picture.shape) == (scale, (100 // scale, 60 // scale, 3))
    assert small.picture[2, 5, 2] > 230 > 30 > small.picture[-2, 5, 2]


@pytest.mark.parametrize(
    ("mode", "grey", "form"),
    [("L", 128, "JPEG"), ("CMYK", (0, 0, 0, 127), "JPEG"), ("I;16", 32896, "PNG"), ("RGBA", "grey", "HEIC")],
)
def test_every_colour_mode_gives_the_same_three_channels(mode, grey, form):
    assert load_picture(saved(Image.new(mode, (64, 64), grey), form))[5, 5] == pytest.approx([128] * 3, abs=3)


def test_a_64_megapixel_photo_is_taken_and_a_200_megapixel_one_refused():
    photo = saved(Image.new("L", (9248, 6936)), "JPEG")
    assert decode(photo).picture.shape == (1734, 2312, 3)
    with pytest.raises(PictureError, match="limit is 70 megapixels") as refusal:
        decode(photo.replace(struct.pack(">HH", 6936, 9248), struct.pack(">HH", 12240, 16320), 1))
    assert refusal.value.cause == "too_many_pixels"


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "HEIC"])
def test_a_picture_cut_short_is_damaged(form):
    noise = np.random.default_rng(0).integers(0, 255, (64, 64, 3), np.uint8)
    with pytest.raises(PictureError, match="damaged"):
        decode(saved(Image.fromarray(noise), form)[:-500])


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
