"""A munchkin's listed Items and lasting effects, and the Items that lie at their feet."""

from typing import NamedTuple

from markupsafe import Markup

from companion.rules.model.commands import Discard, EditItem, TakeItem
from companion.rules.model.pieces import Colour
from companion.rules.model.state import Munchkin
from companion.rules.shared.card_text.texts import card_source
from companion.rules.shared.gear import broken_limits
from companion.table.actions import offered
from companion.words import signed
from web.pages.markup import icon
from web.pages.part import Part
from web.pages.parts.entries import item_label
from web.pages.screen import Screen
from web.pages.taps import do, opens
from web.pages.texts import _
from web.pages.widgets import Button, Group


class EffectRow(NamedTuple):
    id: int
    name: str
    does: str
    is_once: bool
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
                edit = Button(item_label(words, items[number]), opens("item", item=number), icon("pencil"), "left")
                listed.append((number, edit, Button(_("In use"), do(command), is_on=action.is_on, key="use")))
            case Discard(card=number):
                effect = effects[number]
                does = f"{words.term('effect', effect.kind)} {signed(effect.amount)}"
                if effect.kind == "card":
                    does = "" if effect.name else words.source(card_source(effect))
                lasting.append(EffectRow(number, effect.name or "", does, effect.once, do(command)))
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
