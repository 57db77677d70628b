"""The button for one of the prompt's choices."""

from markupsafe import Markup

from companion.rules.model.commands import Command
from web.pages.part import Part
from web.pages.screen import Screen
from web.pages.taps import NOTHING, do
from web.pages.widgets import Button, Remark


def choice(
    screen: Screen, command: Command, picture: Markup = NOTHING, css: str = "", short: str | Part | None = None
) -> Button:
    """`short` stands in for its label where the layout says the rest."""
    label = screen.words.label(command)
    css += " likely" if command == screen.view.likely else ""
    if short is None and (remark := screen.own.remark(screen, command)):
        short, css = Remark(label, remark), f"{css} remarked"
    return (
        Button(label, do(command), picture, css) if short is None else Button(short, do(command), picture, css, label)
    )
