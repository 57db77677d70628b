"""Saving a change, and only then showing it to everyone."""

import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from companion.rules.engine import Position, apply
from companion.rules.model import commands, events
from companion.rules.model.box import Box
from companion.rules.model.commands import Addition, Command
from companion.rules.model.pieces import Colour
from companion.storage import LOG_LENGTH, Began, Edit, Journal, Step, Via
from companion.table.drafts import Drafts
from companion.table.last_roll import follow
from companion.table.menu import Cursor
from companion.table.throws import SeenDie
from companion.table.view import View

LONGEST_PAUSE = 600
"""Seconds. A longer wait between steps is a break, not anyone's slow play."""


class Sender(NamedTuple):
    """Who sent a command and by which means, the id that makes it count once, and the revision that they saw."""

    via: Via = "api"
    who: Colour | None = None
    id: str | None = None
    revision: int | None = None


class Writer:
    """`view` is always there to read, with no lock and no wait for the disk. Hold `writing` for all else."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.writing = threading.RLock()
        self._changed = threading.Condition()
        self._last_step_at = time.monotonic()
        self.view = View(journal.revisions, apply(None, journal.box), recovery=journal.store.recovery)
        journal.store.on_recovery = lambda: self.show(recovery=journal.store.recovery)
        self.reopen()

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

    def save(self, edit: Edit, sender: Sender, began: Began | None = None, game: int | None = None) -> None:
        """Save the edit with the command's id and a new revision, at which something `began`, such as a `game`."""
        revisions = self.view.revisions.advanced(began)._replace(game_id=game or self.view.game_id)
        self.journal.save(replace(edit, revisions=revisions, receipt=sender.id))

    def play(self, moves: Sequence[Command], sender: Sender, seen: tuple[SeenDie, ...] = ()) -> None:
        """Carry out commands as one step. `seen` are the dice of its roll, if the camera saw them."""
        self.record(moves, apply(self.view.game, self.view.box, moves), sender, seen=seen)

    def learn(self, box: Box, event: events.Event, sender: Sender, edit: Edit | None = None) -> None:
        """Take a changed box, as a step that can be undone. So can the saved game that `edit` adds."""
        with self.writing:
            position = apply(self.view.game, box)
            self.record([], position._replace(events=[event, *position.events]), sender, edit=edit)

    def record(
        self,
        moves: Sequence[Command],
        position: Position,
        sender: Sender,
        *,
        seen: tuple[SeenDie, ...] = (),
        edit: Edit | None = None,
        drafts: Drafts | None = None,
    ) -> None:
        """Save the step that led to this position, together with `edit`, and show it. `drafts` are those it leaves."""
        view, journal, now, edit = self.view, self.journal, time.monotonic(), edit or Edit()
        began = _what_began(view.position, moves, position)
        step = Step(
            [move.as_json() for move in moves],
            position.events,
            position.box.changes_since(view.box),
            sender.via,
            sender.who,
            view.game.turn.player if view.game and began != "game" else None,
            round(min(now - self._last_step_at, LONGEST_PAUSE), 1),
            imported=next(iter(edit.games), None),
            revision=view.revision + 1,
        )
        game = journal.add_game(edit) if began == "game" else view.game_id
        journal.append(edit, game, [(step, position.game.to_json() if position.game else b"")])
        self.save(replace(edit, box=position.box), sender, began, game)
        self._last_step_at = now
        position, last_roll = position._replace(box=journal.box), follow(view.last_roll, step)
        is_repeatable = began == "step" and all(isinstance(move, Addition) for move in moves)
        proposal = view.proposal
        is_correction = any(isinstance(move, commands.CorrectDie) for move in moves)
        is_still_open = proposal and (began == "step" or is_correction) and not _takes(proposal.steps, moves)
        is_new_turn = any(isinstance(event, events.TurnStarted) for event in step.events)
        drafts = drafts or view.drafts.after_hand_play(moves, sender.who)
        self.show(
            revisions=journal.revisions,
            position=position,
            drafts=drafts if began == "step" else drafts.after_prompt(is_new_turn, is_new_game=began == "game"),
            log=(step,) if began == "game" else (step, *view.log[: LOG_LENGTH - 1]),
            redo=None,
            last_roll=last_roll._replace(dice=seen) if last_roll and seen else last_roll,
            proposal=proposal.reconsidered(position) if proposal and is_still_open else None,
            cursor=view.cursor if is_repeatable else Cursor(),
            devices=replace(view.devices, trouble=None, refused=None),
            turn_began=now if is_new_turn else view.turn_began,
            prompt_began=view.prompt_began if began == "step" else now,
        )

    def reopen(self) -> None:
        """Show the game in play as the journal has it."""
        journal, old, now = self.journal, self.view, time.monotonic()
        game = journal.revisions.game_id
        position = apply(journal.state(game), journal.box)
        log = journal.steps(game, LOG_LENGTH)
        if position.events:  # It was waiting for a fact that another game has taught the box since.
            log[0].events += position.events
        last_roll = None
        for step in reversed(log):
            last_roll = follow(last_roll, step)
        if last_roll and old.last_roll and (game, last_roll.step) == (old.game_id, old.last_roll.step):
            last_roll = last_roll._replace(dice=old.last_roll.dice)
        is_same_turn = old.game and position.game and old.game.turn.number == position.game.turn.number
        self.show(
            revisions=journal.revisions,
            position=position,
            log=tuple(log),
            redo=journal.next_undone(game),
            last_roll=last_roll,
            proposal=None,
            drafts=old.drafts if game == old.game_id else old.drafts.after_prompt(True, is_new_game=True),
            cursor=Cursor(),
            has_backup_on_offer=journal.folder.offered.exists(),
            turn_began=old.turn_began if is_same_turn else now,
            prompt_began=now,
        )


def unpacked(command: Command) -> list[Command]:
    """The commands that make up a step."""
    return list(command.commands) if isinstance(command, commands.Together) else [command]


def _takes(steps: Sequence[Command], moves: Sequence[Command]) -> bool:
    return any(unpacked(step) == list(moves) for step in steps)


def _what_began(old: Position, moves: Sequence[Command], new: Position) -> Began:
    if any(isinstance(move, commands.NewGame) for move in moves):
        return "game"
    if _fight_key(new) != _fight_key(old):
        return "fight"
    return "prompt" if any(move.ends_prompt for move in moves) or _prompt_key(new) != _prompt_key(old) else "step"


def _fight_key(position: Position) -> object:
    game = position.game
    return game and game.fight and not game.fight.outcome and (game.turn.number, game.fight.at)


def _prompt_key(position: Position) -> object:
    game = position.game
    return position.prompt.key, game and (game.turn.number, position.read().current.at)
