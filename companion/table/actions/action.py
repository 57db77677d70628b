"""One thing that can be done."""

from typing import NamedTuple

from companion.rules.model.commands import Command


class Action(NamedTuple):
    """A command that is on offer, and how to show it."""

    command: Command
    is_on: bool | None = None
    """For one of several states, or a switch: whether it holds now."""
    is_drastic: bool = False
    """Whether it takes something out of the game."""
    trait: str = ""
    """The race, class or card that it switches."""
