"""The card game's monsters, which have no room or base. One that is only a Level has no entry in the box."""

from companion.rules.model import commands, events, refusals
from companion.rules.model.facts import NAME, Subject
from companion.rules.model.state import Drawing, Monster
from companion.rules.model.tasks import RunningAway
from companion.rules.shared.card_text.meeting import meet_anew
from companion.rules.shared.learning import choose_subject
from companion.rules.shared.monsters import bring_in, change_facts, named_monster, new_monster
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.run_away import run_from_next


def _draw_monster(task: Drawing, play: Play) -> None:
    play.game.monsters.append(task.monster or new_monster(play, task.at, None))
    play.finish(task)


def _add_monster(command: commands.AddMonster, play: Play) -> None:
    if command.at or command.base:
        raise refusals.OtherGame()
    bring_in(play, play.current.at, named_monster(play, play.current.at, command.subject, command.name))


def _edit_monster(command: commands.EditMonster, play: Play) -> None:
    monster = play.monster(command.monster)
    if command.at or command.base:
        raise refusals.OtherGame()
    if is_bare := not monster.card:
        change_facts(monster, command.facts)
    if command.subject is not None or command.name is not None:
        _name(play, monster, choose_subject(play.box, "monster", command.subject, command.name, "cards"))
    if not is_bare:
        change_facts(monster, command.facts)
    play.emit(events.MonsterChanged(monster.subject, None))


def _name(play: Play, monster: Monster, card: Subject) -> None:
    """What was told of a bare Level fills the entry's gaps."""
    if not monster.card:
        play.box.learn(card, {**monster.facts, NAME.name: None, **play.box[card].facts})
    monster.card, monster.facts, monster.told = card, {}, {}
    meet_anew(play, monster)


def _run_away(task: RunningAway, play: Play) -> None:
    player = play.game.find(task.player)
    if not player or player.dead or not run_from_next(play, task, player):
        play.finish(task)


HANDLERS: Handlers = {
    Drawing: _draw_monster,
    commands.AddMonster: _add_monster,
    commands.EditMonster: _edit_monster,
    RunningAway: _run_away,
}
