"""A clause as a sentence, put together from the phrases of its keys."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from companion.rules.model.clauses import Clause, Result
from companion.rules.model.pieces import Mode
from companion.table.teaching.blanks import Blank, Section, values_in
from companion.words import phrases
from companion.words.catalogues import catalogue
from companion.words.marks import N_
from companion.words.numbers import signed
from companion.words.phrases import Wording
from companion.words.terms import TERMS


class Piece(NamedTuple):
    """Some words of a sentence, and the blank that they fill, if any."""

    text: str
    blank: Blank | None = None


Phrase = tuple[Piece, ...]
AND, OR = N_("%(one)s and %(other)s"), N_("%(one)s or %(other)s")


def plain(phrase: Phrase) -> str:
    """Its text, without the blanks."""
    return "".join(piece.text for piece in phrase)


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def capitalised(phrase: Phrase) -> Phrase:
    first, *rest = phrase
    return first._replace(text=sentence_case(first.text)), *rest


class Grammar:
    """Says clauses in one language, with the words of one game."""

    def __init__(self, language: str, mode: Mode) -> None:
        self._catalogue, self._mode = catalogue(language), mode
        self.sentence = lru_cache(512)(self._sentence)

    def _sentence(self, clause: Clause) -> Phrase:
        """The whole clause. Every value in it is a blank."""
        own, said = self._phrases(clause, ""), self.terms(clause)
        if "times" in own:
            said = (*said, Piece(", "), *own["times"])
        if exceptions := list(self._phrases(clause, "unless").values()):
            said = self._fill(
                N_("%(result)s, except if %(condition)s"), result=said, condition=self._join(AND, exceptions)
            )
        if conditions := [*self._phrases(clause, "if").values(), *([own["rolled"]] if clause.rolled else [])]:
            said = self._fill(N_("if %(condition)s, %(result)s"), condition=self._join(AND, conditions), result=said)
        said = capitalised(self._fill(N_("%(when)s, %(result)s."), when=own["when"], result=said))
        if "whom" in own:
            said = (*said, Piece(" "), *capitalised(own["whom"]), Piece("."))
        return (Piece(self.title(clause.name), Blank("", "name")), Piece(": "), *said) if clause.name else said

    def terms(self, clause: Clause) -> Phrase:
        """What it costs and does."""
        if price := list(self._phrases(clause, "pay").values()):
            return self._fill(
                N_("%(price)s and then %(result)s"), price=self._join(AND, price), result=self.result(clause)
            )
        return self.result(clause)

    def result(self, clause: Clause) -> Phrase:
        """Only what it does."""
        return self._join(AND, [run for key in values_in(clause, "then") for run in self._runs(clause, "then", key)])

    def phrase(self, clause: Clause, section: Section, key: str) -> Phrase:
        """What one key of it says."""
        return self._phrases(clause, section)[key]

    def title(self, name: str) -> str:
        """The name of a Deal or a Power."""
        return self._catalogue.gettext(TERMS["power"][name]) if name in TERMS["power"] else name

    def word(self, word: str) -> str:
        """A keyword or an ability."""
        return self._catalogue.gettext(TERMS["keyword"][word]) if word in TERMS["keyword"] else f"“{word}”"

    def option(self, blank: Blank, value: Any) -> str:
        """A value on a button of its own, where an amount needs its sign."""
        if blank.section == "then" and blank.key in phrases.GAINED_OR_LOST and value != "lowest":
            return ("−" if str(value).startswith("-") else "+") + self._amount(blank.key, value)
        return self._say(blank.section, blank.key, value)[1]

    def _phrases(self, clause: Clause, section: Section) -> dict[str, Phrase]:
        joint = AND if section == "then" else OR
        return {key: self._join(joint, self._runs(clause, section, key)) for key in values_in(clause, section)}

    def _runs(self, clause: Clause, section: Section, key: str) -> list[Phrase]:
        """Values with one wording share it: you are an Elf or a Dwarf."""
        values = values_in(clause, section)[key]
        worded = [(*self._say(section, key, value), Blank(section, key, n)) for n, value in enumerate(values)]
        if key == "treasures" and clause.when == ("win",) and values[0] < 0:
            worded = [(phrases.FEWER_TREASURES, *worded[0][1:])]
        runs = []
        for wording, run in groupby(worded, lambda each: each[0]):
            blanks: list[Phrase] = [(Piece(text, blank),) for _, text, blank in run]
            joint = AND if section == "then" else OR
            runs += [self._fill(wording, value=self._join(joint, blanks))] if wording else blanks
        return runs

    def _say(self, section: Section, key: str, value: Any) -> tuple[Wording, str]:
        """The wording around a value, if it has any, and the value's own words."""
        if whole := phrases.WHOLE.get(key, {}).get(value):
            return "", self._catalogue.gettext(whole)
        if section == "then" and key in phrases.GAINED_OR_LOST:
            gained, lost = phrases.GAINED_OR_LOST["doors" if key == "dxm" and self._mode == "cards" else key]
            return lost if str(value).startswith("-") else gained, self._amount(key, value)
        if key == "is" and value in phrases.WHO:
            return phrases.YOU_ARE, self._catalogue.gettext(phrases.WHO[value])
        if key == "items" and value >= 100:
            return phrases.ITEMS_WORTH, str(value)
        return phrases.SLOTTED.get(f"{section}.{key}") or phrases.SLOTTED.get(key, ""), self._value(key, value)

    def _value(self, key: str, value: Any) -> str:
        match key:
            case "is" | "monster" | "grants" | "lose_all":
                return self.word(value)
            case "level":
                return self._catalogue.gettext(phrases.LEVEL_IS[value])
            case "wears":
                return self._catalogue.gettext(phrases.WORN[value])
            case "link":
                return self._catalogue.gettext(TERMS["link"][value])
            case "remind":
                return f"“{value}”"
        return signed(value) if key in phrases.SIGNED else str(value)

    def _amount(self, key: str, value: int | str) -> str:
        if isinstance(value, int):
            return str(abs(value))
        return self._catalogue.gettext(TERMS["die"]["d6"]) + ("×100" if key == "gold" else "")

    def _fill(self, wording: Wording, **slots: Phrase) -> Phrase:
        if isinstance(wording, str):
            text = self._catalogue.gettext(wording)
        else:
            text = self._catalogue.ngettext(*wording, 1 if plain(slots["value"]).lstrip("+−") == "1" else 2)
        parts = enumerate(re.split(r"%\((\w+)\)s", text))
        return tuple(piece for n, part in parts if part for piece in (slots[part] if n % 2 else (Piece(part),)))

    def _join(self, joint: str, parts: Sequence[Phrase]) -> Phrase:
        *others, last = parts
        listed = tuple(piece for part in others for piece in (Piece(", "), *part))[1:]
        return self._fill(joint, one=listed, other=last) if others else last


@lru_cache
def grammar(language: str, mode: Mode) -> Grammar:
    return Grammar(language, mode)


def doing(result: Result) -> Clause:
    """A clause that stands for a bare result."""
    return Clause.model_validate({"when": "always", "then": result})
