"""From a camera's frames to throws."""

from dataclasses import dataclass

from vision.dice.memory import Memory, doubted
from vision.dice.motion import Thumbnail, share
from vision.dice.patches import Place
from vision.dice.reader import Reader
from vision.dice.reading import Kind, Reading
from vision.pixels import Picture

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the frame."""

GLANCE = 0.06
"""Seconds between looks at a tray in which nothing is happening."""
FIRST_READ, CONFIRM = 0.06, 0.06
"""Seconds of stillness before the first reading, and then before the one that confirms it."""
PATIENCE = 2.0
"""Seconds to wait for a still hand to go, before the dice clear of it become a question."""
FURNITURE = 15.0
"""Seconds after which a thing that has not stirred is no hand, but part of the tray."""


@dataclass(frozen=True)
class Rest:
    """The tray has come to rest after a change. `picture` shows the tray area; `thrown` has any dice newly thrown."""

    thrown: Reading
    picture: Picture


class Watcher:
    """Reports each throw once. Dice that lie in the first frame, or in the first after `area` changes, are no throw."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._area: Area | None = None
        self._watched: tuple[Area | None, tuple[int, ...]] | None = None
        self._still_since = self._looked = 0.0
        self._due: float | None = None
        self._first: Reading | None = None
        self._is_dimmed = False

    @property
    def area(self) -> Area | None:
        """The part of the frame to watch, or None for all of it. Setting an empty one raises ValueError."""
        return self._area

    @area.setter
    def area(self, area: Area | None) -> None:
        if area is not None and not (0 <= area[0] < area[2] <= 1 and 0 <= area[1] < area[3] <= 1):
            raise ValueError(f"a tray area is left, top, right and bottom between 0 and 1, not {area}")
        self._area = area

    def see(self, frame: Picture, now: float, expect: Kind, *, is_dimmed: bool = False) -> Rest | None:
        """Take the frame of `now` seconds on a steady clock, and say if the tray has just come to rest.

        `is_dimmed` says that the camera has just lowered its exposure for what arrived, so no lamp was switched.
        """
        self._is_dimmed |= is_dimmed
        area = self._area
        is_new_view = self._watched != (area, frame.shape)
        if self._due is None and not is_new_view and 0 <= now - self._looked < GLANCE:
            return None
        self._looked = now
        picture = within(frame, area)
        view = Thumbnail.of(picture)
        if is_new_view:
            self._memory = Memory(view, self._reader.read(picture, expect).dice)
            self._watched, self._anchor, self._due = (area, frame.shape), view, None
        elif view.has_moved_since(self._anchor) or now < self._still_since:
            # Frames are compared with the first still one, not the last, so that slow movement adds up.
            self._memory.glimpse(view)
            self._anchor, self._still_since, self._due, self._first = view, now, now + FIRST_READ, None
        elif self._due is not None and now >= self._due:
            reading = self._reader.read(picture, expect)
            if self._first is None:
                self._first, self._due = reading, now + CONFIRM
            else:
                thrown = self._settle(view, _confirmed(self._first, reading), now)
                return Rest(thrown or Reading.of([]), picture.copy())
        return None

    def _settle(self, view: Thumbnail, reading: Reading, now: float) -> Reading | None:
        self._due, waited = None, now - self._still_since
        if (self._memory.is_lamp_switched(view) and not self._is_dimmed) or waited >= FURNITURE:
            self._memory, self._is_dimmed = Memory(view, reading.dice), False
            return None
        self._memory.follow_camera(view, reading.dice)
        hands = self._memory.hands(view, reading.dice)
        if not hands.any():
            self._is_dimmed = False
            return self._memory.settle(view, reading, hands)
        if waited < PATIENCE:
            self._due = self._still_since + PATIENCE
            return None
        self._due = self._still_since + FURNITURE
        free = [die for die in reading.dice if share(hands, view.mask([Place.of(die.box)], 2.6)) < 0.08]
        return Reading.of(map(doubted, self._memory.settle(view, Reading.of(free), hands).dice))


def within(frame: Picture, area: Area | None) -> Picture:
    """The part of `frame` in the tray area."""
    if area is None:
        return frame
    height, width = frame.shape[:2]
    left, top = int(area[0] * width), int(area[1] * height)
    return frame[top : max(top + 1, round(area[3] * height)), left : max(left + 1, round(area[2] * width))]


def _confirmed(first: Reading, second: Reading) -> Reading:
    """The second reading, in doubt wherever the first disagrees with it."""
    dice, missing = [], list(first.dice)
    for die in second.dice:
        twin = next((other for other in missing if Place.of(other.box).is_same(Place.of(die.box))), None)
        if twin:
            missing.remove(twin)
        dice.append(die if twin and (twin.kind, twin.value) == (die.kind, die.value) else doubted(die))
    return Reading.of(dice, [*second.maybes, *(die.box for die in missing)])
