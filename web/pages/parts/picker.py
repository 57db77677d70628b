"""Finding one of many entries in a tap or two: a long list is sorted onto shelves, and a tap shows one of those."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from companion.rules.model.box import unaccented
from companion.rules.model.commands import Pick
from companion.rules.model.facts import ARROW, ITEM_BONUS, LEVEL, NAME, Known
from companion.rules.model.pieces import OFFSET
from companion.words import Words, signed
from web.pages.forms import Filter
from web.pages.markup import icon, shape
from web.pages.part import Part, Parts
from web.pages.parts.entries import EntryButton, entry
from web.pages.screen import Screen
from web.pages.taps import NOTHING, as_json, base, completes, do
from web.pages.texts import _

FEW = 6
"""So many entries need no shelves."""


class Shelf(NamedTuple):
    """Shelves are in the order of their `rank`. An empty one that has a `tap` sends that instead."""

    rank: tuple[int, int, str]
    label: str
    spoken: str
    tap: Markup = NOTHING

    @property
    def key(self) -> str:
        return ".".join(map(str, self.rank))


class Shelves(Part, template="parts/shelves.html", keep=8):
    """The buttons of `new` stand before the list, and each of `new_on` before the shelf that has its key."""

    filter: Filter
    new: Parts
    shelves: tuple[Shelf, ...]
    new_on: tuple[tuple[str, str, Markup], ...]
    entries: tuple[EntryButton, ...]
    is_many: bool
    takes_a_level: bool


def _level_shelf(level: int) -> Shelf:
    return Shelf((1, level, ""), str(level), _("Level %(level)s", level=level))


def _shelf(words: Words, known: Known, *, by_level: bool) -> Shelf:
    """Its initial. One without a name goes by its Level, its bonus, or where its first arrow points."""
    name = known.get(NAME) or ("" if "-" in known.subject else words.subject(known.subject))
    if (level := known.get(LEVEL)) and (by_level or not name):
        return _level_shelf(level)
    if name and not by_level:
        initial = next((letter for letter in unaccented(name) if letter.isalnum()), "#").upper()
        return Shelf((0, 0, initial), initial, initial)
    if (bonus := known.get(ITEM_BONUS)) is not None:
        return Shelf((2, bonus, ""), signed(bonus), signed(bonus))
    for place, (colour, fact) in enumerate(ARROW.items()):
        if (side := known.get(fact)) in OFFSET:
            spoken = f"{words.face(colour)}: {words.term('side', side)}"
            return Shelf((3, place, str(side)), shape(colour) + icon(str(side)), spoken)
    return Shelf((4, 0, ""), "?", _("Unknown"))


def shelves(
    screen: Screen,
    subjects: Iterable[str],
    tap: Callable[[str], Markup],
    *new: Part,
    takes_a_name: bool = False,
    takes_a_level: bool = False,
) -> Shelves:
    """In a form that `takes_a_name`, as one with a button for a `new` one does, what is typed is the field `name`.

    Where that form `takes_a_level`, every Level has a shelf, and leads to a new monster of that Level too.
    """
    known = [screen.view.box[subject] for subject in subjects]
    places = [_shelf(screen.words, each, by_level=takes_a_level) for each in known]
    shown, new_on = set(places) if len(known) > FEW or takes_a_level else set(), []
    for level in LEVEL.options if takes_a_level else ():
        shelf, pick = _level_shelf(level), completes(facts={LEVEL.name: level})
        label = _("A new monster of Level %(level)s", level=level)
        if shelf in shown:
            new_on.append((shelf.key, label, pick))
        else:
            shown.add(shelf._replace(spoken=label, tap=pick))
    entries = (entry(screen, k.subject, tap(k.subject), shelf.key) for k, shelf in zip(known, places, strict=True))
    search = Filter(_("Search, or name a new one") if new or takes_a_name else _("Search the box"))
    return Shelves(search, new, tuple(sorted(shown)), tuple(new_on), tuple(entries), len(known) > FEW, takes_a_level)


class NewOne(Part, template="parts/new_one.html"):
    """Sends the form around the list, with the name that was typed. `choice` is for the four buttons' highlight."""

    label: str
    css: str = "main"
    choice: str = ""


class Picker(Part, template="parts/picker.html"):
    key: int
    base: Markup
    shelves: Shelves


def picker(screen: Screen, picks: Sequence[Pick]) -> Parts:
    """Which room or monster was drawn."""
    new, known = picks[0], {pick.subject: pick for pick in picks if pick.subject}
    takes_a_level = screen.view.prompt.kind == "pick_monster"  # The Boss is Level 20, whatever its card says.
    is_likely = new == screen.view.likely and not takes_a_level
    button = NewOne(screen.words.label(new), "likely" if is_likely else "", as_json(new))
    listed = shelves(screen, known, lambda subject: do(known[subject]), button, takes_a_level=takes_a_level)
    return (Picker(screen.view.revisions.prompt, base(Pick, kind=new.kind), listed),)
