"""Telling the box what is printed on the components."""

from typing import Literal

from pydantic import Field

from companion.rules.model.commands.base import Addition, Answer, Command, FactChanges, Key, Name
from companion.rules.model.facts import Kind


class Tell(Answer):
    """Answer a question about a room, link or monster, or a munchkin's sex."""

    type: Literal["tell"] = "tell"
    subject: Key
    facts: FactChanges


class Pick(Answer):
    """Say which room or monster was drawn: a known `subject`, or else one by `name`, or else a new one.

    `facts` are learned into it, where it does not know them yet.
    """

    type: Literal["pick"] = "pick"
    kind: Literal["room", "monster"]
    subject: Key | None = None
    name: Name | None = None
    facts: FactChanges = Field(default={})

    def is_choice(self, choice: Command) -> bool:
        return isinstance(choice, Pick) and (self.kind, self.subject) == (choice.kind, choice.subject)


class Learn(Addition):
    """Set facts of a `subject`, or of a new one of some `kind`. A fact set to null is unknown again.

    `defaults` stand in only for facts that are neither given nor known.
    """

    type: Literal["learn"] = "learn"
    subject: Key | None = None
    kind: Kind = "room"
    facts: FactChanges
    defaults: FactChanges = Field(default={})


class Forget(Addition):
    """Forget all about a subject."""

    type: Literal["forget"] = "forget"
    subject: Key


class Merge(Command):
    """Make two entries of the box one. `into` keeps its facts, and gains those that only `subject` has."""

    type: Literal["merge"] = "merge"
    subject: Key
    into: Key
