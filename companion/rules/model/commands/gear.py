"""Items, gold and piles."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from companion.rules.model.commands.base import (
    Addition,
    Amount,
    Answer,
    Command,
    Count,
    FactChanges,
    Gold,
    Id,
    Ids,
    Key,
    Name,
)
from companion.rules.model.pieces import Colour


class Equip(Addition):
    """Put an Item into play without listing it."""

    needs = "prompt"
    type: Literal["equip"] = "equip"
    player: Colour
    bonus: Amount


class AddItem(Addition):
    """List an item. A known `subject` or `name` brings its facts from the box; `facts` are learned into it.

    `defaults` stand in only for facts that are neither given nor known. The box will `keep` even one with no name.
    """

    type: Literal["add_item"] = "add_item"
    player: Colour
    subject: Key | None = None
    name: Name | None = None
    facts: FactChanges = Field(default={})
    defaults: FactChanges = Field(default={})
    in_use: bool = True
    keep: bool = False


class EditItem(Addition):
    """Change a listed item."""

    type: Literal["edit_item"] = "edit_item"
    item: Id
    facts: FactChanges = Field(default={})
    in_use: bool | None = None
    cheat: bool | None = None


class Discard(Addition):
    """Take an effect, item, enhancer or one-shot card out of play, by its id."""

    type: Literal["discard"] = "discard"
    card: Id


class BuyLevel(Addition):
    """Buy levels with listed `items`, other items `worth` so much, and gold for the rest.

    With `levels` null, as many as the items pay for. `gear` and `big_items` say what the unlisted ones counted for.
    """

    needs, ends_prompt = "prompt", True
    type: Literal["buy_level"] = "buy_level"
    player: Colour
    levels: Annotated[StrictInt, Field(ge=1, le=20)] | None = 1
    worth: Gold = 0
    gear: Count | None = None
    big_items: Count = 0
    items: Ids = ()


class Give(Addition):
    """Trade gold and listed items."""

    type: Literal["give"] = "give"
    player: Colour
    to: Colour
    gold: Gold = 0
    items: Ids = ()


class Drop(Addition):
    """Drop gold, listed items, and other cards that counted for `gear` and `big_items`, as a pile."""

    type: Literal["drop"] = "drop"
    player: Colour
    gold: Gold = 0
    gear: Amount = 0
    big_items: Count = 0
    items: Ids = ()


class PickUp(Answer):
    """Pick up everything dropped in the room."""

    type: Literal["pick_up"] = "pick_up"


class TakeItem(Addition):
    """Take one listed item from a pile, for no Move."""

    type: Literal["take_item"] = "take_item"
    player: Colour
    item: Id


class RemovePile(Command):
    """Discard a pile."""

    type: Literal["remove_pile"] = "remove_pile"
    letter: Key
