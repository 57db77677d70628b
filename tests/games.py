"""What tests of whole games share."""

from tools.drivers.players import CODE, COLOURS, NAMES, Players, Refused, plain

__all__ = ["CODE", "COLOURS", "NAMES", "Players", "Refused", "plain", "said", "totals"]


def said(state):
    """The words of the last step's events."""
    return [event["text"] for event in state["events"]]


def totals(state):
    fight = state["game"]["fight"]
    return fight["munchkins"]["total"], fight["monsters"]["total"]
