"""Dropping gold and Items as a pile."""

from markupsafe import Markup

from companion.rules.model.commands import Drop
from web.pages import query
from web.pages.part import Part, Parts
from web.pages.parts.wares import gold, listed_items, unlisted_items
from web.pages.screen import Screen
from web.pages.taps import base
from web.pages.texts import _


class DropPanel(Part, template="panels/drop.html"):
    name: str
    base: Markup
    fields: Parts


def present(screen: Screen) -> DropPanel:
    player = query.player(screen)
    unlisted = unlisted_items(player, _("Bonus of the unlisted Items that you drop"), 0)
    fields = *listed_items(screen.words, player), *gold(screen, player), *unlisted
    return DropPanel(screen.words.player(player.colour), base(Drop, player=player.colour), fields)
