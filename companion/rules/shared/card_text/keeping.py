"""Keeping what the table has just ruled: ready commands that teach it, with the likeliest condition first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from companion.rules.model.clauses import Clause, Moment, clause
from companion.rules.model.commands import Teach
from companion.rules.model.facts import KEYWORDS, Unknown, keyword_of
from companion.rules.model.sources import Source
from companion.rules.model.state import Monster, Munchkin
from companion.rules.model.tasks import Adjustment
from companion.rules.model.text import MAX_CLAUSES
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.card_text.texts import monster_source
from companion.rules.shared.play import Play

When = dict[str, Any] | None


class Keep(NamedTuple):
    """One place where a ruling can be kept. Every one of its `choices` has a condition that holds now."""

    source: Source
    choices: list[Teach]
    adjustment: Adjustment | None = None
    """None for a monster that ignores the munchkin."""


def keeps(play: Play) -> list[Keep]:
    """For the latest adjustment first, and for each the likeliest source first; then for "ignores me"."""
    offers = [keep for each in reversed(play.game.adjustments) for keep in _keep_adjustment(play, each)]
    turn = play.game.turn
    for monster in play.game.monsters_at(play.current.at):
        if monster.id in turn.ignoring and monster.id not in turn.spared:
            with suppress(Unknown):
                if not Scene(play, play.current, "meet", [monster]).applying("ignores"):
                    offers.append(_keep_ignoring(play.current, monster))
    return offers


def _teach(source: Source, said: Clause, adjustment: Adjustment | None = None) -> Teach:
    return Teach(subject=source.subject or source.key, clause=said, instead_of=adjustment.id if adjustment else None)


def _who(player: Munchkin) -> list[When]:
    return [{"is": word} for word in (*player.traits, player.sex, None if player.races else "human") if word]


def _keywords(play: Play, monsters: Sequence[Monster]) -> list[When]:
    cards = [play.card(monster) for monster in monsters]
    words = [word for card in cards for word in card.get(KEYWORDS) or ()]
    words += [word for card in cards for name, value in card.facts.items() if value and (word := keyword_of(name))]
    return [{"monster": word} for word in dict.fromkeys(words)]


def _keep_ignoring(player: Munchkin, monster: Monster) -> Keep:
    conditions: list[When] = [{"level_at_most": level} for level in range(player.level, player.level + 5)]
    conditions[1:1] = [*_who(player), None]
    source = monster_source(monster)
    return Keep(source, [_teach(source, clause("meet", {"ignores": True}, if_=each)) for each in conditions])


def _keep_adjustment(play: Play, adjustment: Adjustment) -> Iterator[Keep]:
    if not (player := play.game.find(adjustment.player)):
        return
    then, roll = adjustment.clause.then, adjustment.roll
    scene = Scene(play, player, roll, play.game.next_chaser(player.colour) or None)
    who, against = _who(player), _keywords(play, scene.monsters)
    parity: When = {"level": "odd" if player.level % 2 else "even"}
    alone: list[When] = [{"alone": True}] if len(scene.party) == 1 and roll == "fight" and not then.forbid else []
    is_personal = bool(then.bonus and player.traits)
    conditions: dict[str, list[When]] = {
        "room": [parity, None, *who, *against] if then.dice else [None, parity, *who, *against],
        "monster": [*who, None, *alone] if is_personal else [None, *who, *alone],
        "item": [*against, None, *who, *alone] if roll == "fight" else [None, *against, *who],
    }
    order = ["room", "monster", "item"] if then.dice or roll == "search" else ["monster", "room", "item"]
    places = [each for each in scene.texts if each.source.kind in order and not each.source.fact]
    for source, text, *_ in sorted(places, key=lambda each: order.index(each.source.kind)):
        # A room that is good or bad for someone is so in fights and in searches, as with an icon.
        when: tuple[Moment, ...] = ("fight", "search") if source.kind == "room" and then.dice else (roll,)
        said = [clause(when, then.given, if_=each) for each in conditions[source.kind]]
        if len(text) < MAX_CLAUSES:
            yield Keep(source, [_teach(source, each, adjustment) for each in said], adjustment)
