"""The middle of each page. During play it is the game's own."""

from companion.rules.model.pieces import Colour
from web.pages.part import Part, Parts
from web.pages.parts.invite import Logo, invitation
from web.pages.screen import Screen
from web.pages.widgets import Group


class Victory(Part, template="parts/victory.html"):
    winners: tuple[Colour, ...]
    text: str


def on_the_table(screen: Screen) -> Parts:
    view = screen.view
    if view.cursor.shows_code:
        codes, advice = invitation(screen)
        return codes, Group("cannot-connect centre", (advice,))
    if not view.game or view.prompt.kind == "first_player":
        return (Group("lobby", (Logo(), invitation(screen)[0])),)
    return _victory(screen) or screen.own.table_stage(screen)


def on_a_phone(screen: Screen) -> Parts:
    if not screen.view.game or screen.view.prompt.kind == "first_player":
        return ()
    return _victory(screen) or screen.own.phone_stage(screen)


def _victory(screen: Screen) -> Parts:
    winners = screen.game.winners
    return () if winners is None else (Victory(tuple(winners), screen.words.prompt()),)
