"""Where the four buttons are in their menu."""

from web.pages.part import Part
from web.pages.screen import Screen

REACH = 2
"""Entries shown on each side of the highlight, in a submenu."""


class MenuWindow(Part, template="parts/cursor.html"):
    """`entries` have their numbers, from 1 to `count`."""

    submenu: str
    entries: tuple[tuple[int, str], ...]
    highlight: int
    count: int


def cursor(screen: Screen) -> MenuWindow | None:
    view, words = screen.view, screen.words
    path = view.cursor.path
    if not path and view.cursor.index is None:
        return None
    size = 2 * REACH + 1 if path else 1
    first = max(0, min(view.highlight - size // 2, len(view.entries) - size))
    entries = tuple(enumerate(map(words.label, view.entries[first : first + size]), first + 1))
    return MenuWindow(words.label(path[-1]) if path else "", entries, view.highlight + 1, len(view.entries))
