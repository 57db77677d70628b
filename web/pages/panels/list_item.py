"""Listing an Item: one that the box knows, or a new one."""

from markupsafe import Markup

from companion.rules.model.commands import AddItem
from web.pages import query
from web.pages.card_form.contents import Contents
from web.pages.card_form.form import card_form, foot
from web.pages.forms import Switch
from web.pages.part import Part, Parts
from web.pages.parts.entries import subjects
from web.pages.parts.picker import shelves
from web.pages.screen import Screen
from web.pages.taps import base, completes
from web.pages.teaching.said import said
from web.pages.texts import _


class ListItemPanel(Part, template="panels/list_item.html", keep=4):
    """`after` is where it leads: back to the gear list, or with `once` back to the game."""

    title: str
    base: Markup
    parts: Parts
    after: str


def present(screen: Screen) -> ListItemPanel:
    """What the form starts with goes as `defaults`, which fill only what the box does not know."""
    contents = Contents("item", mode=screen.game.mode)
    known = shelves(
        screen,
        subjects(screen, "item", screen.game.mode),
        lambda subject: completes(subject=subject, name=None, facts={}, defaults={}),
        takes_a_name=True,
    )
    more = Switch("in_use", _("In use"), is_on=True), said(screen, contents.known, "item")
    form = card_form(screen, contents, name="", more=more)
    start = base(AddItem, player=query.player(screen).colour, defaults=contents.defaults, keep=True)
    parts = known, form, foot(screen, contents, _("Add"))
    return ListItemPanel(_("List an item"), start, parts, "close" if query.has("once") else "back")
