"""The players, and the colours that are free."""

from companion.rules.model.commands import AddPlayer
from companion.table.actions import offered
from web.pages.markup import pawn, shape
from web.pages.part import Part, Parts
from web.pages.screen import Screen
from web.pages.taps import opens
from web.pages.widgets import Button, button_for


class SeatsPanel(Part, template="panels/seats.html"):
    players: Parts
    free: Parts


def present(screen: Screen) -> SeatsPanel:
    words = screen.words
    players = (
        Button(words.player(p.colour), opens("player", player=p.colour), pawn(p), f"big tinted {p.colour}")
        for p in screen.game.players
    )
    free = (
        button_for(action, words.face(action.command.colour), shape(action.command.colour))
        for action in offered(screen.play, "seats")
        if isinstance(action.command, AddPlayer)
    )
    return SeatsPanel(tuple(players), tuple(free))
