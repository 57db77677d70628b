"""Takes commands from every source, one at a time."""

import random
import secrets
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from companion.rules.engine import Position, apply
from companion.rules.model import commands
from companion.rules.model.box import Box
from companion.rules.model.commands import Addition, Command, Roll
from companion.rules.model.outcomes import Event, Refusal
from companion.rules.model.pieces import FACES, Colour
from companion.storage import LOG_LENGTH, Began, Journal, Recovery, Revisions, Step, Via
from companion.table import last_roll, throws
from companion.table.menu import Cursor
from companion.table.throws import Doubt, SeenDie, Throw
from companion.table.view import View

LONGEST_PAUSE = 600
"""Seconds. A longer wait between steps is a break, not anyone's slow play."""
CODE_LETTERS = "ACDEFHJKLMNPRTUVWXY34679"


class Sender(NamedTuple):
    """Who sent a command and by which means, the id that makes it count once, and the revision that they saw."""

    via: Via = "api"
    who: Colour | None = None
    id: str | None = None
    revision: int | None = None


class Table:
    """`view` is always there to read, with no lock and no wait for the disk. Hold `writing` to use the journal."""

    def __init__(self, journal: Journal, code: str | None = None) -> None:
        self.journal = journal
        self.writing = threading.RLock()
        self._changed = threading.Condition()
        self._last_step_at = time.monotonic()
        self.view = View(Revisions(), apply(None, Box()), code=code or journal.setting("code") or "")
        self.show(**self._opened(journal.marks(), journal.box()))
        if not self.view.code:
            self.change_code()

    def wait(self, seen: View | None, timeout: float) -> View:
        """The view, as soon as it is not the one `seen`, or after `timeout` seconds."""
        with self._changed:
            self._changed.wait_for(lambda: self.view is not seen, timeout)
        return self.view

    def show(self, **changes: Any) -> View:
        """Change the view, saving nothing."""
        with self.writing, self._changed:
            self.view = replace(self.view, **changes)
            self._changed.notify_all()
            return self.view

    def report(self, **states: Any) -> None:
        """Change fields of the view's `devices`."""
        with self.writing:
            self.show(devices=replace(self.view.devices, **states))

    def setting(self, key: str) -> Any:
        with self.writing:
            return self.journal.setting(key)

    def save_setting(self, key: str, value: Any) -> None:
        with self.writing, self.journal.transaction():
            self.journal.set_setting(key, value)

    def change_code(self) -> str:
        """Make up a new table code, which drops every device that knew the old one."""
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(6))
        self.save_setting("code", code)
        return self.show(code=code).code

    def history(self, count: int, before: int = 2**62) -> list[Step]:
        """Steps of this game, newest first."""
        with self.writing:
            return self.journal.steps(self.view.revisions.game_id, count, before)

    def submit(self, command: Command, sender: Sender = Sender()) -> View:  # noqa: B008
        """The view once the command is on disk. Raises Refusal, and then nothing has changed."""
        with self.writing:
            view = self.view
            if sender.id and self.journal.has_receipt(sender.id):
                return view
            if (seen := sender.revision) is not None:
                if seen < view.revisions.game:
                    raise Refusal("old_game")
                if not getattr(view.revisions, command.needs) <= seen <= view.revision:
                    raise Refusal("stale")
            match command:
                case commands.Undo():
                    self._step_back_or_forth(view.undo, sender, is_undo=True)
                case commands.Redo():
                    self._step_back_or_forth(view.redo, sender, is_undo=False)
                case commands.ResumeGame():
                    self._resume(command.game, sender)
                case commands.RestoreBackup():
                    self._restore_backup(sender)
                case commands.RollForMe():
                    self._play([self._roll_for_them()], sender)
                case commands.TakeThrow():
                    self._take_throw(command, sender)
                case commands.DismissThrow():
                    self._set_sighting(None, sender)
                case commands.CorrectDie():
                    self._correct_die(command, sender)
                case _:
                    self._play([command], sender)
            return self.view

    def see(self, dice: Sequence[SeenDie], doubt: Doubt | None) -> bool:
        """Take a throw from the camera. True if it counted at once; otherwise it is a question or an offer."""
        with self.writing:
            sighting = throws.judge(self.view.position, dice, doubt)
            if sighting.roll and not sighting.reason:
                self._play([sighting.roll], Sender("camera"), sighting.dice)
                return True
            self._set_sighting(sighting, Sender("camera"))
            return False

    def learn(self, box: Box, event: Event, sender: Sender) -> None:
        """Take a changed box, as a step that can be undone."""
        with self.writing:
            position = apply(self.view.game, box)
            self._record([], position._replace(events=[event, *position.events]), sender)

    def add_game(self, date: str, history: Sequence[tuple[Step, bytes]], box: Box, sender: Sender) -> int:
        """Keep a game that was played elsewhere, and the box that knows its components. Gives its id."""

        with self.writing:
            with self.journal.transaction():
                game = self.journal.add_game(date)
                for step, state in history:
                    self.journal.append(game, step, state)
                opened = self._opened(self._mark(sender, "prompt", box), box)
            self.show(**opened)
            return game

    def _resume(self, game: int, sender: Sender) -> None:
        if game not in self.journal.games():
            raise Refusal("no_such_game")
        with self.journal.transaction():
            self.journal.drop_undone()
            opened = self._opened(self._mark(sender, "game", self.view.box, game), self.view.box)
        self.show(**opened)

    def _roll_for_them(self) -> Roll:
        wanted = self.view.prompt.dice
        if not wanted:
            raise Refusal("not_a_choice")
        count = min(wanted.rollers.count(wanted.rollers[0]), commands.MAX_DICE)
        return Roll(kind=wanted.kind, values=tuple(random.SystemRandom().choices(FACES[wanted.kind], k=count)))

    def _set_sighting(self, sighting: Throw | None, sender: Sender) -> None:
        old = self.view.sighting
        if not sighting and not old:
            raise Refusal("no_throw")
        with self.journal.transaction():  # An answer to one guess must not take the next.
            marks = self._mark(sender, "prompt" if old and old.roll else None, self.view.box)
        self.show(revisions=marks, proposal=sighting)

    def _take_throw(self, command: commands.TakeThrow, sender: Sender) -> None:
        sighting = self.view.sighting
        if not sighting or not sighting.roll:
            raise Refusal("no_throw")
        roll = throws.with_values(sighting.roll, command.values or sighting.roll.values)
        self._play([sighting.first, roll] if sighting.first else [roll], sender, sighting.dice)
        for die, value in zip(sighting.dice, roll.values, strict=True):
            if die.teach and (sighting.doubt == "unclear" or value != die.value):
                die.teach(value)

    def _correct_die(self, command: commands.CorrectDie, sender: Sender) -> None:
        view = self.view
        if not view.throw:
            raise Refusal("no_throw")
        game = self.journal.state(view.game_id, before=view.throw.step)
        self._record([command], view.throw.played_again(game, view.box, command.index, command.value), sender)
        if view.seen and (teach := view.seen[command.index].teach):
            teach(command.value)

    def _play(self, moves: list[Command], sender: Sender, seen: tuple[SeenDie, ...] = ()) -> None:
        self._record(moves, apply(self.view.game, self.view.box, moves), sender, seen)

    def _record(self, moves: list[Command], position: Position, sender: Sender, seen: tuple[SeenDie, ...] = ()) -> None:
        view, journal, now = self.view, self.journal, time.monotonic()
        is_new_game = any(isinstance(move, commands.NewGame) for move in moves)
        step = Step(
            [move.model_dump(mode="json", exclude_unset=True) | {"type": move.type} for move in moves],
            position.events,
            position.box.changes_since(view.box),
            sender.via,
            sender.who,
            view.game.turn.player if view.game and not is_new_game else None,
            round(min(now - self._last_step_at, LONGEST_PAUSE), 1),
        )

        began: Began = "step"
        if is_new_game:
            began = "game"
        elif _fight_key(position) != _fight_key(view.position):
            began = "fight"
        elif any(move.ends_prompt for move in moves) or _prompt_key(position) != _prompt_key(view.position):
            began = "prompt"
        with journal.transaction():
            game = journal.add_game() if is_new_game else view.revisions.game_id
            journal.drop_undone()
            journal.append(game, step, position.game.to_json() if position.game else None)
            marks = self._mark(sender, began, position.box, game)
        is_new_prompt = began != "step"
        self._last_step_at = now
        throw = last_roll.follow(view.throw, step)
        is_repeatable = not is_new_prompt and all(isinstance(move, Addition) for move in moves)
        self.show(
            revisions=marks,
            position=position,
            log=(step,) if is_new_game else (step, *view.log[: LOG_LENGTH - 1]),
            redo=None,
            last_roll=throw._replace(dice=seen) if throw and seen else throw,
            proposal=view.sighting.reconsidered(position) if view.sighting and not is_new_prompt else None,
            cursor=view.cursor if is_repeatable else Cursor(),
            devices=replace(view.devices, trouble=None, refused=None),
            turn_began=now if any(event.kind == "turn_started" for event in step.events) else view.turn_began,
            prompt_began=now if is_new_prompt else view.prompt_began,
        )

    def _mark(self, sender: Sender, began: Began | None, box: Box, game: int | None = None) -> Revisions:
        """Within a transaction: save the box, the command's id, and a new revision at which something `began`."""
        marks = self.view.revisions.advanced(began)._replace(game_id=game or self.view.revisions.game_id)
        self.journal.set_marks(marks)
        self.journal.save_box(box, self.view.box)
        if sender.id:
            self.journal.add_receipt(sender.id)
        return marks

    def _step_back_or_forth(self, step: Step | None, sender: Sender, *, is_undo: bool) -> None:
        if not step:
            raise Refusal("nothing_to_undo" if is_undo else "nothing_to_redo")
        box = self.view.box.replayed(step.learned, backwards=is_undo)
        with self.journal.transaction():
            self.journal.set_undone(step, is_undo)
            opened = self._opened(self._mark(sender, "prompt", box), box)
        self.show(**opened)

    def _restore_backup(self, sender: Sender) -> None:
        if not self.journal.has_backup_on_offer:
            raise Refusal("no_backup")
        try:
            self.journal.restore_backup()
        except OSError as error:
            raise Refusal("not_saved", cause=str(error)) from None
        self.show(
            **self._opened(self.view.revisions._replace(game_id=self.journal.marks().game_id), self.journal.box())
        )
        with self.journal.transaction():
            self.journal.set_setting("code", self.view.code)
            marks = self._mark(sender, "game", self.view.box)
        self.show(revisions=marks)

    def _opened(self, marks: Revisions, box: Box) -> dict[str, Any]:
        """What changes in the view to show a game as the journal has it."""
        journal, old, now = self.journal, self.view, time.monotonic()
        position = apply(journal.state(marks.game_id), box)
        log = journal.steps(marks.game_id, LOG_LENGTH)
        if position.events:  # It was waiting for a fact that another game has taught the box since.
            log[0].events += position.events
        throw = None
        for step in reversed(log):
            throw = last_roll.follow(throw, step)
        is_same_turn = old.game and position.game and old.game.turn.number == position.game.turn.number
        return dict(  # noqa: C408
            revisions=marks,
            position=position,
            log=tuple(log),
            redo=journal.next_undone(marks.game_id),
            last_roll=throw,
            proposal=None,
            cursor=Cursor(),
            recovery=Recovery(("journal.sqlite",), (journal.damaged.name,)) if journal.damaged else None,
            has_backup_on_offer=journal.has_backup_on_offer,
            turn_began=old.turn_began if is_same_turn else now,
            prompt_began=now,
        )


def _fight_key(position: Position) -> object:
    game = position.game
    return game and game.fight and not game.fight.outcome and (game.turn.number, game.fight.at)


def _prompt_key(position: Position) -> object:
    """What makes a prompt the same one, whatever adjustments have done to its numbers."""
    prompt, game = position.prompt, position.game
    place = game and (game.turn.number, position.read().current.at)
    return prompt.kind, prompt.player, prompt.about.get("subject"), prompt.about.get("fact"), place
