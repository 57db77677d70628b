"""Munchkin Quest's rules in short."""

from companion.words import Words
from web.pages.game_parts import Chapter
from web.pages.parts.chapters import charity, escape
from web.pages.texts import _


def chapters(words: Words) -> tuple[Chapter, ...]:
    stages = {
        "setup": _setup(),
        "movement": _movement(),
        "combat": _combat(),
        "run_away": _run_away(),
        "monster_turn": _monster_turn(),
    }
    boss = (
        _(
            "Only a kill takes you to Level 10. "
            "Then the Boss, a Level 20 monster, meets you in the Entrance on your turn."
        ),
        _("Only Level 10 munchkins may help, and they share the win. Losing costs a level as well as the usual hits."),
    )
    by_stage = (Chapter(words.term("stage", stage), (stage,), lines) for stage, lines in stages.items())
    return *by_stage, Chapter(_("The Boss"), ("boss", "over"), boss)


def _setup() -> tuple[str, ...]:
    return (
        _(
            "Everyone starts in the Entrance at Level 1, with 4 Health, 300 gold, 3 Treasures and 3 DxM. "
            "The highest roll goes first."
        ),
        _("To win, reach Level 10, get back to the Entrance and kill the Boss."),
    )


def _movement() -> tuple[str, ...]:
    return (
        _("Draw a DxM, then spend 3 Moves. Each Big item after your first takes one away."),
        _("Each link shows what it costs. One exit that is not a wall can always be taken for all your Moves."),
        _("Walking into the dark explores: lay a room and its links, draw a DxM and a monster, and fight."),
        _(
            "Searching, a Deal or picking things up takes a Move, and no monster may be in the room. "
            "Search each room once a turn."
        ),
        _("Outside combat, 1,000 in gold or Items buys a level, and giving up a level heals 3."),
    )


def _combat() -> tuple[str, ...]:
    return (
        _(
            "You fight every monster in your room. Each side adds its Levels, bonuses, cards and dice. "
            "The monsters win ties."
        ),
        _(
            "One munchkin may help, from the same or an adjacent room. "
            "A green icon gives you a die, and a red one takes one away."
        ),
        _("Announce your roll and wait 2.6 seconds. After that, only cards that change dice may be played."),
        _("Each kill is a level, or two if the monster is Scary. With a helper, a Scary monster gives one to each."),
    )


def _run_away() -> tuple[str, ...]:
    return (
        _("If you lose, take a hit for each monster and choose an adjacent room. You end up there whatever you roll."),
        escape(),
        _(
            "At 0 Health you die: lose a level and your hand, and drop everything. "
            "You return to the Entrance on your next turn."
        ),
    )


def _monster_turn() -> tuple[str, ...]:
    return (
        charity(),
        _(
            "Roll the Monster Die. That colour draws a DxM, "
            "and every monster follows that colour's arrows from room to room."
        ),
        _(
            "A monster stops where there is no arrow, at a link that it cannot pass, "
            "before a room that it has been in, or with the munchkin of its base's colour."
        ),
        _(
            "Monsters cross the Entrance in a straight line, "
            "and jump over darkness to the next room in the row or column."
        ),
        _(
            "A Slow monster takes one step, a Fast one an extra step, and a Lurking one none. "
            "A Contrary one starts the wrong way."
        ),
    )
