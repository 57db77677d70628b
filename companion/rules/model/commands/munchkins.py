"""A munchkin's numbers, character, effects and life."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from companion.rules.model.commands.base import Addition, Command, Key, Name, Number
from companion.rules.model.pieces import Class, Colour, EffectKind, Race, Sex, Stat


class Adjust(Addition):
    """Add to a number. `moves` are those left in this turn."""

    type: Literal["adjust"] = "adjust"
    player: Colour
    stat: Stat
    by: Number


class Set(Addition):
    """Set a number. With `was`, refused if someone has changed it meanwhile."""

    type: Literal["set"] = "set"
    player: Colour
    stat: Stat
    to: Number
    was: Number | None = None


class SetCharacter(Addition):
    """Change the fields that are given. Two races imply Half-Breed, and two classes Super Munchkin."""

    type: Literal["set_character"] = "set_character"
    player: Colour
    name: Name | None = None
    races: Annotated[tuple[Race, ...], Field(max_length=3)] | None = None
    classes: Annotated[tuple[Class, ...], Field(max_length=4)] | None = None
    half_breed: bool | None = None
    super_munchkin: bool | None = None
    sex: Sex | None = None


class AddEffect(Addition):
    """Put a lasting effect on a munchkin. One that is `once` ends with their next fight."""

    type: Literal["add_effect"] = "add_effect"
    player: Colour
    kind: EffectKind
    amount: Annotated[StrictInt, Field(ge=-20, le=20)]
    once: bool = False
    name: Name | None = None


class SacrificeLevel(Addition):
    """Give up a level to heal up to 3."""

    type: Literal["sacrifice_level"] = "sacrifice_level"
    player: Colour


class Perish(Command):
    """Die, on purpose or by a card."""

    type: Literal["die"] = "die"
    player: Colour


class Revive(Command):
    """Bring a munchkin back at once, where they lie."""

    type: Literal["revive"] = "revive"
    player: Colour


class UsePower(Command):
    """Roll for a d10 Power: that of a `source` and `name`, or whichever they have. It may be `on` another munchkin."""

    type: Literal["use_power"] = "use_power"
    player: Colour
    source: Key | None = None
    name: Name = ""
    on: Colour | None = None


class WinByCard(Command):
    """Card game: take the winning level by a card that says it may."""

    type: Literal["win_by_card"] = "win_by_card"
    player: Colour
