"""A room or monster from the box, or a new one, to complete the command `then`."""

from web.pages import query
from web.pages.part import Part
from web.pages.parts.entries import in_play, new_entry, subjects
from web.pages.parts.picker import NewOne, shelves
from web.pages.screen import Screen
from web.pages.taps import completes
from web.pages.texts import _


class PickPanel(Part, template="panels/pick.html", keep=4):
    title: str
    then: str
    shelves: Part


def present(screen: Screen) -> PickPanel:
    kind, taken = query.one_of("kind", "room", "monster"), in_play(screen)
    free = (subject for subject in subjects(screen, kind, screen.game.mode) if subject not in taken)
    return PickPanel(
        _("Which room is it?") if kind == "room" else _("Which monster is it?"),
        query.text("then"),
        shelves(screen, free, lambda subject: completes(subject=subject), NewOne(new_entry(kind))),
    )
