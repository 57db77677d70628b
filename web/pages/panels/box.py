"""Everything that the box holds."""

from typing import NamedTuple

from markupsafe import Markup

from companion.rules.model.facts import PICTURE
from web.pages.forms import Filter
from web.pages.part import Part, Parts
from web.pages.parts.entries import entry, new_entry, subjects
from web.pages.parts.files import ImportFile
from web.pages.screen import Screen
from web.pages.taps import opens
from web.pages.texts import _


class Shelf(NamedTuple):
    heading: str
    entries: Parts
    new: str
    add: Markup


class BoxPanel(Part, template="panels/box.html", keep=2):
    filter: Filter
    fixed: Parts
    shelves: tuple[Shelf, ...]
    has_pictures: bool
    import_file: ImportFile


def present(screen: Screen) -> BoxPanel:
    def buttons(*listed: str) -> Parts:
        return tuple(entry(screen, subject, opens("entry", subject=subject)) for subject in listed)

    headings = {"room": _("Rooms"), "monster": _("Monsters"), "item": _("Items"), "card": _("Other cards")}
    shelves = (
        Shelf(heading, buttons(*subjects(screen, kind)), new_entry(kind), opens("entry", kind=kind))
        for kind, heading in headings.items()
    )
    file = ImportFile("/api/box", _("Import a box file"))
    has_pictures = any(PICTURE.name in facts for facts in screen.view.box.entries.values())
    return BoxPanel(Filter(_("Search the box")), buttons("entrance", "general"), tuple(shelves), has_pictures, file)
