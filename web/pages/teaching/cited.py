"""A clause under the name of what says it."""

from markupsafe import Markup

from companion.rules.model.clauses import Clause
from companion.rules.model.sources import Source
from web.pages.part import Part
from web.pages.screen import Screen
from web.pages.taps import opens
from web.pages.teaching.editor import Sentence, sentence


class Cited(Part, template="parts/teaching/cited.html", keep=64):
    """What is said, under a heading that names who says it."""

    heading: str
    said: Sentence | str


def cited(screen: Screen, source: Source, clause: Clause) -> Cited:
    return Cited(screen.words.source(source), sentence(screen.words.grammar.sentence(clause)))


def opens_text(source: Source) -> Markup:
    """Where it is changed: an adjustment can be kept, and an icon is a fact of its entry."""
    if source.kind == "table":
        return opens("keep")
    is_fact = source.fact and source.subject and source.subject.number
    return opens("entry" if is_fact else "text", subject=source.subject or source.key)
