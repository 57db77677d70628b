"""All wording of what the rules say. `Words(view)` gives plain text in the request's language."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from flask_babel import gettext as _

from companion.rules.model.outcomes import Event, Refusal
from companion.storage import Step
from companion.storage.box_file import Conflict
from companion.table.devices import Fault
from companion.words.faults import FAULTS
from companion.words.labels import PLAIN, Labels
from companion.words.names import signed
from companion.words.sentences import EVENTS, PROMPTS, REFUSALS, SIGHTINGS, Texts

__all__ = ["Words", "signed"]

VARIES_BY = {"draws": "deck", "blocked": "by", "monster_removed": "fate", "reminder": "reminder"}
TERM_OF = {"colour": "colour", "base": "colour"} | {
    key: key for key in ("side", "link", "token", "team", "stat", "effect", "mode", "die", "bad_stuff", "reason")
}


class Words(Labels):
    def prompt(self) -> str:
        """The one thing that is waited for: the camera's question if it has one, else the game's."""
        if (sighting := self.view.sighting) and sighting.is_question:
            return self.sighting()
        prompt = self.view.prompt
        key, about = str(prompt.kind), {"player": prompt.player, **prompt.about}
        if key == "question":
            which = about["which"] = self.which(about["fact"])
            key += "." + (about["fact"].partition("_")[0] if which else about["fact"])
        return self._say(PROMPTS, key, about)

    def sighting(self) -> str:
        sighting, dice = self.view.sighting, self.view.prompt.dice
        if not sighting:
            return ""
        key = f"{sighting.reason}{'.nothing' if sighting.is_question and not sighting.roll else ''}"
        about = {"values": [die.value for die in sighting.dice], "player": self.view.prompt.player}
        return self._say(SIGHTINGS, key, {**about, "die": dice and dice.kind})

    def event(self, event: Event) -> str:
        about = dict(event.about)
        key = f"{event.kind}.{about.get(VARIES_BY[event.kind])}" if event.kind in VARIES_BY else event.kind
        if event.kind == "enhanced":
            about["by"] = about.get("level")
        about["none"] = about.get("count") == 0
        try:
            text = self._say(EVENTS, key, about)
        except (AttributeError, KeyError, TypeError, ValueError):  # An imported game may hold anything.
            return event.kind
        if "face_up" in about:
            text += f", {_('face up') if about['face_up'] else _('face down')}"
        return text

    def step(self, step: Step) -> str:
        """A step in a few words, as Undo and Redo name it."""
        commands = [command.get("type") for command in step.commands]
        if "end_turn" in commands:
            return str(_("%(player)s ends the turn", player=self.player(step.turn)))
        if step.events:
            return self.event(step.events[0])
        if commands == ["walk"]:
            return f"{self.player(step.turn)}: {self.term('side', str(step.commands[0].get('side')))}"
        if commands == ["pick"]:
            return self.subject(str(step.commands[0].get("subject") or "monster"))
        if commands == ["resolve"]:
            return f"{self.player(step.turn)}: {_('Take the reward')}"
        if commands and str(commands[0]) in PLAIN:
            return f"{self.player(step.turn)}: {_(PLAIN[str(commands[0])])}"
        return str(_("%(player)s makes a choice", player=self.player(step.turn)))

    def refusal(self, refusal: Refusal) -> str:
        return self._say(REFUSALS, refusal.code, refusal.about)

    def fault(self, fault: Fault) -> str:
        """Without its detail, which cannot be translated."""
        return self._say(FAULTS, fault.cause, {})

    def conflict(self, conflict: Conflict) -> str:
        return str(
            _(
                "%(subject)s, %(fact)s: yours says %(ours)s, the file says %(theirs)s",
                subject=self.subject(conflict.subject),
                fact=self.fact(conflict.fact),
                ours=self.value(conflict.fact, conflict.ours),
                theirs=self.value(conflict.fact, conflict.theirs),
            )
        )

    def _say(self, texts: Texts, key: str, about: Mapping[str, Any]) -> str:
        """A flag that is set in `about`, or having no `players`, picks that variant of the text if there is one."""
        flags = [*(flag for flag, value in about.items() if value), *([] if about.get("players") else ["nobody"])]
        text = next((texts[variant] for flag in flags if (variant := f"{key}.{flag}") in texts), None) or texts[key]
        if isinstance(text, str):
            template: str = self._catalogue.gettext(text)
        else:
            template = self._catalogue.ngettext(*text, about["count"] if "count" in about else len(about["players"]))
        filled: dict[str, str] = defaultdict(str)
        for name, value in about.items():
            slot = "faces" if name == "values" else name
            if f"%({slot})s" in template:
                filled[slot] = self._fill(name, value, about)
        return template % filled

    def _fill(self, name: str, value: Any, about: Mapping[str, Any]) -> str:
        match name:
            case "player" | "other":
                return self.player(value)
            case "players":
                return ", ".join(map(self.player, value))
            case "subject" | "room":
                return self.subject(value)
            case "subjects":
                return ", ".join(map(self.subject, value))
            case "traits":
                return " + ".join(self.term("trait", trait) for trait in value or ["human"])
            case "amount" | "by" | "bonus" | "treasures":
                return signed(value)
            case "values":
                return self.faces(value)
            case "was" | "now":
                return self.face(value)
            case "facts":
                return self.facts(value)
            case "in_use":
                return str(_("in use") if value else _("carried"))
            case "name" if not value:
                return (
                    self.subject(about["subject"])
                    if "subject" in about
                    else str(_("Item") if "bonus" in about else _("a card"))
                )
        return self.term(TERM_OF[name], value) if name in TERM_OF else str(value)
