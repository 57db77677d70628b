"""Which room or monster was drawn."""

from collections.abc import Sequence

from markupsafe import Markup

from companion.rules.model.commands import Pick
from web.pages.forms import Filter
from web.pages.part import Part, Parts
from web.pages.parts.entries import Entry, entry
from web.pages.screen import Screen
from web.pages.taps import as_json, base, do
from web.pages.texts import _


class Picker(Part, template="parts/picker.html"):
    """The form names a new one. `new` is the choice that this stands for, for the four buttons' highlight."""

    key: int
    base: Markup
    filter: Filter
    new: str
    new_label: str
    is_new_likely: bool
    known: tuple[Entry, ...]


def picker(screen: Screen, picks: Sequence[Pick]) -> Parts:
    new, *known = picks
    form = Picker(
        key=screen.view.revisions.prompt,
        base=base(Pick, kind=new.kind),
        filter=Filter(_("Search, or name a new one")),
        new=as_json(new),
        new_label=screen.words.label(new),
        is_new_likely=new == screen.view.likely,
        known=tuple(entry(screen, pick.subject, do(pick)) for pick in known if pick.subject),
    )
    return (form,)
