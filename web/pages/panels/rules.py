"""The rule that matters now, then those behind what has just happened, and then the rest."""

from web.pages.part import Part
from web.pages.parts.alerts import limits_broken
from web.pages.parts.chapters import Chapter, chapter_key
from web.pages.parts.news import told
from web.pages.screen import Screen


class RulesPanel(Part, template="panels/rules.html"):
    prompt: str
    now: tuple[Chapter, ...]
    just_now: tuple[Chapter, ...]
    others: tuple[Chapter, ...]


def present(screen: Screen) -> RulesPanel:
    view, chapters = screen.view, screen.own.chapters(screen)
    now = [chapter for chapter in chapters if chapter.explains(chapter_key(view.prompt.topic))]
    now = now or [chapter for chapter in chapters if chapter.explains(view.prompt.kind)]
    if view.game and screen.play.is_boss_here:
        now = [*(chapter for chapter in chapters if chapter.explains("boss")), *now]
    results = [event.kind for _age, _place, event in told(view)]
    if view.game:
        results = ["monsters_moved"] * bool(screen.own.checklist(screen)) + results
        results += ["limit"] * bool(limits_broken(screen))
    just_now = (chapter for kind in results for chapter in chapters if chapter.explains(kind) and chapter not in now)
    recent = tuple(dict.fromkeys(just_now))
    others = tuple(chapter for chapter in chapters if chapter not in (*now, *recent))
    return RulesPanel(screen.words.prompt(), tuple(dict.fromkeys(now)), recent, others)
