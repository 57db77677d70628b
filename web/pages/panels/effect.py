"""Putting a lasting effect on a munchkin."""

from markupsafe import Markup

from companion.rules.model.commands import AddEffect
from companion.words import signed
from web.pages import query
from web.pages.forms import Switch, Text, chip, numbers
from web.pages.part import Part, Parts
from web.pages.screen import Screen
from web.pages.taps import base
from web.pages.texts import _
from web.pages.widgets import Group


class EffectPanel(Part, template="panels/effect.html"):
    base: Markup
    fields: Parts


def present(screen: Screen) -> EffectPanel:
    player, kinds = query.player(screen), screen.play.rules.effects
    chips = (chip("kind", kind, screen.words.term("effect", kind), is_checked=kind == kinds[0]) for kind in kinds)
    fields = (
        Group("grid words", tuple(chips)),
        numbers("amount", _("Bonus"), (*range(-5, 0), *range(1, 6)), 1, signed),
        Switch("once", _("Only for the next fight"), is_on=False),
        Text("name", _("Name (optional)")),
    )
    return EffectPanel(base(AddEffect, player=player.colour), fields)
