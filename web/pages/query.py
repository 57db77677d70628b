"""What a panel is about, as its address says. A wrong address is 400, and what has left the game is 410."""

from typing import TypeVar, get_args

from flask import abort, request

from companion.rules.model.facts import CATALOGUE, kind_of
from companion.rules.model.pieces import Mode, Team
from companion.rules.model.state import Monster, Munchkin, Room
from companion.table.actions.board import place
from web.pages.screen import Screen

T = TypeVar("T")


def found(thing: T | None) -> T:
    """A panel about something that has left the game is gone too, and the page closes it."""
    return abort(410) if thing is None else thing


def has(name: str) -> bool:
    return name in request.args


def text(name: str) -> str:
    return request.args[name]


def number(name: str) -> int:
    try:
        return int(text(name)[:16])
    except ValueError:
        abort(400)


def one_of(name: str, *options: T) -> T:
    """The option that the address gives under that name."""
    wanted = text(name)
    return next((option for option in options if option == wanted), None) or abort(400)


def team() -> Team:
    teams: tuple[Team, ...] = get_args(Team)
    return one_of("team", *teams)


def mode(screen: Screen) -> Mode:
    """The `game` that is asked for, or else the one in play."""
    modes: tuple[Mode, ...] = get_args(Mode)
    return one_of("game", *modes) if has("game") else screen.view.mode


def player(screen: Screen) -> Munchkin:
    return found(screen.game.find(text("player")))


def monster(screen: Screen) -> Monster:
    return screen.play.monster(text("monster"))


def room(screen: Screen) -> Room:
    return found(next((room for room in screen.game.rooms if place(room.at) == text("room")), None))


def subject(screen: Screen) -> str:
    wanted = text("subject")
    return wanted if screen.view.box.has_subject(wanted) and kind_of(wanted) in CATALOGUE else abort(410)
