"""Checks in an emulated arm64 root where the installer has run. Their timings say nothing about a Pi."""

import platform

from appliance import PYTHON, run
from installer_checks import keeps_the_systems_numpy

OURS = "import cv2, onnxruntime, pillow_heif, rapidocr"
THEIRS = "import av, picamera2, simplejpeg"
BOTH_AT_WORK = """
import io, numpy, PIL.Image
from vision.pictures import load_picture
grey = numpy.full((32, 32, 3), 99, numpy.uint8)
heic = io.BytesIO()
pillow_heif.from_pillow(PIL.Image.fromarray(grey)).save(heic)
for picture in (simplejpeg.encode_jpeg(grey), heic.getvalue()):
    assert abs(load_picture(picture).mean() - 99) < 3
assert av.VideoFrame.from_ndarray(grey, format="rgb24").to_image().size == (32, 32)
print(f"Pillow {PIL.__version__}, onnxruntime {onnxruntime.__version__}, simplejpeg {simplejpeg.__version__}")
"""
READERS = """
from companion.runtime.doctor import timings
from vision.cards import worker
worker.PATIENCE = 1200  # Emulation is far slower than any Pi.
for finding in (timings.check_dice_reader(), timings.check_known_card(), timings.check_new_card()):
    print(finding.detail)
"""


def is_arm64() -> str:
    assert platform.machine() == "aarch64"
    return platform.platform()


def picamera2_loads_beside_the_readers() -> str:
    run(PYTHON, "-I", "-c", f"{OURS}\n{THEIRS}\n{BOTH_AT_WORK}")
    return "in either order; " + run(PYTHON, "-I", "-c", f"{THEIRS}\n{OURS}\n{BOTH_AT_WORK}").splitlines()[-1]


def both_readers_read() -> str:
    report = run(PYTHON, "-I", "-c", f"{THEIRS}\n{READERS}")
    assert report.count("correctly") == 3, report
    return " ".join(report.splitlines()[-3:])


CHECKS = [is_arm64, keeps_the_systems_numpy, picamera2_loads_beside_the_readers, both_readers_read]
