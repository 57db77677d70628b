"""The form fields for house rules and variants."""

from companion.rules.model.pieces import Mode
from companion.rules.model.state import Options
from companion.words import Words
from web.pages.forms import numbers
from web.pages.games import GAMES
from web.pages.part import Parts
from web.pages.texts import _
from web.pages.widgets import Group

CLOCKS = (0, 60, 120, 180, 300)


def house_rules(words: Words, options: Options, *modes: Mode) -> Parts:
    return (
        numbers("options.starting_level", _("Starting level"), range(1, 10), options.starting_level),
        numbers("options.turn_seconds", _("Turn clock"), CLOCKS, options.turn_seconds, _minutes),
        *(Group("stack", GAMES[mode].house_rules(options), words.term("mode", mode)) for mode in modes),
    )


def _minutes(seconds: int) -> str:
    return _("%(minutes)s min", minutes=f"{seconds / 60:g}") if seconds else _("Off")
