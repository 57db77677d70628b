"""Playing a card that the box does not know, by what it says. With a name it is kept."""

from markupsafe import Markup

from companion.rules.model.commands import PutInPlay
from companion.rules.model.facts import LASTS, Known
from web.pages import query
from web.pages.forms import Text, chip
from web.pages.part import Part, Parts
from web.pages.screen import Screen
from web.pages.taps import acts, base, completes
from web.pages.teaching.said import said
from web.pages.texts import _
from web.pages.widgets import Button, Group, tinted

KINDS = ("curse", "one_shot", "other")


class DescribePanel(Part, template="panels/describe.html", keep=4):
    base: Markup
    fields: Parts
    players: Parts


def present(screen: Screen) -> DescribePanel:
    words, kind = screen.words, query.one_of("kind", *KINDS) if query.has("kind") else KINDS[0]
    players = [query.player(screen)] if query.has("player") else screen.game.players
    kinds = (Button(words.term("card_kind", k), acts("amend", f"kind={k}"), is_on=k == kind, key=k) for k in KINDS)
    lasts = (chip("facts.lasts", each, words.term("lasts", each)) for each in LASTS.options)
    text = said(screen, Known("", {}), kind)
    fields = (
        Group("row fill", tuple(kinds)),
        text,
        Group("row fill", tuple(lasts) if text.has_later else (), words.fact("lasts")),
        Text("name", _("A name, to keep it in the box")),
    )
    buttons = (
        tinted(player.colour, words.player(player.colour), completes(player=player.colour)) for player in players
    )
    return DescribePanel(base(PutInPlay, kind=kind, facts={}), fields, tuple(buttons))
