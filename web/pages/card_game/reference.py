"""The card game's rules in short, as the variants have them."""

from companion.rules.model.state import Options
from companion.words import Words
from web.pages.parts.chapters import Chapter, card_text, charity, enhancers, escape, slots
from web.pages.texts import _


def chapters(words: Words, options: Options, top_level: int) -> tuple[Chapter, ...]:
    return (
        _turn(options),
        _combat(words),
        _rewards(),
        _run_away(words),
        _death(),
        charity(words),
        _winning(options, top_level),
        _gear(words),
        card_text(),
    )


def _turn(options: Options) -> Chapter:
    usual = (
        _(
            "Turn over a Door card, and fight it if it is a monster. "
            "If not, fight one from your hand or draw a face-down Door card."
        ),
    )
    listening = (
        _("Listen at the Door: your turn starts with a face-down Door card."),
        _(
            "Turn over a Door card, and fight it if it is a monster. "
            "If not, fight one from your hand or draw a face-down Treasure."
        ),
    )
    about = "kick_open_the_door trouble_or_loot pick_monster no_monster draws"
    return Chapter(_("A turn"), about, listening if options.listen_at_the_door else usual)


def _combat(words: Words) -> Chapter:
    lines = (
        _("Your Level, gear and cards must beat the monsters' total. The monsters win ties, unless a Warrior fights."),
        _("One player may help. The levels are yours, but an Elf who helps gains one for each kill."),
        enhancers(),
    )
    about = (
        "fight won lost tie fact:level fact:undead fact:bonus "
        "helper_joined card_played enhanced mate fight_ended monster_removed"
    )
    return Chapter(words.term("stage", "combat"), about, lines)


def _rewards() -> Chapter:
    line = _("Each kill gives the levels and Treasures on its card, once the fight is over. If you run, you get none.")
    return Chapter(_("Winning a fight"), "won fact:treasures fact:scary fact:levels fight_won", (line,))


def _run_away(words: Words) -> Chapter:
    about = "lost roll_run_away bad_stuff fight_lost escaped caught suffered"
    return Chapter(words.term("stage", "run_away"), about, (escape(),))


def _death() -> Chapter:
    lines = (
        _("If you die you keep your Level, race and class. The others loot your cards, highest Level first."),
        _("Ties roll for the order. You are back when the next turn starts, and draw a new hand on your own."),
    )
    return Chapter(_("Death"), "looting looting_order died returned", lines)


def _winning(options: Options, top_level: int) -> Chapter:
    lines = (
        _(
            "Everyone starts at Level %(start)s with 4 Door cards and 4 Treasures. The first to Level %(top)s wins.",
            start=options.starting_level,
            top=top_level,
        ),
        _("Items worth 1,000 buy a level. Only a kill, or a card that says so, gives the winning level."),
        *([_("Variant: whoever helps with the winning kill wins too.")] if options.shared_victory else []),
    )
    return Chapter(_("Winning the game"), "new_game lay_out over game_started game_won change_lost", lines)


def _gear(words: Words) -> Chapter:
    lines = slots(), words.term("limit", "big")
    return Chapter(words.term("stat", "gear"), "limit item_added item_changed gave", lines)
