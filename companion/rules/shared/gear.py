"""Items and gold: listing, limits, selling, trading, dropping and picking up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from companion.rules.model import commands
from companion.rules.model.facts import Facts
from companion.rules.model.outcomes import Refusal
from companion.rules.model.pieces import Link, Race, side_towards
from companion.rules.model.state import Effect, Item, Munchkin
from companion.rules.shared.learning import check_facts, choose_subject
from companion.rules.shared.munchkins import adjust, change, drop, remind_if_in_combat, set_effects
from companion.rules.shared.play import Play, make_room_in, perform

LEVEL_PRICE = 1000
HANDS = {"one_hand": 1, "two_hands": 2}

Limit = Literal["headgear", "armor", "footgear", "hands", "backpack", "big", "restricted"]


def broken_limits(play: Play, player: Munchkin) -> list[Limit]:
    """The limits that the listed items break. They are pointed out, never enforced; a Cheat lifts them all."""
    bound = [item for item in player.items if not item.cheat]
    used = [item for item in bound if item.in_use]
    slots = [item.slot for item in used]
    sexes = [player.sex] if player.sex else ["male", "female"]
    counts_as = {"anyone", *player.traits, *sexes}
    if len(player.races) <= player.half_breed:
        counts_as.add("human")
    backpack, big = play.rules.backpack, play.rules.big_items
    broken: dict[Limit, bool] = {
        "headgear": slots.count("headgear") > 1,
        "armor": slots.count("armor") > 1,
        "footgear": slots.count("footgear") > 1,
        "hands": sum(HANDS.get(slot, 0) for slot in slots) > 2,
        "backpack": backpack is not None and len(bound) - len(used) > backpack,
        "big": big is not None and player.big_load > big and Race.DWARF not in player.races,
        "restricted": any(item.only not in counts_as for item in used),
    }
    return [limit for limit, is_broken in broken.items() if is_broken]


def upgrades(play: Play, player: Munchkin) -> list[commands.Command]:
    """The ordinary ways for a munchkin to grow on their own turn."""
    colour = player.colour
    choices: list[commands.Command] = [commands.Equip(player=colour, bonus=bonus) for bonus in (1, 2)]
    if player.level + 1 < play.top_level:
        if not player.items:  # One who lists their items picks which to sell.
            choices.append(commands.BuyLevel(player=colour, worth=LEVEL_PRICE))
        if player.gold >= LEVEL_PRICE:
            choices.append(commands.BuyLevel(player=colour))
    return choices


def is_within_reach(play: Play, one: Munchkin, other: Munchkin) -> bool:
    """In the same or an adjacent room, as far as the links are known."""
    side = side_towards(one.at, other.at)
    return one.at == other.at or (side is not None and play.known_link(one.at, side) != Link.WALL)


def pick_up(play: Play, player: Munchkin) -> None:
    for pile in play.game.piles_at(player.at):
        play.game.piles.remove(pile)
        play.tell("picked_up", player=player.colour, letter=pile.letter)
        change(play, player, "gold", pile.gold)
        _receive(play, player, pile.items)
        if pile.gear:
            play.remind("count_gear", player)


def _receive(play: Play, player: Munchkin, items: Sequence[Item]) -> None:
    """Another's item goes into use if that is within every limit, and is otherwise carried."""
    for item in items:
        item.cheat, item.in_use = False, True
        used = [other for other in player.items if other.in_use]
        rivals = [other for other in used if other.slot == item.slot or {other.slot, item.slot} <= HANDS.keys()]
        trial = replace(player, items=[*(replace(rival, only="anyone") for rival in rivals), item])
        item.in_use = not set(broken_limits(play, trial)) - {"big"}
        player.items.append(item)
        play.tell("item_added", player=player.colour, name=item.name, bonus=item.bonus, in_use=item.in_use)


def _own_items(player: Munchkin, ids: Sequence[int]) -> list[Item]:
    items = [item for item in player.items if item.id in ids]
    if len(items) < len(set(ids)):
        raise Refusal("no_such_card")
    return items


def _need_gold(player: Munchkin, gold: int) -> None:
    if gold > player.gold:
        raise Refusal("not_enough", player=player.colour, stat="gold", has=player.gold)


def _with_facts(item: Item, facts: Facts) -> Item:
    fields: dict[str, Any] = dict(facts)
    return replace(item, **fields)


@perform.register
def _buy_level(command: commands.BuyLevel, play: Play) -> None:
    player = play.player(command.player)
    sold = _own_items(player, command.items)
    worth = command.worth + sum(item.value for item in sold)
    gold = max(0, LEVEL_PRICE * command.levels - worth)
    adjust(play, player, "level", command.levels)
    if gold > player.gold:
        raise Refusal("cannot_afford", price=LEVEL_PRICE * command.levels, has=worth + player.gold)
    change(play, player, "gold", -gold)
    for item in sold:
        player.items.remove(item)
        play.tell("discarded", player=player.colour, name=item.name)
    remind_if_in_combat(play, player)
    if player is not play.current and play.rules.has_board:
        play.remind("own_turn", player)


@perform.register
def _give(command: commands.Give, play: Play) -> None:
    giver, taker = play.player(command.player), play.player(command.to)
    items = _own_items(giver, command.items)
    _need_gold(giver, command.gold)
    play.tell("gave", player=giver.colour, other=taker.colour)
    change(play, giver, "gold", -command.gold)
    change(play, taker, "gold", command.gold)
    giver.items = [item for item in giver.items if item not in items]
    _receive(play, taker, items)
    remind_if_in_combat(play, giver)
    if not is_within_reach(play, giver, taker):
        play.remind("trade_range", giver)


@perform.register
def _drop(command: commands.Drop, play: Play) -> None:
    play.need_board()
    player = play.player(command.player)
    _need_gold(player, command.gold)
    drop(play, player, command.gold, command.gear, _own_items(player, command.items))
    remind_if_in_combat(play, player)


@perform.register
def _add_item(command: commands.AddItem, play: Play) -> None:
    player = play.player(command.player)
    make_room_in(player.items)
    check_facts("item", command.facts)
    facts = {name: value for name, value in command.facts.items() if value is not None}
    name = command.name or str(facts.pop("name", ""))
    if command.subject or name:
        subject = choose_subject(play.box, "item", command.subject, name)
        play.box.learn(subject, {fact: value for fact, value in facts.items() if fact != "name"})
        facts = dict(play.box[subject].facts)
    item = _with_facts(Item(play.game.next_id(), in_use=command.in_use), facts)
    player.items.append(item)
    play.tell("item_added", player=player.colour, name=item.name, bonus=item.bonus, in_use=item.in_use)
    remind_if_in_combat(play, player)


@perform.register
def _edit_item(command: commands.EditItem, play: Play) -> None:
    check_facts("item", command.facts)
    for player in play.game.players:
        for place, item in enumerate(player.items):
            if item.id == command.item:
                changes = {**command.facts, "in_use": command.in_use, "cheat": command.cheat}
                item = player.items[place] = _with_facts(item, {k: v for k, v in changes.items() if v is not None})
                play.tell("item_changed", player=player.colour, name=item.name, bonus=item.bonus, in_use=item.in_use)
                return remind_if_in_combat(play, player)
    raise Refusal("no_such_card")


@perform.register
def _take_item(command: commands.TakeItem, play: Play) -> None:
    player = play.player(command.player)
    for pile in play.game.piles:
        for item in pile.items:
            if item.id == command.item:
                pile.items.remove(item)
                if not (pile.items or pile.gold or pile.gear):
                    play.game.piles.remove(pile)
                return _receive(play, player, [item])
    raise Refusal("no_such_card")


@perform.register
def _discard(command: commands.Discard, play: Play) -> None:
    game = play.game
    for player in game.players:
        cards: list[Effect | Item] = [*player.effects, *player.items]
        for card in cards:
            if card.id == command.card:
                play.tell("discarded", player=player.colour, name=card.name)
                player.items = [item for item in player.items if item is not card]
                return set_effects(play, player, [effect for effect in player.effects if effect is not card])
    stacks: list[list[Any]] = [monster.enhancers for monster in game.monsters]
    for stack in (*stacks, game.fight.one_shots if game.fight else []):
        for played in stack:
            if played.id == command.card:
                stack.remove(played)
                return play.tell("card_taken_back")
    raise Refusal("no_such_card")
