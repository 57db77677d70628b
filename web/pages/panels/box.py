"""Everything that the box holds."""

from typing import NamedTuple

from markupsafe import Markup

from companion.rules.model.facts import TRAITS, trait_subject
from companion.rules.model.pieces import Mode
from web.pages.forms import Filter
from web.pages.part import Part, Parts
from web.pages.parts.entries import entry, new_entry, subjects
from web.pages.parts.files import ImportFile, has_pictures
from web.pages.screen import Screen
from web.pages.taps import NOTHING, opens
from web.pages.texts import _


class Section(NamedTuple):
    heading: str
    entries: Parts
    new: str = ""
    add: Markup = NOTHING


class BoxPanel(Part, template="panels/box.html", keep=2):
    filter: Filter
    fixed: Parts
    shelves: tuple[Section, ...]
    has_pictures: bool
    import_file: ImportFile


def present(screen: Screen) -> BoxPanel:
    def buttons(*listed: str) -> Parts:
        return tuple(entry(screen, subject, opens("entry", subject=subject)) for subject in listed)

    def shelf(heading: str, kind: str, game: Mode | None = None) -> Section:
        add = opens("entry", kind=kind, game=game) if game else opens("entry", kind=kind)
        return Section(heading, buttons(*subjects(screen, kind, game)), new_entry(kind), add)

    traits = (trait_subject(screen.view.mode, trait) for trait in TRAITS)
    shelves = (
        shelf(_("Rooms"), "room"),
        shelf(_("Monsters"), "monster", "quest"),
        shelf(_("Monsters of the card game"), "monster", "cards"),
        shelf(_("Items"), "item"),
        shelf(_("Other cards"), "card"),
        Section(_("Races and classes"), tuple(entry(screen, each, opens("text", subject=each)) for each in traits)),
    )
    file = ImportFile("/api/box", _("Import a box file"))
    return BoxPanel(Filter(_("Search the box")), buttons("entrance", "general"), shelves, has_pictures(screen), file)
