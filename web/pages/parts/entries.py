"""Rooms, monsters, Items and other cards, as lists show them."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from companion.rules.model import facts
from companion.rules.model.facts import ARROW, NAME, Known, kind_of
from companion.rules.model.pieces import OFFSET, Colour, Mode
from companion.rules.model.state import Item
from companion.words import Words, signed
from web.pages.part import Part
from web.pages.parts.pictures import Thumb, thumb
from web.pages.screen import Screen
from web.pages.texts import _, ngettext

ARROW_GAP = 8


class Dot(NamedTuple):
    """An arrow on a small tile."""

    colour: Colour
    x: float
    y: float


class SmallTile(Part, template="parts/small_tile.html", keep=128):
    """A room by its arrows, each on its side of a square of 40 units."""

    dots: tuple[Dot, ...]


class EntryButton(Part, template="parts/entry.html", keep=512):
    """A button for one entry of the box, on a `shelf` of its list. One with no name has more `details`."""

    name: str
    tap: Markup
    picture: Thumb | SmallTile | None
    details: tuple[str, ...]
    shelf: str


def arrow_sides(screen: Screen, subject: str) -> tuple[tuple[Colour, str], ...]:
    """A room's known arrows, each with its side."""
    known = screen.view.box[subject].facts
    return tuple((colour, str(side)) for colour, fact in ARROW.items() if (side := known.get(fact.name)) in OFFSET)


def entry(screen: Screen, subject: str, tap: Markup, shelf: str = "") -> EntryButton:
    known = screen.view.box[subject]
    picture = thumb(screen, subject) or (None if known.get(NAME) else _small_tile(arrow_sides(screen, subject)))
    return EntryButton(screen.words.subject(subject), tap, picture, tuple(_details(screen.words, known)), shelf)


def _small_tile(arrows: tuple[tuple[Colour, str], ...]) -> SmallTile | None:
    dots = []
    for side in "NESW":
        colours = [colour for colour, its_side in arrows if its_side == side]
        for place, colour in enumerate(colours):
            along = 20 + (place - (len(colours) - 1) / 2) * min(ARROW_GAP, 18 / max(1, len(colours) - 1))
            dots.append(Dot(colour, *{"N": (along, 5), "E": (35, along), "S": (along, 35), "W": (5, along)}[side]))
    return SmallTile(tuple(dots)) if dots else None


def _details(words: Words, known: Known) -> Iterator[str]:
    if level := known.get(facts.LEVEL):
        yield _("Level %(level)s", level=level)
    if (bonus := known.get(facts.ITEM_BONUS)) is not None:
        yield signed(bonus)
    if known.get(NAME) or known.get(facts.PICTURE):
        return
    if kind_of(known.subject) == "monster":
        if (dice := known.get(facts.DICE)) not in (None, 1):
            yield f"{words.fact('dice')} {dice}"
        if (count := known.get(facts.TREASURES)) is not None:
            yield ngettext("%(num)s Treasure", "%(num)s Treasures", count)
    if (slot := known.get(facts.SLOT)) not in (None, "none"):
        yield words.term("slot", slot)
    if value := known.get(facts.VALUE):
        yield f"{words.fact('value')} {value}"
    if (only := known.get(facts.ONLY)) not in (None, "anyone"):
        yield words.term("trait", only)
    yield from (words.fact(flag.name) for flag in (facts.UNDEAD, facts.BIG) if known.get(flag))


def subjects(screen: Screen, kind: str, mode: Mode | None = None) -> list[str]:
    """The box's entries of one kind, by name and then those without. With a `mode`, only that game's."""
    return [known.subject for known in screen.view.box.in_order(kind, mode)]


class ItemLabel(Part, template="parts/item_label.html", keep=64):
    name: str
    bonus: str
    marks: tuple[str, ...]
    value: int


def item_label(words: Words, item: Item) -> ItemLabel:
    marks = [words.term("slot", item.slot)] if item.slot != "none" else []
    marks += [words.fact("big")] if item.big else []
    marks += [_("Cheat")] if item.cheat else []
    return ItemLabel(item.name or _("Item"), signed(item.bonus), tuple(marks), item.value)


def new_entry(kind: str) -> str:
    labels = {"room": _("A new room"), "monster": _("A new monster"), "item": _("A new item"), "card": _("A new card")}
    return labels[kind]


def in_play(screen: Screen) -> set[str | None]:
    """The subjects that are on the table now."""
    return screen.view.game.on_the_board if screen.view.game else set()
