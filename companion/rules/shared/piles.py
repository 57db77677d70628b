"""Things that are dropped, or left by the dead. In the card game a pile is the body that is looted."""

from itertools import count
from string import ascii_uppercase

from companion.rules.model import commands, events, refusals
from companion.rules.model.state import Item, Munchkin, Pile
from companion.rules.shared.gear import own_items, part_with, receive
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.stats import change, need


def drop(play: Play, player: Munchkin, gold: int, gear: int, big_items: int, items: list[Item]) -> None:
    """Leave things in the munchkin's room, on its pile if it has one."""
    if not (gold or gear or big_items or items):
        return
    game = play.game
    if not game.piles_at(player.at):
        used = {pile.letter for pile in game.piles}
        letters = (letter * length for length in count(1) for letter in ascii_uppercase)
        game.piles.append(Pile(next(letter for letter in letters if letter not in used), player.at))
    pile = game.piles_at(player.at)[0]
    pile.gold, pile.gear, pile.items = pile.gold + gold, pile.gear + gear, pile.items + items
    pile.big_items += big_items
    for item in items:
        item.cheat = False
    player.gold, player.gear = player.gold - gold, player.gear - gear
    player.big_items -= big_items
    part_with(player, items)
    play.emit(events.Dropped(player=player.colour, gold=gold, letter=pile.letter))


def pick_up(play: Play, player: Munchkin) -> None:
    for pile in play.game.piles_at(player.at):
        play.game.piles.remove(pile)
        play.emit(events.PickedUp(player=player.colour, letter=pile.letter))
        change(play, player, "gold", pile.gold)
        change(play, player, "gear", pile.gear, is_unlisted=True)
        change(play, player, "big_items", pile.big_items)
        receive(play, player, pile.items)
        if pile.gear:
            play.remind("pile_gear", player)


def drop_things(command: commands.Drop, play: Play) -> None:
    player = play.living(command.player)
    items = own_items(player, command.items)
    if not (command.gold or command.gear or command.big_items or items):
        raise refusals.NothingChosen()
    need(player, gold=command.gold, gear=command.gear, big_items=command.big_items)
    drop(play, player, command.gold, command.gear, command.big_items, items)
    play.remind_if_in_combat(player)


def _take_item(command: commands.TakeItem, play: Play) -> None:
    player = play.living(command.player)
    for pile in play.game.piles:
        for item in pile.items:
            if item.id == command.item:
                pile.items.remove(item)
                if not (pile.items or pile.gold or pile.gear or pile.big_items):
                    play.game.piles.remove(pile)
                return receive(play, player, [item])
    raise refusals.NoSuchCard()


def _remove_pile(command: commands.RemovePile, play: Play) -> None:
    kept = [pile for pile in play.game.piles if pile.letter != command.letter]
    if kept == play.game.piles:
        raise refusals.NoSuchCard()
    play.game.piles = kept
    play.emit(events.PileRemoved(letter=command.letter))


HANDLERS: Handlers = {commands.TakeItem: _take_item, commands.RemovePile: _remove_pile}
