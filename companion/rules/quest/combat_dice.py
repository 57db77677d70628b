"""The dice of a fight, and a monster's bonuses against races and classes."""

from companion.rules.model.facts import BONUS, DICE, ICON, UNDEAD
from companion.rules.model.pieces import Cell, Class
from companion.rules.model.state import Fight, Monster, Munchkin
from companion.rules.shared.combat import Line, Pool, Score
from companion.rules.shared.play import Play


def monster_extras(play: Play, fight: Fight, monster: Monster, party: list[Munchkin]) -> Score:
    """The player of its base's colour rolls for it. A bonus counts once, even if both munchkins match."""
    card = play.card(monster)
    roller = monster.base if monster.base and play.game.find(monster.base) else fight.main
    score = Score([], [Pool.of(fight, monster.id, roller, card.need(DICE))])
    for trait in dict.fromkeys(trait for player in party for trait in player.traits):
        has_drawbacks = any(trait in player.traits and player.has_drawbacks_of(trait) for player in party)
        if (bonus := card.need(BONUS[trait])) < 0 or (bonus and has_drawbacks):
            score.lines.append(Line("against", bonus, monster.id, trait))
    return score


def munchkin_dice(play: Play, fight: Fight, player: Munchkin) -> Pool:
    dice = icon_dice(play, player, fight.at) + player.effect("dice")
    dice += _cleric_dice(play, player, play.game.foes_at(fight.at))
    return Pool.of(fight, player.colour, player.colour, max(0, dice))


def icon_dice(play: Play, player: Munchkin, at: Cell) -> int:
    """One die, one more for each green icon that applies and one fewer for each red. May be negative."""
    face = play.face(at)
    dice = 1 + face.need(ICON["everyone"])
    for trait in player.traits:
        icons = face.need(ICON[trait])
        dice += icons if icons > 0 or player.has_drawbacks_of(trait) else 0
    return dice


def _cleric_dice(play: Play, player: Munchkin, foes: list[Monster]) -> int:
    if Class.CLERIC not in player.classes:
        return 0
    cards = [play.card(monster) for monster in foes]
    return any(card.get(UNDEAD) for card in cards) or any(card.need(UNDEAD) for card in cards)
