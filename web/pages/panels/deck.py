"""The demo's cards and tiles, to lay in the virtual tray."""

from flask import abort
from markupsafe import Markup

from companion.rules.model.facts import NAME, PICTURE
from companion.table.plays import asked_for
from web.pages.part import Part, Parts
from web.pages.screen import Screen
from web.pages.taps import posts
from web.pages.texts import _
from web.pages.widgets import Button, Group
from web.service import service

SEVERAL = 4


class DeckPanel(Part, template="panels/deck.html"):
    groups: Parts


def present(screen: Screen) -> DeckPanel:
    """What the prompt asks for comes first."""
    deck, wanted = (service().tray or abort(404)).deck, asked_for(screen.view.position)
    pictured = {facts.get(NAME.name) for facts in screen.view.box.entries.values() if PICTURE.name in facts}
    numbers = sorted(range(len(deck)), key=lambda number: deck[number][0] != wanted)
    new = [number for number in numbers if deck[number][1] not in pictured]

    def cards(some: list[int]) -> Parts:
        picture = Markup('<img src="/tray/%s.jpg" alt="">')
        return tuple(Button(deck[number][1], _lays(number), picture % number) for number in some)

    several = (Button(_("Lay several at once"), _lays(*new[:SEVERAL]), css="aside"),) if len(new) > 1 else ()
    return DeckPanel(
        (
            Group("grid deck", cards(new), _("New ones, which it will read")),
            Group("grid deck", cards([n for n in numbers if n not in new]), _("Known ones, which it will recognise")),
            Group("stack", several),
        )
    )


def _lays(*numbers: int) -> Markup:
    return posts("/api/tray/cards", cards=numbers) + Markup(" data-closes")
