"""When an entry of the box is given a name that another has."""

from companion.rules.model.commands import Command, Learn, Merge, Together
from companion.rules.model.facts import GAME, NAME
from web.pages.part import Part
from web.pages.screen import Screen
from web.pages.taps import do, opens
from web.pages.texts import _
from web.pages.widgets import Button


class MergeOffer(Part, template="parts/merge.html"):
    name: str
    is_new: bool
    button: Button


def merge_offer(screen: Screen, learn: Learn) -> MergeOffer | None:
    """What else was changed in the form goes to the entry that stays."""
    rest = dict(learn.facts)
    name, subject = rest.pop(NAME.name, None), learn.subject
    naming = {fact: value for fact, value in learn.facts.items() if value and fact in (NAME.name, GAME.name)}
    other = screen.view.box.namesake(subject or learn.kind, naming) if name else None
    if not other:
        return None
    if not subject:
        return MergeOffer(screen.words.subject(other), True, Button(_("Open"), opens("entry", subject=other)))
    merge: Command = Merge(subject=subject, into=other)
    if rest:
        merge = Together(commands=(merge, Learn(subject=other, facts=rest)))
    return MergeOffer(screen.words.subject(other), False, Button(_("Merge them"), do(merge)))
