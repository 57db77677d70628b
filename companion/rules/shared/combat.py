"""The combat sum, for both games. Reading it raises Unknown where a fact is missing."""

from typing import Literal, NamedTuple

from companion.rules.model.facts import BONUS, DICE, ICON, LEVEL, TREASURES, UNDEAD
from companion.rules.model.pieces import Class, Colour, Team
from companion.rules.model.state import Fight, Monster, Munchkin
from companion.rules.shared.play import Play


class Line(NamedTuple):
    """One part of a total. `owner` is a colour or a monster's id, and `card` an id that Discard takes."""

    source: Literal["level", "gear", "effect", "one_shot", "enhancer", "level_floor", "against"]
    amount: int
    owner: str | None
    detail: str | None = None
    card: int | None = None


class Pool(NamedTuple):
    """The dice of one munchkin or monster: how many there are, and those rolled so far."""

    owner: str
    roller: Colour
    size: int
    values: list[int]

    @property
    def unrolled(self) -> int:
        return self.size - len(self.values)


class Score(NamedTuple):
    lines: list[Line]
    pools: list[Pool]

    @property
    def total(self) -> int:
        return sum(line.amount for line in self.lines) + sum(sum(pool.values) for pool in self.pools)

    @property
    def unrolled(self) -> int:
        return sum(pool.unrolled for pool in self.pools)


class Tally(NamedTuple):
    munchkins: Score
    monsters: Score
    wins_ties: bool

    @property
    def has_dice(self) -> bool:
        return any(pool.size for score in self[:2] for pool in score.pools)

    @property
    def lead(self) -> int:
        return self.munchkins.total - self.monsters.total


def fighters(play: Play, fight: Fight) -> list[Munchkin]:
    return [player for colour in (fight.main, fight.helper) if (player := play.game.find(colour))]


def tally(play: Play, fight: Fight, party: list[Munchkin] | None = None) -> Tally:
    """Both totals. `party` stands in for the fighters, to see what a helper would bring."""
    party = party or fighters(play, fight)
    foes = play.game.foes_at(fight.at)
    munchkins, monsters = Score([], []), Score([], [])

    def add_dice(score: Score, owner: str, roller: Colour, size: int) -> None:
        score.pools.append(Pool(owner, roller, size, fight.dice.get(owner, [])[:size]))

    # A bonus against a race or class counts once, even if both munchkins match.
    traits = dict.fromkeys((trait for player in party for trait in player.traits), False)
    traits.update({trait: True for player in party for trait in player.traits if player.has_drawbacks_of(trait)})
    colours = {player.colour for player in play.game.players}
    for monster in foes:
        monsters.lines.extend(_level_lines(play, monster))
        if play.rules.has_board:
            card = play.card(monster)
            add_dice(monsters, monster.id, monster.base if monster.base in colours else fight.main, card.need(DICE))
            for trait, has_drawbacks in traits.items():
                if (bonus := card.need(BONUS[trait])) < 0 or (bonus and has_drawbacks):
                    monsters.lines.append(Line("against", bonus, monster.id, trait))
    for player in party:
        munchkins.lines.append(Line("level", player.level, player.colour))
        if gear := player.bonus:
            munchkins.lines.append(Line("gear", gear, player.colour))
        for effect in player.effects:
            if effect.kind == "combat":
                munchkins.lines.append(Line("effect", effect.amount, player.colour, effect.name, effect.id))
        if play.rules.has_board:
            dice = icon_dice(play, player, fight.at) + player.effect("dice") + _cleric_dice(play, player, foes)
            add_dice(munchkins, player.colour, player.colour, max(0, dice))
    scores: dict[Team, Score] = {"munchkins": munchkins, "monsters": monsters}
    for shot in fight.one_shots:
        scores[shot.team].lines.append(Line("one_shot", shot.amount, shot.player, card=shot.id))
    return Tally(munchkins, monsters, play.rules.warriors_win_ties and Class.WARRIOR in traits)


def icon_dice(play: Play, player: Munchkin, at: tuple[int, int]) -> int:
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


def _level_lines(play: Play, monster: Monster) -> list[Line]:
    level = play.card(monster).need(LEVEL)
    lines = [Line("level", level, monster.id)]
    for enhancer in monster.enhancers:
        lines.append(Line("enhancer", enhancer.level, monster.id, card=enhancer.id))
        level += enhancer.level
    if level < 1 and play.rules.monsters_stay_level_one:
        lines.append(Line("level_floor", 1 - level, monster.id))
    return lines


def monster_level(play: Play, monster: Monster) -> int:
    """Its Level with enhancers."""
    return sum(line.amount for line in _level_lines(play, monster))


def treasures(play: Play, monster: Monster) -> int:
    return max(0, play.card(monster).need(TREASURES) + sum(enhancer.treasures for enhancer in monster.enhancers))
