"""The top of a phone: its owner's munchkin, or else the question of who that is."""

from markupsafe import Markup

from companion.rules.model.pieces import Colour, Stat
from companion.rules.shared.card_text import standing
from web.pages.markup import pawn
from web.pages.part import Part, Parts
from web.pages.parts.invite import Logo
from web.pages.parts.stats import nudge, tile, traits
from web.pages.screen import Screen
from web.pages.taps import acts
from web.pages.widgets import Button

AT_HAND: tuple[Stat, ...] = ("level", "gear")


class Mine(Part, template="parts/me.html", keep=64):
    """`owner` is empty on a phone that is shared."""

    colour: Colour
    owner: str
    pawn: Markup
    name: str
    traits: str
    strength: int
    dials: tuple[Parts, ...]
    row: Part | None


class WhoAreYou(Part, template="parts/who_are_you.html"):
    players: Parts


class Nobody(Part, template="parts/nobody.html"):
    """The top of a phone whose colour has not been tapped yet."""

    question: WhoAreYou


def who_are_you(screen: Screen) -> WhoAreYou:
    def button(colour: Colour, picture: Markup) -> Button:
        return Button(screen.words.player(colour), acts("be", colour), picture, f"big tinted {colour}")

    return WhoAreYou(tuple(button(player.colour, pawn(player)) for player in screen.game.players))


def me(screen: Screen, owner: str) -> Part:
    """`owner` is a colour, or "all" for whoever's turn it is."""
    if not (game := screen.view.game):
        return Logo()
    if not (player := game.find(game.turn.player if owner == "all" else owner)):
        return Nobody(who_are_you(screen))
    colour = player.colour
    return Mine(
        colour=colour,
        owner="" if owner == "all" else colour,
        pawn=pawn(player),
        name=screen.words.player(colour),
        traits=traits(screen, player),
        strength=standing.strength(screen.play, player),
        dials=tuple(
            (nudge(screen, colour, stat, -1), tile(screen, player, stat), nudge(screen, colour, stat, 1))
            for stat in AT_HAND
        ),
        row=screen.own.own_row(screen, player),
    )
