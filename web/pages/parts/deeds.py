"""Buttons for what a munchkin can do, which each game arranges in the player's panel."""

from companion.rules.model.commands import Command
from companion.rules.model.state import Munchkin
from companion.table.actions import offered
from web.pages.markup import icon
from web.pages.part import Parts
from web.pages.screen import Screen
from web.pages.widgets import button_for


def deed(screen: Screen, player: Munchkin, kind: type[Command], picture: str, label: str) -> Parts:
    """The button for that kind of command, if it is on offer now."""
    actions = offered(screen.play, "munchkin", player.colour)
    return tuple(button_for(action, label, icon(picture)) for action in actions if isinstance(action.command, kind))
