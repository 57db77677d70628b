"""Items: putting them into play, their limits, and discarding them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from companion.rules.model import commands, events, refusals
from companion.rules.model.facts import TEXT, Facts, Subject, Value
from companion.rules.model.pieces import Race
from companion.rules.model.state import Effect, Item, Munchkin
from companion.rules.model.tasks import Playing
from companion.rules.shared.card_text.texts import card_source, card_text
from companion.rules.shared.learning import check_facts, choose_subject
from companion.rules.shared.play import Play, make_room_in
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.stats import change

MAX_CARDS = 600
HANDS = {"one_hand": 1, "two_hands": 2}


Limit = Literal["headgear", "armor", "footgear", "hands", "backpack", "big", "restricted"]


def broken_limits(play: Play, player: Munchkin) -> list[Limit]:
    """The limits that the listed items break. They are pointed out, never enforced; a Cheat lifts them all."""
    bound = [item for item in player.items if not item.cheat]
    used = [item for item in bound if item.in_use]
    slots = [item.slot for item in used]
    backpack, big = play.rules.backpack, play.rules.big_items
    broken: dict[Limit, bool] = {
        "headgear": slots.count("headgear") > 1,
        "armor": slots.count("armor") > 1,
        "footgear": slots.count("footgear") > 1,
        "hands": sum(HANDS.get(slot, 0) for slot in slots) > 2,
        "backpack": backpack is not None and len(bound) - len(used) > backpack,
        "big": big is not None and player.big_load > big and Race.DWARF not in player.races,
        "restricted": not all(map(player.may_use, used)),
    }
    return [limit for limit, is_broken in broken.items() if is_broken]


def set_items(player: Munchkin, items: list[Item]) -> None:
    """A bonus that was written off goes with the Item that gave it, and is not taken off twice."""
    before, player.items = player.listed_bonus, items
    player.written_off = max(0, player.written_off - max(0, before - player.listed_bonus))


def part_with(player: Munchkin, items: Sequence[Item]) -> None:
    """Take these Items off the munchkin's list."""
    set_items(player, [item for item in player.items if item not in items])


def receive(play: Play, player: Munchkin, items: Sequence[Item]) -> None:
    """Another's item goes into use if that is within every limit, and is otherwise carried."""
    for item in items:
        item.cheat, item.in_use = False, True
        used = [other for other in player.items if other.in_use]
        rivals = [other for other in used if other.slot == item.slot or {other.slot, item.slot} <= HANDS.keys()]
        trial = replace(player, items=[*(replace(rival, only="anyone", not_for="nobody") for rival in rivals), item])
        item.in_use = not set(broken_limits(play, trial)) - {"big"}
        player.items.append(item)
        play.emit(events.ItemAdded(player=player.colour, name=item.name, bonus=item.bonus, in_use=item.in_use))


def own_items(player: Munchkin, ids: Sequence[int]) -> list[Item]:
    """Their listed Items with these ids. Raises Refusal if one is not theirs."""
    items = [item for item in player.items if item.id in ids]
    if len(items) < len(set(ids)):
        raise refusals.NoSuchCard()
    return items


def _with_facts(item: Item, facts: Facts) -> Item:
    fields: dict[str, Any] = {name: value for name, value in facts.items() if hasattr(item, name)}
    return replace(item, **fields)


def _equip(command: commands.Equip, play: Play) -> None:
    player = play.player(command.player)
    change(play, player, "gear", command.bonus, is_unlisted=True)
    play.remind_if_in_combat(player)


def _add_item(command: commands.AddItem, play: Play) -> None:
    player = play.player(command.player)
    make_room_in(player.items)
    make_room_in(play.game.cards, MAX_CARDS)  # Items change hands without a check.
    given, defaults = (_stated(facts) for facts in (command.facts, command.defaults))
    facts = defaults | given
    name = command.name or str(facts.pop("name", ""))
    subject = None
    if command.subject or name or command.keep:
        known = command.subject or (None if name else _nameless_twin(play, facts))
        subject = choose_subject(play.box, "item", known, name, play.game.mode)
        merged = {**defaults, **play.box[subject].facts, **given}
        play.box.learn(subject, {fact: value for fact, value in merged.items() if fact != "name"})
        facts = {fact: value for fact, value in play.box[subject].facts.items() if fact != TEXT.name}
    item = _with_facts(Item(play.game.next_id(), in_use=command.in_use, subject=subject), facts)
    player.items.append(item)
    play.emit(events.ItemAdded(player.colour, item.name, item.bonus, item.in_use))
    play.remind_if_in_combat(player)
    if (text := card_text(play, item)).has("play") and player.can_use(item):
        play.interrupt(Playing(player.colour, card_source(item), text))


def _nameless_twin(play: Play, facts: Mapping[str, Value]) -> str | None:
    """An entry that says just this and nothing else, so that describing an Item again adds none."""
    items = play.box.of_kind("item", play.game.mode)
    return next((known.subject for known in items if known.facts == {**facts, "game": play.game.mode}), None)


def _stated(facts: Mapping[str, Value | None]) -> dict[str, Value]:
    return {name: value for name, value in check_facts("item", facts).items() if value is not None}


def _edit_item(command: commands.EditItem, play: Play) -> None:
    switches = {"in_use": command.in_use, "cheat": command.cheat}
    changes = _stated(command.facts) | {name: is_on for name, is_on in switches.items() if is_on is not None}
    for player in play.game.players:
        for old in player.items:
            if old.id == command.item:
                item = _with_facts(old, changes)
                set_items(player, [item if other is old else other for other in player.items])
                play.emit(events.ItemChanged(player.colour, item.name, item.bonus, item.in_use))
                return play.remind_if_in_combat(player)
    raise refusals.NoSuchCard()


def discard(play: Play, player: Munchkin, card: Effect | Item) -> None:
    """One of their own."""
    play.emit(events.Discarded(player=player.colour, name=card.name))
    set_items(player, [item for item in player.items if item is not card])
    player.effects = [effect for effect in player.effects if effect is not card]


def link_items(play: Play) -> None:
    """An Item that was listed by its name alone, as in a game of version 1, gets its entry in the box."""
    for item in play.game.cards:
        if isinstance(item, Item) and item.name and not item.subject and not item.text:
            found = play.box.find("item", item.name, play.game.mode)
            item.subject = Subject(found) if found else None


def _discard(command: commands.Discard, play: Play) -> None:
    game = play.game
    for player in game.players:
        cards: list[Effect | Item] = [*player.effects, *player.items]
        for card in cards:
            if card.id == command.card:
                return discard(play, player, card)
    stacks: list[list[Any]] = [game.adjustments, *(monster.enhancers for monster in game.monsters)]
    for stack in (*stacks, game.fight.one_shots if game.fight else []):
        for played in stack:
            if played.id == command.card:
                stack.remove(played)
                return play.emit(events.CardTakenBack())
    raise refusals.NoSuchCard()


HANDLERS: Handlers = {
    commands.Equip: _equip,
    commands.AddItem: _add_item,
    commands.EditItem: _edit_item,
    commands.Discard: _discard,
}
