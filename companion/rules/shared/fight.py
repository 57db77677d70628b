"""A fight from its start to its result."""

from companion.rules.model import commands, events, prompts, refusals
from companion.rules.model.commands import Announce, Command, Invite, PlayCard, Resolve
from companion.rules.model.pieces import ENTRANCE
from companion.rules.model.prompts import Prompt, Topic
from companion.rules.model.state import Drawing, Fight, Munchkin, OneShot
from companion.rules.model.tasks import Inviting, RunningAway
from companion.rules.shared.card_text.abilities import uses
from companion.rules.shared.card_text.leftovers import end_with_fight
from companion.rules.shared.card_text.meeting import meet
from companion.rules.shared.card_text.moments import cite, happen_once
from companion.rules.shared.card_text.overruling import end_roll
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.combat import Pool, Tally, has_warrior, tally
from companion.rules.shared.helpers import dismiss_helper, help_bans, possible_helpers
from companion.rules.shared.play import MAX_LISTED, Play, make_room_in
from companion.rules.shared.rewards import give_reward
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.trading import is_within_reach

COMMON_CARDS = tuple(PlayCard(team="munchkins", amount=amount) for amount in (1, 2, 3, 5))


def begin_fight(play: Play, player: Munchkin) -> None:
    play.game.fight = Fight(player.colour, player.at)
    play.emit(events.FightStarted(player=player.colour))


def advance_fight(play: Play, fight: Fight) -> None:
    """One step further, whatever has become of the fighters and monsters meanwhile."""
    game = play.game
    main, helper = game.find(fight.main), game.find(fight.helper)
    if fight.outcome == "lost":
        close_fight(play, fight)
    elif not main or main.dead or main.at != fight.at:
        call_off(play, fight)
    elif fight.helper and (not helper or helper.dead or helper.at != fight.at):
        dismiss_helper(play, fight)
    elif fight.outcome == "won":
        give_reward(play, fight)
        close_fight(play, fight)
    elif meet(play, main):
        return
    elif game.foes_at(fight.at):
        if not any(happen_once(Scene(play, player, "fight"), fight.past) for player in play.game.fighters):
            _fight_it_out(play, fight)
    elif fight.killed or fight.defeated:
        fight.decide("won", game.serial)
    else:
        call_off(play, fight)


def _preparations(play: Play, fight: Fight) -> list[Command]:
    choices: list[Command] = [] if fight.helper else [Invite(player=p.colour) for p in possible_helpers(play, fight)]
    if len(fight.one_shots) < MAX_LISTED:
        choices += COMMON_CARDS
    return choices + uses(play, "fight") + play.rules.preparations(play, fight)


def _fight_it_out(play: Play, fight: Fight) -> None:
    if (bans := help_bans(play, fight)) and fight.helper:
        cite(play, play.player(fight.main), bans[0])
        return dismiss_helper(play, fight)
    sums = tally(play, fight)
    if sums.has_dice and not fight.announced:
        play.ask(Prompt(prompts.Fight(), fight.main, (Announce(), *_preparations(play, fight)), Announce()))
        fight.announced = True
        play.emit(events.Announced(player=fight.main))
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
    topic = prompts.RollMunchkins() if due else prompts.RollMonsters()
    busy = {pool.roller for pool in due}
    due += [pool for pool in sums.monsters.pools if pool.unrolled and pool.roller not in busy]
    order = [pool.roller for pool in due]
    slots: list[Pool] = [
        pool for pool in sorted(due, key=lambda p: order.index(p.roller)) for _ in range(pool.unrolled)
    ]
    for roller, face in play.roll(topic, "d6", [slot.roller for slot in slots]):
        slot = next(slot for slot in slots if slot.roller == roller)
        slots.remove(slot)
        fight.dice.setdefault(slot.owner, []).append(int(face))


def _verdict(play: Play, fight: Fight, sums: Tally) -> bool:
    """Whether the munchkins win, once the table accepts it. Until then any die can still be turned."""
    win, loss = Resolve(winner="munchkins"), Resolve(winner="monsters")
    totals = sums.munchkins.total, sums.monsters.total
    topic: Topic
    if sums.lead > 0 or (sums.lead == 0 and sums.wins_ties):
        topic, choices = prompts.Won(*totals, is_open=not sums.has_dice), [win]
    elif sums.lead < 0 or not play.rules.asks_about_ties:
        topic, choices = prompts.Lost(*totals, is_open=not sums.has_dice), [loss]
    else:
        topic, choices = prompts.Tie(totals[0]), [win, loss] if has_warrior(play.game.fighters) else [loss, win]
    others = [] if sums.has_dice else _preparations(play, fight)
    if sums.has_dice and isinstance(topic, prompts.Tie):
        others = uses(play, "tie")
    return play.ask(Prompt(topic, fight.main, (*choices, *others), choices[0])) == win


def _lose(play: Play, fight: Fight) -> None:
    foes, party = play.game.foes_at(fight.at), play.game.fighters
    fight.decide("lost", play.game.serial)
    play.game.adjustments = [each for each in play.game.adjustments if each.roll != "fight"]
    play.emit(events.FightLost(players=[player.colour for player in party], subjects=[m.subject for m in foes]))
    play.interrupt(*(RunningAway(player.colour, [monster.id for monster in foes]) for player in party))
    for player in party:
        play.rules.lose(play, fight, player, foes)


def call_off(play: Play, fight: Fight) -> None:
    """End the fight without a result."""
    play.emit(events.FightEnded(cards=len(fight.one_shots)))
    close_fight(play, fight)


def close_fight(play: Play, fight: Fight) -> None:
    """Monsters do not stay in the Entrance, nor in the card game, whose one room it is."""
    game, party = play.game, play.game.fighters
    game.fight = None
    game.turn.piles_due &= fight.outcome == "won"
    play.cancel(Inviting, RunningAway)
    game.agenda = [task for task in game.agenda if not (isinstance(task, Drawing) and task.at == ENTRANCE)]
    for monster in game.monsters_at(ENTRANCE):
        game.monsters.remove(monster)
        if monster.base:
            play.emit(events.MonsterRemoved(subject=monster.subject, fate="gone"))
        elif monster.id in game.turn.spared and not fight.outcome:
            game.turn.passed.append(monster)
    end_with_fight(play, fight, party)
    end_roll(play, "fight")
    end_roll(play, "run_away")


def _play_card(command: PlayCard, play: Play) -> None:
    fight = play.open_fight()
    make_room_in(fight.one_shots)
    thrower = play.player(command.player) if command.player else None
    fight.one_shots.append(OneShot(play.game.next_id(), command.team, command.amount, command.player))
    play.emit(events.CardPlayed(player=command.player, team=command.team, amount=command.amount))
    play.remind_if_rolled(thrower or play.current)
    if thrower and not is_within_reach(play, thrower, play.player(fight.main)):
        play.remind("throw_range", thrower)


def _set_die(command: commands.SetDie, play: Play) -> None:
    dice = play.open_fight().dice.get(command.owner, [])
    if command.index >= len(dice):
        raise refusals.NoSuchDie()
    if command.value is None:
        play.emit(events.DieTakenBack(was=dice.pop(command.index)))
    else:
        play.emit(events.DieTurned(was=dice[command.index], now=command.value))
        dice[command.index] = command.value


def _end_fight(command: commands.EndFight, play: Play) -> None:
    fight = play.game.fight
    if not fight:
        raise refusals.NoFight()
    play.game.turn.ignoring += [monster.id for monster in play.game.foes_at(fight.at)]
    call_off(play, fight)


HANDLERS: Handlers = {commands.PlayCard: _play_card, commands.SetDie: _set_die, commands.EndFight: _end_fight}
