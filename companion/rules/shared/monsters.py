"""Monsters coming, changing and going."""

from collections import Counter
from dataclasses import replace

from companion.rules.model import commands
from companion.rules.model.commands import PickBase
from companion.rules.model.outcomes import Prompt, PromptKind, Refusal
from companion.rules.model.pieces import ENTRANCE, Cell, Colour
from companion.rules.model.state import Drawing, Enhancer, Monster
from companion.rules.shared.combat import monster_level
from companion.rules.shared.learning import check_facts, choose_subject
from companion.rules.shared.munchkins import remind_if_rolled
from companion.rules.shared.play import MAX_LISTED, Play, advance, make_room_in, perform

BOSS_LEVEL = 20


def free_bases(play: Play) -> list[Colour]:
    used = Counter(monster.base for monster in play.game.monsters)
    return [player.colour for player in play.game.players if used[player.colour] < play.game.options.bases]


def roll_monster_die(play: Play, kind: PromptKind, subject: str | None = None) -> Colour:
    """The player of the colour rolled, if any, draws a DxM."""
    [(_, face)] = play.roll(kind, "monster", [play.game.turn.player], subject=subject)
    colour = Colour(str(face))
    if not play.game.options.fewer_dxm:
        play.draw(play.game.find(colour), "dxm", "colour")
    return colour


def _new_monster(play: Play, at: Cell, card: str | None) -> Monster:
    return Monster(f"m{play.game.next_id()}", at, card)


@advance.register
def _draw_monster(task: Drawing, play: Play) -> None:
    if not task.monster:
        card = (
            play.pick("pick_boss" if task.boss else "pick_monster", "monster", task.at)
            if play.rules.has_board
            else None
        )
        task.monster = _new_monster(play, task.at, card)
    monster = task.monster
    if play.rules.has_board:
        monster.base = task.base or _base_for(play, task, monster)
    monster.at = task.at
    if task.boss:
        monster.boss, monster.facts["level"] = True, BOSS_LEVEL
    play.game.monsters.append(monster)
    play.finish(task)
    if monster.base:
        play.tell("monster_appeared", subject=monster.subject, base=monster.base, room=play.face(task.at).subject)


def _base_for(play: Play, task: Drawing, monster: Monster) -> Colour:
    if not task.rolled and not play.is_laying_out:
        task.rolled = roll_monster_die(play, "roll_base", monster.subject)
    while not (free := free_bases(play)):
        levels = {other.id: monster_level(play, other) for other in play.game.monsters if not other.boss}
        if not levels:
            return play.game.turn.player
        for other in [play.monster(other) for other, level in levels.items() if level == max(levels.values())]:
            play.game.monsters.remove(other)
            play.tell("monster_removed", subject=other.subject, fate="no_base")
    if task.rolled and task.rolled in free:
        return task.rolled
    choices = tuple(PickBase(colour=colour) for colour in free)
    prompt = Prompt("pick_base", play.game.turn.player, choices, about={"subject": monster.subject})
    return free[choices.index(play.ask(prompt))] if len(free) > 1 else free[0]


def check_place(play: Play, at: Cell) -> None:
    """Refuse a place where no monster may stand. In the card game that is anywhere but in a fight."""
    if not play.rules.has_board:
        play.open_fight()
    elif play.room(at).at == ENTRANCE and not play.is_boss_here:
        raise Refusal("no_monster_in_entrance")


def bring_in(play: Play, at: Cell, monster: Monster | None = None, base: Colour | None = None) -> None:
    check_place(play, at)
    if len(play.game.monsters) + len(play.game.agenda) >= MAX_LISTED:
        raise Refusal("too_many", limit=MAX_LISTED)
    # Behind a monster that is already on its way, which may be the Boss.
    place = sum(isinstance(task, Drawing) for task in play.game.agenda)
    play.game.agenda.insert(place, Drawing(at, monster=monster, base=base))


@perform.register
def _add_monster(command: commands.AddMonster, play: Play) -> None:
    if command.at or command.subject or command.base:
        play.need_board()
    at = command.at or (play.game.fight.at if play.game.fight else play.current.at)
    monster = None
    if play.rules.has_board and (command.subject or command.name is not None):
        monster = _new_monster(play, at, choose_subject(play.box, "monster", command.subject, command.name))
    bring_in(play, at, monster, command.base)


@perform.register
def _mate(command: commands.Mate, play: Play) -> None:
    original = play.monster(command.monster)
    mate = _new_monster(play, original.at, original.card)
    mate.facts, mate.mate_of = dict(original.facts), original.mate_of or original.id
    mate.enhancers = [replace(enhancer, id=play.game.next_id()) for enhancer in original.enhancers]
    play.tell("mate", subject=original.subject)
    bring_in(play, original.at, mate)


@perform.register
def _enhance(command: commands.Enhance, play: Play) -> None:
    monster = play.monster(command.monster)
    make_room_in(monster.enhancers)
    monster.enhancers.append(Enhancer(play.game.next_id(), command.level, command.treasures))
    play.tell("enhanced", subject=monster.subject, level=command.level, treasures=command.treasures)
    if monster.at == play.current.at:
        remind_if_rolled(play, play.current)


@perform.register
def _edit_monster(command: commands.EditMonster, play: Play) -> None:
    monster = play.monster(command.monster)
    is_swapped = command.subject is not None or command.name is not None
    if command.at or command.base or is_swapped:
        play.need_board()
    if monster.boss and (is_swapped or command.at not in (None, monster.at)):
        raise Refusal("boss_must_fight")
    level = command.facts.get("level")
    if isinstance(level, int) and level < 1:
        raise Refusal("below_level_one")
    check_facts("monster", command.facts)
    if command.at:
        check_place(play, command.at)
        monster.at = command.at
    if is_swapped:
        monster.card, monster.facts = choose_subject(play.box, "monster", command.subject, command.name), {}
    monster.base = command.base or monster.base
    boss = {"level": BOSS_LEVEL} if monster.boss else {}
    changed = {**monster.facts, **command.facts}
    monster.facts = {**boss, **{name: value for name, value in changed.items() if value is not None}}
    room = play.face(monster.at).subject if command.at else None
    play.tell("monster_changed", subject=monster.subject, room=room)


@perform.register
def _remove_monster(command: commands.RemoveMonster, play: Play) -> None:
    monster, fight = play.monster(command.monster), play.game.fight
    if monster.boss and play.is_boss_here and command.fate != "killed":
        raise Refusal("boss_must_fight")
    play.game.monsters.remove(monster)
    if fight and not fight.outcome and fight.at == monster.at and command.fate != "gone":
        (fight.killed if command.fate == "killed" else fight.defeated).append(monster)
    play.tell("monster_removed", subject=monster.subject, fate=command.fate)
