"""The parts of a total, and the dice gained or lost, each by its source."""

from companion.rules.shared.combat import Line
from companion.words import Words, signed
from web.pages.texts import _


def line(words: Words, line: Line) -> str:
    if line.source == "level":
        return _("Level %(level)s", level=line.amount)
    return f"{_source(words, line)} {signed(line.amount)}"


def die_line(words: Words, line: Line) -> str:
    return f"{_source(words, line)} {words.dice(line.amount)}"


def _source(words: Words, line: Line) -> str:
    match line.source:
        case "gear":
            return words.term("stat", "gear")
        case "enhancer":
            return line.detail or _("Enhancer")
        case "against":
            return words.term("trait", line.detail)
        case "level_floor":
            return _("At least Level 1")
        case "room":
            return words.fact("search")
        case "token":
            return words.term("token", "ransacked")
    return words.source(line.citation.source) if line.citation else line.detail or _("Effect")
