"""Changing an Item that a munchkin has listed."""

from markupsafe import Markup

from companion.rules.model.commands import Discard, EditItem
from companion.rules.model.facts import NAME, TEXT, Known
from companion.rules.shared.card_text.texts import card_source
from web.pages import query
from web.pages.card_form.contents import PLANS, Contents
from web.pages.card_form.form import card_form, foot
from web.pages.forms import Switch
from web.pages.part import Part, Parts
from web.pages.parts.pictures import picture_of
from web.pages.screen import Screen
from web.pages.taps import base, do, opens
from web.pages.teaching.said import said
from web.pages.texts import _
from web.pages.widgets import Button, Group


class ItemPanel(Part, template="panels/item.html", keep=4):
    title: str
    base: Markup
    fields: Parts
    said: Part


def present(screen: Screen) -> ItemPanel:
    wanted, box = query.number("item"), screen.view.box
    item = query.found(next((i for player in screen.game.players for i in player.items if i.id == wanted), None))
    entry = box[item.subject] if item.subject else Known(card_source(item).key, {TEXT.name: item.text})
    own = {fact.name: getattr(item, fact.name) for fact in (NAME, *PLANS["item"].facts)}
    known = Known("", {name: value for name, value in own.items() if value is not None})
    contents = Contents("item", known, confirms=False, picture=picture_of(entry))
    buttons = [Button(_("Discard"), do(Discard(card=item.id)), css="danger")]
    if item.subject:
        buttons.append(Button(_("Correct it in the box"), opens("entry", subject=item.subject)))
    switches = (
        Switch("in_use", _("In use"), item.in_use),
        Switch("cheat", _("Cheat: no limit applies to it"), item.cheat),
    )
    fields = (
        Group("grid words", tuple(buttons)),
        card_form(screen, contents, more=switches),
        foot(screen, contents, _("Save")),
    )
    text = said(screen, entry, "item", is_in_a_form=False)
    return ItemPanel(item.name or _("Item"), base(EditItem, item=item.id), fields, text)
