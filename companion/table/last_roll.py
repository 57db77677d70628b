"""The last roll, for as long as a die of it can be corrected."""

from typing import NamedTuple

from companion.rules.engine import Position, apply
from companion.rules.model import commands
from companion.rules.model.box import Box
from companion.rules.model.commands import COMMANDS, Addition, Command, Roll
from companion.rules.model.events import DieTurned, NotRepeated
from companion.rules.model.pieces import Face, Link, parse_link_key
from companion.rules.model.refusals import Refusal
from companion.rules.model.state import Game
from companion.storage import Step
from companion.table.throws import SeenDie, with_value


class LastRoll(NamedTuple):
    """A roll, its step's number, and what came before and after it in and since that step.

    `dice` are its dice as the camera saw them, if it did.
    """

    step: int
    before: list[Command]
    roll: Roll
    after: list[Command]
    dice: tuple[SeenDie, ...] = ()

    def played_again(self, game: Game | None, box: Box, index: int, value: Face) -> Position:
        """From the game as it stood before the roll, with one die turned and all that came after repeated."""
        position = apply(game, box, [*self.before, with_value(self.roll, index, value)])
        events = [DieTurned(self.roll.values[index], value), *position.events]
        for later in self.after:
            try:
                position = apply(position.game, position.box, [later])
                events += position.events
            except Refusal:
                events.append(NotRepeated())
        return position._replace(events=events)


def follow(last: LastRoll | None, step: Step) -> LastRoll | None:
    """The correctable roll once this step has been taken. Answering the next prompt settles it for good."""
    if not last and not any(command.get("type") == "roll" for command in step.commands):
        return None
    try:
        done = [COMMANDS[command["type"]].model_validate(command) for command in step.commands]
        for place, move in enumerate(done):
            last = LastRoll(step.number, done[:place], move, []) if isinstance(move, Roll) else _then(last, move)
    except (KeyError, TypeError, ValueError, Refusal):  # Saved by another release, or imported.
        return None
    return last


def _then(last: LastRoll | None, command: Command) -> LastRoll | None:
    if not last:
        return None
    match command:
        case commands.CorrectDie():
            return last._replace(roll=with_value(last.roll, command.index, command.value))
        case commands.Tell() if "link" in command.facts:
            at, side = parse_link_key(command.subject)
            command = commands.SetLink(at=at, side=side, link=Link(str(command.facts["link"])))
        case commands.Tell() if "sex" in command.facts:
            command = commands.SetCharacter.model_validate({"player": command.subject, **command.facts})
        case commands.Tell() | commands.Learn() | commands.Forget() | commands.Merge() | commands.Teach():
            return last  # The box keeps these by itself.
        case commands.Set():
            command = command.model_copy(update={"was": None})
        case _ if not isinstance(command, Addition):
            return None
    return last._replace(after=[*last.after, command])
