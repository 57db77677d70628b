"""Changing an Item that a munchkin has listed."""

from markupsafe import Markup

from companion.rules.model.commands import Discard, EditItem
from companion.rules.model.facts import Known
from web.pages import query
from web.pages.card_form.contents import PLANS, Contents
from web.pages.card_form.form import card_form, foot
from web.pages.forms import Switch
from web.pages.part import Part, Parts
from web.pages.parts.pictures import picture_of
from web.pages.screen import Screen
from web.pages.taps import base, do, opens
from web.pages.texts import _
from web.pages.widgets import Button, Group


class ItemPanel(Part, template="panels/entry.html", keep=4):
    title: str
    base: Markup
    parts: Parts


def present(screen: Screen) -> ItemPanel:
    wanted = query.number("item")
    item = query.found(next((i for player in screen.game.players for i in player.items if i.id == wanted), None))
    facts = {fact.name: value for fact in PLANS["item"].facts if (value := getattr(item, fact.name, None)) is not None}
    picture = picture_of(screen.view.box[item.subject]) if item.subject else ""
    contents = Contents("item", Known("", {**facts, **({"name": item.name} if item.name else {})}), picture=picture)
    buttons = [Button(_("Discard"), do(Discard(card=item.id)), css="danger")]
    if item.subject:
        buttons.append(Button(_("Correct it in the box"), opens("entry", subject=item.subject)))
    switches = (
        Switch("in_use", _("In use"), item.in_use),
        Switch("cheat", _("Cheat: no limit applies to it"), item.cheat),
    )
    parts = (
        Group("grid words", tuple(buttons)),
        *switches,
        card_form(screen, contents),
        foot(screen, contents, _("Save")),
    )
    return ItemPanel(item.name or _("Item"), base(EditItem, item=item.id), parts)
