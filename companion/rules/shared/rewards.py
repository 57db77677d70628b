"""What winning a fight brings: levels, Treasure, and perhaps the game."""

from typing import NamedTuple

from companion.rules.model import events
from companion.rules.model.facts import TREASURES
from companion.rules.model.pieces import Colour
from companion.rules.model.state import Fight, Monster, Munchkin, in_order_drawn
from companion.rules.model.tasks import Due, Resolving
from companion.rules.shared.card_text.moments import cite, due_now
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.play import Play
from companion.rules.shared.stats import change


class Reward(NamedTuple):
    """`levels` and `treasures` are the main player's."""

    levels: int
    helper_levels: int
    treasures: int


COUNTED_IN = {"levels", "treasures", "per_kill", "treasures_at_least", "may_win"}
"""A `win` clause with no other result, price or die is part of the reward, and shown with it beforehand."""


def _is_counted_in(due: Due) -> bool:
    clause, then = due.citation.clause, due.citation.then
    return COUNTED_IN.issuperset(then.given) and isinstance(then.levels, int) and not (clause.pay or clause.needs_die)


def _killed(play: Play, fight: Fight) -> list[Monster]:
    return fight.killed if fight.outcome else [*fight.killed, *play.game.foes_at(fight.at)]


def _win_text(play: Play, fight: Fight) -> list[list[Due]]:
    """For each fighter. Beating the Boss brings nothing but the game."""
    killed = _killed(play, fight)
    scenes = (Scene(play, each, "win", [*killed, *fight.defeated], killed=killed) for each in play.game.fighters)
    return [[] if any(monster.boss for monster in killed) else due_now(scene) for scene in scenes]


def _gain(due: list[Due], key: str, kills: int) -> int:
    results = (each.citation.then for each in due if _is_counted_in(each))
    return sum(getattr(then, key) * (kills if then.per_kill else 1) for then in results)


def reward_for(play: Play, fight: Fight) -> Reward:
    """What winning brings: no level beyond the top, and for the Boss nothing but the game. Raises Unknown."""
    killed, party = _killed(play, fight), play.game.fighters
    if any(monster.boss for monster in killed):
        return Reward(0, 0, 0)
    loot, plain = {}, [0, 0]
    for monster in in_order_drawn([*killed, *fight.defeated]):
        loot[monster.id] = play.card(monster).need(TREASURES) + sum(each.treasures for each in monster.enhancers)
        if monster in killed:
            gained = play.rules.levels_for(play, monster, is_helped=len(party) > 1)
            plain = [had + more for had, more in zip(plain, gained, strict=True)]
    text, levels = _win_text(play, fight), [0, 0]
    for place, (player, due) in enumerate(zip(party, text, strict=True)):
        wanted = plain[place] + _gain(due, "levels", len(killed))
        levels[place] = allowed_levels(play, player, wanted, may_reach_top=bool(killed))
    for each in text[0]:
        loot |= {monster: max(loot[monster], each.citation.then.treasures_at_least) for monster in each.monsters}
    treasures = sum(max(0, count) for count in loot.values()) + _gain(text[0], "treasures", len(killed))
    return Reward(levels[0], levels[1], max(0, treasures))


def allowed_levels(play: Play, player: Munchkin, levels: int, *, may_reach_top: bool) -> int:
    """So many of them as the fixed rules let a munchkin gain or lose."""
    return max(1 - player.level, min(levels, max(0, play.top_level - (not may_reach_top) - player.level)))


def gain_levels(play: Play, player: Munchkin, levels: int, *, may_reach_top: bool) -> None:
    """Or lose them, within the fixed rules."""
    change(play, player, "level", levels := allowed_levels(play, player, levels, may_reach_top=may_reach_top))
    if levels and player.level == play.top_level and not play.rules.top_level_wins:
        play.emit(events.LevelTen(player.colour))


def give_reward(play: Play, fight: Fight) -> None:
    """Every condition is weighed as things stood at the win."""
    party, beaten, reward = play.game.fighters, [*fight.killed, *fight.defeated], reward_for(play, fight)
    text, kills = _win_text(play, fight), len(fight.killed)
    play.emit(events.FightWon([player.colour for player in party], [monster.subject for monster in beaten]))
    for player, levels, due in zip(party, (reward.levels, reward.helper_levels), text, strict=False):
        player.kills += kills
        for counted in filter(_is_counted_in, due):
            cite(play, player, counted.citation)
        gain_levels(play, player, levels, may_reach_top=True)
    if winners := play.rules.winners(play, fight):
        return declare_winners(play, winners)
    play.draw(party[0], "treasure", "reward", reward.treasures, face_up=len(play.rules.witnesses(play, fight)) > 1)
    for helper, due in zip(party[1:], text[1:], strict=True):
        play.draw(helper, "treasure", "text", _gain(due, "treasures", kills))
    for player, due in zip(party, text, strict=True):
        play.draw(player, "dxm", "own_monster", sum(monster.base == player.colour for monster in beaten))
        if rest := [each for each in due if not _is_counted_in(each)]:
            play.game.agenda.append(Resolving(player.colour, rest, kills=kills))


def declare_winners(play: Play, winners: list[Colour]) -> None:
    """End the game. With no winners, the monsters have won."""
    play.game.winners = winners
    play.emit(events.GameWon(winners) if winners else events.MonstersWon(winners))
