"""The level counter that fills the table screen between fights."""

from markupsafe import Markup

from companion.rules.model.commands import StartFight
from companion.rules.model.pieces import Colour
from companion.rules.model.state import Munchkin
from web.pages.markup import icon, pawn
from web.pages.part import Part, Parts
from web.pages.parts.seats import Threat, threat
from web.pages.parts.stats import nudge, strength, traits
from web.pages.screen import Screen
from web.pages.taps import do, opens
from web.pages.texts import _
from web.pages.widgets import Button


class Counter(Part, template="parts/card_game/counter.html", keep=32):
    colour: Colour
    is_current: bool
    pawn: Markup
    name: str
    level: int
    beside: Parts
    threat: Threat | None
    traits: str
    buttons: Parts


class Counters(Part, template="parts/card_game/counters.html"):
    counters: Parts


def counters(screen: Screen) -> Counters:
    return Counters(tuple(_counter(screen, player) for player in screen.game.players))


def _counter(screen: Screen, player: Munchkin) -> Counter:
    colour, name = player.colour, screen.words.player(player.colour)
    fight = Button(_("Fight"), do(StartFight(player=colour)), icon("sword"), spoken=f"{name}: {_('Start a fight')}")
    numbers = opens("stat", player=colour, stat="gear")
    gear = Button(strength(screen, player), numbers, spoken=f"{name}: {screen.words.term('stat', 'gear')}")
    card = Button("", opens("play", player=colour), icon("card"), spoken=_("A card for: %(team)s", team=name))
    return Counter(
        colour=colour,
        is_current=colour == screen.game.turn.player,
        pawn=pawn(player),
        name=name,
        level=player.level,
        beside=(card, gear),
        threat=threat(screen, player),
        traits=traits(screen, player),
        buttons=(nudge(screen, colour, "level", -1), nudge(screen, colour, "level", 1), fight),
    )
