"""Buying levels with Items and gold. The form says what the sale comes to while it is being filled in."""

from markupsafe import Markup

from companion.rules.model.commands import BuyLevel
from companion.rules.shared.selling import LEVEL_PRICE
from web.pages import query
from web.pages.forms import Chips, chip, numbers
from web.pages.part import Part, Parts
from web.pages.parts.wares import listed_items, unlisted_items
from web.pages.screen import Screen
from web.pages.taps import base
from web.pages.texts import _


class BuyLevelPanel(Part, template="panels/buy_level.html"):
    name: str
    base: Markup
    fields: Parts
    price: str


def present(screen: Screen) -> BuyLevelPanel:
    player, has_gold = query.player(screen), "gold" in screen.play.rules.stats
    likely = 0 if has_gold or player.items else LEVEL_PRICE
    worth = numbers("worth", _("Value of the unlisted Items that you sell"), (*range(0, 1001, 100), 2000, 3000), likely)
    levels = (
        chip("levels", None, _("As many as it buys"), is_checked=True),
        *(chip("levels", n, str(n)) for n in (1, 2, 3)),
    )
    fields = (
        *listed_items(screen.words, player),
        Chips(worth.legend, worth.chips, other="worth"),
        *unlisted_items(player, _("Bonus of the unlisted Items that you sell"), None),  # Unsaid, it is reminded of.
        Chips(_("Levels"), levels, "levels"),
    )
    price = (
        _("A level costs 1,000. Gold pays what Items do not.") if has_gold else _("A level costs Items worth 1,000.")
    )
    return BuyLevelPanel(screen.words.player(player.colour), base(BuyLevel, player=player.colour), fields, price)
