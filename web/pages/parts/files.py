"""Importing and exporting a box file or a game file."""

from companion.rules.model.facts import PICTURE
from web.pages.part import Part
from web.pages.screen import Screen


class ImportFile(Part, template="parts/import_file.html"):
    """Choosing a file posts it to `url`, and the page's script lists the conflicts."""

    url: str
    label: str


def has_pictures(screen: Screen) -> bool:
    """Whether a file could hold any."""
    return any(PICTURE.name in facts for facts in screen.view.box.entries.values())
