"""The great moments, which take over the screen for a few seconds."""

from web.pages.part import Part
from web.pages.parts.news import DUE_FOR
from web.pages.screen import Screen

PICTURES = {
    "game_won": "crown",
    "monsters_won": "monster-0",
    "boss_appeared": "monster-2",
    "level_ten": "crown",
    "died": "tomb",
}
"""By kind of event, the greatest first."""


class Moment(Part, template="parts/moment.html"):
    """It is shown once by its `key`."""

    key: str
    kind: str
    picture: str
    text: str


def moment(screen: Screen) -> Moment | None:
    """The latest. It outlasts a step that the camera adds at once."""
    for step in screen.view.log[:DUE_FOR]:
        if event := next((event for kind in PICTURES for event in step.events if event.kind == kind), None):
            key = f"{screen.view.game_id}.{step.revision}"
            return Moment(key, event.kind, PICTURES[event.kind], screen.words.event(event))
    return None
