"""The texts that are in play, each with its source. Icons and other short facts become clauses here."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.rules.model import facts
from companion.rules.model.clauses import clause
from companion.rules.model.facts import Fact, Known, Subject, trait_subject
from companion.rules.model.pieces import Cell, EffectKind
from companion.rules.model.sources import Source
from companion.rules.model.state import Effect, Enhancer, Item, Monster, Munchkin, Room
from companion.rules.model.tasks import Adjustment
from companion.rules.model.text import NO_TEXT, Text
from companion.rules.model.traits import text_of
from companion.rules.shared.play import Play


class Written(NamedTuple):
    """A text in play. `monster` is the one that it is on, and `item` the Item."""

    source: Source
    text: Text
    monster: Monster | None = None
    item: Item | None = None


@lru_cache(maxsize=1024)
def short_text(name: str, amount: int) -> Text:
    """The clause that a fact such as icon_elf is short for."""
    fact = facts.FACTS[name]
    whom = None if fact.which in ("", "everyone") else {"is": str(fact.which)}
    if fact.family == "icon":
        return Text([clause(("fight", "search"), {"dice": amount}, if_=whom)])
    if fact.family == "bonus":
        return Text([clause("fight", {"monster_bonus": amount}, if_=whom)])
    if fact is facts.SPARES_LEVEL:
        return Text([clause("run_away", {"escapes": True}, if_={"level_at_most": amount})])
    return Text([clause("run_away", {"roll": amount})])


@lru_cache(maxsize=256)
def _plain_effect(kind: EffectKind, amount: int) -> Text:
    if not amount:
        return NO_TEXT
    if kind == "run_away":
        return short_text(facts.RUN_AWAY.name, amount)
    if kind in ("combat", "dice"):
        return Text([clause("fight", {"bonus" if kind == "combat" else "dice": amount})])
    return Text([clause("always", {kind: amount})])


def card_source(card: Item | Effect | Enhancer) -> Source:
    """The source of a card in play."""
    return Source("item" if isinstance(card, Item) else "card", f"card{card.id}", card.subject, card.name, card=card.id)


def card_text(play: Play, card: Item | Effect | Enhancer) -> Text:
    """Its own, or else what the box knows by now."""
    if isinstance(card, Effect) and card.kind != "card":
        return _plain_effect(card.kind, card.amount)
    return text_of(play.box[card.subject]) if card.subject and not card.text else card.text


def own_texts(play: Play, player: Munchkin) -> Iterator[Written]:
    """Of their races and classes, the Items that they use and may use, and their lasting cards."""
    for trait in player.traits:
        subject = trait_subject(play.game.mode, trait)
        yield Written(Source("trait", trait, subject), text_of(play.box[subject]))
    for item in player.items:
        if player.can_use(item):
            yield Written(source := card_source(item), card_text(play, item), item=item)
            if item.run_away:
                yield _short(source, facts.RUN_AWAY, item.run_away)._replace(item=item)
    for effect in player.effects:
        yield Written(card_source(effect), card_text(play, effect))


def adjustment_text(adjustment: Adjustment) -> Written:
    """An adjustment to one roll is a clause too."""
    return Written(Source("table", f"card{adjustment.id}", card=adjustment.id), Text([adjustment.clause]))


def text_in(play: Play, room: Room) -> Written:
    """A room's own text."""
    return Written(Source("room", f"room{room.at[0]},{room.at[1]}", room.face), text_of(play.box[room.face]))


def room_text(play: Play, at: Cell) -> Written | None:
    """None in a game without rooms."""
    return text_in(play, room) if (room := play.game.room_at(at)) else None


def monster_texts(play: Play, monster: Monster) -> Iterator[Written]:
    """Its card's first, then its enhancers'."""
    card, source = play.card(monster), monster_source(monster)
    yield Written(source, text_of(card), monster)
    for fact in (facts.RUN_AWAY, facts.SPARES_LEVEL):
        if fact.name in card.facts and (amount := card.get(fact)):
            yield _short(source, fact, amount, monster)
    for enhancer in monster.enhancers:
        if enhancer.subject or enhancer.text:
            yield Written(card_source(enhancer), card_text(play, enhancer), monster)


def monster_source(monster: Monster) -> Source:
    """The source of a monster's own text."""
    return Source("monster", monster.id, monster.subject)


def icons(play: Play, room: Source, player: Munchkin) -> Iterator[Written]:
    """Those that may concern this munchkin. Raises Unknown.

    Icons for a sex are asked for only with the expansion, before the roll, while any other icon is still unknown.
    """
    face = play.box[room.subject or Subject()]
    for fact in (facts.ICON["everyone"], *(facts.ICON[trait] for trait in player.traits)):
        if amount := face.need(fact):
            yield _short(room, fact, amount)
    is_early = not (play.game.fight and play.game.fight.announced)
    is_asked = is_early and play.game.has_expansion and any(fact.name not in face.facts for fact in facts.ICON.values())
    for sex, fact in facts.SEX_ICON.items():
        if player.sex in (sex, None) and (amount := _read(face, fact, is_asked=is_asked)):
            yield _short(room, fact, amount)


def bonuses(play: Play, monsters: Sequence[Monster], player: Munchkin) -> Iterator[Written]:
    """Monsters' bonuses against this munchkin's races and classes. Raises Unknown in a game that asks for them."""
    against = [facts.BONUS[trait] for trait in player.traits]
    for monster in monsters if against else ():
        card = play.card(monster)
        for fact in against:
            if amount := _read(card, fact, is_asked=play.rules.asks_for_bonuses):
                yield _short(monster_source(monster), fact, amount, monster)


def _read(known: Known, fact: Fact[int], *, is_asked: bool) -> int:
    return known.need(fact) if is_asked else known.get(fact) or 0


def _short(of: Source, fact: Fact[int], amount: int, monster: Monster | None = None) -> Written:
    return Written(
        Source(of.kind, of.key, of.subject, of.name, fact.name, of.card), short_text(fact.name, amount), monster
    )
