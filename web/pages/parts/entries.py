"""Rooms, monsters and Items, as lists show them."""

from markupsafe import Markup

from companion.rules.model.box import unaccented
from companion.rules.model.facts import ARROW, ITEM_BONUS, LEVEL, NAME
from companion.rules.model.pieces import OFFSET, Colour
from companion.rules.model.state import Item
from companion.words import Words, signed
from web.pages.part import Part
from web.pages.screen import Screen
from web.pages.texts import _


class Entry(Part, template="parts/entry.html", keep=512):
    """A button for one entry of the box. A room with no name is known by its arrows."""

    name: str
    tap: Markup
    level: int | None
    bonus: str
    arrows: tuple[tuple[Colour, str], ...]


def arrows_of(screen: Screen, subject: str) -> tuple[tuple[Colour, str], ...]:
    facts = screen.view.box[subject].facts
    return tuple((colour, str(side)) for colour, fact in ARROW.items() if (side := facts.get(fact.name)) in OFFSET)


def entry(screen: Screen, subject: str, tap: Markup) -> Entry:
    known = screen.view.box[subject]
    bonus = known.get(ITEM_BONUS)
    arrows = () if known.get(NAME) else arrows_of(screen, subject)
    return Entry(screen.words.subject(subject), tap, known.get(LEVEL), "" if bonus is None else signed(bonus), arrows)


def subjects(screen: Screen, kind: str) -> list[str]:
    """The box's rooms, monsters or Items, by name."""
    known = (known.subject for known in screen.view.box.of_kind(kind))
    return sorted(known, key=lambda subject: unaccented(screen.words.subject(subject)))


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
    return {"room": _("A new room"), "monster": _("A new monster"), "item": _("A new item")}[kind]


def in_play(screen: Screen) -> set[str | None]:
    """The subjects that are on the table now."""
    game = screen.view.game
    return {room.face for room in game.rooms} | {monster.card for monster in game.monsters} if game else set()
