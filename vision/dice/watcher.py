"""From a camera's frames to throws."""

from dataclasses import dataclass

import numpy as np

from vision.dice import shake
from vision.dice.memory import Memory, doubted
from vision.dice.motion import Thumbnail, share
from vision.dice.patches import Place
from vision.dice.reader import Reader
from vision.dice.reading import Kind, ReadDie, Reading
from vision.pixels import Picture

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the frame."""

GLANCE = 0.06
"""Seconds between looks at a tray in which nothing is happening."""
FIRST_READ, CONFIRM = 0.06, 0.06
"""Seconds of stillness before the first reading, and then before the one that confirms it."""
TREMBLE = 4.0
"""How many thumbnail pixels, of about 80 across, the whole picture may move and still count as at rest."""
SECOND_CHANCES = 0.4
"""Seconds for which a trembling picture is read again and again, in the hope of a sharper frame."""
RESTLESS, SAMPLE = 0.4, 0.15
"""Seconds of movement after which the dice themselves are watched, and then the seconds between their readings."""
SLIP = 0.15
"""How many of its sizes a die may seem to move against the others while it lies still."""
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
        self._is_trembling = self._is_dimmed = False
        self._sample: Reading | None = None
        self._sample_due: float | None = None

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
        thrown = None
        if is_new_view:
            self._memory = Memory(view, self._reader.read(picture, expect).dice)
            self._watched, self._anchor, self._due, self._sample_due = (area, frame.shape), view, None, None
        elif self._has_moved(view) or now < self._still_since:
            self._memory.glimpse(view)
            self._anchor, self._still_since, self._due, self._first = view, now, now + FIRST_READ, None
            self._is_trembling = False
            thrown = self._watch_dice(picture, view, now, expect)
        elif self._due is not None and now >= self._due:
            thrown = self._read_at_rest(picture, view, now, expect)
        return Rest(thrown, picture.copy()) if thrown else None

    def _has_moved(self, view: Thumbnail) -> bool:
        """Frames are compared with the first still one, not the last, so that slow movement adds up."""
        if not view.differs_from(self._anchor):
            return False
        self._is_trembling = True
        shift = shake.between(self._anchor.pattern, view.pattern)
        is_tremble = shift is not shake.UNMOVED and shake.reach(view.levels, shift) < TREMBLE
        return not is_tremble or view.differs_from(self._anchor, shift)

    def _read_at_rest(self, picture: Picture, view: Thumbnail, now: float, expect: Kind) -> Reading | None:
        """The dice thrown, if any, once a second reading has confirmed the first."""
        first, reading = self._first, self._reader.read(picture, expect)
        may_retry = self._is_trembling and now - self._still_since < SECOND_CHANCES
        if first is None or (may_retry and not (_lie_still(first, reading) and (reading.sure or not reading.dice))):
            self._first = self._sample = reading
            self._due, self._sample_due = now + CONFIRM, now + SAMPLE if reading.dice else None
            return None
        self._sample_due = None
        return self._settle(picture, view, _confirmed(first, reading), now)

    def _watch_dice(self, picture: Picture, view: Thumbnail, now: float, expect: Kind) -> Reading | None:
        """When the picture will not come to rest, as under a swaying shadow, the dice may have done so anyway."""
        if self._sample_due is None or self._sample_due > now + RESTLESS:
            self._sample, self._sample_due = None, now + RESTLESS
        if now < self._sample_due:
            return None
        earlier, reading = self._sample, self._reader.read(picture, expect)
        has_news = not self._memory.holds(reading.dice) and not self._memory.hands(view, reading.dice).any()
        self._sample, self._sample_due = reading, now + (SAMPLE if has_news else RESTLESS)
        if not (has_news and earlier and _lie_still(earlier, reading)):
            return None
        self._memory.follow_camera(view)
        # Something that has arrived and cannot be read may be a die that is still rolling.
        return None if self._memory.unread(view, reading.dice) else self._settle(picture, view, reading, now)

    def _settle(self, picture: Picture, view: Thumbnail, reading: Reading, now: float) -> Reading:
        self._due, waited = None, now - self._still_since
        if (self._memory.is_lamp_switched(view) and not self._is_dimmed) or waited >= FURNITURE:
            self._memory, self._is_dimmed = Memory(view, reading.dice), False
            return Reading.of([])
        self._memory.follow_camera(view)
        hands = self._memory.hands(view, reading.dice)
        if not hands.any():
            self._is_dimmed = False
            unread = [place.box(picture) for place in self._memory.unread(view, reading.dice)]
            return self._memory.settle(view, Reading.of(reading.dice, [*reading.maybes, *unread]), hands)
        if waited < PATIENCE:
            self._due = self._still_since + PATIENCE
            return Reading.of([])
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


def _twins(first: Reading, second: Reading) -> dict[ReadDie, ReadDie]:
    """Dice of the second reading with the same dice in the first. The whole picture may have slid in between."""

    def after(slide: complex) -> dict[ReadDie, ReadDie]:
        return {
            new: old
            for new in second.dice
            for old in first.dice
            if abs(_centre(new) - _centre(old) - slide) < Place.of(new.box).size / 2
        }

    slides = [_centre(new) - _centre(old) for new in second.dice[:3] for old in first.dice if old.value == new.value]
    return max(map(after, [0, *slides]), key=len)


def _centre(die: ReadDie) -> complex:
    place = Place.of(die.box)
    return complex(place.x, place.y)


def _agree(one: ReadDie, other: ReadDie) -> bool:
    return (one.kind, one.value) == (other.kind, other.value)


def _lie_still(first: Reading, second: Reading) -> bool:
    """Whether two readings show the same faces, at the same distances from each other."""
    twins = _twins(first, second)
    if not len(first.dice) == len(twins) == len(second.dice) or not all(_agree(*pair) for pair in twins.items()):
        return False
    new, old = (np.array([_centre(die) for die in dice]) for dice in (twins.keys(), twins.values()))
    slips = np.abs(np.abs(new - new[:, None]) - np.abs(old - old[:, None]))
    return all(slip.max() < SLIP * Place.of(die.box).size for die, slip in zip(twins, slips, strict=True))


def _confirmed(first: Reading, second: Reading) -> Reading:
    """The second reading, in doubt wherever the first disagrees with it."""
    twins = _twins(first, second)
    dice = [die if die in twins and _agree(die, twins[die]) else doubted(die) for die in second.dice]
    return Reading.of(dice, [*second.maybes, *(die.box for die in first.dice if die not in twins.values())])
