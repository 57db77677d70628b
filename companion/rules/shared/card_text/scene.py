"""One munchkin at one moment: which clauses concern them, and which of those apply. Nothing here is stored."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import get_args

from companion.rules.model.clauses import Clause, Condition, Moment
from companion.rules.model.facts import SEX_IS, Known, Unknown
from companion.rules.model.pieces import SLOTS_OF, Sex
from companion.rules.model.sources import Citation
from companion.rules.model.state import Monster, Munchkin
from companion.rules.model.text import ClausePart, Matter
from companion.rules.shared.card_text import texts
from companion.rules.shared.card_text.conditions import Truth, any_has_keyword, both, has_level, settled
from companion.rules.shared.card_text.texts import Written
from companion.rules.shared.play import Play

SEXES: tuple[Sex, ...] = get_args(Sex)


class Scene:
    """By default the `party` is the munchkin's fight, and the `monsters` concerned are those that they fight or meet.

    Whatever says which clauses apply raises Unknown for a keyword, a sex or an icon that has to be asked for.
    """

    def __init__(
        self,
        play: Play,
        player: Munchkin,
        moment: Moment,
        monsters: Sequence[Monster] | None = None,
        party: Sequence[Munchkin] | None = None,
        killed: Sequence[Monster] = (),
    ) -> None:
        game = play.game
        fight = game.fight if game.fight and player.colour in (game.fight.main, game.fight.helper) else None
        if party is None:
            party = game.fighters if fight else [player]
        if monsters is None:
            meets = player.colour == game.turn.player and game.phase != "setup"
            monsters = game.foes_at(fight.at) if fight else game.monsters_at(player.at) if meets else []
        self.play, self.player, self.moment = play, player, moment
        self.monsters, self.party, self.killed = monsters, party, killed
        self.is_fighting = moment in ("fight", "run_away") or fight is not None
        self.room = texts.room_text(play, party[0].at if moment == "fight" else player.at)
        self.spared = player.spared
        self._own_words = player.words
        self._cards: dict[str, Known] = {}
        self._granted: set[str] | None = None

    def of(self, player: Munchkin) -> "Scene":
        """The same for any of the party, with the monsters looked up only once."""
        if player is self.player:
            return self
        scene = Scene(self.play, player, self.moment, self.monsters, self.party, self.killed)
        scene._cards, scene._of_monsters = self._cards, self._of_monsters
        return scene

    @cached_property
    def _of_monsters(self) -> list[Written]:
        return [written for monster in self.monsters for written in texts.monster_texts(self.play, monster)]

    @cached_property
    def texts(self) -> list[Written]:
        """The monsters', the room's, the munchkin's own, and the table's adjustments to this roll."""
        play, player = self.play, self.player
        adjustments = (a for a in play.game.adjustments if a.player == player.colour and a.roll == self.moment)
        return [
            *self._of_monsters,
            *([self.room] if self.room else []),
            *texts.own_texts(play, player),
            *map(texts.adjustment_text, adjustments),
        ]

    def parts(self, key: Matter | tuple[Moment]) -> Iterator[tuple[Written, ClausePart]]:
        """Every clause that may count for a matter or happen at a moment, but for those that the table overrules."""
        short: list[Written] = []
        if key == "sum":
            short += texts.bonuses(self.play, self.monsters, self.player)
        if key in ("sum", "search") and self.room:
            short += texts.icons(self.play, self.room.source, self.player)
        overruled = self.play.game.overruled
        for written in (*short, *self.texts):
            for part in written.text.parts.get(key, ()):
                if not overruled or Citation(written.source, *part).ref not in overruled:
                    yield written, part

    def applying(self, key: Matter | tuple[Moment]) -> list[Citation]:
        """Those of `parts` that apply."""
        return [
            Citation(written.source, *part) for written, part in self.parts(key) if self.applies(written, part.clause)
        ]

    def surely_applying(self, matter: Matter) -> Iterator[Citation]:
        """For a number that is always on show: without any clause that waits for an answer."""
        for written, part in self.parts(matter):
            with suppress(Unknown):
                if self.applies(written, part.clause):
                    yield Citation(written.source, *part)

    def applies(self, written: Written, clause: Clause, monsters: Sequence[Monster] | None = None) -> bool:
        """A monster's own clause concerns that monster alone."""
        if monsters is None:
            monsters = (written.monster,) if written.monster else self.monsters
        spared = self.spared if self.spared and clause.then.only_harms else ()
        if spared and written.source.key in spared:
            return False
        holds = self._holds(clause.if_, monsters, spared) if clause.if_ else True
        if holds is False:
            return False
        if written.item and not self.player.sex and (sex := self.player.sex_needed_for(written.item)):
            holds = both(holds, Unknown(self.player.colour, SEX_IS[sex]))
        if not clause.unless and holds is True:
            return True
        return settled(holds, self._holds(clause.unless, monsters, ()) if clause.unless else False)

    def _holds(self, condition: Condition, monsters: Sequence[Monster], spared: Sequence[str]) -> Truth:
        player = self.player
        if condition.level_at_most is not None and player.level > condition.level_at_most:
            return False
        if condition.level and not has_level(condition.level, player.level, self.play.game.players):
            return False
        if condition.alone is not None and condition.alone != (len(self.party) == 1):
            return False
        if condition.helping is not None and condition.helping != (player is not self.party[0]):
            return False
        if condition.wears and not self._wears(condition.wears):
            return False
        if condition.kill is not None:
            killed = [monster for monster in monsters if monster in self.killed]
            if condition.kill != bool(killed):
                return False
            monsters = killed or monsters
        if condition.outlevels is not None and condition.outlevels != self._outlevels():
            return False
        words = [word for word in condition.is_ if word not in spared] if spared else condition.is_
        truth = self._is_any(words) if condition.is_ else True
        if condition.monster and truth is not False:
            return both(truth, any_has_keyword(map(self._card, monsters), condition.monster))
        return truth

    def _card(self, monster: Monster) -> Known:
        if monster.id not in self._cards:
            self._cards[monster.id] = self.play.card(monster)
        return self._cards[monster.id]

    def _wears(self, places: Sequence[str]) -> bool:
        return any(not self._worn.isdisjoint(SLOTS_OF[place]) for place in places)

    @cached_property
    def _worn(self) -> set[str]:
        return {item.slot for item in self.player.items if self.player.can_use(item)}

    def _outlevels(self) -> bool:
        return self.player.level > sum(map(self.play.monster_level, self.monsters))

    def _is_any(self, words: Sequence[str]) -> Truth:
        if not self._own_words.isdisjoint(words) or not self.granted.isdisjoint(words):
            return True
        if self.player.sex or ("male" not in words and "female" not in words):
            return False
        sexes = [sex for sex in SEXES if sex in words]
        if len(sexes) == 1:  # No is likely, so the other sex is.
            return Unknown(self.player.colour, SEX_IS[next(sex for sex in SEXES if sex not in sexes)])
        return True

    @property
    def granted(self) -> set[str]:
        """Words are only ever added, so this ends. Those that depend on lacking one come after all the others."""
        if self._granted is None:
            granted = self._granted = set()
            moments = {"always", self.moment, "fight" if self.is_fighting else "always"}
            waiting = [
                (written, p.clause) for written, p in self.parts("grants") if not moments.isdisjoint(p.clause.when)
            ]
            waiting.sort(key=lambda each: bool(each[1].unless and each[1].unless.is_))
            try:
                while due := next((each for each in waiting if self.applies(*each)), None):
                    granted.update(due[1].then.grants)
                    waiting = [each for each in waiting if not granted.issuperset(each[1].then.grants)]
            except Unknown:
                self._granted = None
                raise
        return self._granted


def applies_to_monster(play: Play, clause: Clause, monster: Monster) -> bool:
    """For `monster_enters`, which concerns no munchkin: `is` means a keyword, and a Level is the monster's."""
    holds = _holds_for_monster(play, clause.if_, monster) if clause.if_ else True
    if holds is False:
        return False
    return settled(holds, _holds_for_monster(play, clause.unless, monster) if clause.unless else False)


def _holds_for_monster(play: Play, condition: Condition, monster: Monster) -> Truth:
    if condition.wears or condition.helping or condition.kill or condition.outlevels or condition.alone is False:
        return False
    if condition.level_at_most is not None and play.monster_level(monster) > condition.level_at_most:
        return False
    if condition.level and not has_level(condition.level, play.monster_level(monster), ()):
        return False
    cards = (play.card(monster),)
    truth = any_has_keyword(cards, condition.monster) if condition.monster else True
    return both(any_has_keyword(cards, condition.is_), truth) if condition.is_ else truth
