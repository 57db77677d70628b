"""What was due from a phone's player while it slept."""

from companion.rules.model.events import Event
from companion.storage import Step
from web.pages.part import Part
from web.pages.parts.news import DUE, Headline, colour_of
from web.pages.screen import Screen

MOST_STEPS = 200
"""How far back it is looked for: a few rounds."""
MOST_LINES = 12


class Missed(Part, template="parts/missed.html"):
    headlines: tuple[Headline, ...]


def missed(screen: Screen, steps: list[Step], owner: str) -> Missed | None:
    """Of these steps, which come newest first, as do the lines. A shared phone gets everyone's."""
    lines = [
        Headline(f"{step.number}.{place}", screen.words.event(event), DUE[event.kind], colour_of(event), True)
        for step in steps
        for place, event in enumerate(step.events)
        if event.kind in DUE and _concerns(event, owner)
    ]
    return Missed(tuple(lines[:MOST_LINES])) if lines else None


def _concerns(event: Event, owner: str) -> bool:
    return owner in ("all", getattr(event, "player", None), *getattr(event, "players", ()))
