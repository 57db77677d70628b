"""What can be done to a room."""

from collections.abc import Iterator
from typing import get_args

from companion.rules.model import commands
from companion.rules.model.pieces import ENTRANCE, ENTRANCE_LINKS, Cell, Link, Side, Token, link_key
from companion.rules.shared.play import Play
from companion.table.actions.action import Action


def place(at: Cell) -> str:
    """How the topic "room" names a room."""
    return f"{at[0]},{at[1]}"


def room(play: Play, about: str) -> Iterator[Action]:
    """The changes to the room at the `place` given."""
    game = play.game
    if room := next((room for room in game.rooms if place(room.at) == about), None):
        at = room.at
        yield from (Action(commands.RemovePile(letter=pile.letter)) for pile in game.piles_at(at))
        for player in game.players:
            yield Action(commands.MoveMunchkin(player=player.colour, at=at), player.at == at)
        for side in Side:
            now = play.known_link(at, side)
            is_printed = link_key(at, side) in ENTRANCE_LINKS  # No card changes these, so it was told wrong.
            for link in (*(each for each in Link if each != Link.CLUTTERED or game.has_expansion), None):
                yield Action(commands.SetLink(at=at, side=side, link=link, mistaken=is_printed), link == now)
        if at != ENTRANCE:
            yield Action(commands.AddMonster(at=at))
            for token in (None, *get_args(Token)):
                yield Action(commands.SetToken(at=at, token=token), token == room.token)
            yield Action(commands.RemoveRoom(at=at), is_drastic=True)
