"""What the screens announce: what has just happened, and what the table must still do with its cards."""

from typing import NamedTuple

from companion.rules.outcomes import Event
from companion.table import View

DUE_FOR = 5
"""Steps for which a draw or reminder stays up, as the camera and other players soon add steps of their own."""
DUE = {
    "draws": "card",
    "charity": "gift",
    "reminder": "bell",
    "looting_order": "sack",
    "died": "skull",
    "monster_removed": "claw",
    "fight_ended": "card",
    "level_ten": "spark",
}
"""Events that ask something of the players, each with its icon."""
SHOWN_ELSEWHERE = {"rolled", "turn_started", "fight_started", "announced", "game_started", "walked"}
MOMENTS = ("game_won", "monsters_won", "boss_appeared", "level_ten", "died")
"""Events that take over the screen, the greatest first."""


class Item(NamedTuple):
    """`icon` is None for what needs no action. A draw that `is_for_all` stands for every player's."""

    key: str
    event: Event
    icon: str | None
    is_new: bool
    is_for_all: bool


def news(view: View) -> list[Item]:
    """Newest step first, and in each what is due before the rest."""
    items = []
    for age, step in enumerate(view.log[:DUE_FOR]):
        is_first = any(event.kind == "game_started" for event in step.events)
        for place, event in sorted(enumerate(step.events), key=lambda pair: pair[1].kind not in DUE):
            is_for_all = is_first and event.about.get("reason") == "start"
            if is_for_all and event.about["player"] != step.events[1].about["player"]:
                continue
            if event.kind in DUE or not (age or event.kind in SHOWN_ELSEWHERE):
                items.append(Item(f"{step.number}.{place}", event, DUE.get(event.kind), not age, is_for_all))
    return items


def moment(view: View) -> Event | None:
    events = {event.kind: event for step in view.log[:1] for event in step.events}
    return next((event for kind in MOMENTS for found, event in events.items() if found == kind), None)


def has_just_moved_monsters(view: View) -> bool:
    """Whether nothing but answers about the box has followed the Monster Turn."""
    for step in view.log:
        if any(event.kind == "monsters_moved" for event in step.events):
            return True
        if any(command.get("type") != "tell" for command in step.commands):
            break
    return False
