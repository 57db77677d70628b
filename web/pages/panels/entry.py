"""The form for an entry of the box, for a new one of some `kind`, or for a `monster` that is only a Level so far.

While the table is `asked` about the entry, the form answers all that could be asked, and it is gone once that is done.
"""

from markupsafe import Markup

from companion.rules.model.box import game_facts
from companion.rules.model.commands import EditMonster, Forget, Learn
from companion.rules.model.facts import SINGLES, Known
from companion.rules.model.prompts import Question, TaughtLate, Topic
from companion.table.filling import shown_kind
from web.pages import query
from web.pages.card_form.contents import Contents, contents_of
from web.pages.card_form.form import card_form, foot
from web.pages.part import Part, Parts
from web.pages.parts.entries import in_play, new_entry
from web.pages.screen import Screen
from web.pages.taps import base, do
from web.pages.teaching.said import said
from web.pages.texts import _
from web.pages.widgets import Confirm


class EntryPanel(Part, template="panels/entry.html", keep=4):
    title: str
    base: Markup
    parts: Parts


def present(screen: Screen) -> EntryPanel:
    if query.has("subject"):
        return (_asked if query.has("asked") else _edited)(screen, query.subject(screen))
    return _new(screen) if query.has("kind") else _bare(screen)


def _edited(screen: Screen, subject: str) -> EntryPanel:
    contents = contents_of(screen, subject, confirms=False)
    if subject in in_play(screen):
        question = _("It is in play now. All that you have told about it will be asked again, in every game.")
    else:
        question = _("All that you have told about it will be forgotten, in every game.")
    forget = Confirm(_("Forget it"), question, _("Yes, forget it"), do(Forget(subject=subject)))
    parts = card_form(screen, contents, more=_said(screen, contents)), forget, foot(screen, contents, _("Save"))
    return EntryPanel(screen.words.subject(subject), base(Learn, subject=subject, facts={}, defaults={}), parts)


def _asked_about(topic: Topic) -> str | None:
    """A clause that is taught on the form may bring a question of its own, which must not take the form away."""
    if isinstance(topic, TaughtLate):
        return topic.clauses[0].source.subject
    return topic.subject if isinstance(topic, Question) else None


def _asked(screen: Screen, subject: str) -> EntryPanel:
    query.found(subject if subject == _asked_about(screen.view.prompt.topic) else None)
    contents = contents_of(screen, subject, confirms=subject not in SINGLES)
    title = _("%(name)s: what does it say?", name=screen.words.subject(subject))
    parts = card_form(screen, contents, more=_said(screen, contents)), foot(screen, contents, _("That is right"))
    return EntryPanel(title, base(Learn, subject=subject, facts={}, defaults=contents.defaults), parts)


def _new(screen: Screen) -> EntryPanel:
    kind, game = query.one_of("kind", "room", "monster", "item", "card"), screen.view.game
    mode = query.mode(screen)
    facts = game_facts(kind, mode)
    contents = Contents(kind, Known("", facts), mode, has_expansion=bool(game and game.has_expansion))
    parts = card_form(screen, contents, more=_said(screen, contents)), foot(screen, contents, _("Save"))
    return EntryPanel(new_entry(kind), base(Learn, kind=kind, facts=facts, defaults=contents.defaults), parts)


def _bare(screen: Screen) -> EntryPanel:
    monster = query.monster(screen)
    query.found(None if monster.card else monster)
    contents = Contents("monster", Known("", monster.facts), screen.game.mode)
    parts = card_form(screen, contents, name="name", more=_said(screen, contents)), foot(screen, contents, _("Save"))
    start = base(EditMonster, monster=monster.id, name="", facts=contents.defaults)
    return EntryPanel(new_entry("monster"), start, parts)


def _said(screen: Screen, contents: Contents) -> Parts:
    known = contents.known
    kind = shown_kind(known) if known.subject or contents.kind == "card" else contents.kind
    return () if contents.kind == "general" else (said(screen, known, kind),)
