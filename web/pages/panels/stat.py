"""Changing one of a munchkin's numbers."""

from markupsafe import Markup

from companion.rules.model.commands import Adjust, Set
from companion.rules.shared.offers import stat_values
from companion.rules.shared.stats import stat_of
from companion.table.actions import offered
from web.pages import query
from web.pages.forms import OtherNumber
from web.pages.part import Part, Parts
from web.pages.parts.stats import nudge
from web.pages.screen import Screen
from web.pages.taps import base, completes
from web.pages.widgets import Button

UNBOUNDED = ("gear", "gold")


class StatPanel(Part, template="panels/stat.html"):
    title: str
    steps: Parts
    base: Markup
    is_wide: bool
    numbers: Parts
    other: OtherNumber | None


def present(screen: Screen) -> StatPanel:
    words, play, player = screen.words, screen.play, query.player(screen)
    stat = query.found(next((stat for stat in play.rules.stats if stat == query.text("stat")), None))
    now, values = stat_of(play, player, stat), stat_values(play, player, stat)
    adjustments = (action.command for action in offered(play, "numbers", player.colour))
    steps = sorted(adjust.by for adjust in adjustments if isinstance(adjust, Adjust) and adjust.stat == stat)
    return StatPanel(
        title=f"{words.player(player.colour)}: {words.term('stat', stat)} {now}",
        steps=tuple(nudge(screen, player.colour, stat, by) for by in steps),
        base=base(Set, player=player.colour, stat=stat, was=now),
        is_wide=stat == "gold",
        numbers=tuple(Button(str(value), completes(to=value), css="number", is_on=value == now) for value in values),
        other=OtherNumber("to") if stat in UNBOUNDED else None,
    )
