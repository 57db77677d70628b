"""All wording of what the rules say. `Words(view, language)` gives plain text."""

from companion.rules.model.events import Event
from companion.rules.model.refusals import Refusal
from companion.storage import Recovery, Step
from companion.storage.merging import Conflict
from companion.table.devices import Fault
from companion.table.plays import Offer
from companion.table.throws import Throw
from companion.words.drafts import offer_text
from companion.words.events import event_text
from companion.words.faults import FAULTS
from companion.words.labels import PLAIN, Labels
from companion.words.numbers import signed
from companion.words.prompts import prompt_text, throw_text
from companion.words.refusals import refusal_text
from companion.words.storage import recovery_texts

__all__ = ["Words", "signed"]


class Words(Labels):
    """Everything in one view that can be put into words, in one language."""

    def prompt(self) -> str:
        """The one thing that is waited for: the camera's question if it has one, else the game's."""
        if question := self.view.question:
            return self.offer(question) if isinstance(question, Offer) else self.proposal()
        return prompt_text(self, self.view.prompt)

    def offer(self, offer: Offer) -> str:
        return offer_text(self, offer)

    def proposal(self) -> str:
        """What the camera asks or offers, if anything."""
        proposal = self.view.proposal
        return throw_text(self, proposal, self.view.prompt) if isinstance(proposal, Throw) else ""

    def event(self, event: Event) -> str:
        return event_text(self, event)

    def step(self, step: Step) -> str:
        """A step in a few words, as Undo and Redo name it."""
        commands = [command.get("type") for command in step.commands]
        if "end_turn" in commands:
            return self.gettext("%(player)s ends the turn", player=self.player(step.turn))
        if step.events:
            is_shown = commands[:1] == ["learn"] and len(commands) == 2  # What was learned only served the play.
            return self.event(step.events[min(is_shown, len(step.events) - 1)])
        if commands == ["walk"]:
            return f"{self.player(step.turn)}: {self.term('side', str(step.commands[0].get('side')))}"
        if commands == ["pick"]:
            return self.subject(str(step.commands[0].get("subject") or "monster"))
        if commands == ["resolve"]:
            return f"{self.player(step.turn)}: {self.gettext('Take the reward')}"
        if commands and str(commands[0]) in PLAIN:
            return f"{self.player(step.turn)}: {self.gettext(PLAIN[str(commands[0])])}"
        return self.gettext("%(player)s makes a choice", player=self.player(step.turn))

    def refusal(self, refusal: Refusal) -> str:
        return refusal_text(self, refusal)

    def fault(self, fault: Fault) -> str:
        """Without its detail, which cannot be translated."""
        return self.gettext(FAULTS[fault.cause])

    def recovery(self, recovery: Recovery) -> list[str]:
        return recovery_texts(self, recovery)

    def conflict(self, conflict: Conflict) -> str:
        return self.gettext(
            "%(subject)s, %(fact)s: yours says %(ours)s, the file says %(theirs)s",
            subject=self.subject(conflict.subject),
            fact=self.fact(conflict.fact),
            ours=self.value(conflict.fact, conflict.ours),
            theirs=self.value(conflict.fact, conflict.theirs),
        )
