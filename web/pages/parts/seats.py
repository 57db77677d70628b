"""The players in a line each: the table screen's strip and the phone's standings."""

from markupsafe import Markup

from companion.rules.model.pieces import Colour
from companion.rules.model.state import Munchkin
from companion.rules.shared.offers import levels_to_win
from web.pages.markup import pawn
from web.pages.part import Part, Parts
from web.pages.parts.stats import figure, strength
from web.pages.screen import Screen
from web.pages.texts import _
from web.pages.widgets import Run


class Threat(Part, template="parts/threat.html"):
    """The warning that a player is about to win."""

    text: str


def threat(screen: Screen, player: Munchkin) -> Threat | None:
    if missing := levels_to_win(screen.play, player):
        return Threat(_("One kill from winning!") if missing == 1 else _("One big kill from winning"))
    return None


class SeatButton(Part, template="parts/seat.html", keep=64):
    colour: Colour
    pawn: Markup
    name: str
    level: int
    is_at_the_top: bool
    is_current: bool
    figures: Parts


def seat(screen: Screen, colour: Colour) -> SeatButton:
    player = screen.play.player(colour)
    figures = strength(screen, player), *(figure(screen, player, stat) for stat in screen.own.seat_stats)
    return SeatButton(
        colour=colour,
        pawn=pawn(player),
        name=screen.words.player(colour),
        level=player.level,
        is_at_the_top=player.level == screen.play.top_level,
        is_current=colour == screen.game.turn.player and screen.game.phase != "setup",
        figures=(*figures, warning) if (warning := threat(screen, player)) else figures,
    )


def strip(screen: Screen) -> Run:
    """The players along the bottom of the table screen."""
    players = screen.game.players if screen.view.game and screen.own.has_strip(screen) else []
    return Run(tuple(screen.once(seat, player.colour) for player in players))


class Standings(Part, template="parts/standings.html"):
    seats: Parts


def standings(screen: Screen) -> Standings | None:
    if not screen.view.game:
        return None
    players = sorted(screen.game.players, key=lambda player: -player.level)
    return Standings(tuple(screen.once(seat, player.colour) for player in players))
