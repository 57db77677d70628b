"""The card game's rules in short."""

from companion.words import Words
from web.pages.game_parts import Chapter
from web.pages.parts.chapters import charity, escape
from web.pages.texts import _


def chapters(words: Words) -> tuple[Chapter, ...]:
    turn = (
        _(
            "Turn over a Door card, and fight it if it is a monster. "
            "If not, fight one from your hand or draw a face-down Door card."
        ),
        charity(),
        _("Items worth 1,000 buy a level. Only a kill, or a card that says so, gives the winning level."),
    )
    combat = (
        _("Your Level, gear and cards must beat the monsters' total. The monsters win ties, unless a Warrior fights."),
        _("One player may help. The levels are yours, but an Elf who helps gains one for each kill."),
    )
    death = _("If you die you keep your Level, race and class. The others loot your cards, highest Level first.")
    return (
        Chapter(_("A turn"), ("setup", "kick_open_the_door", "trouble_or_loot", "charity"), turn),
        Chapter(words.term("stage", "combat"), ("combat", "over"), combat),
        Chapter(words.term("stage", "run_away"), ("run_away",), (escape(), death)),
    )
