"""All that a component says: its clauses, the sentences that could be added, its note and its keywords."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from companion.rules.model.clauses import MAX_WORD, Clause, Moment
from companion.rules.model.commands import Learn
from companion.rules.model.facts import FLAVOUR, GAME, KEYWORDS, MAX_NOTE, NOTE, TRAIT_SUBJECTS, Known, Subject
from companion.rules.model.pieces import Colour, Mode
from companion.rules.model.prompts import RollPower
from companion.rules.model.text import MAX_CLAUSES, MOMENTS
from companion.rules.model.traits import text_of
from companion.table.teaching.blanks import Blank
from companion.table.teaching.sentences import moments, sentences
from companion.table.teaching.vocabulary import beginnings, words_in
from companion.words.clauses import grammar, sentence_case
from web.pages import query
from web.pages.forms import Chip, Switch, chip
from web.pages.markup import icon
from web.pages.part import Part, Parts
from web.pages.screen import Screen
from web.pages.taps import NOTHING, base
from web.pages.teaching.editor import editor, sentence
from web.pages.teaching.lesson import Lesson, as_field, clause_in, drafted, goes
from web.pages.texts import _
from web.pages.widgets import Button

OFFERS_IN_A_FORM = 3


class Jottings(NamedTuple):
    """Form fields. With `save` they have a form of their own."""

    told: str
    note: str
    most: int
    flavour: Switch
    keywords: tuple[Chip, ...]
    longest_word: int
    save: Markup


class Beginnings(Part, template="parts/teaching/beginnings.html"):
    """The sentences to start from, for one moment."""

    offers: Parts
    back: Markup


class Said(Part, template="parts/teaching/said.html", keep=8):
    """A `step` of teaching has the panel to itself. `draft` is the text that a form will send."""

    step: Part | None
    clauses: Parts
    offers: Parts
    more: Parts
    moments: Parts
    jottings: Jottings | None
    draft: str


def said(screen: Screen, known: Known, kind: str, *, is_in_a_form: bool = True, when: Moment | None = None) -> Said:
    """For any panel. `kind` is `room`, `monster`, `item` or a kind of card, and `when` narrows what is offered.

    Clauses are taught at once, unless `known` has no subject: then they are a draft. A draft, the note and the
    keywords are fields of the form that this is in.
    """
    mode, text = _mode(screen, known), text_of(known) if known.subject else drafted(text_of(known))
    words = grammar(screen.language, mode)
    lesson = Lesson(known.subject, kind, text, mode, screen.view.box, words, not is_in_a_form, _roller(screen, known))
    has_room = len(text) < MAX_CLAUSES
    offers = _offers(lesson, (each for each in _likely(lesson, when) if each not in text)) if has_room else ()
    shown = OFFERS_IN_A_FORM if is_in_a_form else len(offers)
    can_jot = not known.subject or screen.view.box.has_subject(known.subject)
    return Said(
        step=_step(lesson),
        clauses=tuple(
            Button(sentence(words.sentence(each)), goes(clause=each, was=each), icon("pencil"), "left") for each in text
        ),
        offers=offers[:shown],
        more=offers[shown:],
        moments=tuple(_moment(lesson, moment) for moment in moments(kind, mode) if has_room and not when),
        jottings=_jottings(lesson, known, is_in_a_form=is_in_a_form) if can_jot else None,
        draft=as_field(text) if not known.subject and (text or query.has("text")) else "",
    )


def _mode(screen: Screen, known: Known) -> Mode:
    """The entry's own game, or else the one in play."""
    own = known.get(GAME) or known.subject.partition("_")[0]
    if own in ("quest", "cards") or known.subject.startswith(("room", "entrance")):
        return "cards" if own == "cards" else "quest"
    return screen.view.mode


def _roller(screen: Screen, known: Known) -> Colour | None:
    """Who is rolling for this class's Power, if it is still untaught."""
    prompt, trait = screen.view.prompt, TRAIT_SUBJECTS.get(Subject(known.subject))
    player = screen.game.find(prompt.player) if isinstance(prompt.topic, RollPower) else None
    return player.colour if player and trait in player.classes and not text_of(known).has("power") else None


def _step(lesson: Lesson) -> Part | None:
    if clause := clause_in("clause"):
        return editor(lesson, clause, clause_in("was"))
    if query.has("begin"):
        return Beginnings(_offers(lesson, _likely(lesson, query.one_of("begin", *MOMENTS))), goes())
    return None


def _likely(lesson: Lesson, when: Moment | None) -> Iterable[Clause]:
    likely = sentences(lesson.kind, lesson.mode)
    if not when:
        return likely
    others = (clause for _, clause in beginnings(when, lesson.box, lesson.mode))
    return dict.fromkeys((*(clause for clause in likely if when in clause.when), *others))


def _offers(lesson: Lesson, clauses: Iterable[Clause]) -> Parts:
    def offer(clause: Clause) -> Button:
        tap = goes(clause=clause, blank=Blank("then", "remind") if clause.then.remind else None)
        return Button(sentence(lesson.grammar.sentence(clause)), tap, icon("plus"), "left aside")

    return tuple(map(offer, clauses))


def _moment(lesson: Lesson, moment: Moment) -> Button:
    label = sentence_case(lesson.grammar.option(Blank("", "when"), moment))
    return Button(_("%(when)s…", when=label), goes(begin=moment), css="aside")


def _jottings(lesson: Lesson, known: Known, *, is_in_a_form: bool) -> Jottings:
    """Undead and Scary are facts of their own."""
    own = known.get(KEYWORDS) or ()
    usual = words_in(lesson.box, lesson.kind) if lesson.kind in ("monster", "item") else []
    listed = dict.fromkeys((*(word for word in usual if word not in ("undead", "scary")), *own))
    return Jottings(
        told=" · ".join(filter(None, (known.get(NOTE), *map(lesson.grammar.word, own)))),
        note=known.get(NOTE) or "",
        most=MAX_NOTE,
        flavour=Switch("facts.flavour", _("Only flavour: it changes nothing"), bool(known.get(FLAVOUR))),
        keywords=tuple(
            chip("facts.keywords[]", word, lesson.grammar.word(word), is_checked=word in own) for word in listed
        ),
        longest_word=MAX_WORD,
        save=NOTHING if is_in_a_form else base(Learn, subject=known.subject, facts={}),
    )
