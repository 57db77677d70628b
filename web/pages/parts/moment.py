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


class GreatMoment(Part, template="parts/moment.html"):
    """It is shown once, when the step that made this `revision` is news, and not when Undo comes back to it."""

    revision: int
    kind: str
    picture: str
    lines: tuple[str, ...]


def moment(screen: Screen) -> GreatMoment | None:
    """The latest, with all else that is great in its step. It outlasts a step that the camera adds at once."""
    for step in screen.view.log[:DUE_FOR]:
        if great := [event for kind in PICTURES for event in step.events if event.kind == kind]:
            told = great[:1] if great[0].kind == "game_won" else great
            return GreatMoment(
                step.revision, great[0].kind, PICTURES[great[0].kind], tuple(map(screen.words.event, told))
            )
    return None
