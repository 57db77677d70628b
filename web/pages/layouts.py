"""Which parts make up each page, by the id of the element that holds them."""

from markupsafe import Markup

from web.pages.part import Parts
from web.pages.parts import ask, bars, me, moment, news, seats, stages
from web.pages.parts.fight_bar import split_off_bar
from web.pages.screen import Screen
from web.pages.widgets import Run

Html = dict[str, Markup]


def _shared(screen: Screen) -> Html:
    parts = {"news": news.news(screen), "ask": ask.ask(screen), "moment": moment.moment(screen)}
    return {name: part.__html__() if part else Markup() for name, part in parts.items()}


def _staged(screen: Screen, stage: Parts) -> Html:
    parts = {"stage": Run(stage), **(screen.own.insets(screen, stage) if screen.is_streamed else {})}
    return {name: part.__html__() for name, part in parts.items()}


def table(screen: Screen) -> Html:
    own = {"head": bars.head(screen).__html__(), "players": seats.strip(screen).__html__()}
    return own | screen.once(_shared) | _staged(screen, stages.on_the_table(screen))


def _every_phone(screen: Screen) -> Html:
    fight, stage = split_off_bar(stages.on_a_phone(screen))
    own = {
        "turn": screen.once(bars.turn),
        "fight": fight,
        "checklist": screen.own.checklist(screen) if screen.view.game else None,
        "standings": seats.standings(screen),
        "dock": bars.dock(screen),
    }
    html = {name: part.__html__() if part else Markup() for name, part in own.items()}
    return html | screen.once(_shared) | _staged(screen, stage)


def phone(screen: Screen, owner: str) -> Html:
    """`owner` is a colour, "all" on a phone that the whole table shares, or "" until one is tapped."""
    return screen.once(_every_phone) | {"me": me.me(screen, owner).__html__()}
