"""Changing an Item that a munchkin has listed."""

from dataclasses import asdict

from markupsafe import Markup

from companion.rules.model.commands import Discard, EditItem
from companion.rules.model.facts import CATALOGUE
from web.pages import query
from web.pages.forms import Switch, fact_fields
from web.pages.part import Part, Parts
from web.pages.screen import Screen
from web.pages.taps import base, do
from web.pages.texts import _
from web.pages.widgets import Button


class ItemPanel(Part, template="panels/item.html", keep=4):
    title: str
    base: Markup
    fields: Parts


def present(screen: Screen) -> ItemPanel:
    wanted = query.number("item")
    item = query.found(next((i for player in screen.game.players for i in player.items if i.id == wanted), None))
    fields = (
        fact_fields(screen.words, CATALOGUE["item"].values(), asdict(item), can_be_unknown=False),
        Switch("in_use", _("In use"), item.in_use),
        Switch("cheat", _("Cheat: no limit applies to it"), item.cheat),
        Button(_("Discard"), do(Discard(card=item.id)), css="danger"),
    )
    return ItemPanel(item.name or _("Item"), base(EditItem, item=item.id), fields)
