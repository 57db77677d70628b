"""The text that is being taught. How far that has got is in the query of whichever panel shows it."""

import json
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlencode

from flask import abort
from markupsafe import Markup
from pydantic import ValidationError
from pydantic_core import to_json

from companion.rules.model.box import Box
from companion.rules.model.clauses import MAX_WORDS, Clause
from companion.rules.model.commands import Command, Teach, Together, UsePower
from companion.rules.model.facts import TRAIT_SUBJECTS, Subject
from companion.rules.model.pieces import Colour, Mode
from companion.rules.model.text import Text, read_text
from companion.table.teaching.blanks import Blank, written
from companion.table.teaching.vocabulary import VALUES
from companion.words.clauses import Grammar
from web.pages import query
from web.pages.taps import acts, attribute, do

_STEP = ("clause", "was", "blank", "adding", "begin", "typed")


def _query(**state: object) -> str:
    given = {key: written(value) if isinstance(value, Clause) else value for key, value in state.items()}
    return urlencode({key: value or "" for key, value in (dict.fromkeys(_STEP) | given).items()})


@lru_cache(maxsize=2048)
def goes(**state: object) -> Markup:
    """Go to another step of teaching. With no `state`, back to the list."""
    return acts("amend", _query(**state))


def clause_in(key: str) -> Clause | None:
    """The clause that the query has under that key, if any."""
    try:
        return Clause.model_validate_json(query.text(key)) if query.has(key) else None
    except ValidationError:
        abort(400)


def blank_in_query() -> Blank | None:
    if not query.has("blank"):
        return None
    asked = query.text("blank")
    keys = ((section, key) for section in VALUES for key in VALUES[section] if asked.startswith(f"{section}.{key}."))
    blanks = (Blank(section, key, place) for section, key in keys for place in range(MAX_WORDS + 1))
    return next((blank for blank in blanks if str(blank) == asked), None) or abort(400)


def drafted(text: Text) -> Text:
    """A draft's clauses, as they have been changed so far."""
    try:
        return read_text(json.loads(query.text("text"))) if query.has("text") else text
    except (ValueError, RecursionError):
        abort(400)


def as_field(text: Text) -> str:
    return to_json(list(text)).decode()


@dataclass(frozen=True)
class Lesson:
    """With no `subject` the `text` is a draft, which its form sends. One that `closes` its panel is taught in play.

    A Power that is taught while its `roller` is about to roll for it is chosen anew, so that the roll counts for it.
    """

    subject: str
    kind: str
    text: Text
    mode: Mode
    box: Box
    grammar: Grammar
    closes: bool
    roller: Colour | None = None

    def teaches(self, clause: Clause | None, was: Clause | None) -> Markup:
        """The tap that adds a clause, changes it or removes it."""
        if clause == was:
            return goes()
        if not self.subject:
            clauses = list(self.text)
            place = clauses.index(was) if was and was in clauses else len(clauses)
            clauses[place : place + 1] = [clause] if clause else []
            return goes(text=as_field(Text(clauses)))
        after = attribute("data-after", "close" if self.closes and clause else "amend")
        teach: Command = Teach(subject=self.subject, clause=clause, replaces=was)
        if self.roller and clause and "power" in clause.when and clause.whom != "other":
            power = UsePower(player=self.roller, source=TRAIT_SUBJECTS[Subject(self.subject)], name=clause.name)
            teach = Together.model_validate({"commands": (teach.as_json(), power.as_json())})
        return Markup(" ").join((do(teach), after, attribute("data-value", _query())))
