"""From dice that the camera saw to a roll, a question or an offer."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from companion.rules.engine import Position
from companion.rules.model import commands, refusals
from companion.rules.model.commands import Command, Roll
from companion.rules.model.pieces import FACES, Colour, DieKind, Face
from companion.rules.model.prompts import DiceWanted
from companion.table.proposals import Proposal
from companion.table.shortcuts import ahead, to_dice

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the picture."""
Doubt = Literal["unclear", "cocked", "edge"]
"""Why the reader is not sure of the faces."""
Reason = Literal[Doubt, "too_many", "wrong_kind", "whose", "unasked"]

LEADS_TO_DICE = (commands.EndTurn, commands.Announce, commands.Search, commands.UsePower)


@dataclass(frozen=True, eq=False)
class SeenDie:
    """A die that the camera saw. `picture` is a small JPEG, and `teach` is told its true face by a player's word."""

    kind: DieKind
    value: Face
    body: Colour | None = None
    picture: bytes | None = None
    teach: Callable[[Face], None] | None = None
    sure: bool = False
    box: Area | None = None
    is_body_open: bool = False
    """Its colour may be a player's, but it is not clear whose."""


@dataclass(frozen=True)
class Throw(Proposal):
    """Dice that came to rest. `roll` is the best guess at what they mean, made of `dice`, which are among all `seen`.

    For a throw that nobody asked for, `first` has the answers that would ask. With no `reason`, it need not wait.
    """

    seen: tuple[SeenDie, ...]
    doubt: Doubt | None
    reason: Reason | Literal[""]
    dice: tuple[SeenDie, ...]
    roll: Roll | None = None
    first: tuple[Command, ...] = ()

    @property
    def pictures(self) -> tuple[bytes, ...]:
        return tuple(die.picture for die in self.dice if die.picture)

    @property
    def steps(self) -> tuple[Command, ...]:
        return (commands.TakeThrow(),) if self.roll else ()

    def reconsidered(self, position: Position) -> "Throw":
        throw = judge(position, self.seen, self.doubt)
        return replace(throw, reason=throw.reason or "unasked")  # It was not thrown for what is asked now.

    def corrected(self, position: Position, index: int, value: Face) -> "Throw":
        """With one die's face settled. The doubt stays for as long as another die is in it."""
        if not self.roll:
            raise refusals.NoThrow()
        with_value(self.roll, index, value)
        turned = self.dice[index]
        seen = [replace(die, value=value, sure=True) if die is turned else die for die in self.seen]
        is_settled = all(die.sure for die in self.dice if die is not turned)
        throw = judge(position, seen, None if is_settled else self.doubt)
        return throw if self.is_question else throw.reconsidered(position)


def judge(position: Position, dice: Sequence[SeenDie], doubt: Doubt | None) -> Throw:
    """What the dice would mean as the game stands."""
    if doubt and all(die.sure for die in dice):  # The doubt is about no die in particular, and so about each.
        dice = [replace(die, sure=False) for die in dice]
    seen = tuple(dice)
    if wanted := position.prompt.dice:
        throw = _fit(wanted, seen)
        return replace(throw, doubt=doubt, reason=doubt if doubt and throw.roll else throw.reason)
    plain = to_dice(position)
    offered = (ahead(position, choice) for choice in position.prompt.choices if isinstance(choice, LEADS_TO_DICE))
    for shortcut in filter(None, chain([plain], offered)):
        if (wanted := shortcut.position.prompt.dice) and (throw := _fit(wanted, seen)).reason in ("", "whose"):
            is_plain = shortcut is plain and not (doubt or throw.reason) and _are_their_own(wanted, seen, position)
            return replace(throw, doubt=doubt, reason="" if is_plain else "unasked", first=shortcut.skipped)
    return Throw(seen, doubt, "unasked", seen)


def _are_their_own(wanted: DiceWanted, dice: Sequence[SeenDie], position: Position) -> bool:
    """Whether none of them may be a bystander's, who could be rolling for a card."""
    bystanders = {player.colour for player in position.read().game.players} - set(wanted.rollers)
    return not any(die.body in bystanders or (bystanders and die.is_body_open) for die in dice if die.kind == "d6")


def _fit(wanted: DiceWanted, seen: tuple[SeenDie, ...]) -> Throw:
    dice = [die for die in seen if die.kind == wanted.kind]
    if not dice:
        return Throw(seen, None, "wrong_kind", seen)
    reason: Reason | Literal[""] = "wrong_kind" if len(dice) < len(seen) else ""
    prompted = wanted.rollers[0]
    bodies = [die.body for die in dice if die.body]
    is_colour_coded = len(bodies) == len(dice) and not Counter(bodies) - Counter(wanted.rollers)
    if is_colour_coded and (prompted in bodies or not wanted.is_in_order):
        rollers = bodies
    else:
        # Any dice will do for the prompted player, but those of another who is due to roll are worth a question.
        if len(dice) > wanted.rollers.count(prompted):
            reason = reason or ("whose" if len(dice) <= len(wanted.rollers) else "too_many")
        elif (set(wanted.rollers) - {prompted}) & set(Colour if any(die.is_body_open for die in dice) else bodies):
            reason = reason or "whose"
        dice = sorted(dice, key=lambda die: die.body != prompted)[: len(wanted.rollers)]
        rollers = list(wanted.rollers[: len(dice)])
    roll = Roll(kind=wanted.kind, values=tuple(die.value for die in dice), rollers=tuple(rollers))
    return Throw(seen, None, reason, tuple(dice), roll)


def with_values(roll: Roll, values: Sequence[Face]) -> Roll:
    """The same dice, showing other faces."""
    if len(values) != len(roll.values) or not set(values) <= set(FACES[roll.kind]):
        raise refusals.WrongDice(roll.kind, len(roll.values))
    return roll.model_copy(update={"values": tuple(values)})


def with_value(roll: Roll, index: int, value: Face) -> Roll:
    """The same dice, one of them showing another face."""
    if index >= len(roll.values):
        raise refusals.NoSuchDie()
    return with_values(roll, [value if place == index else old for place, old in enumerate(roll.values)])
