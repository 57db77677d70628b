"""One clause as a sentence whose blanks can be tapped, above the likeliest values for them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from markupsafe import Markup

from companion.rules.model.clauses import MAX_CLAUSE_NAME, MAX_REMINDER, MAX_WORD, Clause
from companion.table.teaching.blanks import Blank, Section, filled, is_list, next_blank, values_in
from companion.table.teaching.vocabulary import LINES, WORDS, additions, is_idle, likely_values, values_for
from companion.words.clauses import Phrase, capitalised
from web.pages import query
from web.pages.markup import icon
from web.pages.part import Part, Parts
from web.pages.taps import NOTHING
from web.pages.teaching.lesson import Lesson, blank_in_query, goes
from web.pages.texts import _
from web.pages.widgets import Button, Group

ADDING: dict[str, Section] = {"if": "if", "unless": "unless", "pay": "pay", "then": "then", "more": ""}
ROWS = 3
"""Of likely values, under the sentence."""


class Sentence(Part, template="parts/teaching/sentence.html", keep=512):
    """To be read. Each piece says whether it is a blank."""

    pieces: tuple[tuple[str, bool], ...]


def sentence(phrase: Phrase) -> Sentence:
    return Sentence(tuple((piece.text, bool(piece.blank and piece.blank.key != "when")) for piece in phrase))


class Typed(NamedTuple):
    """A field for what no button offers."""

    key: str
    label: str
    value: str
    most: int
    tap: Markup


class Editor(Part, template="parts/teaching/editor.html"):
    """While a blank is open it has no `ends`, so that nothing is kept without what was typed."""

    pieces: tuple[str | Button, ...]
    warning: str
    choices: Parts
    typed: Typed | None
    others: Parts
    back: Markup
    ends: Parts


class _Editing(NamedTuple):
    lesson: Lesson
    clause: Clause
    was: Clause | None

    def goes(self, clause: Clause | None = None, **state: object) -> Markup:
        return goes(clause=clause or self.clause, was=self.was, **state)

    def options(self, blank: Blank, values: list[Any]) -> Group:
        if all(type(value) is int for value in values):
            values = sorted(values)
        changes = ((value, filled(self.clause, blank, value)) for value in values)
        buttons = (
            Button(self.lesson.grammar.option(blank, value), self.goes(changed), is_on=changed == self.clause)
            for value, changed in changes
            if changed
        )
        return Group("row fill options", tuple(buttons))


def editor(lesson: Lesson, clause: Clause, was: Clause | None) -> Editor:
    """`was` is the clause that this one will replace."""
    blank, warning = blank_in_query(), ""
    if blank and query.has("typed"):
        typed = query.text("typed").strip()
        if changed := filled(clause, blank, typed if blank.key in (*LINES, *WORDS) else typed.replace("−", "-")):
            clause, blank = changed, None
        else:
            warning = _("That cannot stand there.")
    if not warning and is_idle(clause):
        warning = _("Part of this does nothing at that moment, and will only be shown.")
    editing, said = _Editing(lesson, clause, was), lesson.grammar.sentence(clause)
    adding = ADDING[query.one_of("adding", *ADDING)] if query.has("adding") else None
    choices: Parts
    if blank:
        choices, others = (editing.options(blank, values_for(blank, lesson.box, lesson.mode)),), _around(editing, blank)
    elif adding is not None:
        choices, others = (Group("offers", tuple(_additions(editing, adding))),), ()
    else:
        choices, others = tuple(_likely(editing, said))[:ROWS], _adders(editing)
    remove = [Button(_("Remove it"), lesson.teaches(None, was), css="danger")] if was else []
    ends = (*remove, Button(_("Keep it"), lesson.teaches(clause, was), icon("check"), "main"))
    return Editor(
        pieces=tuple(
            Button(text, editing.goes(blank=at), css="blank", is_on=at == blank) if at else text for text, at in said
        ),
        warning=warning,
        choices=choices,
        typed=_typed(editing, blank) if blank else None,
        others=others,
        back=editing.goes() if blank or adding is not None else goes(),
        ends=() if blank or adding is not None else ends,
    )


def _likely(editing: _Editing, said: Phrase) -> Iterator[Group]:
    lesson = editing.lesson
    for blank in (piece.blank for piece in said if piece.blank and piece.blank.key != "when"):
        now = values_in(editing.clause, blank.section)[blank.key]
        if len(now) == 1 and len(values := likely_values(blank, now[0], lesson.box, lesson.mode)) > 1:
            yield editing.options(blank, values)


def _adders(editing: _Editing) -> Parts:
    labels = {"if": _("If…"), "unless": _("Except if…"), "then": _("And…"), "pay": _("A price…"), "more": _("More…")}
    return tuple(Button(label, editing.goes(adding=adding), css="aside") for adding, label in labels.items())


def _around(editing: _Editing, blank: Blank) -> Parts:
    """What else can be done with a blank than filling it."""
    buttons, count = [], len(values_in(editing.clause, blank.section).get(blank.key, []))
    if blank.place < count and is_list(blank.key):
        more = editing.goes(blank=next_blank(editing.clause, blank.section, blank.key))
        buttons.append(Button(_("And…") if blank.section == "then" else _("Or…"), more, css="aside"))
    if blank.place < count and (without := filled(editing.clause, blank, None)):
        buttons.append(Button(_("Leave it out"), editing.goes(without), css="aside"))
    return tuple(buttons)


def _additions(editing: _Editing, section: Section) -> Iterator[Button]:
    lesson = editing.lesson
    if not section:
        yield Button(_("Give it a name"), editing.goes(blank=Blank("", "name")), NOTHING, "left")
    for blank, more in additions(editing.clause, section, lesson.box, lesson.mode):
        said = capitalised(lesson.grammar.phrase(more, section, blank.key))
        yield Button(sentence(said), editing.goes(more, blank=blank if blank.key in LINES else None), css="left")


def _typed(editing: _Editing, blank: Blank) -> Typed | None:
    tap, values = editing.goes(blank=blank), values_for(blank, editing.lesson.box, editing.lesson.mode)
    if blank.key in LINES:
        now = editing.clause.name if blank.key == "name" else editing.clause.then.remind.strip("…")
        most = MAX_CLAUSE_NAME if blank.key == "name" else MAX_REMINDER
        return Typed(str(blank), _("In your own words"), now, most, tap)
    if blank.key in WORDS:
        return Typed(str(blank), _("Another word"), "", MAX_WORD, tap)
    is_number = type(values[0]) is int and blank.key != "rolled"
    return Typed(str(blank), _("Another number"), "", 7, tap) if is_number else None
