"""A room or monster from the box, or a new one, to complete the command `then`."""

from web.pages import query
from web.pages.forms import Filter
from web.pages.part import Part, Parts
from web.pages.parts.entries import entry, in_play, new_entry, subjects
from web.pages.screen import Screen
from web.pages.taps import completes
from web.pages.texts import _


class PickPanel(Part, template="panels/pick.html", keep=4):
    title: str
    then: str
    filter: Filter
    new: str
    known: Parts


def present(screen: Screen) -> PickPanel:
    query.found(screen.view.game)
    kind, taken = query.one_of("kind", "room", "monster"), in_play(screen)
    return PickPanel(
        _("Which room is it?") if kind == "room" else _("Which monster is it?"),
        query.text("then"),
        Filter(_("Search, or name a new one")),
        new_entry(kind),
        tuple(entry(screen, free, completes(subject=free)) for free in subjects(screen, kind) if free not in taken),
    )
