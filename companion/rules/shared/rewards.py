"""What winning a fight brings: levels, Treasure, and perhaps the game."""

from typing import NamedTuple

from companion.rules.model import events
from companion.rules.model.facts import SCARY, TREASURES
from companion.rules.model.pieces import Colour
from companion.rules.model.state import Fight, in_order_drawn
from companion.rules.shared.combat import fighters
from companion.rules.shared.play import Play
from companion.rules.shared.stats import change


class Reward(NamedTuple):
    levels: int
    helper_levels: int
    treasures: int


def reward_for(play: Play, fight: Fight) -> Reward:
    """What winning brings: no level beyond the top, and for the Boss nothing but the game. Raises Unknown."""
    killed = fight.killed if fight.outcome else [*fight.killed, *play.game.foes_at(fight.at)]
    if any(monster.boss for monster in killed):
        return Reward(0, 0, 0)
    loot = scary = 0
    for monster in in_order_drawn([*killed, *fight.defeated]):
        card = play.card(monster)
        loot += max(0, card.need(TREASURES) + sum(enhancer.treasures for enhancer in monster.enhancers))
        scary += monster in killed and card.need(SCARY)
    main, helper = play.player(fight.main), play.game.find(fight.helper)
    levels, helper_levels = play.rules.levels_for(len(killed), scary, helper)
    top = play.top_level
    return Reward(min(levels, top - main.level), min(helper_levels, top - helper.level) if helper else 0, loot)


def give_reward(play: Play, fight: Fight) -> None:
    party, beaten, reward = fighters(play, fight), [*fight.killed, *fight.defeated], reward_for(play, fight)
    play.emit(events.FightWon([player.colour for player in party], [monster.subject for monster in beaten]))
    for player, levels in zip(party, (reward.levels, reward.helper_levels), strict=False):
        player.kills += len(fight.killed)
        change(play, player, "level", levels)
        if levels and player.level == play.top_level and not play.rules.top_level_wins:
            play.emit(events.LevelTen(player.colour))
    if winners := play.rules.winners(play, fight):
        return declare_winners(play, winners)
    play.draw(party[0], "treasure", "reward", reward.treasures, face_up=len(play.rules.witnesses(play, fight)) > 1)
    for player in party:
        play.draw(player, "dxm", "own_monster", sum(monster.base == player.colour for monster in beaten))


def declare_winners(play: Play, winners: list[Colour]) -> None:
    """End the game. With no winners, the monsters have won."""
    play.game.winners = winners
    play.emit(events.GameWon(winners) if winners else events.MonstersWon(winners))
