"""Moving in the dungeon, and changing it."""

from typing import Literal

from companion.rules.model.commands.base import Answer, At, Command, Key, Name
from companion.rules.model.pieces import Colour, Link, Side, Token


class Walk(Answer):
    """Walk through a link, exploring if there is no room behind it."""

    type: Literal["walk"] = "walk"
    side: Side


class Search(Answer):
    """Search the room."""

    type: Literal["search"] = "search"


class Deal(Answer):
    """Make the room's Deal, or the one of that `name` where it has several."""

    type: Literal["deal"] = "deal"
    name: Name = ""


class MoveMunchkin(Command):
    """Put a munchkin in any room, for no Move."""

    type: Literal["move_munchkin"] = "move_munchkin"
    player: Colour
    at: At


class LayRoom(Command):
    """Lay a room, or swap the one that is there: a known `subject`, or else one by `name`, or else a new one.

    A swap takes it that the tile was `mistaken`: its token stays, and what was told of it goes to the new entry.
    """

    type: Literal["lay_room"] = "lay_room"
    mistaken: bool = True
    at: At
    subject: Key | None = None
    name: Name | None = None


class MoveRoom(Command):
    """Move a room with its links and all that is in it, swapping places with any room at `to`."""

    type: Literal["move_room"] = "move_room"
    at: At
    to: At


class RemoveRoom(Command):
    """Remove a room with its monsters and piles. Munchkins in it go to the Entrance."""

    type: Literal["remove_room"] = "remove_room"
    at: At


class SetLink(Command):
    """Change a link, or with no `link` make it unknown. One of the Entrance changes only if it was `mistaken`."""

    type: Literal["set_link"] = "set_link"
    at: At
    side: Side
    link: Link | None = None
    mistaken: bool = False


class SetToken(Command):
    """Change a room's Ransacked or Looted Out token, or with no `token` remove it."""

    type: Literal["set_token"] = "set_token"
    at: At
    token: Token | None = None
