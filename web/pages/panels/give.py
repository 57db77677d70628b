"""Giving gold and listed Items to another munchkin."""

from markupsafe import Markup

from companion.rules.model.commands import Give
from web.pages import query
from web.pages.part import Part, Parts
from web.pages.parts.wares import gold, listed_items
from web.pages.screen import Screen
from web.pages.taps import base, completes
from web.pages.texts import _
from web.pages.widgets import tinted


class GivePanel(Part, template="panels/give.html"):
    name: str
    base: Markup
    fields: Parts
    takers: Parts


def present(screen: Screen) -> GivePanel:
    words, player = screen.words, query.player(screen)
    others = (other.colour for other in screen.game.players if other is not player)
    return GivePanel(
        words.player(player.colour),
        base(Give, player=player.colour),
        (*listed_items(words, player), *gold(screen, player)),
        tuple(tinted(to, _("Give to %(player)s", player=words.player(to)), completes(to=to)) for to in others),
    )
