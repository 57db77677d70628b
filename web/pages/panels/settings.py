"""This device's language and sound, and the game's house rules."""

from markupsafe import Markup

from companion.rules.model.commands import SetOptions
from companion.words.catalogues import LANGUAGES
from web.pages.part import Part, Parts
from web.pages.parts.house_rules import house_rules
from web.pages.screen import Screen
from web.pages.taps import base


class SettingsPanel(Part, template="panels/settings.html", keep=4):
    languages: tuple[tuple[str, str], ...]
    language: str
    base: Markup
    house_rules: Parts


def present(screen: Screen) -> SettingsPanel:
    game = screen.view.game
    fields = house_rules(screen.words, game.options, game.mode) if game else ()
    return SettingsPanel(tuple(LANGUAGES.items()), screen.language, base(SetOptions, options={}), fields)
