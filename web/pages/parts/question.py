"""The answers to a question about the box."""

from collections.abc import Sequence

from companion.rules.model.commands import Tell
from companion.rules.model.facts import ARROW, BONUS, ICON, LEVEL, LINK, SCARY, TREASURES
from companion.rules.model.prompts import Question
from web.pages.markup import art, icon, shape
from web.pages.part import Parts
from web.pages.parts.choices import choice
from web.pages.screen import Screen
from web.pages.taps import opens
from web.pages.texts import _
from web.pages.widgets import Button, Group

ARROW_COLOURS = {fact.name: colour for colour, fact in ARROW.items()}
ICONS = {fact.name for fact in ICON.values()}
BONUSES = {fact.name for fact in BONUS.values()}


def question(screen: Screen, tells: Sequence[Tell]) -> Parts:
    topic = screen.view.prompt.topic
    assert isinstance(topic, Question)
    fact = topic.fact.name
    if fact == LINK.name:
        links = (choice(screen, tell, art(f"link-{tell.facts[fact]}", "link")) for tell in tells)
        return (Group("grid words links", tuple(links)),)
    if fact in ARROW_COLOURS:
        answers = _compass(screen, tells, fact)
    elif fact == TREASURES.name and SCARY.name in tells[0].facts:
        answers = _rewards(screen, tells)
    else:
        answers = _words_and_numbers(screen, tells, fact)
    return *answers, *_editor(screen, topic)


def _compass(screen: Screen, tells: Sequence[Tell], fact: str) -> Parts:
    def point(tell: Tell) -> Button:
        if (side := str(tell.facts[fact])) == "none":
            return choice(screen, tell, css=side)
        return choice(screen, tell, shape(ARROW_COLOURS[fact]) + icon(side), side, short="")

    return (Group("compass", tuple(map(point, tells))),)


def _rewards(screen: Screen, tells: Sequence[Tell]) -> Parts:
    def row(heading: str, *, is_scary: bool) -> Group:
        alike = (tell for tell in tells if tell.facts[SCARY.name] == is_scary)
        buttons = (choice(screen, tell, css="number", short=str(tell.facts[TREASURES.name])) for tell in alike)
        return Group("grid six", tuple(buttons), heading)

    return row(_("Treasures, with 1 level"), is_scary=False), row(screen.own.two_levels(), is_scary=True)


def _words_and_numbers(screen: Screen, tells: Sequence[Tell], fact: str) -> Parts:
    """Icons are counted in the box, but named on the screen."""
    numbers: dict[int, Button] = {}
    worded = []
    for tell in tells:
        if len(tell.facts) == 1 and type(value := tell.facts[fact]) is int and fact not in ICONS:
            numbers[value] = choice(screen, tell, css="number")
        else:
            worded.append(choice(screen, tell))
    pad = Group("grid six" if fact in BONUSES else "grid five", tuple(numbers[value] for value in sorted(numbers)))
    return Group("grid words", tuple(worded)), pad


def _editor(screen: Screen, topic: Question) -> Parts:
    if screen.view.box.has_subject(topic.subject):
        return (Button(_("Enter more at once"), opens("entry", subject=topic.subject), icon("pencil"), "aside"),)
    if topic.fact in (LEVEL, TREASURES) and topic.monster and topic.monster in screen.game.monsters:
        return (Button(_("Another number"), opens("monster", monster=topic.monster.id), icon("pencil"), "aside"),)
    return ()
