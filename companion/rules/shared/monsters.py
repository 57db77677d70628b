"""Monsters coming, being enhanced, and going."""

from collections.abc import Mapping
from dataclasses import replace

from companion.rules.model import commands, events, refusals
from companion.rules.model.facts import Subject, Value
from companion.rules.model.pieces import Cell, Colour
from companion.rules.model.state import Drawing, Enhancer, Monster
from companion.rules.model.tasks import RunningAway
from companion.rules.shared.learning import check_facts, choose_subject
from companion.rules.shared.play import MAX_LISTED, Play, make_room_in
from companion.rules.shared.ruleset import Handlers


def new_monster(play: Play, at: Cell, card: Subject | None) -> Monster:
    return Monster(f"m{play.game.next_id()}", at, card)


def named_monster(play: Play, at: Cell, subject: str | None, name: str | None) -> Monster | None:
    """One of the box, which a new name adds to it. None if neither is given."""
    if not subject and name is None:
        return None
    return new_monster(play, at, choose_subject(play.box, "monster", subject, name, play.game.mode))


def bring_in(play: Play, at: Cell, monster: Monster | None = None, base: Colour | None = None) -> None:
    """Put a monster on its way into play. Its card and base are asked for unless they are given."""
    play.rules.check_place(play, at)
    if len(play.game.monsters) + len(play.game.agenda) >= MAX_LISTED:
        raise refusals.TooMany(limit=MAX_LISTED)
    # Behind a monster that is already on its way, which may be the Boss.
    place = max((place for place, task in enumerate(play.game.agenda, 1) if isinstance(task, Drawing)), default=0)
    play.game.agenda.insert(place, Drawing(at, monster=monster, base=base))


def change_facts(monster: Monster, changes: Mapping[str, Value | None]) -> None:
    """For this one monster, whatever its card says."""
    level = changes.get("level")
    if isinstance(level, int) and level < 1:
        raise refusals.BelowLevelOne()
    changes = check_facts("monster", changes)
    monster.facts = {name: value for name, value in {**monster.facts, **changes}.items() if value is not None}


def _mate(command: commands.Mate, play: Play) -> None:
    original = play.monster(command.monster)
    mate = new_monster(play, original.at, original.card)
    mate.facts, mate.mate_of = dict(original.facts), original.mate_of or original.id
    mate.enhancers = [replace(enhancer, id=play.game.next_id()) for enhancer in original.enhancers]
    play.emit(events.Mated(subject=original.subject))
    bring_in(play, original.at, mate)


def _enhance(command: commands.Enhance, play: Play) -> None:
    monster = play.monster(command.monster)
    make_room_in(monster.enhancers)
    monster.enhancers.append(Enhancer(play.game.next_id(), command.level, command.treasures))
    play.emit(events.Enhanced(subject=monster.subject, level=command.level, treasures=command.treasures))
    if monster.at == play.current.at:
        play.remind_if_rolled(play.current)


def _remove_monster(command: commands.RemoveMonster, play: Play) -> None:
    monster, fight = play.monster(command.monster), play.game.fight
    for task in play.game.agenda:
        if isinstance(task, RunningAway) and play.game.chasers(task)[:1] == [monster]:
            task.caught, task.barred_by = False, None  # Its Bad Stuff goes with it.
    play.game.monsters.remove(monster)
    if fight and not fight.outcome and fight.at == monster.at and command.fate != "gone":
        (fight.killed if command.fate == "killed" else fight.defeated).append(monster)
    play.emit(events.MonsterRemoved(subject=monster.subject, fate=command.fate))


HANDLERS: Handlers = {commands.Mate: _mate, commands.Enhance: _enhance, commands.RemoveMonster: _remove_monster}
