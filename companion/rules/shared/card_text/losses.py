"""Taking cards from a munchkin. The table is asked only where there is a choice, or unlisted gear leaves it open."""

from collections.abc import Sequence

from companion.rules.model import commands, events, prompts
from companion.rules.model.commands import Choose
from companion.rules.model.facts import KEYWORDS, SLOT
from companion.rules.model.pieces import SLOTS_OF
from companion.rules.model.prompts import Prompt
from companion.rules.model.state import Effect, Item, Munchkin
from companion.rules.model.tasks import Losing
from companion.rules.shared.card_text.texts import card_text
from companion.rules.shared.gear import discard, part_with, receive
from companion.rules.shared.play import Play
from companion.rules.shared.stats import change

MOST_BONUS = 10
"""The highest bonus that is offered for unlisted Items."""


def lose(play: Play, player: Munchkin, loss: Losing) -> bool:
    """Whether there was anything to lose. What is still owed of a worth is left in `loss`."""
    match loss.what:
        case "race" | "class":
            return _lose_traits(play, player, loss)
        case "item" | "best":
            return _lose_one(play, player, loss)
        case "steal" | "steal_small":
            return _steal(play, player, loss)
        case "curse":
            return _lift_curse(play, player, loss)
        case "all":
            had = bool(player.items or player.gear > 0 or player.big_items)
            _take_unlisted(play, player, max(0, player.gear), player.big_items)
            return _discard(play, player, player.items) or had
        case "keyword":
            words = {item.id: play.box[item.subject].get(KEYWORDS) or () for item in player.items if item.subject}
            return _discard(play, player, [item for item in player.items if loss.word in words.get(item.id, ())])
        case "big":
            if big := player.big_items:
                gear = _ask(play, player, loss, _unlisted(player) or [Choose(gear=0)]).gear
                _take_unlisted(play, player, gear or 0, big)
            return _discard(play, player, [item for item in player.items if item.big]) or big > 0
    return _lose_slot(play, player, loss)


def _ask(play: Play, player: Munchkin, loss: Losing, choices: Sequence[Choose]) -> Choose:
    """The first is likely. With one there is nothing to ask."""
    if len(choices) == 1:
        return choices[0]
    answer = play.ask(Prompt(prompts.WhichCard(loss), player.colour, tuple(choices), choices[0]))
    assert isinstance(answer, Choose)
    return answer


def _unlisted(player: Munchkin, least: int = 0) -> list[Choose]:
    """The bonuses that an unlisted Item of theirs may give, with 0 last."""
    bonuses = range(least, min(player.gear, MOST_BONUS) + 1) if player.gear > 0 else ()
    return [Choose(gear=gear) for gear in sorted(bonuses, key=lambda gear: gear == 0)]


def _take_unlisted(play: Play, player: Munchkin, gear: int, big_items: int = 0) -> None:
    change(play, player, "gear", -gear, is_unlisted=True)
    change(play, player, "big_items", -big_items)


def _discard(play: Play, player: Munchkin, cards: Sequence[Item | Effect]) -> bool:
    for card in cards:
        discard(play, player, card)
    return bool(cards)


def _lose_traits(play: Play, player: Munchkin, loss: Losing) -> bool:
    if loss.what == "race" and player.races:
        play.handle(commands.SetCharacter(player=player.colour, races=()))
    elif loss.what == "class" and player.classes:
        play.handle(commands.SetCharacter(player=player.colour, classes=()))
    else:
        return False
    return True


def _lose_slot(play: Play, player: Munchkin, loss: Losing) -> bool:
    """What is in the backpack is not worn. A lasting card that sits in the slot goes too."""
    slots = SLOTS_OF[loss.what]
    worn = [item for item in player.items if item.in_use and item.slot in slots]
    gear = None if worn else _ask(play, player, loss, [Choose(), *_unlisted(player)]).gear
    _take_unlisted(play, player, gear or 0)
    riding = [effect for effect in player.effects if effect.subject and play.box[effect.subject].get(SLOT) in slots]
    return _discard(play, player, [*worn, *riding]) or gear is not None


def _lose_one(play: Play, player: Munchkin, loss: Losing) -> bool:
    items, least = sorted(player.items, key=lambda item: (player.bonus_of(item), item.value)), 0
    if loss.what == "best":
        least = max([1, *map(player.bonus_of, items)])
        items = [item for item in items if player.bonus_of(item) == least]
    choices = [*(Choose(card=item.id) for item in items), *_unlisted(player, least)]
    chosen = _ask(play, player, loss, choices or [Choose()])
    item = next((item for item in items if item.id == chosen.card), None)
    loss.worth = max(0, loss.worth - item.value) if item else 0
    _take_unlisted(play, player, chosen.gear or 0)
    return _discard(play, player, [item] if item else []) or chosen.gear is not None


def _steal(play: Play, thief: Munchkin, loss: Losing) -> bool:
    choices = []
    for other in play.game.players:
        if other is not thief:
            items = [item for item in other.items if loss.what == "steal" or not item.big]
            choices += [Choose(card=item.id, owner=other.colour) for item in items]
            choices += [Choose(gear=choice.gear, owner=other.colour) for choice in _unlisted(other)]
    chosen = _ask(play, thief, loss, [*choices, Choose()])
    if not chosen.owner:
        return False
    victim = play.player(chosen.owner)
    taken = [item for item in victim.items if item.id == chosen.card]
    play.emit(events.Gave(victim.colour, thief.colour))
    part_with(victim, taken)
    receive(play, thief, taken)
    _take_unlisted(play, victim, chosen.gear or 0)
    if chosen.gear:
        play.remind("count_gear", thief)
    return True


def _lift_curse(play: Play, player: Munchkin, loss: Losing) -> bool:
    """A curse is any lasting card that harms them. The one meant may be just being played, so none is a choice."""
    curses = [effect for effect in player.effects if any(each.then.only_harms for each in card_text(play, effect))]
    chosen = _ask(play, player, loss, [*(Choose(card=curse.id) for curse in reversed(curses)), Choose()])
    return _discard(play, player, [curse for curse in curses if curse.id == chosen.card])
