"""What can happen to a munchkin: levels, hits, death, character and lasting effects."""

from itertools import count
from string import ascii_uppercase

from companion.rules.model import commands
from companion.rules.model.outcomes import Refusal
from companion.rules.model.pieces import Cell, Stat
from companion.rules.model.state import Dealing, Effect, Item, Munchkin, Pile, PowerRoll, Searching, Walking
from companion.rules.shared.play import Play, advance, make_room_in, perform

SACRIFICE_HEALS = 3


def total_moves(play: Play, player: Munchkin) -> int:
    """Each Big item after the first costs a Move."""
    extra = play.game.turn.extra_moves if player.colour == play.game.turn.player else 0
    return max(0, play.game.options.moves + extra + player.effect("moves") - max(0, player.big_load - 1))


def moves_left(play: Play, player: Munchkin) -> int:
    spent = play.game.turn.spent if player.colour == play.game.turn.player else 0
    return max(0, total_moves(play, player) - spent)


def stat_of(play: Play, player: Munchkin, stat: Stat) -> int:
    """A number as the screens show it, listed items included."""
    derived = {"gear": player.bonus, "big_items": player.big_load, "moves": moves_left(play, player)}
    return derived[stat] if stat in derived else int(getattr(player, stat))


def change(play: Play, player: Munchkin, stat: Stat, by: int) -> None:
    """Add to a number, with no checks."""
    if not by:
        return
    if stat == "moves":
        play.game.turn.extra_moves += by
    else:
        setattr(player, stat, getattr(player, stat) + by)
    play.tell("stat_changed", player=player.colour, stat=stat, by=by, now=stat_of(play, player, stat))


def gain_by_kill(play: Play, player: Munchkin, levels: int) -> None:
    levels = min(levels, play.top_level - player.level)
    change(play, player, "level", levels)
    if levels and player.level == play.top_level and play.rules.has_board:
        play.tell("level_ten", player=player.colour)


def lose_levels(play: Play, player: Munchkin, levels: int) -> None:
    change(play, player, "level", -min(levels, player.level - 1))


def hit(play: Play, player: Munchkin, hits: int) -> None:
    change(play, player, "health", -min(hits, player.health))
    if player.health == 0:
        die(play, player)


def die(play: Play, player: Munchkin) -> None:
    if player.dead:
        return
    player.dead = player.needs_hand = True
    player.deaths += 1
    play.tell("died", player=player.colour)
    drop(play, player, player.gold, player.gear, player.items)
    player.big_items = 0
    if player is play.current:
        play.cancel(Walking, Searching, Dealing)
        play.game.agenda = [task for task in play.game.agenda if not (task.task == "drawing" and task.boss)]
    play.rules.die(play, player)


def revive(play: Play, player: Munchkin, at: Cell) -> None:
    player.dead, player.at, player.health = False, at, player.max_health
    play.tell("returned", player=player.colour)


def drop(play: Play, player: Munchkin, gold: int, gear: int, items: list[Item]) -> None:
    """Leave things in the munchkin's room, on its pile if it has one."""
    if not (gold or gear or items):
        return
    game = play.game
    if not game.piles_at(player.at):
        used = {pile.letter for pile in game.piles}
        letters = (letter * length for length in count(1) for letter in ascii_uppercase)
        game.piles.append(Pile(next(letter for letter in letters if letter not in used), player.at))
    pile = game.piles_at(player.at)[0]
    pile.gold, pile.gear, pile.items = pile.gold + gold, pile.gear + gear, pile.items + items
    for item in items:
        item.cheat = False
    player.gold, player.gear = player.gold - gold, player.gear - gear
    player.items = [item for item in player.items if item not in items]
    play.tell("dropped", player=player.colour, gold=gold, letter=pile.letter)


def adjust(play: Play, player: Munchkin, stat: Stat, by: int) -> None:
    """Change a number as a card might, within the rules that nothing overrides."""
    if stat not in play.rules.stats:
        raise Refusal("other_game")
    to = stat_of(play, player, stat) + by
    if stat == "level":
        if to < 1:
            raise Refusal("below_level_one")
        if to > play.top_level:
            raise Refusal("above_top_level", level=play.top_level)
        if by > 0 and to == play.top_level and not (play.is_laying_out and play.rules.has_board):
            raise Refusal("top_level_needs_kill", level=play.top_level)
        if by > 0 and player.dead and not play.rules.dead_take_part:
            raise Refusal("is_dead", player=player.colour)
    elif stat == "health" and by < 0:
        return hit(play, player, -by)
    elif stat == "health" and by > 0 and player.dead:
        revive(play, player, player.at)
        player.health, player.needs_hand = 0, False
    elif stat == "moves" and player is not play.current:
        raise Refusal("not_their_turn", player=player.colour)
    elif stat != "gear" and (player.big_items + by if stat == "big_items" else to) < 0:
        raise Refusal("not_enough", player=player.colour, stat=stat, has=to - by)
    if stat == "moves":  # Make up for an exit that cost more Moves than there were.
        play.game.turn.spent = min(play.game.turn.spent, total_moves(play, player))
    change(play, player, stat, by)
    if stat == "health" and player.health > player.max_health:
        play.remind("over_max_health", player)


def remind_if_in_combat(play: Play, player: Munchkin) -> None:
    if play.game.fight:
        play.remind("in_combat", player)


def remind_if_rolled(play: Play, player: Munchkin) -> None:
    if play.game.fight and any(play.game.fight.dice.values()):
        play.remind("after_roll", player)


@perform.register
def _adjust(command: commands.Adjust, play: Play) -> None:
    adjust(play, play.player(command.player), command.stat, command.by)


@perform.register
def _set(command: commands.Set, play: Play) -> None:
    player = play.player(command.player)
    now = stat_of(play, player, command.stat)
    if command.was not in (None, now):
        raise Refusal("changed_meanwhile", now=now)
    adjust(play, player, command.stat, command.to - now)


@perform.register
def _equip(command: commands.Equip, play: Play) -> None:
    player = play.player(command.player)
    change(play, player, "gear", command.bonus)
    remind_if_in_combat(play, player)


@perform.register
def _set_character(command: commands.SetCharacter, play: Play) -> None:
    player = play.player(command.player)
    if command.name is not None:
        player.name = command.name or None
    if command.races is not None:
        player.races = list(dict.fromkeys(command.races))
        player.half_breed &= bool(player.races)
    if command.classes is not None:
        player.classes = list(dict.fromkeys(command.classes))
        player.super_munchkin &= bool(player.classes)
    if command.half_breed is not None:
        player.half_breed = command.half_breed
    if command.super_munchkin is not None:
        player.super_munchkin = command.super_munchkin
    player.half_breed |= len(player.races) > 1
    player.super_munchkin |= len(player.classes) > 1
    player.sex = command.sex or player.sex
    play.tell("character_changed", player=player.colour, traits=player.traits)


@perform.register
def _add_effect(command: commands.AddEffect, play: Play) -> None:
    player = play.player(command.player)
    if command.kind not in ("combat", "run_away"):
        play.need_board()
    make_room_in(player.effects)
    if command.kind == "dice" and player.effect("dice") + command.amount > commands.MAX_DICE:
        raise Refusal("too_many", limit=commands.MAX_DICE)
    effect = Effect(play.game.next_id(), command.kind, command.amount, command.once, command.name or None)
    play.tell("effect_added", player=player.colour, effect=effect.kind, amount=effect.amount)
    set_effects(play, player, [*player.effects, effect])


def set_effects(play: Play, player: Munchkin, effects: list[Effect]) -> None:
    """A Health token that is gained comes red side up; of those lost, the black ones go first."""
    before = player.max_health
    player.effects = effects
    gained = player.max_health - before
    if gained and not player.dead:
        change(play, player, "health", gained if gained > 0 else min(0, player.max_health - player.health))


@perform.register
def _sacrifice_level(command: commands.SacrificeLevel, play: Play) -> None:
    play.need_board()
    player = play.player(command.player)
    if player.dead:
        raise Refusal("is_dead", player=player.colour)
    adjust(play, player, "level", -1)
    change(play, player, "health", max(0, min(SACRIFICE_HEALS, player.max_health - player.health)))
    remind_if_in_combat(play, player)


@perform.register
def _die(command: commands.Die, play: Play) -> None:
    player = play.player(command.player)
    if player.dead:
        raise Refusal("is_dead", player=player.colour)
    die(play, player)


@perform.register
def _revive(command: commands.Revive, play: Play) -> None:
    player = play.player(command.player)
    if player.dead:
        revive(play, player, player.at)
        player.needs_hand = False


@perform.register
def _use_power(command: commands.UsePower, play: Play) -> None:
    play.need_board()
    play.cancel(PowerRoll)
    play.interrupt(PowerRoll(play.player(command.player).colour))


@advance.register
def _roll_for_power(task: PowerRoll, play: Play) -> None:
    if player := play.game.find(task.player):
        [(_, face)] = play.roll("roll_power", "d10", [player.colour], level=player.level)
        play.tell("power_worked" if int(face) <= player.level else "power_failed", player=player.colour)
    play.finish(task)
