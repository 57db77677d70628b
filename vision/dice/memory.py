"""What lay in the tray when it was last still, and so which dice are newly thrown."""

import itertools
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.dice import arrivals, motion, shake
from vision.dice.motion import Mask, Thumbnail, share
from vision.dice.patches import Place
from vision.dice.reading import ReadDie, Reading
from vision.dice.shake import Shift

STAYED, NUDGED = 0.35, 2.5
"""Distances in die sizes."""
UPSET = 0.15
"""When this share of the tray has changed colour, it was the tray or the camera that moved the dice."""
GLIMPSES = 300


def _places(dice: Sequence[ReadDie]) -> list[Place]:
    return [Place.of(die.box) for die in dice]


def _gap(one: ReadDie, other: ReadDie) -> float:
    """The distance between two dice, in die sizes."""
    here, there = _places([one, other])
    return here.distance(there) / max(here.size, there.size)


def _may_be_one(old: ReadDie, new: ReadDie) -> bool:
    if not (old.sure and new.sure) and _gap(old, new) < 1:
        return True
    return (old.kind, old.value) == (new.kind, new.value) and (old.body == new.body or not (old.body and new.body))


def _carried(die: ReadDie, shift: Shift) -> ReadDie:
    place, (left, top, right, bottom) = Place.of(die.box), die.box
    x, y = np.rint(shift @ (place.x, place.y, 1) - (place.x, place.y)).astype(int).tolist()
    return replace(die, box=(left + x, top + y, right + x, bottom + y))


class Memory:
    """The tray at one still moment, and glimpses of what has covered it since."""

    def __init__(self, view: Thumbnail, dice: Sequence[ReadDie]) -> None:
        self._view, self._dice = view, list(dice)
        self._bare = view.without(_places(dice))
        self._hands = view.mask([], 0)
        self._glimpses: deque[Mask] = deque(maxlen=GLIMPSES)
        self._shift = shake.UNMOVED
        """How the camera had moved from the remembered view at the last glimpse."""
        self._slack = 0.0
        self._unseen = view.mask([], 0)
        """What the camera's movement has brought into view."""

    def glimpse(self, view: Thumbnail) -> None:
        """Note a frame in which things are moving."""
        self._shift = self._camera_shift(view)
        if self._shift is not shake.UNMOVED:
            view = view.moved(shake.undone(self._shift))
        self._glimpses.append(motion.differences(view.levels, self._bare)[0])

    def is_lamp_switched(self, view: Thumbnail) -> bool:
        """Whether the light has changed too much to compare the tray with what it was."""
        return abs(float(motion.light_change(view.levels, self._bare).mean())) > motion.LAMP_SWITCH

    def hands(self, view: Thumbnail, dice: Sequence[ReadDie]) -> Mask:
        """Where hands are in `view`, which is the last one glimpsed or followed."""
        bare, slack = self._bare, self._slack
        if self._shift is not shake.UNMOVED:
            bare, slack = shake.moved(bare, self._shift, onto=view.levels), motion.SLACK
        return motion.hands(view, bare, _places(dice), slack)

    def holds(self, dice: Sequence[ReadDie]) -> bool:
        """Whether every one of `dice` in the last glimpse lay there already."""
        carried = [_carried(die, shake.enlarged(self._shift, 1 / self._view.scale)) for die in self._dice]
        return all(any(_gap(old, new) < STAYED and _may_be_one(old, new) for old in carried) for new in dice)

    def unread(self, view: Thumbnail, dice: Sequence[ReadDie]) -> list[Place]:
        """Where things like `dice`, other than those, have arrived. `view` is the last one followed."""
        return arrivals.unread(view, self._view, _places(dice), self._slack) if dice else []

    def settle(self, view: Thumbnail, reading: Reading, hands: Mask) -> Reading:
        """Remember the tray as it is now, but for what is under `hands`, and return the dice that were thrown."""
        changed, tinted = motion.differences(view.levels, self._view.levels, self._slack)
        is_upset = (tinted > (hands | self._hands | view.mask(_places([*reading.dice, *self._dice]), 2))).mean() > UPSET
        changed |= self._hands

        def has_changed(place: Place) -> bool:
            return share(changed, view.mask([place], 1)) > 0.12

        def is_hidden(die: ReadDie) -> bool:
            place = Place.of(die.box)
            return share(hands, view.mask([place], 2)) > 0.1 or not has_changed(place)

        pairs, fresh, gone = self._pair(reading.dice)
        thrown = [die for die in fresh if has_changed(Place.of(die.box))]
        unchanged = [die for die in fresh if die not in thrown]
        # A die may show no change if it is of the ground's shade or in a part never seen, or has only tipped over.
        hints = changed | self._unseen if thrown else view.mask([], 0)
        thrown += [
            die.doubted()
            for die in unchanged
            if share(hints, view.mask([Place.of(die.box)], 1.5)) > 0 or any(_gap(old, die) < STAYED for old in gone)
        ]
        if thrown or not (is_upset or _moved_as_one(pairs)):
            stirred = [(old, new) for old, new in pairs if _gap(old, new) > STAYED or has_changed(Place.of(new.box))]
            thrown += [die for old, new in stirred if (die := self._thrown_again(old, new))]
        hidden = [old for old in gone if is_hidden(old) and all(_gap(old, die) > 0.7 for die in reading.dice)]

        self._view, self._dice, self._hands = view, [*reading.dice, *hidden], hands
        covered = view.mask(_places(self._dice), 2) | cv2.dilate(hands, np.ones((5, 5))).astype(np.uint8)
        relit = self._bare + motion.light_change(view.levels, self._bare)
        self._bare = np.where(covered[..., None] > 0, relit, view.levels)
        self._glimpses.clear()
        self._slack, self._unseen = 0, view.mask([], 0)
        return Reading.of(thrown, [box for box in reading.maybes if has_changed(Place.of(box))])

    def follow_camera(self, view: Thumbnail) -> None:
        """If the camera has moved, move what is remembered with it."""
        shift, self._shift = self._camera_shift(view), shake.UNMOVED
        if shift is shake.UNMOVED:
            return
        self._dice = [_carried(die, shake.enlarged(shift, 1 / view.scale)) for die in self._dice]
        self._view = replace(
            self._view,
            fine=shake.moved(self._view.fine, shift, motion.FINE, onto=view.fine),
            levels=shake.moved(self._view.levels, shift, onto=view.levels),
        )
        self._bare = shake.moved(self._bare, shift, onto=view.levels)
        self._hands = shake.moved(self._hands, shift)
        self._glimpses = deque((shake.moved(glimpse, shift) for glimpse in self._glimpses), GLIMPSES)
        self._slack, self._unseen = motion.SLACK, shake.moved(self._unseen, shift, onto=np.ones_like(self._unseen))

    def _camera_shift(self, view: Thumbnail) -> Shift:
        """Dice help to follow a tremble. A jump must show in the ground: on a blank one, it was the die that jumped."""
        pattern = self._view.pattern
        shift = shake.between(pattern, view.pattern, self._shift)
        if shake.reach(pattern, shift, self._shift) < shake.TREMBLE:
            return shift
        ground = pattern * (1 - self._view.mask(_places(self._dice), 3.5))
        return shake.between(ground, view.pattern, self._shift)

    def _pair(self, dice: Sequence[ReadDie]) -> tuple[list[tuple[ReadDie, ReadDie]], list[ReadDie], list[ReadDie]]:
        """Old and new dice that may be the same, nearest first; then the new and the old that are left over."""
        pairs, fresh, gone = [], list(dice), list(self._dice)
        for old, new in sorted(itertools.product(gone, fresh), key=lambda pair: _gap(*pair)):
            if old in gone and new in fresh and _may_be_one(old, new):
                pairs.append((old, new))
                gone.remove(old)
                fresh.remove(new)
        return pairs, fresh, gone

    def _thrown_again(self, old: ReadDie, new: ReadDie) -> ReadDie | None:
        """`new` if it left the tray and came back with the same face, None if it stayed or was nudged.

        A die that is pushed is always somewhere on its path, or under the hand that is.
        """
        start, end = _places([old, new])
        gap = _gap(old, new)
        others = self._view.mask(_places([die for die in self._dice if die != old and gap > STAYED]), 2)
        path = self._view.path(start, end, 1.2) & (1 - others)
        die_area = (start.size * self._view.scale) ** 2
        cover = [cv2.countNonZero(glimpse & path) / die_area for glimpse in self._glimpses]
        # A die as pale as its tray never covers much, so it is measured against itself at rest.
        at_rest = cv2.countNonZero(motion.differences(self._view.levels, self._bare)[0] & path) / die_area
        if at_rest > 0.15 and min(cover, default=1) < 0.15 * min(at_rest, 1):
            return new
        if gap < NUDGED:
            return None
        halfway = self._view.mask([Place((start.x + end.x) / 2, (start.y + end.y) / 2, start.size)], 1) & (1 - others)
        may_have_slid = any(share(glimpse, halfway) > 0.3 for glimpse in self._glimpses)
        return new.doubted() if may_have_slid else new


def _moved_as_one(pairs: list[tuple[ReadDie, ReadDie]]) -> bool:
    """Whether several dice all moved and kept their distances, as when the tray or the camera is pushed."""
    if len(pairs) < 2 or any(_gap(old, new) < STAYED for old, new in pairs):
        return False
    steps = [np.subtract(new.box[:2], old.box[:2]) / Place.of(old.box).size for old, new in pairs]
    return bool(np.ptp(steps, axis=0).max() < 2 * STAYED)
