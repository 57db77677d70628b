"""What has just happened, and what the table must still do with its cards."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.rules.model.events import Draws, Event, MonstersMoved, TextApplied
from companion.rules.model.pieces import Colour
from companion.table import View
from web.pages.part import Part, Parts
from web.pages.parts.aids import notes
from web.pages.parts.alerts import alerts
from web.pages.parts.dice import DieButton, die_face, read_die
from web.pages.screen import Screen
from web.pages.taps import opens
from web.pages.texts import _

DUE_FOR = 5
"""Steps for which a draw or reminder stays up, as the camera and other players soon add steps of their own."""
FILL_TO = 3
"""The latest step is told whole, and earlier ones only make the list up to this length."""
DUE = {
    "draws": "card",
    "charity": "gift",
    "reminder": "bell",
    "looting_order": "sack",
    "died": "skull",
    "monster_removed": "claw",
    "fight_ended": "card",
    "level_ten": "spark",
    "not_repeated": "bell",
    "change_lost": "bell",
    "laid_twice": "bell",
    "must_discard": "card",
    "note_shown": "scroll",
}
"""Events that ask something of the players, each with its icon."""
SHOWN_ELSEWHERE = {"rolled", "turn_started", "fight_started", "announced", "game_started", "walked"}


class Headline(NamedTuple):
    """`icon` is None for what needs no action."""

    key: str
    text: str
    icon: str | None
    colour: str
    is_new: bool


class News(Part, template="parts/news.html"):
    alerts: Parts
    notes: Parts
    throw: Parts
    headlines: tuple[Headline, ...]


def news(screen: Screen) -> News:
    return News(tuple(alerts(screen)), tuple(notes(screen)), tuple(_last_throw(screen)), tuple(_headlines(screen)))


def _last_throw(screen: Screen) -> Iterator[DieButton]:
    if last := screen.view.last_roll:
        for index, value in enumerate(last.roll.values):
            picture = last.dice[index].picture if last.dice else None
            yield read_die(die_face(screen.words, last.roll.kind, value), picture, opens("throw", index=index))


def told(view: View) -> list[tuple[int, int, Event]]:
    """The events that are news, each with its step's age and its place in that step.

    The newest step comes first, and in each what is due before the rest.
    """
    found: list[tuple[int, int, Event]] = []
    for age, step in enumerate(view.log[: 1 if view.prompt.kind == "over" else DUE_FOR]):
        for place, event in sorted(enumerate(step.events), key=lambda pair: not _due(pair[1])):
            if _due(event) and len(found) < FILL_TO if age else not _is_shown_elsewhere(event):
                found.append((age, place, event))
    return found


def _headlines(screen: Screen) -> Iterator[Headline]:
    """The starting hands are told once for everyone."""
    hands = set()
    for age, place, event in told(screen.view):
        step = screen.view.log[age]
        for_all = _for_everyone(event) if any(other.kind == "game_started" for other in step.events) else None
        if not for_all or for_all not in hands:
            hands.add(for_all)
            text, colour = (for_all, "") if for_all else (screen.words.event(event), colour_of(event))
            yield Headline(f"{step.number}.{place}", text, _due(event), colour, not age)


def _due(event: Event) -> str | None:
    """The icon of an event that asks something of the players, as a reminder in the owner's words does."""
    return "bell" if isinstance(event, TextApplied) and event.clause.then.remind else DUE.get(event.kind)


def _is_shown_elsewhere(event: Event) -> bool:
    return event.kind in SHOWN_ELSEWHERE or (isinstance(event, MonstersMoved) and event.count > 0)


def colour_of(event: Event) -> str:
    return next((colour for colour in Colour if colour == getattr(event, "player", None)), "")


def _for_everyone(event: Event) -> str | None:
    """A draw of the starting hand, as it holds for all."""
    if not isinstance(event, Draws) or event.reason != "start":
        return None
    deck, count = event.deck, event.count
    if deck == "treasure":
        return _("Everyone draws %(count)s Treasures", count=count)
    if deck == "dxm":
        return _("Everyone draws %(count)s DxM", count=count)
    return _("Everyone draws %(count)s Door cards", count=count)
