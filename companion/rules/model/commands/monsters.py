"""Monsters coming, changing and going."""

from typing import Literal

from pydantic import Field

from companion.rules.model.commands.base import Addition, Amount, Answer, At, Command, FactChanges, Key, Name
from companion.rules.model.pieces import Colour


class AddMonster(Command):
    """Add a monster, by default as a Wandering Monster where the action is. What is left out is asked for."""

    type: Literal["add_monster"] = "add_monster"
    at: At | None = None
    subject: Key | None = None
    name: Name | None = None
    base: Colour | None = None


class PickBase(Answer):
    """Pick a free base for the new monster."""

    type: Literal["pick_base"] = "pick_base"
    colour: Colour


class Enhance(Addition):
    """Play an enhancer on a monster."""

    type: Literal["enhance"] = "enhance"
    monster: Key
    level: Amount
    treasures: Amount = 0


class Mate(Command):
    """Add a copy of a monster, with its enhancers."""

    type: Literal["mate"] = "mate"
    monster: Key


class EditMonster(Command):
    """Move a monster, change its base, swap its card (`subject` or `name`), or change `facts` for it alone.

    If the old card was `mistaken` for the new one, what was told of it in this game goes to the new one.
    """

    type: Literal["edit_monster"] = "edit_monster"
    monster: Key
    at: At | None = None
    base: Colour | None = None
    subject: Key | None = None
    name: Name | None = None
    mistaken: bool = False
    facts: FactChanges = Field(default={})


class RemoveMonster(Command):
    """Remove a monster. In a fight, one `killed` still gives levels and Treasure, and one `defeated` Treasure."""

    type: Literal["remove_monster"] = "remove_monster"
    monster: Key
    fate: Literal["gone", "defeated", "killed"] = "gone"
