"""What a sale comes to."""

from companion.rules.model.commands import BuyLevel
from companion.rules.shared.selling import sale
from web.pages.part import Part
from web.pages.screen import Screen


class SaleTerms(Part, template="parts/sale.html"):
    levels: int
    gold: int
    lost: int
    missing: int


def sale_terms(screen: Screen, command: BuyLevel) -> SaleTerms:
    terms = sale(screen.play, command)
    return SaleTerms(terms.levels, terms.gold, terms.lost, max(0, terms.gold - screen.play.player(command.player).gold))
