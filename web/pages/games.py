"""Each game's screens."""

from flask_babel import get_locale

from companion.rules.model.pieces import Mode
from companion.table import View
from web.pages.card_game.screens import CardGameParts
from web.pages.game_parts import GameParts
from web.pages.quest.screens import QuestParts
from web.pages.screen import Screen

GAMES: dict[Mode, GameParts] = {"quest": QuestParts(), "cards": CardGameParts()}


def screen_of(view: View, *, is_streamed: bool = False) -> Screen:
    """In the request's language. Until a game is started, the screens are Munchkin Quest's."""
    return Screen(view, get_locale().language, GAMES[view.mode], is_streamed=is_streamed)
