"""What the camera offers: something that it saw, why that waits for the table, and the steps to choose from."""

from abc import ABC, abstractmethod

from companion.rules.engine import Position
from companion.rules.model.commands import Command


class Proposal(ABC):
    """Each kind of thing that the camera can see is a frozen subclass. Nothing of it counts until a step is taken.

    It goes once one of its `steps` is taken, when it is dismissed, and when the prompt that it was made for passes.
    """

    reason: str
    """Why it waits, for the screens to word."""

    @property
    @abstractmethod
    def pictures(self) -> tuple[bytes, ...]:
        """Small JPEGs of what was seen."""

    @property
    @abstractmethod
    def steps(self) -> tuple[Command, ...]:
        """Ready to post, the best guess first. Several commands make one step as `Together`."""

    @property
    def is_question(self) -> bool:
        """Whether it takes the prompt's place until it is answered. If not, it is an offer beside the prompt."""
        return self.reason != "unasked"

    @abstractmethod
    def reconsidered(self, position: Position) -> "Proposal | None":
        """What is left of it after a side action or a correction, which may have changed what can be done."""
