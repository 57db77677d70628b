"""The button for one of the prompt's choices."""

from contextlib import suppress

from markupsafe import Markup

from companion.rules.model.commands import Command, Deal, Search
from companion.rules.model.facts import Unknown
from companion.rules.quest.deals import deals
from companion.words.clauses import plain
from web.pages.part import Part
from web.pages.parts.odds import search_odds
from web.pages.screen import Screen
from web.pages.taps import NOTHING, do
from web.pages.widgets import Button, Remark


def choice(
    screen: Screen, command: Command, picture: Markup = NOTHING, css: str = "", short: str | Part | None = None
) -> Button:
    """`short` stands in for its label where the layout says the rest."""
    label = screen.words.label(command)
    css += " likely" if command == screen.view.likely else ""
    if short is None and (remark := _remark(screen, command)):
        short, css = Remark(label, remark), f"{css} remarked"
    return (
        Button(label, do(command), picture, css) if short is None else Button(short, do(command), picture, css, label)
    )


def _remark(screen: Screen, command: Command) -> str:
    """What a search may find, and what a Deal does."""
    if isinstance(command, Search):
        return search_odds(screen)
    with suppress(Unknown):
        for deal, ability in deals(screen.play, screen.play.current) if isinstance(command, Deal) else []:
            if deal == command and ability:
                return "; ".join(plain(screen.words.grammar.terms(clause)) for clause in ability.clauses)
    return ""
