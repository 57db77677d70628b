"""A munchkin's numbers."""

from collections.abc import Sequence
from functools import cache

from markupsafe import Markup

from companion.rules.model.commands import Adjust
from companion.rules.model.pieces import Colour, Stat
from companion.rules.model.state import Munchkin
from companion.rules.shared.card_text import standing
from companion.rules.shared.stats import stat_of
from companion.words import signed
from web.pages.part import Part
from web.pages.screen import Screen
from web.pages.taps import do, opens
from web.pages.texts import _
from web.pages.widgets import Button, Tile

PICTURES: dict[Stat, str] = {"health": "heart", "gold": "coin", "moves": "i-boot"}


class Figure(Part, template="parts/figure.html", keep=128):
    """A number beside its picture."""

    picture: str
    name: str
    number: int


def figure(screen: Screen, player: Munchkin, stat: Stat) -> Figure:
    return Figure(PICTURES[stat], screen.words.term("stat", stat), stat_of(screen.play, player, stat))


def strength(screen: Screen, player: Munchkin) -> Figure:
    return Figure("i-sword", _("Strength"), standing.strength(screen.play, player))


def tile(screen: Screen, player: Munchkin, stat: Stat) -> Tile:
    tap = opens("stat", player=player.colour, stat=stat)
    return Tile(stat_of(screen.play, player, stat), screen.words.term("stat", stat), tap)


def nudge(screen: Screen, colour: Colour, stat: Stat, by: int) -> Button:
    """The button that adds so much to a number."""
    spoken = f"{screen.words.player(colour)}: {screen.words.term('stat', stat)} {signed(by)}"
    return Button(signed(by), _adjust(colour, stat, by), css="number", spoken=spoken)


@cache
def _adjust(colour: Colour, stat: Stat, by: int) -> Markup:
    return do(Adjust(player=colour, stat=stat, by=by))


def traits(screen: Screen, player: Munchkin) -> str:
    races: Sequence[str] = player.races if player.races else ("human",)
    return " · ".join(screen.words.term("trait", trait) for trait in (*races, *player.classes))
