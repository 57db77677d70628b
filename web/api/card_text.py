"""The parts of the state that come from card text."""

from companion.rules.model.sources import Citation
from companion.rules.shared.card_text.keeping import keeps
from companion.rules.shared.combat import Line, Score
from companion.table import View
from companion.words import Words
from web.api import Json


def citation_json(words: Words, citation: Citation) -> Json:
    """A clause with the name of what it is on, and the `ref` that overrules it."""
    source = citation.source
    return {"ref": citation.ref, "name": words.source(source), "source": source, "clause": citation.clause}


def line_json(words: Words, line: Line) -> Json:
    """One part of a total, or one reason for a die."""
    return line._asdict() | {"citation": line.citation and citation_json(words, line.citation)}


def score_json(words: Words, score: Score) -> Json:
    """One side of a fight."""
    dice = [pool._asdict() | {"reasons": [line_json(words, line) for line in pool.reasons]} for pool in score.pools]
    return {"total": score.total, "lines": [line_json(words, line) for line in score.lines], "dice": dice}


def card_text_json(view: View, words: Words) -> Json:
    """What both games have."""
    play = view.position.read()
    return {
        "notes": [note._asdict() | {"name": words.source(note.source)} for note in view.notes],
        "adjustments": play.game.adjustments,
        "overruled": play.game.overruled,
        "keep": [
            {"name": words.source(keep.source), "commands": [choice.as_json() for choice in keep.choices]}
            for keep in keeps(play)
        ],
    }


def search_json(view: View, words: Words) -> Json | None:
    """The search that is on offer or being rolled."""
    if not (roll := view.search):
        return None
    return {
        "dice": roll.dice,
        "reasons": [line_json(words, line) for line in roll.reasons],
        "modifier": roll.modifier,
        "lines": [line_json(words, line) for line in roll.lines],
        "monsters": roll.monsters,
        "outcomes": roll.outcomes,
    }
