"""The next prompt's answers, where giving one of them answers this prompt too."""

from collections.abc import Callable

from markupsafe import Markup

from companion.rules.model import commands as c
from companion.rules.model import prompts
from companion.rules.model.commands import Command
from companion.rules.model.facts import LEVEL
from companion.table import shortcuts
from companion.table.shortcuts import Shortcut
from web.pages.part import Parts
from web.pages.parts.dice import die_face
from web.pages.parts.question import known_monsters, rewards
from web.pages.screen import Screen
from web.pages.taps import do
from web.pages.texts import _
from web.pages.widgets import Button, Group


def _through(shortcut: Shortcut) -> Callable[[Command], Markup]:
    return lambda answer: do(shortcut.then(answer))


def dice_ahead(screen: Screen) -> Parts:
    """The faces of the roll that comes next. With a camera, throwing it does the same."""
    view = screen.view
    shortcut = None if view.proposal else view.to_dice
    if not shortcut or view.devices.camera == "ready":
        return ()
    rolls = [choice for choice in shortcut.position.prompt.choices if isinstance(choice, c.Roll)]
    first = " → ".join(map(screen.words.label, shortcut.skipped))
    buttons = (
        Button(
            die_face(screen.words, roll.kind, roll.values[0]),
            do(shortcut.then(roll)),
            spoken=f"{first} → {screen.words.faces(roll.values)}",
        )
        for roll in rolls
    )
    roller = screen.words.player(shortcut.position.prompt.player)
    is_monster_die = any(roll.kind == "monster" for roll in rolls)
    die = _("Monster Die") if is_monster_die else _("Or tap what %(player)s rolled:", player=roller)
    return (Group("grid six ahead", tuple(buttons), hint=f"{first}:" if shortcut.skipped[1:] else die),)


def steps_ahead(screen: Screen) -> Parts:
    """The search that follows most wins, and the ways to run."""
    if not (shortcut := shortcuts.past_the_result(screen.view.position)):
        return ()
    label, first = screen.words.label, shortcut.skipped[0]
    steps = (step for step in shortcut.position.prompt.choices if isinstance(step, c.Search | c.RunTo))
    buttons = (Button(f"{label(first)} → {label(step)}", do(shortcut.then(step))) for step in steps)
    return (Group("grid words", tuple(buttons)),)


def numbers_ahead(screen: Screen) -> Parts:
    """The next monster's Level, or what the beaten one gives."""
    if not (shortcut := shortcuts.to_number(screen.view.position)):
        return ()
    prompt, tap = shortcut.position.prompt, _through(shortcut)
    assert isinstance(prompt.topic, prompts.Question)
    assert prompt.player
    tells = [choice for choice in prompt.choices if isinstance(choice, c.Tell)]
    if prompt.topic.fact is not LEVEL:
        return rewards(screen, tells, tap)
    heading = _("%(player)s meets a monster of Level:", player=screen.words.player(prompt.player))
    levels = (Button(str(t.facts[LEVEL.name]), tap(t), css="number", spoken=screen.words.label(t)) for t in tells)
    namings = [choice for choice in prompt.choices if isinstance(choice, c.EditMonster)]
    return Group("grid five", tuple(levels), heading), *known_monsters(screen, namings, tap)
