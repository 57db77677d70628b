"""Charity at the end of a turn."""

from companion.rules.model import events
from companion.rules.model.pieces import Colour
from companion.rules.shared.play import Play


def charity_goes_to(play: Play) -> list[Colour]:
    """The lowest-Level players. Nobody when the current player is lowest or tied for it, and so discards."""
    giver = play.current
    others = [p for p in play.game.players if p is not giver and (play.rules.dead_take_part or not p.dead)]
    lowest = min((player.level for player in others), default=giver.level)
    return [player.colour for player in others if player.level == lowest < giver.level]


def give_charity(play: Play) -> None:
    """The dead have no hand to give from."""
    if not play.current.dead:
        play.emit(events.Charity(player=play.game.turn.player, players=charity_goes_to(play)))
