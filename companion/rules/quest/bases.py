"""The Monster Die, and a new monster's base."""

from collections import Counter

from companion.rules.model import commands, events, prompts
from companion.rules.model.pieces import Colour
from companion.rules.model.prompts import Prompt, Topic
from companion.rules.model.state import Drawing, Monster
from companion.rules.shared.play import Play


def free_bases(play: Play) -> list[Colour]:
    """The players' colours that have a base left."""
    used = Counter(monster.base for monster in play.game.monsters)
    return [player.colour for player in play.game.players if used[player.colour] < play.game.options.bases]


def roll_monster_die(play: Play, topic: Topic) -> Colour:
    """The player of the colour rolled, if any, draws a DxM."""
    [(_, face)] = play.roll(topic, "monster", [play.game.turn.player])
    colour = Colour(str(face))
    if not play.game.options.fewer_dxm:
        play.draw(play.game.find(colour), "dxm", "colour")
    return colour


def base_for(play: Play, task: Drawing, monster: Monster) -> Colour:
    """The colour rolled, or else a free one. With none free, the highest monsters leave to make room."""
    if not task.rolled and not play.is_laying_out:
        task.rolled = roll_monster_die(play, prompts.RollBase(monster))
    while not (free := free_bases(play)):
        levels = {other.id: play.monster_level(other) for other in play.game.monsters if not other.boss}
        if not levels:
            return play.game.turn.player
        for other in [play.monster(other) for other, level in levels.items() if level == max(levels.values())]:
            play.game.monsters.remove(other)
            play.emit(events.MonsterRemoved(subject=other.subject, fate="no_base"))
    if task.rolled and task.rolled in free:
        return task.rolled
    choices = tuple(commands.PickBase(colour=colour) for colour in free)
    prompt = Prompt(prompts.PickBase(monster), play.game.turn.player, choices)
    return free[choices.index(play.ask(prompt))] if len(free) > 1 else free[0]
