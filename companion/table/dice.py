"""The commands about dice and the camera. Each is called with the writer's lock held."""

import random
from collections.abc import Sequence
from dataclasses import replace

from companion.rules.model import refusals
from companion.rules.model.commands import MAX_DICE, CorrectDie, Roll
from companion.rules.model.pieces import FACES, Face
from companion.storage import Edit
from companion.table.proposals import Proposal
from companion.table.throws import Doubt, SeenDie, Throw, judge, with_values
from companion.table.writer import Sender, Writer


def roll_for_them(writer: Writer, sender: Sender) -> None:
    """Roll all of the prompted player's dice."""
    wanted = writer.view.prompt.dice
    if not wanted:
        raise refusals.NotAChoice()
    count = min(wanted.rollers.count(wanted.rollers[0]), MAX_DICE)
    faces = random.SystemRandom().choices(FACES[wanted.kind], k=count)
    writer.play([Roll(kind=wanted.kind, values=tuple(faces))], sender)


def see(writer: Writer, seen: Sequence[SeenDie], doubt: Doubt | None) -> bool:
    """True if the dice counted at once."""
    throw = judge(writer.view.position, seen, doubt)
    if throw.first and not writer.view.to_dice:
        throw = replace(throw, reason="unasked")
    return _take_or_propose(writer, throw, Sender("camera"))


def propose(writer: Writer, proposal: Proposal | None, sender: Sender) -> None:
    """Replace or dismiss the camera's proposal. An answer to the old one is then too late, and cannot take the new."""
    old = writer.view.proposal
    if not proposal and not old:
        raise refusals.NoThrow()
    writer.save(Edit(), sender, "prompt" if old and old.steps else None)
    writer.show(revisions=writer.journal.revisions, proposal=proposal)


def take_throw(writer: Writer, values: Sequence[Face] | None, sender: Sender) -> None:
    """As guessed, or with other faces."""
    throw = _proposed_throw(writer)
    assert throw.roll
    roll = with_values(throw.roll, values or throw.roll.values)
    writer.play([*throw.first, roll], sender, throw.dice)
    for die, value in zip(throw.dice, roll.values, strict=True):
        if die.teach and (throw.reason == "unclear" or value != die.value):
            die.teach(value)


def correct_proposed(writer: Writer, command: CorrectDie, sender: Sender) -> None:
    """Settle one die of the throw that the camera asks about, which counts once no doubt is left."""
    throw = _proposed_throw(writer)
    _take_or_propose(writer, throw.corrected(writer.view.position, command.index, command.value), sender)
    if teach := throw.dice[command.index].teach:
        teach(command.value)


def correct_rolled(writer: Writer, command: CorrectDie, sender: Sender) -> None:
    """Turn a die of the last roll, with all that came of it."""
    view, last = writer.view, writer.view.last_roll
    if not last:
        raise refusals.NoThrow()
    game = writer.journal.state(view.game_id, before=last.step)
    writer.record([command], last.played_again(game, view.box, command.index, command.value), sender)
    if last.dice and (teach := last.dice[command.index].teach):
        teach(command.value)


def _take_or_propose(writer: Writer, throw: Throw, sender: Sender) -> bool:
    if throw.roll and not throw.reason:
        writer.play([*throw.first, throw.roll], sender, throw.dice)
        return True
    propose(writer, throw, sender)
    return False


def _proposed_throw(writer: Writer) -> Throw:
    throw = writer.view.proposal
    if not isinstance(throw, Throw) or not throw.roll:
        raise refusals.NoThrow()
    return throw
