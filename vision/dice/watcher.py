"""From a camera's frames to throws."""

from collections import deque
from dataclasses import dataclass

from vision.dice import shake
from vision.dice.agreement import confirmed, lie_still
from vision.dice.lean import Pose
from vision.dice.memory import Memory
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
SECOND_CHANCES = 0.4
"""Seconds for which a trembling picture is read again and again, in the hope of a sharper frame."""
RESTLESS, SAMPLE = 0.4, 0.15
"""Seconds of movement after which the dice themselves are watched, and then the seconds between their readings."""
PATIENCE = 2.0
"""Seconds to wait for a still hand to go, before the dice clear of it become a question."""
FURNITURE = 15.0
"""Seconds after which a thing that has not stirred is no hand, but part of the tray."""
POSES = 9
"""So many of the last dice thrown show what lying flat looks like to this camera."""


@dataclass(frozen=True)
class Rest:
    """The tray has come to rest after a change. `picture` shows the tray area; `thrown` has any dice newly thrown.

    It `is_clear` unless a hand is still in the picture; another rest follows when the hand has gone.
    """

    thrown: Reading
    picture: Picture
    is_clear: bool = True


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
        self._agreements = 0
        self._poses: deque[Pose] = deque(maxlen=POSES)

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
        glance = Thumbnail.of(picture, fineness=2)
        if self._due is None and not is_new_view and not glance.differs_from(self._glance):
            return None
        self._glance: Thumbnail = glance
        view, thrown = Thumbnail.of(picture), None
        if is_new_view:
            self._poses.clear()
            self._memory = Memory(view, self._reader.read(picture, expect, self._poses).dice)
            self._watched, self._anchor, self._due, self._sample_due = (area, frame.shape), view, None, None
        elif self._has_moved(view) or now < self._still_since:
            self._memory.glimpse(view)
            self._anchor, self._still_since, self._due, self._first = view, now, now + FIRST_READ, None
            self._is_trembling = False
            thrown = self._watch_dice(picture, view, now, expect)
        elif self._due is not None and now >= self._due:
            thrown = self._read_at_rest(picture, view, now, expect)
        if thrown is None:
            return None
        self._poses.extend(die.pose for die in thrown.dice if die.pose and die.doubt in (None, "cocked"))
        return Rest(thrown, picture.copy(), is_clear=self._due is None)

    def _has_moved(self, view: Thumbnail) -> bool:
        """Frames are compared with the first still one, not the last, so that slow movement adds up."""
        if not view.differs_from(self._anchor):
            return False
        self._is_trembling = True
        shift = shake.between(self._anchor.pattern, view.pattern)
        is_tremble = shift is not shake.UNMOVED and shake.reach(view.levels, shift) < shake.TREMBLE
        return not is_tremble or view.differs_from(self._anchor, shift)

    def _read_at_rest(self, picture: Picture, view: Thumbnail, now: float, expect: Kind) -> Reading | None:
        """The dice thrown, if any, once a second reading has confirmed the first."""
        first, reading = self._first, self._reader.read(picture, expect, self._poses)
        if first is None and self._sample and reading.dice and lie_still(self._sample, reading):
            first = self._sample
        may_retry = self._is_trembling and now - self._still_since < SECOND_CHANCES
        if first is None or (may_retry and not (lie_still(first, reading) and (reading.sure or not reading.dice))):
            self._first = self._sample = reading
            self._due, self._sample_due = now + CONFIRM, now + SAMPLE if reading.dice else None
            return None
        self._sample = self._sample_due = None
        return self._settle(picture, view, confirmed(first, reading), now)

    def _watch_dice(self, picture: Picture, view: Thumbnail, now: float, expect: Kind) -> Reading | None:
        """When the picture will not come to rest, as under a swaying shadow, the dice may have done so anyway."""
        if self._sample_due is None or self._sample_due > now + RESTLESS:
            self._sample, self._sample_due = None, now + RESTLESS
        if now < self._sample_due:
            return None
        earlier, reading = self._sample, self._reader.read(picture, expect, self._poses)
        has_news = not self._memory.holds(reading.dice) and not self._memory.hands(view, reading.dice).any()
        self._sample, self._sample_due = reading, now + (SAMPLE if has_news else RESTLESS)
        self._agreements = self._agreements + 1 if has_news and earlier and lie_still(earlier, reading) else 0
        if not self._agreements:
            return None
        self._memory.follow_camera(view)
        # Something that has arrived and cannot be read may be a die that is still rolling.
        if self._agreements < 3 and self._memory.unread(view, reading.dice):
            return None
        return self._settle(picture, view, reading, now)

    def _settle(self, picture: Picture, view: Thumbnail, reading: Reading, now: float) -> Reading:
        """The dice thrown. Another reading stays due only while a hand is in the picture."""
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
        return Reading.of(map(ReadDie.doubted, self._memory.settle(view, Reading.of(free), hands).dice))


def within(frame: Picture, area: Area | None) -> Picture:
    """The part of `frame` in the tray area."""
    if area is None:
        return frame
    height, width = frame.shape[:2]
    left, top = int(area[0] * width), int(area[1] * height)
    return frame[top : max(top + 1, round(area[3] * height)), left : max(left + 1, round(area[2] * width))]
