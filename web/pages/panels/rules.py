"""A short reference in our own words, open at the current phase."""

from web.pages.game_parts import Chapter
from web.pages.part import Part
from web.pages.screen import Screen


class RulesPanel(Part, template="panels/rules.html"):
    """Each chapter with whether it is open."""

    chapters: tuple[tuple[Chapter, bool], ...]


def present(screen: Screen) -> RulesPanel:
    game = screen.view.game
    stage = "setup" if not game else "boss" if screen.play.is_boss_here else game.stage
    return RulesPanel(tuple((chapter, stage in chapter.stages) for chapter in screen.own.chapters(screen)))
