"""Joins the camera to the readers of dice and cards, and those to the table."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Literal

from companion.rules.model.pieces import Colour, DieKind, Face
from companion.rules.model.refusals import Refusal
from companion.runtime.cards.desk import CardDesk
from companion.runtime.cards.look_queue import LookQueue
from companion.runtime.cards.tray import TakeStill, TrayCards
from companion.table import Table, View
from companion.table.devices import Preview
from companion.table.plays import asked_for
from companion.table.throws import Area, SeenDie
from hardware.camera import Camera, CameraState, Opener
from hardware.frames import Frame
from hardware.light import Light
from vision import pictures
from vision.dice.advice import advise
from vision.dice.calibration import Calibration
from vision.dice.patches import PORTRAIT_SIDE, portrait
from vision.dice.reader import Reader
from vision.dice.reading import ReadDie, Reading
from vision.dice.watcher import Rest, Watcher, within
from vision.pixels import Picture

log = logging.getLogger(__name__)

CALIBRATING_SECONDS = 3
PREVIEW_PIXELS = 640


class CameraLoop:
    """The table's CameraControls. Pictures are read on the camera's thread, so that no tap waits for one."""

    def __init__(self, table: Table, desk: CardDesk, opener: Opener | None, light: Light | None = None) -> None:
        self._table, self._light, self._has_camera = table, light, bool(opener)
        self._frame: Picture | None = None
        self._paused_until = 0.0
        self.follows_cues = True
        """Whether a still of settled dice comes because it was cued, as a folder's does, or by someone's hand."""
        self._cued_for: Literal["dice", "card"] | None = None
        self._kept_back: Frame | None = None
        self._cards = TrayCards(table, desk, lambda picture: self._reader.read(picture, self._expected))
        self._look_queue = LookQueue()
        self._watched: object = None
        self._closing = threading.Event()
        self._area: Area | None = None
        self._loaded_at: int | None = None
        self.camera = Camera(opener, self.see, self._report)
        self._prompter = threading.Thread(target=self._follow_prompts, name="prompter", daemon=True)

    @cached_property
    def _reader(self) -> Reader:
        return Reader()

    @cached_property
    def _watcher(self) -> Watcher:
        return Watcher(self._reader)

    def _load_settings(self) -> None:
        """Anew as each game begins, since restoring a backup begins one and may bring the backup's settings."""
        table, reader = self._table, self._reader
        if self._loaded_at != table.view.revisions.game:
            with table.writing:
                self._area = (area := table.setting("tray_area")) and tuple(area)
                reader.calibration = _calibration(table.setting("calibration"))
                self._loaded_at = table.view.revisions.game

    def start(self) -> None:
        self.camera.area = (area := self._table.setting("tray_area")) and tuple(area)
        self.camera.start()
        if self._has_camera:
            self._look_queue.start()
            self._prompter.start()

    def close(self) -> None:
        self._closing.set()
        self.camera.close()
        self._look_queue.close()
        if self._prompter.is_alive():
            self._table.show()  # Wakes it.
            self._prompter.join()

    def _report(self, state: CameraState) -> None:
        if state.status in ("missing", "lost"):
            self._frame = None
        self._table.report(camera=state.status, camera_fault=state.fault)

    def _follow_prompts(self) -> None:
        view = None
        while not self._closing.is_set():
            self._table.wait(view, timeout=0.25)
            with self._table.writing:
                self._table.answer_from_tray()
                view = self._table.view
                due = self._cue(view) if self.follows_cues else None
            if due:
                self.see(due)

    def _cue(self, view: View) -> Frame | None:
        """A folder gives its next picture only when dice or a card are awaited, and not straight after an Undo.

        Dice that came in place of a card are kept back until they are awaited, and then given here.
        """
        offer = view.offer
        is_busy = offer and (offer.reason == "reading" or (offer.is_pressing and offer.steps))
        if view.proposal or view.redo or self._cued_for or (is_busy and not self._kept_back):
            return None
        if self._kept_back and view.prompt.dice:
            due, self._kept_back = self._kept_back, None
            return due
        if not self._kept_back and (view.prompt.dice or asked_for(view.position)):
            self._cued_for = "dice" if view.prompt.dice else "card"
            self.camera.cue()
        return None

    @property
    def _expected(self) -> DieKind:
        prompt = self._table.view.prompt
        return prompt.dice.kind if prompt.dice else "d6"

    def see(self, frame: Frame) -> None:
        try:
            self._load_settings()
            self._frame = frame.pixels
            if frame.is_throw:
                self._see_still(frame)
            else:
                self._watch(frame)
        finally:
            if frame.is_throw:
                self._cued_for = None

    def _see_still(self, frame: Frame) -> None:
        tray = within(frame.pixels, self._area)
        reading = self._reader.read(tray, self._expected)
        if self._cued_for == "card" and not self._table.view.prompt.dice:
            if self._look(tray, reading).dice or self._cards.is_empty:
                self._kept_back = frame
        else:
            self._take_dice_first(reading, tray, None)()

    def _watch(self, frame: Frame) -> None:
        area = self._watcher.area = self.camera.area = self._area
        if self._watched != (watched := (area, frame.pixels.shape)):
            self._watched = watched
            self._look_queue.add(partial(self._cards.begin, within(frame.pixels, area).copy()))
        if rest := self._watcher.see(frame.pixels, time.monotonic(), self._expected, is_dimmed=frame.is_dimmed):
            self._come_to_rest(rest)
        self._look_queue.give_still(self._still)

    def _come_to_rest(self, rest: Rest) -> None:
        if rest.is_clear:
            self._look_queue.add(self._take_dice_first(rest.thrown, rest.picture, self._look_queue.take_still))
        else:  # A hand may hide a card, or hold one.
            self._take(self._cards.real(rest.thrown), rest.picture)

    def _take_dice_first(self, reading: Reading, picture: Picture, still: TakeStill | None) -> Callable[[], object]:
        """Take the dice at once, unless one may be a card's drawing. Gives the look for cards, which is to follow."""
        if reading.dice and self._cards.may_be_drawn(picture, reading.dice):
            return lambda: self._take(self._look(picture, reading, still), picture)
        self._take(reading, picture)
        return partial(self._look, picture, reading, still)

    def _look(self, picture: Picture, reading: Reading, still: TakeStill | None = None) -> Reading:
        """The dice that are not drawn on a card."""
        try:
            self._cards.look(picture, reading, still)
        except Refusal as refusal:
            log.error("A card could not be taken: %s", refusal)
            self._table.report(refused=refusal)
        return self._cards.real(reading)

    def _still(self) -> Picture | None:
        """None while dice are awaited, as the camera sees nothing for as long as a still takes."""
        still = None if self._table.view.prompt.dice else self.camera.still()
        return None if still is None else within(still, self._area)

    def _take(self, reading: Reading, picture: Picture) -> None:
        if not reading.dice or time.monotonic() < self._paused_until:
            return
        dice = [
            SeenDie(
                die.kind,
                _face(die),
                Colour(die.body) if die.body else None,
                pictures.jpeg(portrait(picture, die.box), PORTRAIT_SIDE),
                partial(self._teach, *_close_up(picture, die)) if die.kind == "monster" else None,
                die.sure,
                is_body_open=die.is_body_open,
            )
            for die in reading.dice
        ]
        try:
            is_taken = self._table.see(dice, None if reading.sure else reading.doubt or "unclear")
        except Refusal as refusal:
            log.error("A throw could not be taken: %s", refusal)
            self._table.report(refused=refusal)
        else:
            if is_taken and self._light:
                self._light.blink()

    def _teach(self, picture: Picture, die: ReadDie, colour: Face) -> None:
        """A lesson from play. The roll that gave it is saved already, and must not fail for its sake."""
        try:
            self._learn(picture, die, colour)
        except Refusal as refusal:
            log.error("The calibration could not be saved: %s", refusal)

    def _learn(self, picture: Picture, die: ReadDie, colour: Face) -> None:
        self._load_settings()
        self._keep((self._reader.calibration or Calibration()).taught(str(colour), picture, die))

    def _keep(self, calibration: Calibration) -> None:
        self._table.save_setting("calibration", calibration.to_json())
        self._reader.calibration = calibration

    def preview(self, *, calibrating: bool = False) -> Preview | None:
        if calibrating:
            self._paused_until = time.monotonic() + CALIBRATING_SECONDS
        frame, area = self._frame, self._area
        if frame is None:
            return None
        tray = within(frame, area)
        reading = self._reader.read(tray, "monster" if calibrating else self._expected)
        (left, top), (height, width) = (area or (0, 0))[:2], frame.shape[:2]
        dice = []
        for die in reading.dice:
            x0, y0, x1, y1 = die.box
            box = left + x0 / width, top + y0 / height, left + x1 / width, top + y1 / height
            dice.append(SeenDie(die.kind, _face(die), sure=die.sure, box=box))
        taught = self._reader.calibration.colours if self._reader.calibration else frozenset()
        calibrated = tuple(colour for colour in Colour if colour in taught)
        return Preview(pictures.jpeg(frame, PREVIEW_PIXELS), tuple(dice), advise(tray, reading), area, calibrated)

    def set_area(self, area: Area | None) -> None:
        self._table.save_setting("tray_area", area)
        self._area = area

    def calibrate(self, colour: Colour) -> bool:
        self._paused_until = time.monotonic() + CALIBRATING_SECONDS
        if self._frame is None:
            return False
        tray = within(self._frame, self._area)
        dice = self._reader.read(tray, "monster").dice
        if len(dice) == 1:
            self._learn(tray, dice[0], colour)
        return len(dice) == 1

    def forget_calibration(self) -> None:
        self._keep(Calibration())


def _calibration(saved: str | None) -> Calibration | None:
    """One that cannot be read is done without, and the camera page shows that no colour is calibrated."""
    try:
        return Calibration.from_json(saved) if saved else None
    except ValueError as error:
        log.error("The calibration is not used: %s", error)
        return None


def _close_up(picture: Picture, die: ReadDie) -> tuple[Picture, ReadDie]:
    """The die and the tray around it, so that a roll does not keep a whole frame in memory."""
    left, top, right, bottom = die.box
    margin = max(right - left, bottom - top)
    x, y = max(0, left - margin), max(0, top - margin)
    box = left - x, top - y, right - x, bottom - y
    return picture[y : bottom + margin, x : right + margin].copy(), replace(die, box=box)


def _face(die: ReadDie) -> Face:
    return Colour(die.value) if isinstance(die.value, str) else die.value
