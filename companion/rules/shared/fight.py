"""A fight from its start to its reward, for both games."""

from typing import NamedTuple

from companion.rules.model import commands
from companion.rules.model.commands import Announce, Command, Ignore, Invite, PlayCard, Resolve, UsePower
from companion.rules.model.facts import SCARY
from companion.rules.model.outcomes import Prompt, PromptKind, Refusal
from companion.rules.model.pieces import ENTRANCE, Class, Colour, Link, side_towards
from companion.rules.model.state import Drawing, Fight, Inviting, Munchkin, OneShot, Running
from companion.rules.shared.combat import Pool, Tally, fighters, tally, treasures
from companion.rules.shared.gear import is_within_reach
from companion.rules.shared.munchkins import gain_by_kill, remind_if_rolled, set_effects
from companion.rules.shared.play import MAX_LISTED, Play, advance, make_room_in, perform

COMMON_CARDS = tuple(PlayCard(team="munchkins", amount=amount) for amount in (1, 2, 3, 5))


class Reward(NamedTuple):
    levels: int
    helper_levels: int
    treasures: int


def begin_fight(play: Play, player: Munchkin) -> None:
    play.game.fight = Fight(player.colour, player.at)
    play.tell("fight_started", player=player.colour)


def advance_fight(play: Play, fight: Fight) -> None:
    game = play.game
    main, helper = game.find(fight.main), game.find(fight.helper)
    if fight.outcome == "lost":
        close_fight(play, fight)
    elif not main or main.dead or main.at != fight.at:
        call_off(play, fight)
    elif fight.helper and (not helper or helper.dead or helper.at != fight.at):
        _dismiss_helper(play, fight)
    elif fight.outcome == "won":
        _reward(play, fight)
    elif game.foes_at(fight.at):
        _fight_it_out(play, fight)
    elif fight.killed or fight.defeated:
        fight.decide("won", game.serial)
    else:
        call_off(play, fight)


def possible_helpers(play: Play, fight: Fight) -> list[Munchkin]:
    """Those who may be asked without magic. Only Level 10 munchkins help against the Boss."""
    main = play.player(fight.main)
    level = play.top_level if play.is_boss_here else 1
    others = (player for player in play.game.players if player is not main and not player.dead)
    return [player for player in others if player.level >= level and is_within_reach(play, main, player)]


def _preparations(play: Play, fight: Fight) -> list[Command]:
    choices: list[Command] = [] if fight.helper else [Invite(player=p.colour) for p in possible_helpers(play, fight)]
    if len(fight.one_shots) < MAX_LISTED:
        choices += COMMON_CARDS
    if play.rules.has_board:
        choices += [UsePower(player=player.colour) for player in fighters(play, fight) if player.classes]
        choices += [Ignore(monster=monster.id) for monster in play.game.foes_at(fight.at) if not monster.boss]
    return choices


def _fight_it_out(play: Play, fight: Fight) -> None:
    sums = tally(play, fight)
    if sums.has_dice and not fight.announced:
        play.ask(Prompt("fight", fight.main, (Announce(), *_preparations(play, fight)), Announce()))
        fight.announced = True
        play.tell("announced", player=fight.main)
    elif sums.munchkins.unrolled or sums.monsters.unrolled:
        _roll(play, fight, sums)
    elif _verdict(play, fight, sums):
        fight.killed += play.game.foes_at(fight.at)
        play.game.monsters = [monster for monster in play.game.monsters if monster not in fight.killed]
        fight.decide("won", play.game.serial)
    else:
        _lose(play, fight)


def _roll(play: Play, fight: Fight, sums: Tally) -> None:
    """Several players may throw together, but one who rolls for both sides throws for them in turn."""
    due = [pool for pool in sums.munchkins.pools if pool.unrolled]
    kind: PromptKind = "roll_munchkins" if due else "roll_monsters"
    busy = {pool.roller for pool in due}
    due += [pool for pool in sums.monsters.pools if pool.unrolled and pool.roller not in busy]
    order = [pool.roller for pool in due]
    slots: list[Pool] = [
        pool for pool in sorted(due, key=lambda p: order.index(p.roller)) for _ in range(pool.unrolled)
    ]
    for roller, face in play.roll(kind, "d6", [slot.roller for slot in slots], owner=slots[0].owner):
        slot = next(slot for slot in slots if slot.roller == roller)
        slots.remove(slot)
        fight.dice.setdefault(slot.owner, []).append(int(face))


def _verdict(play: Play, fight: Fight, sums: Tally) -> bool:
    """Whether the munchkins win, once the table accepts it. Until then any die can still be turned."""
    win, loss = Resolve(winner="munchkins"), Resolve(winner="monsters")
    kind: PromptKind
    if sums.lead > 0 or (sums.lead == 0 and sums.wins_ties):
        kind, choices = "won", [win]
    elif sums.lead < 0 or play.rules.warriors_win_ties:
        kind, choices = "lost", [loss]
    else:
        has_warrior = any(Class.WARRIOR in player.classes for player in fighters(play, fight))
        kind, choices = "tie", [win, loss] if has_warrior else [loss, win]
    others = [] if sums.has_dice else _preparations(play, fight)
    about = {"munchkins": sums.munchkins.total, "monsters": sums.monsters.total, "is_open": not sums.has_dice}
    return play.ask(Prompt(kind, fight.main, (*choices, *others), choices[0], about=about)) == win


def reward_for(play: Play, fight: Fight) -> Reward:
    """What winning brings. Raises Unknown."""
    killed = fight.killed if fight.outcome else [*fight.killed, *play.game.foes_at(fight.at)]
    loot = sum(treasures(play, monster) for monster in (*killed, *fight.defeated))
    scary = sum(play.card(monster).need(SCARY) for monster in killed)
    return Reward(*play.rules.levels_for(len(killed), scary, play.game.find(fight.helper)), loot)


def _reward(play: Play, fight: Fight) -> None:
    game, party = play.game, fighters(play, fight)
    beaten = [*fight.killed, *fight.defeated]
    reward = Reward(0, 0, 0) if any(monster.boss for monster in beaten) else reward_for(play, fight)
    play.tell("fight_won", players=[player.colour for player in party], subjects=[m.subject for m in beaten])
    party[0].kills += len(fight.killed)
    for player, levels in zip(party, reward[:2], strict=False):
        gain_by_kill(play, player, levels)
    if winners := play.rules.winners(play, fight):
        declare_winners(play, winners)
    else:
        present = [p for p in game.players if p.at == fight.at and not p.dead] if play.rules.has_board else party
        play.draw(party[0], "treasure", "reward", reward.treasures, face_up=len(present) > 1)
        for player in party:
            play.draw(player, "dxm", "own_monster", sum(monster.base == player.colour for monster in beaten))
    close_fight(play, fight)


def declare_winners(play: Play, winners: list[Colour]) -> None:
    """End the game. With no winners, the monsters have won."""
    play.game.winners = winners
    play.tell("game_won" if winners else "monsters_won", players=winners)


def _lose(play: Play, fight: Fight) -> None:
    foes, party = play.game.foes_at(fight.at), fighters(play, fight)
    fight.decide("lost", play.game.serial)
    play.tell("fight_lost", players=[player.colour for player in party], subjects=[m.subject for m in foes])
    play.interrupt(*(Running(player.colour, [monster.id for monster in foes]) for player in party))
    for player in party:
        play.rules.lose(play, player, foes)


def call_off(play: Play, fight: Fight) -> None:
    play.tell("fight_ended", cards=len(fight.one_shots))
    close_fight(play, fight)


def close_fight(play: Play, fight: Fight) -> None:
    """Monsters do not stay in the Entrance, nor in the card game, whose one room it is."""
    game = play.game
    game.fight = None
    game.turn.piles_due &= fight.outcome == "won"
    play.cancel(Inviting, Running)
    game.agenda = [task for task in game.agenda if not (isinstance(task, Drawing) and task.at == ENTRANCE)]
    for monster in game.monsters_at(ENTRANCE):
        game.monsters.remove(monster)
        if monster.base:
            play.tell("monster_removed", subject=monster.subject, fate="gone")
    for player in fighters(play, fight):
        for spent in [effect for effect in player.effects if effect.once and effect.id <= fight.decided_at]:
            play.tell("effect_ended", player=player.colour, effect=spent.kind, amount=spent.amount)
            set_effects(play, player, [effect for effect in player.effects if effect is not spent])


def _dismiss_helper(play: Play, fight: Fight) -> None:
    if fight.helper:
        play.tell("helper_left", player=fight.helper)
        fight.dice.pop(fight.helper, None)
        fight.helper = None


def _join(play: Play, fight: Fight, helper: Munchkin) -> None:
    _dismiss_helper(play, fight)
    fight.helper, helper.at = helper.colour, fight.at
    play.tell("helper_joined", player=helper.colour, other=fight.main)
    remind_if_rolled(play, helper)
    if play.is_boss_here and helper.level < play.top_level:
        play.remind("boss_helper", helper)


@perform.register
def _invite(command: Invite, play: Play) -> None:
    fight = play.open_fight()
    if not command.player or command.player == fight.main:
        return _dismiss_helper(play, fight)
    helper = play.player(command.player)
    if helper.dead:
        raise Refusal("is_dead", player=helper.colour)
    if command.by_magic:
        return _join(play, fight, helper)
    if helper not in possible_helpers(play, fight):
        raise Refusal("cannot_help", player=helper.colour)
    play.cancel(Inviting)
    play.interrupt(Inviting(helper.colour))


@advance.register
def _walk_in_to_help(task: Inviting, play: Play) -> None:
    fight, helper = play.game.fight, play.game.find(task.player)
    if fight and helper and not helper.dead:
        side = side_towards(fight.at, helper.at)
        if side and play.link(fight.at, side) == Link.WALL:
            play.tell("blocked", player=helper.colour, by="wall")
        else:
            _join(play, fight, helper)
    play.finish(task)


@perform.register
def _play_card(command: PlayCard, play: Play) -> None:
    fight = play.open_fight()
    make_room_in(fight.one_shots)
    thrower = play.player(command.player) if command.player else None
    fight.one_shots.append(OneShot(play.game.next_id(), command.team, command.amount, command.player))
    play.tell("card_played", player=command.player, team=command.team, amount=command.amount)
    remind_if_rolled(play, thrower or play.current)
    if thrower and not is_within_reach(play, thrower, play.player(fight.main)):
        play.remind("throw_range", thrower)


@perform.register
def _set_die(command: commands.SetDie, play: Play) -> None:
    dice = play.open_fight().dice.get(command.owner, [])
    if command.index >= len(dice):
        raise Refusal("no_such_die")
    if command.value is None:
        play.tell("die_taken_back", was=dice.pop(command.index))
    else:
        play.tell("die_turned", was=dice[command.index], now=command.value)
        dice[command.index] = command.value


@perform.register
def _ignore(command: Ignore, play: Play) -> None:
    play.need_board()
    monster = play.monster(command.monster)
    if monster.boss:
        raise Refusal("boss_must_fight")
    if monster.id not in play.game.turn.ignoring:
        play.game.turn.ignoring.append(monster.id)
    play.tell("ignored", player=play.game.turn.player, subject=monster.subject)


@perform.register
def _end_fight(command: commands.EndFight, play: Play) -> None:
    fight = play.game.fight
    if not fight:
        raise Refusal("no_fight")
    if play.is_boss_here:
        raise Refusal("boss_must_fight")
    play.game.turn.ignoring += [monster.id for monster in play.game.foes_at(fight.at)]
    call_off(play, fight)


@perform.register
def _start_fight(command: commands.StartFight, play: Play) -> None:
    if play.game.fight:
        raise Refusal("fight_in_progress")
    play.rules.start_fight(play, play.player(command.player))
