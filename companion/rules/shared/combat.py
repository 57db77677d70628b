"""The combat sum. Reading it raises Unknown where a fact is missing."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.rules.model.clauses import Clause
from companion.rules.model.facts import LEVEL, SEX_IS, Unknown
from companion.rules.model.pieces import Class, Colour, Team
from companion.rules.model.sources import Citation
from companion.rules.model.state import Fight, Item, Monster, Munchkin
from companion.rules.shared.card_text.scene import Scene, applies_to_monster
from companion.rules.shared.card_text.texts import Written
from companion.rules.shared.play import Play


class Line(NamedTuple):
    """One part of a total. `owner` is a colour or a monster's id, and `card` an id that Discard takes.

    One that comes from a clause has its `citation`; `counts` takes off again what such a clause leaves out.
    """

    source: Literal[
        "level", "gear", "effect", "one_shot", "enhancer", "level_floor", "against", "text", "counts", "room", "token"
    ]
    amount: int
    owner: str | None
    detail: str | None = None
    card: int | None = None
    citation: Citation | None = None

    @classmethod
    def citing(cls, citation: Citation, amount: int, owner: str) -> "Line":
        source, condition = citation.source, citation.clause.if_
        if source.kind == "monster" and source.fact and condition and condition.is_:
            return cls("against", amount, owner, condition.is_[0], None, citation)
        kind: Literal["effect", "text"] = "effect" if source.kind == "card" and not source.subject else "text"
        return cls(kind, amount, owner, source.name, source.card, citation)


class Pool(NamedTuple):
    """The dice of one munchkin or monster: how many there are, those rolled so far, and why not just one."""

    owner: str
    roller: Colour
    size: int
    values: list[int]
    reasons: tuple[Line, ...] = ()

    @classmethod
    def of(cls, fight: Fight, owner: str, roller: Colour, size: int, reasons: tuple[Line, ...] = ()) -> "Pool":
        return cls(owner, roller, size, fight.dice.get(owner, [])[:size], reasons)

    @property
    def unrolled(self) -> int:
        return self.size - len(self.values)


class Score(NamedTuple):
    """One side of a fight."""

    lines: list[Line]
    pools: list[Pool]

    @property
    def total(self) -> int:
        return sum(line.amount for line in self.lines) + sum(sum(pool.values) for pool in self.pools)

    @property
    def unrolled(self) -> int:
        return sum(pool.unrolled for pool in self.pools)


class Tally(NamedTuple):
    """`citations` are all the clauses that have a part in it."""

    munchkins: Score
    monsters: Score
    wins_ties: bool
    citations: tuple[Citation, ...] = ()

    @property
    def has_dice(self) -> bool:
        return any(pool.size for score in self[:2] for pool in score.pools)

    @property
    def lead(self) -> int:
        return self.munchkins.total - self.monsters.total


Against = dict[tuple[str, str | None, int], dict[str, Line]]
"""For each clause, its line on each monster that gains by it."""


def tally(play: Play, fight: Fight, party: list[Munchkin] | None = None) -> Tally:
    """Both totals. `party` stands in for the fighters, to see what a helper would bring."""
    party, foes = party or play.game.fighters, play.game.foes_at(fight.at)
    munchkins, monsters = Score([], []), Score([], [])
    for monster in foes:
        monsters.lines.extend(_level_lines(play, monster))
        monsters.pools.extend(play.rules.monster_dice(play, fight, monster))
    against: Against = {}
    citations: list[Citation] = []
    no_cards: list[Citation] = []
    first = Scene(play, party[0], "fight", foes, party)
    for player in party:
        applying = _applying(first.of(player), against)
        own = [citation for _, citation in applying]
        citations += own
        munchkins.lines.extend(_munchkin_lines(player, applying))
        dice = [Line.citing(citation, citation.then.dice, player.colour) for citation in own if citation.then.dice]
        munchkins.pools.extend(play.rules.munchkin_dice(fight, player, dice))
        no_cards += [citation for citation in own if citation.then.counts in ("level", "armor")][:1]
    monsters.lines.extend(line for gained in against.values() for line in gained.values())
    scores: dict[Team, Score] = {"munchkins": munchkins, "monsters": monsters}
    for shot in fight.one_shots:
        scores[shot.team].lines.append(Line("one_shot", shot.amount, shot.player, shot.name, shot.id))
    if len(no_cards) == len(party) and (cards := sum(s.amount for s in fight.one_shots if s.team == "munchkins")):
        munchkins.lines.append(Line("counts", -cards, fight.main, citation=no_cards[0]))
    citations += [line.citation for gained in against.values() for line in [*gained.values()][:1] if line.citation]
    return Tally(munchkins, monsters, any(citation.then.wins_ties for citation in citations), tuple(citations))


def _applying(scene: Scene, against: Against) -> list[tuple[Item | None, Citation]]:
    """The clauses that count for the munchkin, each with any Item that it is on. What monsters gain goes in `against`.

    That counts once for each monster, even if both munchkins match.
    """
    applying = []
    for written, (number, clause, then) in scene.parts("sum"):
        source = written.source
        if then.monster_bonus:
            key = source.key, source.fact, number
            if len(gained := against.setdefault(key, {})) < (1 if written.monster else len(scene.monsters)):
                kind, amount, _, detail, card, citation = Line.citing(
                    Citation(source, number, clause, then), then.monster_bonus, ""
                )
                for monster in _gainers(scene, written, clause):
                    gained[monster.id] = Line(kind, amount, monster.id, detail, card, citation)
        if (then.bonus or then.dice or then.counts or then.wins_ties) and scene.applies(written, clause):
            applying.append((written.item, Citation(source, number, clause, then)))
    return applying


def _gainers(scene: Scene, written: Written, clause: Clause) -> Sequence[Monster]:
    """The monsters that get a clause's bonus. A card that says nothing of which gives it just once."""
    monsters = [written.monster] if written.monster else scene.monsters
    if "monster_enters" in clause.when and "fight" not in clause.when:
        is_room = written.source.kind == "room"
        return [monster for monster in monsters if is_room and applies_to_monster(scene.play, clause, monster)]
    if (clause.if_ and clause.if_.monster) or (clause.unless and clause.unless.monster):
        return [monster for monster in monsters if scene.applies(written, clause, (monster,))]
    return monsters[: 1 if written.source.kind == "card" else None] if scene.applies(written, clause) else ()


def _munchkin_lines(player: Munchkin, applying: list[tuple[Item | None, Citation]]) -> list[Line]:
    """Whatever counts, the table's own adjustment does."""
    colour, gear = player.colour, player.bonus
    for item in player.items if not player.sex else ():
        if item.bonus and (sex := player.sex_needed_for(item)) and player.can_use(item):
            raise Unknown(colour, SEX_IS[sex])
    bonuses = [(item, citation) for item, citation in applying if citation.then.bonus]
    lines = [Line("level", player.level, colour), *([Line("gear", gear, colour)] if gear else [])]
    lines += [Line.citing(citation, citation.then.bonus, colour) for _, citation in bonuses]
    limits = {citation.then.counts: citation for _, citation in applying if citation.then.counts}
    left_out = {"gear": player.level}
    if "level" in limits:
        left_out["level"] = gear + sum(each.then.bonus for _, each in bonuses if each.source.kind != "table")
    elif "armor" in limits:
        armor = sum(player.bonus_of(item) for item in player.items if item.slot == "armor")
        others = sum(each.then.bonus for item, each in bonuses if item and item.slot != "armor")
        left_out["armor"] = max(0, gear - armor) + others
    return lines + [
        Line("counts", -left_out[counts], colour, citation=citation)
        for counts, citation in limits.items()
        if left_out.get(counts)
    ]


def has_warrior(party: list[Munchkin]) -> bool:
    return any(Class.WARRIOR in player.classes for player in party)


def _level_lines(play: Play, monster: Monster) -> list[Line]:
    lines = [Line("level", play.card(monster).need(LEVEL), monster.id)]
    if monster.enhancers:
        lines += [Line("enhancer", each.level, monster.id, each.name, each.id) for each in monster.enhancers]
        if short := play.monster_level(monster) - sum(line.amount for line in lines):
            lines.append(Line("level_floor", short, monster.id))
    return lines
