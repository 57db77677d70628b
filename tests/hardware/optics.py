"""Models of what real cameras do with light, for trays drawn by `vision.dice.tray`."""

import math
from collections import deque
from functools import cache

import cv2
import numpy as np

from vision.dice.render.sprites import Shadow, lay
from vision.dice.tray import place_die

WIDTH, HEIGHT = 640, 400
FELTS = {"slate": (92, 84, 62), "green": (50, 100, 30), "black": (36, 36, 36), "red": (40, 36, 130), "pale": (225,) * 3}
LINEAR = ((np.arange(256) / 255) ** 2.2).astype(np.float32)
LUMA = np.float32([0.114, 0.587, 0.299])
# An S-shaped tone curve like the Pi's: light, and level, as fractions of full scale.
TONE = [0, 1 / 64, 1 / 16, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 3 / 4, 1], [0, 0.08, 0.23, 0.39, 0.62, 0.76, 0.84, 0.93, 1]
LEVELS = np.round(255 * np.interp(np.linspace(0, 1, 4096), *TONE)).astype(np.uint8)
# What a Camera Module 3's red and blue see of white, against its green, under lamps of these temperatures.
KELVINS = 2500, 2964, 3610, 4640, 5910, 7590
REDS, BLUES = (0.86, 0.75, 0.61, 0.52, 0.44, 0.38), (0.23, 0.32, 0.44, 0.54, 0.62, 0.69)


def lamp(kelvin):
    return np.float32([np.interp(kelvin, KELVINS, BLUES), 1, np.interp(kelvin, KELVINS, REDS)])


@cache
def tray(felt, *dice):
    """How much light each spot gives back, with `dice` in a row."""
    grain = 1 + 0.03 * np.random.default_rng(0).standard_normal((HEIGHT, WIDTH, 1))
    picture = np.clip(grain * FELTS[felt], 0, 255).astype(np.uint8)
    lay(picture, [place_die(die, (220 + 170 * n, 240), 0.4) for n, die in enumerate(dice)], Shadow())
    return LINEAR[picture]


def developed(light):
    return LEVELS[(np.minimum(light, 1) * 4095).astype(np.uint16)]


class Module3:
    """A Camera Module 3 as libcamera drives it. `highlights` is 0.5 on a Pi 5 and 0.2 on a Pi 4.

    Automatic exposure brings the mean to 0.16 of full scale, or further until the brightest 2% reach `highlights`.
    White balance takes the scene for grey, within the mode's lamps. Autofocus needs 16 frames with something to focus
    on, and otherwise sweeps for 65 frames, or 114 at normal speed, and fails. Controls wait behind `queued` requests,
    and a set exposure takes four frames more to pass through the sensor, whose gain ends at 16.
    """

    def __init__(self):
        self.scene, self.kelvin, self.brightness, self.highlights, self.dioptres = tray("slate"), 4000, 1.0, 0.5, 2.5
        self.now, self.sweeps, self.size = 0.0, 0, (WIDTH, HEIGHT)
        self.controls, self._asked, self._on_the_way, self.queued = {}, {}, deque(), 4
        self._focus, self._frames_left, self._made = {"AfState": 0, "LensPosition": 1.0}, 0, (None, None, None)

    def set_controls(self, controls):
        self._asked |= controls

    def restart(self):
        """What was asked for before starting holds from the first frame, and nothing older does."""
        self.controls, self._asked, self._on_the_way = self._asked, {}, deque({} for _ in range(self.queued + 4))

    def capture(self):
        slow = {name: self._asked.pop(name) for name in ("ExposureTime", "AnalogueGain") if name in self._asked}
        self._on_the_way.append(slow)
        self._on_the_way[self.queued] |= self._asked
        self._asked, arrived = {}, self._on_the_way.popleft()
        self.controls |= arrived
        self.now += self.controls["FrameDurationLimits"][0] / 1e6
        self._move_lens(arrived)
        key = id(self.scene), self.kelvin, self.brightness, self.size, dict(self.controls)
        if key != self._made[0]:
            self._made = key, *self._expose()
        return self._made[1], self._made[2] | self._focus | {"ScalerCrop": (0, 0, 4608, 2592)}

    def _expose(self):
        controls, light = self.controls, lamp(self.kelvin) * self.brightness / 30_000
        raw = self.scene[::8, ::8] * light
        if controls.get("AwbEnable", True):
            lamps = np.linspace(*((3000, 5000) if controls.get("AwbMode") == 4 else (2500, 7590)))
            mean = raw.mean((0, 1))
            gains = 1 / lamp(min(lamps, key=lambda kelvin: np.ptp(np.log(mean / lamp(kelvin)))))
        else:
            gains = np.float32([controls["ColourGains"][1], 1, controls["ColourGains"][0]])
        if controls.get("ExposureTime"):
            time, gain = controls["ExposureTime"], min(max(1.12, controls["AnalogueGain"]), 16)
        else:
            luma = np.sort((raw * gains @ LUMA).ravel())
            total = max(0.16 / luma.mean(), self.highlights / luma[-luma.size // 50 :].mean())
            time = min(total / 1.12, 60_000)
            gain = min(total / time, 8)
        picture = cv2.resize(developed(self.scene * (light * gains * time * gain).astype(np.float32)), self.size)
        return picture, {"ExposureTime": int(time), "AnalogueGain": gain, "ColourGains": (gains[2], gains[0])}

    def _move_lens(self, arrived):
        if "AfTrigger" in arrived:
            self._has_detail = np.ptp(self.scene[::8, ::8, 1]) > 0.3
            self._frames_left = 16 if self._has_detail else 65 if self.controls.get("AfSpeed") else 114
            self._focus, self.sweeps = {"AfState": 1, "LensPosition": 9.0}, self.sweeps + 1
        elif not self.controls.get("AfMode"):
            self._focus = {"AfState": 0, "LensPosition": self.controls.get("LensPosition", 1.0)}
        elif self._frames_left:
            self._frames_left -= 1
            if not self._frames_left:
                self._focus = {"AfState": 2, "LensPosition": self.dioptres} if self._has_detail else {"AfState": 3}


class Webcam:
    """Stands in for `cv2.VideoCapture`: 15 frames a second, with exposure, white balance and a focus motor.

    The first two frames after a change of size are dark.
    """

    SIZES = ((640, 360), (1280, 720), (1920, 1080))

    def __init__(self):
        self.real = cv2.VideoCapture()
        self.scene, self.now, self.bad_frames, self.sharp_at = tray("slate"), 0.0, 0, 30
        self.takes_exposure = self.tells_its_focus = True
        self.brightness, self._dark_frames = 1.0, 0
        self.properties, self._made = {cv2.CAP_PROP_FOCUS: 0}, (None, None)

    def isOpened(self):
        return True

    def set(self, name, value):
        self.real.set(name, value)  # It refuses arguments of the wrong type even when closed.
        self.properties[name] = value
        if name == cv2.CAP_PROP_FRAME_HEIGHT:
            self._dark_frames = 2
        return True

    def _size(self):
        return min(self.SIZES, key=lambda size: abs(size[0] - self.properties[cv2.CAP_PROP_FRAME_WIDTH]))

    def get(self, name):
        if name in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT):
            return self._size()[name == cv2.CAP_PROP_FRAME_HEIGHT]
        if name == cv2.CAP_PROP_EXPOSURE and self.properties.get(cv2.CAP_PROP_AUTO_EXPOSURE) != 1:
            return min(round(25 * 0.3 / float(self.scene.mean()) / self.brightness), 600)
        if name == cv2.CAP_PROP_FOCUS and self.properties.get(cv2.CAP_PROP_AUTOFOCUS) and self.tells_its_focus:
            return self.sharp_at
        return self.properties[name]

    def read(self):
        self.now += 1 / 15
        if self.bad_frames:
            self.bad_frames -= 1
            return False, None
        key = id(self.scene), self.brightness, dict(self.properties)
        if key != self._made[0]:
            self._made = key, self._expose()
        self._dark_frames -= 1
        return True, self._made[1] if self._dark_frames < 0 else self._made[1] // 4

    def _expose(self):
        is_stuck = not self.takes_exposure and self.properties.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1
        exposure = 0.1 if is_stuck else self.get(cv2.CAP_PROP_EXPOSURE) / 25
        picture = cv2.resize(developed(self.scene * self.brightness * exposure), self._size())
        off = 0 if self.properties.get(cv2.CAP_PROP_AUTOFOCUS) else self.properties[cv2.CAP_PROP_FOCUS] - self.sharp_at
        return cv2.GaussianBlur(picture, (0, 0), 0.3 + math.fabs(off) / 10)

    def release(self):
        pass


def frames(source, camera, seconds):
    """What `source` gives in that many of the camera's seconds, None included."""
    until, seen = camera.now + seconds, []
    while camera.now < until:
        seen.append(source.read())
    return seen
