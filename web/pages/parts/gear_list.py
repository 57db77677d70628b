"""A munchkin's listed Items and lasting effects, and the Items that lie at their feet."""

from typing import NamedTuple

from markupsafe import Markup

from companion.rules.model.commands import Discard, EditItem, TakeItem
from companion.rules.model.pieces import Colour
from companion.rules.model.state import Effect, Item, Munchkin
from companion.rules.shared.card_text.texts import card_source, card_text
from companion.rules.shared.gear import broken_limits
from companion.table.actions import offered
from web.pages.markup import icon
from web.pages.part import Part
from web.pages.parts.entries import item_label
from web.pages.parts.pictures import thumb
from web.pages.screen import Screen
from web.pages.taps import NOTHING, do, opens
from web.pages.teaching.cited import Cited, opens_text
from web.pages.texts import _
from web.pages.widgets import Button, Group, Run


class EffectRow(NamedTuple):
    id: int
    said: Button
    discard: Markup


class GearList(Part, template="parts/gear_list.html"):
    """Each of the `listed` has its id, a button that opens it, and one that puts it in or out of use."""

    colour: Colour
    broken_limits: tuple[str, ...]
    listed: tuple[tuple[int, Button, Button], ...]
    effects: tuple[EffectRow, ...]
    piles: tuple[Group, ...]


def gear_list(screen: Screen, player: Munchkin) -> GearList:
    words, piles = screen.words, screen.game.piles_at(player.at)
    items, effects = {item.id: item for item in player.items}, {effect.id: effect for effect in player.effects}
    listed, lasting, takes = [], [], {}
    for action in offered(screen.play, "gear", player.colour):
        match command := action.command:
            case EditItem(item=number):
                edit = _item(screen, player, items[number])
                listed.append((number, edit, Button(_("In use"), do(command), is_on=action.is_on, key="use")))
            case Discard(card=number):
                lasting.append(EffectRow(number, _effect(screen, effects[number]), do(command)))
            case TakeItem(item=number):
                takes[number] = do(command)
    loot = (
        Group(
            "stack",
            tuple(Button(item_label(words, i), takes[i.id], icon("sack"), "left") for i in pile.items if i.id in takes),
            screen.own.take_from(pile),
        )
        for pile in piles
    )
    limits = tuple(words.term("limit", limit) for limit in broken_limits(screen.play, player))
    return GearList(player.colour, limits, tuple(listed), tuple(lasting), tuple(loot))


def _item(screen: Screen, player: Munchkin, item: Item) -> Button:
    remarks = [] if player.may_use(item) else [_("Not for them, so it gives nothing.")]
    remarks += map(screen.words.clause, card_text(screen.play, item))
    label = Run((item_label(screen.words, item), *([Cited("", " ".join(remarks))] if remarks else [])))
    return Button(label, opens("item", item=item.id), thumb(screen, item.subject) or icon("pencil"), "left wraps")


def _effect(screen: Screen, effect: Effect) -> Button:
    words, source = screen.words, card_source(effect)
    ends = {
        "fight": _("For this fight"),
        "next_fight": words.term("lasts", "next_fight"),
        "turn": words.term("lasts", "turn"),
    }
    lasts = ends.get("next_fight" if effect.once else "turn" if effect.ends == "own_turn" else effect.ends or "")
    said = " ".join((*map(words.clause, card_text(screen.play, effect)), *([f"({lasts})"] if lasts else [])))
    return Button(
        Cited(words.source(source), said),
        opens_text(source) if effect.kind == "card" else NOTHING,
        icon("spark"),
        "left",
    )
