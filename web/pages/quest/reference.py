"""Munchkin Quest's rules in short, as the house rules have them."""

from companion.rules.model.state import Options
from companion.words import Words
from web.pages.parts.chapters import Chapter, card_text, charity, enhancers, escape, slots
from web.pages.texts import _, ngettext


def chapters(words: Words, options: Options, rooms: int) -> tuple[Chapter, ...]:
    """`rooms` is how many there are to explore."""
    return (
        _setup(words, options),
        _movement(words, options),
        _exploring(options, rooms),
        _bases(options),
        _searching(),
        _combat(words),
        _rewards(),
        _run_away(words),
        _death(),
        charity(words),
        _monster_turn(words),
        _boss(),
        _draws(options),
        _gear(words),
        _powers(),
        card_text(),
    )


def _setup(words: Words, options: Options) -> Chapter:
    lines = (
        _(
            "Everyone starts in the Entrance at Level %(level)s, with 4 Health, 300 gold, 3 Treasures and 3 DxM. "
            "The highest roll goes first.",
            level=options.starting_level,
        ),
        _("To win, reach Level 10, get back to the Entrance and kill the Boss."),
    )
    return Chapter(words.term("stage", "setup"), "new_game lay_out first_player game_started", lines)


def _movement(words: Words, options: Options) -> Chapter:
    lines = (
        ngettext(
            "You have %(num)s Move a turn. Each Big item after your first takes one away.",
            "You have %(num)s Moves a turn. Each Big item after your first takes one away.",
            options.moves,
        ),
        _("Each link shows what it costs. One exit that is not a wall can always be taken for all your Moves."),
        _("A monster in your room starts a fight, which costs no Move. Moves that you do not spend are lost."),
    )
    return Chapter(words.term("stage", "movement"), "move fact:cost fact:link blocked walked", lines)


def _exploring(options: Options, rooms: int) -> Chapter:
    lines = (
        _("Walking into the dark explores: lay a room and its links, draw a DxM and a monster, and fight."),
        *([_("House rule: you may explore only one new room in a turn.")] if options.one_new_room else []),
        _(
            "After all %(count)s rooms are laid, you may draw a monster when you enter a room that has none, "
            "though not in the Entrance.",
            count=rooms,
        ),
    )
    return Chapter(_("Exploring"), "move pick_room pick_monster fact:link explored laid_twice", lines)


def _bases(options: Options) -> Chapter:
    lines = (
        _("The Monster Die gives a new monster its base. That colour's player rolls for it in every fight."),
        ngettext(
            "Each colour has %(num)s base. If the colour has none free, or nobody plays it, pick a free one.",
            "Each colour has %(num)s bases. If the colour has none free, or nobody plays it, pick a free one.",
            options.bases,
        ),
        _("When every base is in use, the monsters of the highest Level leave the dungeon."),
    )
    return Chapter(_("A monster's base"), "roll_base pick_base roll_monsters monster_appeared monster_removed", lines)


def _searching() -> Chapter:
    lines = (
        _(
            "Searching or picking things up takes a Move, and a Deal takes what its room says. "
            "No monster may be there, and you can search each room once a turn."
        ),
        _("Roll a die, one more for each green icon that fits you and one fewer for each red. Add the room's number."),
        _("A 7, or 1 or less, finds a monster. From 2 to 4 there is gold, and from 5 up there is Treasure."),
        _("A 5, 6 or 8 leaves the room Ransacked. A second one, or 9 or more, leaves it Looted Out for good."),
        _("In a cluttered passageway you roll for hundreds of gold. With 400 or more it becomes an open one."),
    )
    about = (
        "move roll_search roll_rummage fact:search fact:ransacked fact:deal fact:deal_once fact:icon "
        "searched rummaged no_search dealt no_deal token_set picked_up"
    )
    return Chapter(_("Searching and Deals"), about, lines)


def _combat(words: Words) -> Chapter:
    lines = (
        _(
            "You fight every monster in your room. Each side adds its Levels, bonuses, cards and dice. "
            "The monsters win ties."
        ),
        _("A Warrior's power or a card can break a tie."),
        _(
            "One munchkin may help, from the same or an adjacent room. "
            "A green icon gives you a die, and a red one takes one away."
        ),
        _("A Cleric has one more die against the Undead. A monster's bonus against a race or class counts once."),
        enhancers(),
        _("Announce your roll and wait 2.6 seconds. After that, only cards that change dice may be played."),
    )
    about = (
        "fight roll_munchkins roll_monsters won lost tie fact:level fact:dice fact:undead fact:bonus fact:icon "
        "helper_joined card_played enhanced mate ignored fight_ended die_turned"
    )
    return Chapter(words.term("stage", "combat"), about, lines)


def _rewards() -> Chapter:
    lines = (
        _("Each kill is a level, or two if the monster is Scary. With a helper, a Scary monster gives one to each."),
        _("An Elf who helps with a kill gains one level for the fight, unless a Scary monster gave one."),
        _("Draw the monsters' Treasures, face up if anyone else is in the room."),
    )
    return Chapter(_("Winning a fight"), "won fact:treasures fact:scary fact:levels fight_won", lines)


def _run_away(words: Words) -> Chapter:
    lines = (
        _("If you lose, take a hit for each monster and choose an adjacent room. You end up there whatever you roll."),
        escape(),
        _("Bad Stuff that cannot apply to you is one more hit. With no room to run to, you suffer it without a roll."),
    )
    about = "lost run_to roll_run_away bad_stuff fight_lost fleeing escaped caught cornered suffered"
    return Chapter(words.term("stage", "run_away"), about, lines)


def _death() -> Chapter:
    lines = (
        _(
            "At 0 Health you die: lose a level and your hand, and drop everything. "
            "You return to the Entrance on your next turn."
        ),
        _("You come back with full Health, 300 gold, 2 Treasures and 2 DxM. If all are dead at once, all lose."),
    )
    return Chapter(_("Death"), "died returned monsters_won", lines)


def _monster_turn(words: Words) -> Chapter:
    lines = (
        _("After each turn, roll the Monster Die. Every monster follows that colour's arrows from room to room."),
        _(
            "A monster stops where there is no arrow, at a link that it cannot pass, "
            "before a room that it has been in, or with the munchkin of its base's colour."
        ),
        _("Monsters pass open passageways and plain doors, and other links only if their card says so."),
        _(
            "Monsters cross the Entrance in a straight line, "
            "and jump over darkness to the next room in the row or column."
        ),
        _(
            "A Slow monster takes one step, a Fast one an extra step, and a Lurking one none. "
            "A Contrary one starts the wrong way."
        ),
        _("Monsters that smash doors move first, and leave open passageways behind them."),
    )
    about = "roll_monster_turn monsters_moved fact:arrow fact:speed fact:contrary fact:smashes_doors fact:passes"
    return Chapter(words.term("stage", "monster_turn"), about, lines)


def _boss() -> Chapter:
    lines = (
        _(
            "Only a kill takes you to Level 10. "
            "Then the Boss, a Level 20 monster, meets you in the Entrance on your turn."
        ),
        _("Only Level 10 munchkins may help, and they share the win. Losing costs a level as well as the usual hits."),
    )
    return Chapter(_("The Boss"), "boss pick_boss over level_ten boss_appeared game_won", lines)


def _draws(options: Options) -> Chapter:
    lines = (
        _("Draw a DxM when your turn starts, when you explore, and when you beat a monster on a base of your colour."),
        _("House rule: you draw nothing when the Monster Die shows your colour.")
        if options.fewer_dxm
        else _("You also draw one whenever the Monster Die shows your colour."),
    )
    return Chapter(_("Drawing cards"), "draws roll_base roll_monster_turn", lines)


def _gear(words: Words) -> Chapter:
    lines = (
        slots(),
        _("Your backpack holds two more Items. Gear cannot be changed during combat."),
        _("Outside combat, 1,000 in gold or Items buys a level, and giving up a level heals 3."),
        _("Items give no change, and Level 10 cannot be bought. You can trade with the same or an adjacent room."),
    )
    return Chapter(words.term("stat", "gear"), "limit item_added item_changed change_lost gave dropped", lines)


def _powers() -> Chapter:
    line = _("Each class has a d10 Power. It works if you roll your Level or less. The face marked 0 is 10.")
    return Chapter(_("d10 Power"), "roll_power power_worked power_failed", (line,))
