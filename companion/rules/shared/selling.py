"""Buying levels with Items and gold."""

from typing import NamedTuple

from companion.rules.model import commands, events, refusals
from companion.rules.model.state import Munchkin
from companion.rules.shared.adjusting import adjust
from companion.rules.shared.gear import own_items, part_with
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.stats import change, need

LEVEL_PRICE = 1000


class Sale(NamedTuple):
    """The levels that are bought, the gold that is spent, and the worth that is lost, since Items give no change."""

    levels: int
    gold: int
    lost: int


def sale(play: Play, command: commands.BuyLevel) -> Sale:
    """What the command would come to, whether or not it can be afforded."""
    player = play.player(command.player)
    worth = command.worth + sum(item.value for item in own_items(player, command.items))
    levels = command.levels or max(1, min(worth // LEVEL_PRICE, play.top_level - 1 - player.level))
    price = levels * LEVEL_PRICE
    return Sale(levels, max(0, price - worth), max(0, worth - price))


def upgrades(play: Play, player: Munchkin) -> list[commands.Command]:
    """The ordinary ways for a munchkin to grow on their own turn."""
    colour = player.colour
    choices: list[commands.Command] = [commands.Equip(player=colour, bonus=bonus) for bonus in (1, 2)]
    if player.level + 1 < play.top_level:
        if not player.items:  # One who lists their items picks which to sell.
            choices.append(commands.BuyLevel(player=colour, worth=LEVEL_PRICE))
        if player.gold >= LEVEL_PRICE:
            choices.append(commands.BuyLevel(player=colour))
    return choices


def buy_level(command: commands.BuyLevel, play: Play) -> None:
    player = play.living(command.player)
    levels, gold, lost = sale(play, command)
    adjust(play, player, "level", levels)
    if gold > player.gold:
        raise refusals.CannotAfford(LEVEL_PRICE * levels, LEVEL_PRICE * levels - gold + player.gold)
    need(player, gear=command.gear or 0, big_items=command.big_items)
    change(play, player, "gold", -gold)
    change(play, player, "gear", -(command.gear or 0))
    change(play, player, "big_items", -command.big_items)
    sold = own_items(player, command.items)
    part_with(player, sold)
    for item in sold:
        play.emit(events.Discarded(player.colour, item.name))
    if lost:
        play.emit(events.ChangeLost(player.colour, lost))
    if command.worth and command.gear is None and (player.gear > 0 or player.big_items):
        play.remind("sold_gear", player)
    play.remind_if_in_combat(player)


HANDLERS: Handlers = {commands.BuyLevel: buy_level}
