"""Names for the things in a game, and for facts and their values."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any

from companion.rules.model import facts
from companion.rules.model.clauses import Clause, Result
from companion.rules.model.facts import FACTS, NAME, Fact, Subject, Value, fact_named
from companion.rules.model.pieces import Class, Face, Race
from companion.rules.model.prompts import Question
from companion.rules.model.sources import Source
from companion.rules.model.state import Monster
from companion.rules.model.text import Text
from companion.rules.shared.questions import WALKS_PLAINLY
from companion.table import View
from companion.words.catalogues import catalogue
from companion.words.clauses import doing, grammar, plain
from companion.words.numbers import signed as signed
from companion.words.terms import FACT_FAMILIES, TERMS, VALUE_TERMS


def _is_telling(name: str, value: Value | None) -> bool:
    """The name and the picture are shown anyway. Of all that a tile can lack, only No Search is printed on it."""
    is_lacking = value in (0, False) or (value == "none" and name != facts.SEARCH.name)
    return not is_lacking and name not in (NAME.name, facts.PICTURE.name)


class Names:
    """Everything here is plain text in one language."""

    def __init__(self, view: View, language: str) -> None:
        self.view = view
        self._catalogue = catalogue(language)
        self.grammar = grammar(language, view.mode)

    def gettext(self, text: str, /, **slots: object) -> str:
        """Raises KeyError for a slot that is not given."""
        return self._catalogue.gettext(text) % slots

    def ngettext(self, one: str, many: str, number: int, /, **slots: object) -> str:
        return self._catalogue.ngettext(one, many, number) % slots

    @property
    def is_card_game(self) -> bool:
        """Its players know no piles and no Scary monsters."""
        return self.view.mode == "cards"

    def term(self, family: str, value: object) -> str:
        text = TERMS[family].get(value)
        return self.gettext(text) if text else str(value)

    def player(self, colour: str | None) -> str:
        player = self.view.game.find(colour) if self.view.game else None
        return player.name if player and player.name else self.term("colour", colour)

    def players(self, colours: Sequence[str]) -> str:
        return ", ".join(map(self.player, colours))

    def traits(self, traits: Sequence[Race | Class]) -> str:
        return " + ".join(self.term("trait", trait) for trait in traits) or self.term("trait", "human")

    @cached_property
    def _monsters(self) -> list[Monster]:
        return self.view.game.all_monsters if self.view.game else []

    def subject(self, subject: str) -> str:
        """A room, monster or item by its name, or by its number until it has one."""
        known = self.view.box[subject]
        if name := known.get(NAME):
            return name
        entry = Subject(known.subject)
        if trait := facts.TRAIT_SUBJECTS.get(entry):
            return self.term("trait", trait)
        if self.view.game and self.view.game.find(subject):
            return self.player(subject)
        match entry.kind:
            case "entrance":
                return self.gettext("Entrance")
            case "general":
                return self.gettext("Links and tokens")
            case "room" if entry.number:
                return self.gettext("Room %(number)s", number=entry.number)
            case "monster" if entry.number:
                return self.gettext("Monster %(number)s", number=entry.number)
            case "item":
                return self.gettext("Item")
            case "card":
                return self.term("card_kind", known.get(facts.CARD_KIND) or "other")
        level = next((self._level(monster) for monster in self._monsters if monster.subject == subject), None)
        return self.gettext("Level %(level)s monster", level=level) if level else self.gettext("Monster")

    def source(self, source: Source) -> str:
        """What a clause is written on."""
        if source.subject and not source.name:
            return self.subject(source.subject)
        if source.name:
            return self.term("power", source.name)
        if source.kind == "table":
            return self.gettext("This roll only")
        return self.gettext("Item") if source.kind == "item" else self.gettext("A card")

    def subjects(self, subjects: Sequence[str]) -> str:
        return ", ".join(map(self.subject, subjects))

    def _level(self, monster: Monster) -> Value | None:
        return monster.facts.get(facts.LEVEL.name) or self.view.box[monster.subject].get(facts.LEVEL)

    def _looks(self, monster: Monster) -> Hashable:
        return monster.at, self.view.box[monster.card].get(NAME) if monster.card else self._level(monster)

    @cached_property
    def _by_looks(self) -> dict[Hashable, list[Monster]]:
        groups: dict[Hashable, list[Monster]] = {}
        for monster in self._monsters:
            groups.setdefault(self._looks(monster), []).append(monster)
        return groups

    def monster(self, monster: Monster) -> str:
        """A monster in play, with what tells it from any look-alike in its room: base, Level, and order of coming."""
        name, alike = self.subject(monster.subject), self._by_looks.get(self._looks(monster), [])
        if len(alike) < 2 or monster not in alike:
            return name
        details = [self.gettext("Base: %(base)s", base=self.term("colour", monster.base))] if monster.base else []
        alike = [other for other in alike if other.base == monster.base]
        if len(alike) > 1 and monster.card and (level := self._level(monster)):
            details.append(f"{self.term('stat', 'level')} {level}")
            alike = [other for other in alike if self._level(other) in (level, None)]
        if len(alike) > 1:
            details.append(
                self.gettext("%(place)s of %(count)s to appear", place=alike.index(monster) + 1, count=len(alike))
            )
        return f"{name} ({', '.join(details)})"

    def clause(self, clause: Clause) -> str:
        return plain(self.grammar.sentence(clause))

    def result(self, then: Result) -> str:
        """What a clause does, to follow a colon."""
        return plain(self.grammar.result(doing(then)))

    def dice(self, more: int) -> str:
        """Dice gained or lost."""
        return self.ngettext("%(num)s die", "%(num)s dice", abs(more), num=signed(more))

    def face(self, face: Face) -> str:
        return str(face) if isinstance(face, int) else self.term("colour", face)

    def faces(self, faces: Sequence[Face]) -> str:
        return ", ".join(map(self.face, faces))

    def which(self, fact: Fact[Any]) -> str | None:
        """The colour, race, class, link or side that a fact such as arrow_red is about."""
        return self.term(FACT_FAMILIES[fact.family][0], fact.which) if fact.family else None

    def fact(self, name: str) -> str:
        fact = fact_named(name)
        if fact and fact.family:
            return self.gettext(FACT_FAMILIES[fact.family][1], which=self.which(fact))
        return (
            self.gettext("Worth two levels") if fact is facts.SCARY and self.is_card_game else self.term("fact", name)
        )

    def value(self, name: str, value: Value | None) -> str:
        kind = (fact.family or name) if (fact := fact_named(name)) else name
        if value is None:
            return self.gettext("Unknown")
        if isinstance(value, bool) or fact is facts.PICTURE:
            return self.gettext("Yes") if value else self.gettext("No")
        if isinstance(value, tuple):
            if isinstance(value, Text) or fact is facts.TEXT:
                return self.ngettext("%(num)s clause", "%(num)s clauses", len(value), num=len(value))
            return ", ".join(self.term("keyword", word) for word in value) or self.gettext("No keywords")
        if isinstance(value, str):
            if kind in ("search", "deal"):
                return self.gettext("No Search") if kind == "search" else self.gettext("No Deal")
            return self.term(VALUE_TERMS[kind], value) if kind in VALUE_TERMS else value
        if kind == "icon":
            return self.term("icon", value)
        return signed(value) if value and kind in ("search", "bonus", "ransacked", "run_away") else str(value)

    def answer(self, told: Mapping[str, Any]) -> str:
        """One answer to a question, which may tell several facts at once."""
        (name, value), *others = told.items()
        if not others:
            return self.value(name, value)
        fact, topic = FACTS[name], self.view.prompt.topic
        if fact is facts.TREASURES:
            loot = self.ngettext("%(num)s Treasure", "%(num)s Treasures", value, num=value)
            return f"{loot}, {self.gettext('2 levels') if told['scary'] else self.gettext('1 level')}"
        known = self.view.box[topic.subject].facts if isinstance(topic, Question) else {}
        if fact.family:
            if any(known.get(other.name) for other in FACTS.values() if other.family == fact.family):
                return self.gettext("No other icons") if fact.family == "icon" else self.gettext("No other bonuses")
            return (
                self.gettext("No icons for anyone")
                if fact.family == "icon"
                else self.gettext("No bonus against anyone")
            )
        if len(others) > 1:
            return self.gettext("Nothing special")
        if told["contrary"]:
            return ", ".join([self.fact("contrary"), *([] if value == "normal" else [self.value(name, value)])])
        is_open = not known.keys() >= WALKS_PLAINLY.keys()
        return self.gettext("Special with doors or walls") if value == "normal" and is_open else self.value(name, value)

    def facts(self, told: Mapping[str, Value | None]) -> str:
        """Facts in a line. Of many, only those that say something, and never the arrows' places on a picture."""
        printed = {name: value for name, value in told.items() if name != facts.MARKS.name}
        telling = {name: value for name, value in printed.items() if len(printed) < 3 or _is_telling(name, value)}
        line = ", ".join(self._told(name, value) for name, value in telling.items())
        return line or self.gettext("Nothing more")

    def _told(self, name: str, value: Value | None) -> str:
        fact, said = self.fact(name), self.value(name, value)
        if name == facts.TEXT.name and value is not None:
            return said
        if value is True:
            return fact
        return f"{fact} {said}" if said.lstrip("+−-").isdigit() else f"{fact} ({said})"
