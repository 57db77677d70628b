"""Listing an Item: one that the box knows, or a new one."""

from markupsafe import Markup

from companion.rules.model.commands import AddItem
from companion.rules.model.facts import CATALOGUE
from web.pages import query
from web.pages.forms import Filter, Switch, fact_fields
from web.pages.part import Part, Parts
from web.pages.parts.entries import entry
from web.pages.screen import Screen
from web.pages.taps import base, completes
from web.pages.texts import _


class ListItemPanel(Part, template="panels/list_item.html", keep=4):
    base: Markup
    filter: Filter
    known: Parts
    fields: Parts


def present(screen: Screen) -> ListItemPanel:
    """What the form starts with goes as `defaults`, which fill only what the box does not know."""
    facts = [fact for fact in CATALOGUE["item"].values() if fact.options]
    defaults = {fact.name: fact.likely for fact in facts}
    known = (known.subject for known in screen.view.box.of_kind("item"))
    return ListItemPanel(
        base(AddItem, player=query.player(screen).colour, defaults=defaults),
        Filter(_("Search, or name a new one")),
        tuple(
            entry(screen, subject, completes(subject=subject, name=None, facts={}, defaults={})) for subject in known
        ),
        (fact_fields(screen.words, facts, defaults, can_be_unknown=False), Switch("in_use", _("In use"), is_on=True)),
    )
