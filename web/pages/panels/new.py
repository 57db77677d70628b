"""Starting a game. The form begins with the players and house rules of the one in play."""

from typing import NamedTuple

from markupsafe import Markup

from companion.rules.model.commands import NewGame
from companion.rules.model.pieces import Colour
from companion.rules.model.state import Options
from web.pages.forms import Switch, chip
from web.pages.games import GAMES
from web.pages.part import Part, Parts
from web.pages.parts.house_rules import house_rules
from web.pages.screen import Screen
from web.pages.taps import base
from web.pages.texts import _


class Chair(NamedTuple):
    """A colour, and whoever plays it in the game in play."""

    colour: Colour
    label: str
    is_taken: bool
    name: str


class NewGamePanel(Part, template="panels/new.html", keep=2):
    base: Markup
    modes: Parts
    chairs: tuple[Chair, ...]
    house_rules: Parts
    has_game: bool


def present(screen: Screen) -> NewGamePanel:
    words, game = screen.words, screen.view.game
    names = {player.colour: player.name or "" for player in game.players} if game else {}
    order = dict.fromkeys((*names, *Colour))
    begun = Switch("in_progress", _("We have already begun: enter the game as it stands"), is_on=False)
    return NewGamePanel(
        base=base(NewGame),
        modes=tuple(chip("mode", m, words.term("mode", m), is_checked=own is screen.own) for m, own in GAMES.items()),
        chairs=tuple(Chair(colour, words.face(colour), colour in names, names.get(colour, "")) for colour in order),
        house_rules=(begun, *house_rules(words, game.options if game else Options(), *GAMES)),
        has_game=bool(game),
    )
