"""Giving gold and Items to another munchkin."""

from companion.rules.model import commands, events, refusals
from companion.rules.model.pieces import Link, side_towards
from companion.rules.model.state import Munchkin
from companion.rules.shared.gear import own_items, part_with, receive
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.stats import change, need


def is_within_reach(play: Play, one: Munchkin, other: Munchkin) -> bool:
    """In the same or an adjacent room, as far as the links are known."""
    side = side_towards(one.at, other.at)
    return one.at == other.at or (side is not None and play.known_link(one.at, side) != Link.WALL)


def _give(command: commands.Give, play: Play) -> None:
    giver, taker = play.living(command.player), play.living(command.to)
    items = own_items(giver, command.items)
    if giver is taker or not (items or command.gold):
        raise refusals.NothingChosen()
    need(giver, gold=command.gold)
    play.emit(events.Gave(player=giver.colour, other=taker.colour))
    change(play, giver, "gold", -command.gold)
    change(play, taker, "gold", command.gold)
    part_with(giver, items)
    receive(play, taker, items)
    play.remind_if_in_combat(giver)
    if not is_within_reach(play, giver, taker):
        play.remind("trade_range", giver)


HANDLERS: Handlers = {commands.Give: _give}
