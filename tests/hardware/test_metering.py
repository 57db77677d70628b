import numpy as np

from hardware.metering import Metering

FELT = (90, 120, 80)


class Room:
    """A camera's controls, and ten frames a second of one colour."""

    def __init__(self):
        self.calls = []
        self.now = 0.0
        self.metering = Metering(self)

    def measure(self):
        self.calls.append("measure")

    def is_measuring(self):
        return False

    def lock(self):
        self.calls.append("lock")
        return True

    def unlock(self):
        self.calls.append("unlock")

    def show(self, colour, seconds, dice_rows=0):
        pixels = np.full((160, 160, 3), colour, np.uint8)
        pixels[:dice_rows] = 255
        usable = []
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            usable.append(self.metering.is_usable(pixels, self.now))
        return usable


def locked_room():
    room = Room()
    room.show(FELT, 5)
    room.calls.clear()
    return room


def test_frames_are_held_back_until_the_camera_is_locked():
    room = Room()
    assert not any(room.show(FELT, 1))
    assert room.show(FELT, 3)[-1]
    assert room.calls == ["measure", "lock"]


def test_dice_and_passing_hands_leave_the_camera_locked():
    room = locked_room()
    usable = room.show(FELT, 10, dice_rows=50)
    for _ in range(5):
        usable += room.show((150, 170, 220), 2) + room.show((30, 40, 30), 2)
    assert all(usable)
    assert room.calls == []


def test_a_lasting_change_of_brightness_is_metered_once():
    room = locked_room()
    assert room.show((40, 55, 35), 20)[-1]
    assert room.calls == ["measure", "lock"]


def test_a_warmer_lamp_of_the_same_brightness_is_metered():
    room = locked_room()
    room.show((70, 120, 100), 10)
    assert room.calls == ["measure", "lock"]


def test_a_slow_dusk_is_noticed():
    room = locked_room()
    for percent in range(100, 60, -1):
        room.show([channel * percent // 100 for channel in FELT], 2)
    assert room.calls[:2] == ["measure", "lock"]


def test_a_camera_whose_picture_jumps_on_locking_is_left_automatic():
    room = Room()
    while "lock" not in room.calls:
        room.show(FELT, 0.1)
    room.show((10, 12, 9), 1)
    assert all(room.show(FELT, 30))
    assert room.calls == ["measure", "lock", "unlock"]
