"""The form fields that say what a munchkin sells, gives or drops."""

from companion.rules.model.state import Munchkin
from companion.words import Words
from web.pages.forms import Chips, chip, numbers
from web.pages.part import Parts
from web.pages.parts.entries import item_label
from web.pages.screen import Screen
from web.pages.texts import _

MOST_GOLD, MOST_GEAR = 2000, 30


def listed_items(words: Words, player: Munchkin) -> Parts:
    chips = tuple(chip("items[]", item.id, item_label(words, item)) for item in player.items)
    return (Chips(_("Items"), chips, "words"),) if chips else ()


def gold(screen: Screen, player: Munchkin) -> Parts:
    if "gold" not in screen.play.rules.stats:
        return ()
    amounts = dict.fromkeys((*range(0, min(player.gold, MOST_GOLD) + 1, 100), player.gold))
    return (numbers("gold", screen.words.term("stat", "gold"), amounts, 0),)


def unlisted_items(player: Munchkin, legend: str, likely: int | None) -> Parts:
    """Their bonus, and how many of them are Big, for one who has any."""
    gear = numbers("gear", legend, range(min(player.gear, MOST_GEAR) + 1), likely)
    big = numbers("big_items", _("How many of them are Big"), range(min(player.big_items, MOST_GEAR) + 1), 0)
    return tuple(field for field in (gear, big) if len(field.chips) > 1)
