"""Importing a box file or a game file."""

from web.pages.part import Part


class ImportFile(Part, template="parts/import_file.html"):
    """Choosing a file posts it to `url`, and the page's script lists the conflicts."""

    url: str
    label: str
