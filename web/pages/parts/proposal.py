"""What the camera has seen, while it waits for the table."""

from collections.abc import Iterator

from companion.rules.model.commands import DismissThrow
from companion.table.throws import Throw
from web.pages.markup import icon
from web.pages.part import Part, Parts
from web.pages.parts.answers import Choices
from web.pages.parts.choices import choice
from web.pages.parts.dice import DieButton, die_face, read_die
from web.pages.screen import Screen
from web.pages.taps import NOTHING, do, opens
from web.pages.texts import _
from web.pages.widgets import Button


class ProposalBox(Part, template="parts/proposal.html"):
    """A question is worded by the prompt above it, and an `offer` here."""

    offer: str
    row: Parts


def proposal(screen: Screen, choices: Choices) -> ProposalBox | None:
    if not (seen := screen.view.proposal):
        return None
    steps = [command for command in choices.left if command in seen.steps or isinstance(command, DismissThrow)]
    choices.left = [command for command in choices.left if command not in steps]
    row = *(_dice(screen, seen) if isinstance(seen, Throw) else ()), *(choice(screen, s, css="grow") for s in steps)
    if seen.is_question:
        return ProposalBox("", row)
    return ProposalBox(screen.words.proposal(), (*row, Button("", do(DismissThrow()), icon("close"), "", _("Dismiss"))))


def _dice(screen: Screen, throw: Throw) -> Iterator[DieButton]:
    for index, die in enumerate(throw.dice):
        tap = opens("throw", index=index, proposed=1) if throw.roll else NOTHING
        yield read_die(die_face(screen.words, die.kind, die.value), die.picture, tap, is_doubted=not die.sure)
