"""The answers to a question about the box."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from companion.rules.model.commands import Command, EditMonster, Tell
from companion.rules.model.facts import ARROW, BONUS, ICON, LEVEL, LINK, SCARY, TREASURES
from companion.rules.model.prompts import Question
from web.pages.card_form.contents import contents_of
from web.pages.markup import art, icon, shape
from web.pages.part import Parts
from web.pages.parts.choices import choice
from web.pages.parts.picker import shelves
from web.pages.screen import Screen
from web.pages.taps import do, opens
from web.pages.texts import _
from web.pages.widgets import Button, Group, Opener

Tap = Callable[[Command], Markup]

ARROW_COLOURS = {fact.name: colour for colour, fact in ARROW.items()}
ICONS = {fact.name for fact in ICON.values()}
BONUSES = {fact.name for fact in BONUS.values()}


def question(screen: Screen, tells: Sequence[Tell], namings: Sequence[EditMonster]) -> Parts:
    """The `namings` say which monster of the box it is, in place of its bare Level."""
    topic = screen.view.prompt.topic
    assert isinstance(topic, Question)
    fact = topic.fact.name
    if fact == LINK.name:
        links = (choice(screen, tell, art(f"link-{tell.facts[fact]}", "link")) for tell in tells)
        return (Group("grid words links", tuple(links)),)
    if fact in ARROW_COLOURS:
        answers = _compass(screen, tells, fact)
    elif fact == TREASURES.name and SCARY.name in tells[0].facts:
        answers = rewards(screen, tells)
    else:
        answers = _words_and_numbers(screen, tells, fact)
    return *answers, *_editor(screen, topic), *known_monsters(screen, namings)


def known_monsters(screen: Screen, namings: Sequence[EditMonster], tap: Tap = do) -> Parts:
    known = {naming.subject: naming for naming in namings if naming.subject}
    return (shelves(screen, known, lambda subject: tap(known[subject])),) if known else ()


def _compass(screen: Screen, tells: Sequence[Tell], fact: str) -> Parts:
    def point(tell: Tell) -> Button:
        if (side := str(tell.facts[fact])) == "none":
            return choice(screen, tell, css=side)
        return choice(screen, tell, shape(ARROW_COLOURS[fact]) + icon(side), side, short="")

    return (Group("compass", tuple(map(point, tells))),)


def rewards(screen: Screen, tells: Sequence[Tell], tap: Tap = do) -> Parts:
    """A monster's Treasures, in a row for each number of levels if that is not known either."""

    def row(heading: str, *, is_scary: bool) -> Group:
        alike = (tell for tell in tells if tell.facts.get(SCARY.name, False) == is_scary)
        buttons = (
            Button(str(tell.facts[TREASURES.name]), tap(tell), css="number", spoken=screen.words.label(tell))
            for tell in alike
        )
        return Group("grid six", tuple(buttons), heading)

    if SCARY.name not in tells[0].facts:
        return (row(screen.words.fact(TREASURES.name), is_scary=False),)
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
    """The whole form opens by itself where it saves further questions, but not over someone who is undoing."""
    view, label, pencil = screen.view, _("Enter more at once"), icon("pencil")
    if not view.box.has_subject(topic.subject):
        monster = topic.monster if topic.monster in screen.game.monsters else None
        return (Button(label, opens("entry", monster=monster.id), pencil, "aside"),) if monster else ()
    tap, contents = opens("entry", subject=topic.subject, asked=1), contents_of(screen, topic.subject, confirms=True)
    is_on_the_form = topic.fact is LEVEL or topic.fact.name in contents.defaults
    saves_questions = contents.kind in ("room", "monster") and is_on_the_form and len(contents.defaults) > 1
    is_by_touch = not view.redo and not (view.log and view.log[0].via == "buttons")
    return ((Opener if saves_questions and is_by_touch else Button)(label, tap, pencil, "aside"),)
