"""Monsters on the board: drawing them, moving and swapping them by hand, and being ignored."""

from companion.rules.model import commands, events, prompts, refusals
from companion.rules.model.commands import Command, Ignore, PutInPlay
from companion.rules.model.facts import CARD_KIND, NAME, Subject
from companion.rules.model.pieces import ENTRANCE, Cell
from companion.rules.model.state import Drawing, Monster
from companion.rules.quest.arrivals import arrive
from companion.rules.quest.bases import base_for
from companion.rules.quest.boss import BOSS_LEVEL
from companion.rules.quest.picking import pick
from companion.rules.shared.card_text.meeting import meet_anew
from companion.rules.shared.learning import choose_subject, move_told
from companion.rules.shared.monsters import bring_in, change_facts, named_monster, new_monster
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers


def check_place(play: Play, at: Cell) -> None:
    """Refuse a place that is no room, and the Entrance outside a Boss fight."""
    if play.room(at).at == ENTRANCE and not play.is_boss_here:
        raise refusals.NoMonsterInEntrance()


def _draw_monster(task: Drawing, play: Play) -> None:
    if not task.monster:
        topic = prompts.PickBoss(task.at) if task.boss else prompts.PickMonster(task.at)
        task.monster = new_monster(play, task.at, pick(play, topic, "monster", *_traps(play)))
    monster = task.monster
    monster.base, monster.at = task.base or base_for(play, task, monster), task.at
    if task.boss:
        monster.boss, monster.facts["level"] = True, BOSS_LEVEL
    play.game.monsters.append(monster)
    play.finish(task)
    play.emit(events.MonsterAppeared(monster.subject, monster.base, play.room(task.at).face))
    arrive(play, monster, [task.at])


def _traps(play: Play) -> list[Command]:
    """The expansion's are in the Monster deck. One is played on the room, and the draw is then asked for again."""
    known = (
        card for card in play.box.of_kind("card", "quest") if card.get(CARD_KIND) == "trap" and NAME.name in card.facts
    )
    return [*(PutInPlay(subject=card.subject) for card in known), *([PutInPlay(kind="trap")] * play.game.has_expansion)]


def _start_fight(command: commands.StartFight, play: Play) -> None:
    if play.game.fight:
        raise refusals.FightInProgress()
    at = play.player(command.player).at
    bring_in(play, at, named_monster(play, at, command.subject, command.name))


def _add_monster(command: commands.AddMonster, play: Play) -> None:
    at = command.at or (play.game.fight.at if play.game.fight else play.current.at)
    bring_in(play, at, named_monster(play, at, command.subject, command.name), command.base)


def _edit_monster(command: commands.EditMonster, play: Play) -> None:
    monster = play.monster(command.monster)
    is_swapped = command.subject is not None or command.name is not None
    if monster.boss and ((is_swapped and not command.mistaken) or command.at not in (None, monster.at)):
        raise refusals.BossMustFight()
    if is_swapped:
        _swap_card(play, monster, choose_subject(play.box, "monster", command.subject, command.name), command.mistaken)
    change_facts(monster, command.facts)
    if monster.boss:
        monster.facts.setdefault("level", BOSS_LEVEL)
    if command.at:
        check_place(play, command.at)
        if monster.at != command.at:
            arrive(play, monster, [command.at])
        monster.at = command.at
    monster.base = command.base or monster.base
    play.emit(events.MonsterChanged(monster.subject, play.room(monster.at).face if command.at else None))


def _swap_card(play: Play, monster: Monster, card: Subject, is_mistaken: bool) -> None:
    if not is_mistaken:
        monster.facts, monster.told = {}, {}
    elif monster.card and monster.card != card:
        monster.told = move_told(play.box, monster.told, monster.card, card)
    monster.card = card
    meet_anew(play, monster)


def _ignore(command: Ignore, play: Play) -> None:
    monster = play.monster(command.monster)
    if monster.boss:
        raise refusals.BossMustFight()
    if monster.id not in play.game.turn.ignoring:
        play.game.turn.ignoring.append(monster.id)
    play.emit(events.Ignored(player=play.game.turn.player, subject=monster.subject))


HANDLERS: Handlers = {
    Drawing: _draw_monster,
    commands.StartFight: _start_fight,
    commands.AddMonster: _add_monster,
    commands.EditMonster: _edit_monster,
    commands.Ignore: _ignore,
}
