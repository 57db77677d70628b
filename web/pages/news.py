"""What the screens announce: what has just happened, and what the table must still do with its cards."""

from typing import NamedTuple

from companion.rules.model.outcomes import Event
from companion.table import View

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
    items: list[Item] = []
    for age, step in enumerate(view.log[: 1 if view.prompt.kind == "over" else DUE_FOR]):
        is_first = any(event.kind == "game_started" for event in step.events)
        for place, event in sorted(enumerate(step.events), key=lambda pair: pair[1].kind not in DUE):
            is_for_all = is_first and event.about.get("reason") == "start"
            if is_for_all and event.about["player"] != step.events[1].about["player"]:
                continue
            is_on_the_map = event.kind == "monsters_moved" and event.about.get("count")
            is_shown_elsewhere = event.kind in SHOWN_ELSEWHERE or is_on_the_map
            if (event.kind in DUE and len(items) < FILL_TO) if age else not is_shown_elsewhere:
                items.append(Item(f"{step.number}.{place}", event, DUE.get(event.kind), not age, is_for_all))
    return items


def moment(view: View) -> tuple[str, Event] | None:
    """The latest great moment, and a key to show it once by. It outlasts a step that the camera adds at once."""
    for step in view.log[:DUE_FOR]:
        if events := [event for kind in MOMENTS for event in step.events if event.kind == kind]:
            return f"{view.marks.game_id}.{step.number}", events[0]
    return None


def has_just_moved_monsters(view: View) -> bool:
    """Whether nothing but answers about the box has followed the Monster Turn."""
    for step in view.log:
        if any(event.kind == "monsters_moved" for event in step.events):
            return True
        if any(command.get("type") != "tell" for command in step.commands):
            break
    return False
