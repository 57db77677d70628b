"""Names for the things in a game, and for facts and their values."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask_babel import get_domain, ngettext
from flask_babel import gettext as _

from companion.rules.model.facts import NAME, Value
from companion.rules.model.pieces import Face
from companion.rules.shared.learning import WALKS_PLAINLY
from companion.table import View
from companion.words.catalogues import catalogue
from companion.words.terms import FACT_FAMILIES, TERMS


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


class Names:
    """Everything here is plain text in the request's language."""

    def __init__(self, view: View, language: str | None = None) -> None:
        self.view = view
        self._catalogue = catalogue(language) if language else get_domain().get_translations()

    def term(self, family: str, value: object) -> str:
        text = TERMS[family].get(value)
        return str(self._catalogue.gettext(text) if text else value)

    def player(self, colour: str | None) -> str:
        player = self.view.game.find(colour) if self.view.game else None
        return player.name if player and player.name else self.term("colour", colour)

    def subject(self, subject: str) -> str:
        """A room, monster or item by its name, or by its number until it has one."""
        if name := self.view.box[subject].get(NAME):
            return name
        kind, _dash, number = subject.partition("-")
        monsters = self.view.game.monsters if self.view.game and not number else []
        if level := next((monster.facts.get("level") for monster in monsters if monster.subject == subject), None):
            return str(_("Level %(level)s monster", level=level))
        match kind if number or kind in ("entrance", "general") else None:
            case "entrance":
                return str(_("Entrance"))
            case "general":
                return str(_("Links and tokens"))
            case "room":
                return str(_("Room %(number)s", number=number))
            case "monster":
                return str(_("Monster %(number)s", number=number))
        return str(_("Item") if kind == "item" else _("Monster"))

    def face(self, face: Face) -> str:
        return str(face) if isinstance(face, int) else self.term("colour", face)

    def faces(self, faces: Sequence[Face]) -> str:
        return ", ".join(map(self.face, faces))

    def which(self, fact: str) -> str | None:
        """The colour, race, class, link or side that a fact such as arrow_red is about."""
        family, _bar, which = fact.partition("_")
        if not which or family not in FACT_FAMILIES:
            return None
        return self.term(FACT_FAMILIES[family][0], which.upper() if family == "link" else which)

    def fact(self, fact: str) -> str:
        which = self.which(fact)
        return str(_(FACT_FAMILIES[fact.partition("_")[0]][1], which=which)) if which else self.term("fact", fact)

    def value(self, fact: str, value: Value | None) -> str:
        family = fact.partition("_")[0]
        if value is None:
            return str(_("Unknown"))
        if isinstance(value, bool):
            return str(_("Yes") if value else _("No"))
        if isinstance(value, str):
            if fact in ("search", "deal"):
                return str(_("No Search") if fact == "search" else _("No Deal"))
            terms = {"arrow": "side", "link": "link", "only": "trait", "bad": "bad_stuff"}.get(family, family)
            return self.term(terms, value) if terms in TERMS else value
        if family == "icon":
            icons = {0: _("No icon"), 1: _("Green"), -1: _("Red"), 2: _("Two green"), -2: _("Two red")}
            return str(icons.get(value, value))
        return signed(value) if value and family in ("search", "bonus", "ransacked") else str(value)

    def answer(self, facts: Mapping[str, Any]) -> str:
        """One answer to a question, which may tell several facts at once."""
        (fact, value), *others = facts.items()
        if not others:
            return self.value(fact, value)
        if fact == "treasures":
            loot = ngettext("%(num)s Treasure", "%(num)s Treasures", value)
            return f"{loot}, {_('2 levels') if facts['scary'] else _('1 level')}"
        known = self.view.box[self.view.prompt.about.get("subject") or ""].facts
        if fact != "speed":
            if any(value for name, value in known.items() if name.partition("_")[0] == fact.partition("_")[0]):
                return str(_("No other icons") if fact.startswith("icon") else _("No other bonuses"))
            return str(_("No icons for anyone") if fact.startswith("icon") else _("No bonus against anyone"))
        if len(others) > 1:
            return str(_("Nothing special"))
        if facts["contrary"]:
            return ", ".join([self.fact("contrary"), *([] if value == "normal" else [self.value(fact, value)])])
        is_open = not known.keys() >= WALKS_PLAINLY.keys()
        return str(_("Special with doors or walls")) if value == "normal" and is_open else self.value(fact, value)

    def facts(self, facts: Mapping[str, Any]) -> str:
        """Facts in a line. Of many, only those that say something."""
        telling = {k: v for k, v in facts.items() if len(facts) < 3 or v not in (0, False)}
        return ", ".join(f"{self.fact(k)} = {self.value(k, v)}" for k, v in telling.items()) or _("Nothing more")
