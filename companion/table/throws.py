"""From dice that the camera saw to a roll, a question or an offer; and correcting a roll afterwards."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.rules.engine import Position, apply
from companion.rules.model import commands
from companion.rules.model.commands import COMMANDS, Addition, Command, Roll
from companion.rules.model.outcomes import DiceWanted, Refusal
from companion.rules.model.pieces import FACES, Colour, DieKind, Face, Link, parse_link_key
from companion.storage import Step

Doubt = Literal["unclear", "cocked", "edge", "too_many", "wrong_kind", "whose", "unasked"]

LEADS_TO_DICE = (commands.EndTurn, commands.Announce, commands.Search, commands.UsePower)


@dataclass(frozen=True)
class SeenDie:
    """`picture` is a small JPEG. `teach` is told the true face whenever a player confirms or corrects it."""

    kind: DieKind
    value: Face
    body: Colour | None = None
    picture: bytes | None = None
    teach: Callable[[Face], None] | None = None


@dataclass(frozen=True)
class Sighting:
    """A throw that the camera saw. With a `doubt` it waits for the table.

    `roll` is the best guess, made of `dice`. For a throw that nobody asked for, `first` is the choice that would ask.
    """

    dice: tuple[SeenDie, ...]
    doubt: Doubt | None
    roll: Roll | None = None
    first: Command | None = None

    @property
    def is_question(self) -> bool:
        return self.doubt != "unasked"


def judge(position: Position, dice: Sequence[SeenDie], doubt: Doubt | None) -> Sighting:
    if wanted := position.prompt.dice:
        return _fit(wanted, dice, doubt)
    for choice in position.prompt.choices:
        if isinstance(choice, LEADS_TO_DICE):
            with suppress(Refusal):
                wanted = apply(position.game, position.box, [choice]).prompt.dice
                if wanted and (fit := _fit(wanted, dice, None)).doubt in (None, "whose"):
                    return Sighting(fit.dice, "unasked", fit.roll, choice)
    return Sighting(tuple(dice), "unasked")


def judge_again(position: Position, sighting: Sighting) -> Sighting:
    """After a side action, which may have changed the dice that are due or the choices on offer."""
    return judge(position, sighting.dice, sighting.doubt if sighting.is_question else None)


def _fit(wanted: DiceWanted, seen: Sequence[SeenDie], doubt: Doubt | None) -> Sighting:
    dice = [die for die in seen if die.kind == wanted.kind]
    if not dice:
        return Sighting(tuple(seen), "wrong_kind")
    if len(dice) < len(seen):
        doubt = doubt or "wrong_kind"
    prompted = wanted.rollers[0]
    bodies = [die.body for die in dice if die.body]
    is_colour_coded = len(bodies) == len(dice) and not Counter(bodies) - Counter(wanted.rollers)
    if is_colour_coded and (prompted in bodies or not wanted.is_in_order):
        rollers = bodies
    else:
        # Any dice will do for the prompted player, but those of another who is due to roll are worth a question.
        if len(dice) > wanted.rollers.count(prompted):
            doubt = doubt or ("whose" if len(dice) <= len(wanted.rollers) else "too_many")
        elif set(bodies) & set(wanted.rollers) - {prompted}:
            doubt = doubt or "whose"
        dice = sorted(dice, key=lambda die: die.body != prompted)[: len(wanted.rollers)]
        rollers = list(wanted.rollers[: len(dice)])
    roll = Roll(kind=wanted.kind, values=tuple(die.value for die in dice), rollers=tuple(rollers))
    return Sighting(tuple(dice), doubt, roll)


def with_values(roll: Roll, values: Sequence[Face]) -> Roll:
    if len(values) != len(roll.values) or not set(values) <= set(FACES[roll.kind]):
        raise Refusal("wrong_dice", die=roll.kind, count=len(roll.values))
    return roll.model_copy(update={"values": tuple(values)})


class Throw(NamedTuple):
    """The last roll, while it can be corrected: its step, and what came before and after it in and since that step."""

    step: int
    before: list[Command]
    roll: Roll
    after: list[Command]

    def corrected(self, index: int, value: Face) -> "Throw":
        if index >= len(self.roll.values):
            raise Refusal("no_such_die")
        values = [value if place == index else old for place, old in enumerate(self.roll.values)]
        return self._replace(roll=with_values(self.roll, values))


def follow(throw: Throw | None, step: Step) -> Throw | None:
    """The correctable roll once this step has been taken. Answering the next prompt settles it for good."""
    if not throw and not any(command.get("type") == "roll" for command in step.commands):
        return None
    try:
        done = [COMMANDS[command["type"]].model_validate(command) for command in step.commands]
    except (KeyError, ValueError):  # Saved by another release.
        return None
    last = done[-1] if done else None
    if isinstance(last, Roll):
        return Throw(step.number, done[:-1], last, [])
    if throw and isinstance(last, commands.CorrectDie):
        return throw.corrected(last.index, last.value)
    if throw and isinstance(last, commands.Tell) and "link" in last.facts:
        at, side = parse_link_key(last.subject)
        return throw._replace(
            after=[*throw.after, commands.SetLink(at=at, side=side, link=Link(str(last.facts["link"])))]
        )
    if isinstance(last, commands.Tell | commands.Learn | commands.Forget | None):
        return throw  # The box keeps these by itself.
    if isinstance(last, commands.Set):
        last = last.model_copy(update={"was": None})
    return throw._replace(after=[*throw.after, last]) if throw and isinstance(last, Addition) else None
