"""Exposure and colour, on the model of libcamera's rules and through the real watcher and reader."""

import numpy as np
import pytest

from hardware.glance import CLIPPED
from tests.hardware.optics import FELTS, LINEAR, frames, tray
from vision.dice.reader import Reader
from vision.dice.watcher import Watcher

ORANGE = "monster", "orange", None
SKIN = LINEAR[[130, 160, 215]]


def settled(pi, felt="slate"):
    pi.scene = tray(felt)
    source = pi.open(focus_cm=25)
    assert frames(source, pi, 6)[-1]
    return source


def with_patch(scene, light, rows=slice(20, 120), columns=slice(20, 200)):
    scene = scene.copy()
    scene[rows, columns] = light
    return scene


def exposure(pi):
    return pi.controls["ExposureTime"] * pi.controls["AnalogueGain"]


@pytest.fixture(scope="module")
def reader():
    return Reader()


def test_left_to_itself_the_camera_turns_orange_yellow(pi):
    pi.scene = tray("black")
    pi.open()
    metered = pi.capture()[1]
    pi.scene, pi.controls = tray("black", ORANGE), pi.controls | metered
    _, green, red = pi.capture()[0][240, 220]
    assert green == red == 255


@pytest.mark.parametrize(("highlights", "kelvin"), [(0.5, 2700), (0.2, 6000)], ids=["Pi 5, lamp", "Pi 4, day"])
@pytest.mark.parametrize("felt", FELTS)
def test_the_first_throw_is_read_once_and_orange_on_any_felt(pi, reader, felt, highlights, kelvin):
    pi.highlights, pi.kelvin = highlights, kelvin
    source, watcher, throws = settled(pi, felt), Watcher(reader), []
    watcher.see(source.read().pixels, pi.now, "monster")
    pi.scene, until = tray(felt, ORANGE), pi.now + 4
    while pi.now < until:
        if frame := source.read():
            rest = watcher.see(frame.pixels, pi.now, "monster", is_dimmed=frame.is_dimmed)
            throws += [rest] if rest and rest.thrown.dice else []
    assert [[die.value for die in throw.thrown.dice] for throw in throws] == [["orange"]]
    assert throws[0].picture[240, 220].max() < CLIPPED


@pytest.mark.parametrize(("felt", "kelvin"), [("green", 2700), ("red", 4500), ("slate", 3000)])
def test_white_comes_out_grey_whatever_the_felt(pi, felt, kelvin):
    pi.kelvin = kelvin
    source = settled(pi, felt)
    pi.scene = with_patch(pi.scene, 0.85)
    white = frames(source, pi, 5)[-1].pixels[50, 50].astype(int)
    assert np.ptp(white) < 12 and 190 < white.max() < CLIPPED


@pytest.mark.parametrize(("colour", "top"), [(SKIN, 0), (LINEAR[[30, 215, 240]], 20)], ids=["a hand", "a yellow die"])
def test_what_is_not_white_leaves_the_colour_alone(pi, colour, top):
    source = settled(pi, "black")
    gains = pi.controls["ColourGains"]
    pi.scene = with_patch(pi.scene, colour, slice(top, 120))
    assert frames(source, pi, 5)[-1] and pi.controls["ColourGains"] == gains


def test_once_it_suits_the_dice_nothing_that_passes_changes_it(pi):
    source = settled(pi)
    pi.scene = tray("slate", ORANGE)
    frames(source, pi, 4)
    controls, seen = dict(pi.controls), []
    hand = with_patch(tray("slate"), SKIN, slice(0, 400), slice(0, 400))
    glint = with_patch(tray("slate"), 50, slice(50, 53))
    for pi.scene, seconds in [(hand, 2), (tray("slate"), 4), (glint, 1), (tray("slate", ORANGE), 4)]:
        seen += frames(source, pi, seconds)
    assert all(seen) and pi.controls == controls


def test_glare_that_no_exposure_cures_is_put_up_with(pi):
    source = settled(pi)
    before = exposure(pi)
    pi.scene = with_patch(pi.scene, 500, slice(0, 30), slice(0, 30))
    frames(source, pi, 4)
    assert all(frames(source, pi, 8)) and exposure(pi) == pytest.approx(before, rel=0.3)


def test_the_exposure_comes_back_after_a_bright_screen_has_left(pi, monkeypatch):
    monkeypatch.setattr("hardware.metering.DIM_SECONDS", 10)
    source = settled(pi)
    before = exposure(pi)
    pi.scene = with_patch(pi.scene, 4)
    frames(source, pi, 12)
    assert exposure(pi) < before / 5
    pi.scene = tray("slate")
    assert frames(source, pi, 14)[-1] and exposure(pi) == pytest.approx(before, rel=0.3)


def test_only_the_tray_area_is_metered(pi):
    source = settled(pi)
    pi.scene = with_patch(tray("slate"), 3, slice(0, 400), slice(0, 400))
    assert frames(source, pi, 12)[-1].pixels[200, 500].max() < 60
    source.area = 0.65, 0, 1, 1
    assert 105 < frames(source, pi, 6)[-1].pixels[200, 500].max() < 145


@pytest.mark.parametrize(("brightness", "kelvin"), [(0.3, 4000), (5, 4000), (1, 2700)])
def test_a_lasting_change_of_light_is_metered_once_and_says_so(pi, brightness, kelvin):
    source = settled(pi)
    pi.brightness, pi.kelvin = brightness, kelvin
    states = [(source.read() is None, source.is_adjusting) for _ in range(150)]
    assert set(states) == {(False, False), (True, True)}
    seen = frames(source, pi, 8)
    assert all(seen) and 105 < np.median(seen[-1].pixels, (0, 1)).max() < 145


@pytest.mark.parametrize("queued", [4, 7, 12])
def test_a_picture_is_judged_only_once_the_new_exposure_shows_in_it(pi, queued):
    pi.queued = queued
    source = settled(pi, "black")
    pi.scene = tray("black", ORANGE)
    reds = {frame.pixels[240, 220, 2] for frame in frames(source, pi, 10)[1:] if frame}
    assert len(reds) == 1 and 195 < reds.pop() < CLIPPED and pi.controls["ExposureTime"]


def test_a_room_too_dim_for_the_felt_still_shows_dice_unclipped_and_is_not_tried_again(pi, monkeypatch):
    monkeypatch.setattr("hardware.metering.DIM_SECONDS", 3)
    pi.brightness = 0.07
    source = settled(pi, "black")
    assert all(frames(source, pi, 8)) and pi.controls["AnalogueGain"] == pytest.approx(16)
    pi.scene = with_patch(pi.scene, 0.85)
    assert 190 < frames(source, pi, 5)[-1].pixels[50, 50].max() < CLIPPED


def test_a_slow_dusk_is_noticed(pi):
    source = settled(pi)
    before = exposure(pi)
    for pi.brightness in np.linspace(1, 0.4, 12):
        frames(source, pi, 2)
    assert exposure(pi) > 1.4 * before
