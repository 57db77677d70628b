"""The combat sum. Reading it raises Unknown where a fact is missing."""

from typing import Literal, NamedTuple

from companion.rules.model.facts import LEVEL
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

    @classmethod
    def of(cls, fight: Fight, owner: str, roller: Colour, size: int) -> "Pool":
        return cls(owner, roller, size, fight.dice.get(owner, [])[:size])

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
    munchkins, monsters = Score([], []), Score([], [])
    for monster in play.game.foes_at(fight.at):
        monsters.lines.extend(_level_lines(play, monster))
        extras = play.rules.monster_extras(play, fight, monster, party)
        monsters.lines.extend(extras.lines)
        monsters.pools.extend(extras.pools)
    for player in party:
        munchkins.lines.append(Line("level", player.level, player.colour))
        if gear := player.bonus:
            munchkins.lines.append(Line("gear", gear, player.colour))
        for effect in player.effects:
            if effect.kind == "combat":
                munchkins.lines.append(Line("effect", effect.amount, player.colour, effect.name, effect.id))
        munchkins.pools.extend(play.rules.munchkin_dice(play, fight, player))
    scores: dict[Team, Score] = {"munchkins": munchkins, "monsters": monsters}
    for shot in fight.one_shots:
        scores[shot.team].lines.append(Line("one_shot", shot.amount, shot.player, card=shot.id))
    return Tally(munchkins, monsters, play.rules.warriors_win_ties and has_warrior(party))


def has_warrior(party: list[Munchkin]) -> bool:
    return any(Class.WARRIOR in player.classes for player in party)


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
