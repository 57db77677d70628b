"""The full editor for one room, monster or Item of the box, or for a new one."""

from markupsafe import Markup

from companion.rules.model.commands import Forget, Learn
from companion.rules.model.facts import CATALOGUE, kind_of
from web.pages import query
from web.pages.forms import FactFields, fact_fields
from web.pages.part import Part
from web.pages.parts.entries import in_play, new_entry
from web.pages.screen import Screen
from web.pages.taps import base, do
from web.pages.texts import _
from web.pages.widgets import Confirm


class EntryPanel(Part, template="panels/entry.html", keep=4):
    title: str
    base: Markup
    fields: FactFields
    forget: Confirm | None


def present(screen: Screen) -> EntryPanel:
    words = screen.words
    if not query.has("subject"):
        kind = query.one_of("kind", "room", "monster", "item")
        fields = fact_fields(words, CATALOGUE[kind].values(), {})
        return EntryPanel(new_entry(kind), base(Learn, kind=kind, facts={}), fields, None)
    subject = query.subject(screen)
    fields = fact_fields(words, CATALOGUE[kind_of(subject)].values(), screen.view.box[subject].facts)
    if subject in in_play(screen):
        question = _("It is in play now. All that you have told about it will be asked again, in every game.")
    else:
        question = _("All that you have told about it will be forgotten, in every game.")
    forget = Confirm(_("Forget it"), question, _("Yes, forget it"), do(Forget(subject=subject)))
    return EntryPanel(words.subject(subject), base(Learn, subject=subject, facts={}), fields, forget)
