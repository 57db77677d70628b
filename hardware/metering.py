"""Exposure, colour and focus that suit dice and cards, and then hold still.

Left automatic, a camera changes the whole picture whenever a hand passes, hunts for focus on plain felt, and
brightens a dark tray until every die clips and orange turns yellow. So it measures for a moment and is locked. From
there the exposure is set by what is in the tray, and comes down whenever something clips; the colour is set by the
whitest thing that has lain there. It measures anew only when the room's light has changed for good.
"""

import logging
import math
from abc import abstractmethod
from collections.abc import Callable, Generator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hardware.frames import Frame, FrameSource, Pixels
from hardware.glance import CLIPPED, Glance, Levels

log = logging.getLogger(__name__)

T = TypeVar("T")
Steps = Generator[bool, None, T]
"""Work that takes many frames. It yields once for each, whether that frame is fit to be read."""

MEASURE_SECONDS = 1.5
APPLY_SECONDS = 0.6  # New controls reach the picture several frames later.
LASTING_SECONDS = 3.0  # Longer than a hand rests over the tray.
BRIGHTNESS_RATIO = 1.25
TINT_RATIO = 1.15
DARK_FLOOR = 16  # Keeps the noise of a near-black channel from counting as a large ratio.

GAMMA = 2.2
FLOOR_LEVEL = 125  # Of a bare tray. Anything four times as bright still fits.
TOP_LEVEL = 220  # Of the brightest die or card. Above it, a camera's tone curve bends orange towards yellow.
DARKEST_FLOOR = 12  # Black felt beside white paper is brighter than this, so what still clips then is glare.
CLIPPED_GAIN = 1 / 4  # A clipped level does not tell how far over it is.
BRIGHT_LEVEL, DIM_SECONDS = 150, 120
"""If nothing is this bright for this long, the exposure came down for something that has gone, such as a phone."""
CLOSE_ENOUGH = 1.3
WIDEST_STEP = 2  # Between two exposures that a camera can give: from one flicker to two.
MOST_STEPS = 6

# Logarithms of red over blue, and of green over both. White under the wrong lamp is within them; a yellow die is not.
WHITE_WARMTH, WHITE_GREENNESS = 1.6, 0.4
BALANCING_STEPS = 2  # A camera's tone curve is not quite a gamma.
WHITER = 1.15
STEADY_LEVELS = 4  # A die that still rolls is smeared with the colour of the felt.


def whole_flickers(exposure: float, flicker: float) -> float:
    """The longest time up to `exposure` that leaves no bands under mains light, or itself if there is none.

    A sensor rounds its exposure down to a line, hence the allowance.
    """
    return int(exposure / flicker + 0.05) * flicker or exposure


class _Steady:
    """Tells when a picture has stayed as it is, by the test `is_same`."""

    def __init__(self, seen: Glance, now: float, is_same: Callable[[Glance, Glance], bool]) -> None:
        self._first, self._since, self._is_same = seen, now, is_same

    def has_lasted(self, seen: Glance, now: float) -> bool:
        if not self._is_same(seen, self._first):
            self._first, self._since = seen, now
        return now - self._since >= LASTING_SECONDS


class MeteredSource(FrameSource):
    """A real camera. Subclasses deliver pictures and work the controls, and this decides when and how far."""

    seen: Glance
    """The latest frame."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.is_adjusting = True
        self._clock = clock
        self._steps = self._meter()
        self._is_locked = self._is_focused = self._is_dimmed = False
        self._now = self._bright_at = 0.0
        self._gain = 1.0
        self._tint: Levels = np.ones(3)
        self._whitest = 0.0
        self._glare: NDArray[np.bool_] | None = None

    @abstractmethod
    def capture(self) -> Pixels | None:
        """The next picture as it is, or None for a damaged one. Raises CameraError."""

    @abstractmethod
    def unlock(self) -> None:
        """Hand exposure and white balance to the camera."""

    @abstractmethod
    def lock(self) -> bool:
        """Note the exposure and white balance, for `adjust` to hold. False if the camera has no such controls."""

    @abstractmethod
    def possible(self, gain: float) -> float:
        """What the camera would really give for `gain`. A gain that it does not give could not be taken back later."""

    @abstractmethod
    def adjust(self, gain: float, tint: Levels) -> None:
        """Set the exposure to `gain` times what was locked, and the blue, green and red gains to `tint` times."""

    @abstractmethod
    def focus(self, *, has_detail: bool) -> Steps[bool]:
        """Focus on the tray. If it returns False, it is called once more, when something lies still in the tray."""

    def read(self) -> Frame | None:
        if (pixels := self.capture()) is None:
            return None
        self.seen, self._now = Glance(pixels, self.area), self._clock()
        self.is_adjusting = not next(self._steps)
        return None if self.is_adjusting else Frame(pixels, is_dimmed=self._is_dimmed)

    def wait(self, seconds: float, is_done: Callable[[], bool] = lambda: False) -> Steps[None]:
        """Hold frames back for `seconds`, or until `is_done`."""
        until = self._now + seconds
        while self._now < until and not is_done():
            yield False

    def settle(self) -> Steps[None]:
        """Hold frames back until the controls that were just set show in them."""
        yield from self.wait(APPLY_SECONDS)

    def _meter(self) -> Steps[None]:
        self.unlock()
        measured_at = self._now + MEASURE_SECONDS
        self._is_focused = yield from self.focus(has_detail=False)
        while True:
            yield from self.wait(measured_at - self._now)
            area = self.area
            yield from self._lock_for_the_tray()
            if self.area == area:
                yield from self._hold()
            self._is_focused &= self.area == area  # Whoever marks the tray may just have aimed the camera.
            self.unlock()
            measured_at = self._now + MEASURE_SECONDS

    def _lock_for_the_tray(self) -> Steps[None]:
        automatic = self.seen.floor
        self._gain, self._tint, self._whitest, self._glare = 1.0, np.ones(3), 0.0, None
        self._is_locked = self.lock()
        if not self._is_locked:
            return
        self._gain = self.possible(1)
        yield from self._apply()
        if not (yield from self._expose()) and _is_worse(self.seen.floor, automatic):
            # Some webcams jump to a stale exposure and then take no other. Automatic is better than locked and wrong.
            self.unlock()
            self._is_locked = False
            yield from self.wait(MEASURE_SECONDS)
        log.info("Metered: locked %s, %.2f times the camera's own exposure.", self._is_locked, self._gain)

    def _hold(self) -> Steps[None]:
        """Pass frames on, mending what the things in the tray show to be wrong, until the light or the area changes."""
        area, metered = self.area, self.seen.floor
        light, scene = _Steady(self.seen, self._now, _is_same_light), _Steady(self.seen, self._now, Glance.resembles)
        self._bright_at = self._now
        while True:
            before = self.seen
            yield True
            self._is_dimmed = False
            if self.area != area or (light.has_lasted(self.seen, self._now) and _differs(self.seen.floor, metered)):
                return
            if not self._is_focused and scene.has_lasted(self.seen, self._now) and self.seen.has_detail:
                yield from self.focus(has_detail=True)
                self._is_focused = True
            if self._is_locked:
                floor, gain = self.seen.floor, self._gain
                yield from self._suit_what_lies_there(before)
                self._is_dimmed = self._gain != gain and not _differs(floor, metered)
                # A change of light that is under way stays one.
                metered = (metered + DARK_FLOOR) * np.exp(_change(self.seen.floor, floor)) - DARK_FLOOR

    def _suit_what_lies_there(self, before: Glance) -> Steps[None]:
        if self._glare is not None and self.seen.top() < CLIPPED:
            self._glare = None
        if self._top() >= CLIPPED and not (yield from self._expose()):
            self._glare = self.seen.brightness >= TOP_LEVEL  # Or it would try for ever, blind.
        if self._top() >= BRIGHT_LEVEL:
            self._bright_at = self._now
        elif self._now - self._bright_at > DIM_SECONDS:
            yield from self._expose()
            self._bright_at = self._now
        if self.seen.top() >= BRIGHT_LEVEL and np.abs(self.seen.white - before.white).max() < STEADY_LEVELS:
            yield from self._balance()

    def _top(self) -> float:
        is_comparable = self._glare is not None and self._glare.shape == self.seen.brightness.shape
        return self.seen.top(self._glare if is_comparable else None)

    def _expose(self) -> Steps[bool]:
        """Bring the floor and the brightest thing to their levels. False if the picture does not follow."""
        first, most = self._gain, math.inf
        for _ in range(MOST_STEPS):
            floor, top = max(self.seen.floor.max(), 1), max(self._top(), 1)
            if top < CLIPPED:
                wanted = min(most, self._gain * min(FLOOR_LEVEL / floor, TOP_LEVEL / top) ** GAMMA)
                if _is_close(wanted, self._gain) or _is_close(self.possible(wanted), self._gain):
                    return wanted < WIDEST_STEP * self._gain
                if wanted < self._gain:
                    most = self._gain / CLOSE_ENOUGH  # Or it would go to and fro between two coarse steps.
                self._gain = self.possible(wanted)
                yield from self._apply()
            elif floor > DARKEST_FLOOR:
                most = self._gain / 2  # What clipped may have left by the time that the change shows.
                self._gain = self.possible(self._gain * CLIPPED_GAIN)
                yield from self._apply()
            else:
                self._gain = first
                yield from self._apply()
                self._glare, most = self.seen.brightness >= TOP_LEVEL, math.inf
        return False

    def _balance(self) -> Steps[None]:
        """Make the whitest thing so far grey, if as first locked it would look like white under some lamp."""
        light = self._white_as_locked()
        blue, green, red = np.log(light)
        is_white = abs(red - blue) < WHITE_WARMTH and abs(green - (red + blue) / 2) < WHITE_GREENNESS
        if not is_white or light[1] < self._whitest or not self.seen.is_white_inside():
            return
        first = self._tint
        for _ in range(BALANCING_STEPS):
            if self.seen.white.max() >= CLIPPED or np.ptp(np.log(light * self._tint)) < np.log(TINT_RATIO):
                break
            before, self._tint = self.seen, light[1] / light
            yield from self._apply()
            if not self.seen.is_white_where_it_was(before):
                break
            light = self._white_as_locked()
        self._whitest = WHITER * light[1]
        if self._tint is not first:
            yield from self._expose()

    def _white_as_locked(self) -> Levels:
        light: Levels = (np.maximum(self.seen.white, 1) / 255) ** GAMMA / (self._tint * self._gain)
        return light

    def _apply(self) -> Steps[None]:
        self.adjust(self._gain, self._tint)
        yield from self.settle()


def _is_close(one: float, other: float) -> bool:
    return 1 / CLOSE_ENOUGH < one / other < CLOSE_ENOUGH


def _change(one: Levels, other: Levels) -> Levels:
    change: Levels = np.log((one + DARK_FLOOR) / (other + DARK_FLOOR))
    return change


def _is_brighter_or_darker(one: Levels, other: Levels) -> bool:
    return bool(abs(_change(one, other).mean()) > np.log(BRIGHTNESS_RATIO))


def _is_worse(floor: Levels, other: Levels) -> bool:
    is_further = abs(floor.max() - FLOOR_LEVEL) > abs(other.max() - FLOOR_LEVEL)
    return bool(is_further) and _is_brighter_or_darker(floor, other)


def _is_same_light(one: Glance, other: Glance) -> bool:
    return not _differs(one.floor, other.floor)


def _differs(one: Levels, other: Levels) -> bool:
    return _is_brighter_or_darker(one, other) or bool(np.ptp(_change(one, other)) > np.log(TINT_RATIO))
