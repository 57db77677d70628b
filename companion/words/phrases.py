"""What each key of a clause says.

Every phrase stands on its own, in the second person and the indicative, so that any of them can follow "if" or "and" in
any language. A slot takes only a number, a name in its dictionary form, or a word of the owner's.
"""

from companion.words.marks import N_, Nn_

Wording = str | tuple[str, str]
"""A text, or its singular and its plural."""

# fmt: off
WHOLE: dict[str, dict[object, str]] = {
    "when": {
        "fight": N_("in a fight"), "win": N_("after a win"), "run_away": N_("when you Run Away"),
        "caught": N_("as Bad Stuff"), "meet": N_("when you meet the monster"), "search": N_("in a search"),
        "deal": N_("as a Deal"), "enter": N_("when you come in"), "monster_enters": N_("when a monster comes in"),
        "turn": N_("when your turn starts"), "play": N_("when it is played"), "use": N_("when you use it"),
        "power": N_("as a d10 Power"), "always": N_("at all times"),
    },
    "whom": {"other": N_("it is for another munchkin"), "everyone": N_("it is for every munchkin")},
    "alone": {True: N_("you fight alone"), False: N_("you do not fight alone")},
    "helping": {True: N_("you are the helper"), False: N_("you are not the helper")},
    "outlevels": {
        True: N_("your Level is above the monsters’"), False: N_("your Level is not above the monsters’"),
    },
    "kill": {True: N_("a monster is killed"), False: N_("no monster is killed")},
    "itself": {True: N_("you discard this card")},
    "counts": {
        "level": N_("only your Level and dice count"), "gear": N_("your Level does not count"),
        "armor": N_("no Item counts but Armor"),
    },
    "forbid": {
        "help": N_("nobody can help"), "search": N_("you cannot search"), "escape": N_("you cannot escape"),
        "entry": N_("the monster is kept out"),
    },
    "ignores": {True: N_("the monster ignores you")},
    "escapes": {True: N_("you escape without a roll")},
    "wins_ties": {True: N_("you win ties")},
    "levels": {"lowest": N_("you drop to the lowest Level in play")},
    "per_kill": {True: N_("that counts for each monster killed")},
    "may_win": {True: N_("that may be the winning level")},
    "lose": {
        "headgear": N_("you lose your Headgear"), "armor": N_("you lose your Armor"),
        "footgear": N_("you lose your Footgear"), "one_hand": N_("you lose your one-handed Items"),
        "two_hands": N_("you lose your two-handed Item"), "hands": N_("you lose what is in your hands"),
        "big": N_("you lose all your Big Items"), "item": N_("you lose an Item"),
        "best": N_("you lose your best Item"), "all": N_("you lose all your Items"),
        "race": N_("you lose your race"), "class": N_("you lose your class"),
    },
    "steals": {"item": N_("you steal an Item"), "small": N_("you steal an Item that is not Big")},
    "lifts": {True: N_("a curse is lifted")},
    "removes": {
        "gone": N_("the monster goes away"), "defeated": N_("the monster is defeated, not killed"),
        "killed": N_("the monster is killed"),
    },
    "sends": {"munchkin": N_("a munchkin goes to any room"), "monster": N_("a monster goes to any room")},
    "die": {True: N_("you die")},
}
"""Values that are said by a phrase of their own."""

SLOTTED: dict[str, Wording] = {
    "rolled": N_("a die shows %(value)s"),
    "times": Nn_("at most %(value)s time in a fight or turn", "at most %(value)s times in a fight or turn"),
    "is": N_("you have the ability %(value)s"),
    "level": N_("your Level is %(value)s"),
    "level_at_most": N_("your Level is %(value)s or less"),
    "wears": N_("your gear in use includes %(value)s"),
    "monster": N_("the monster is %(value)s"),
    "pay.gold": N_("you pay %(value)s gold"),
    "items": Nn_("you give up %(value)s Item", "you give up %(value)s Items"),
    "cards": Nn_("you discard %(value)s card", "you discard %(value)s cards"),
    "bonus": N_("you get %(value)s in combat"),
    "dice": Nn_("you roll %(value)s die", "you roll %(value)s dice"),
    "monster_bonus": N_("the monster gets %(value)s"),
    "roll": N_("you get %(value)s on the roll"),
    "moves": Nn_("you have %(value)s Move", "you have %(value)s Moves"),
    "max_health": N_("you have %(value)s maximum Health"),
    "grants": N_("you have the ability %(value)s"),
    "treasures_at_least": Nn_(
        "the monster gives at least %(value)s Treasure", "the monster gives at least %(value)s Treasures"
    ),
    "lose_all": N_("you lose every Item that is marked %(value)s"),
    "link": N_("a link changes to: %(value)s"),
    "remind": N_("you are reminded: %(value)s"),
}
"""Keys whose value fills a slot."""

SIGNED = ("bonus", "dice", "monster_bonus", "roll", "moves", "max_health")

GAINED_OR_LOST: dict[str, tuple[Wording, Wording]] = {
    "health": (N_("you gain %(value)s Health"), N_("you lose %(value)s Health")),
    "gold": (N_("you gain %(value)s gold"), N_("you lose %(value)s gold")),
    "levels": (
        Nn_("you gain %(value)s level", "you gain %(value)s levels"),
        Nn_("you lose %(value)s level", "you lose %(value)s levels"),
    ),
    "treasures": (
        Nn_("you draw %(value)s Treasure", "you draw %(value)s Treasures"),
        Nn_("you discard %(value)s Treasure", "you discard %(value)s Treasures"),
    ),
    "dxm": (
        Nn_("you draw %(value)s DxM card", "you draw %(value)s DxM cards"),
        Nn_("you discard %(value)s DxM card", "you discard %(value)s DxM cards"),
    ),
    "doors": (
        Nn_("you draw %(value)s Door card", "you draw %(value)s Door cards"),
        Nn_("you discard %(value)s Door card", "you discard %(value)s Door cards"),
    ),
}

YOU_ARE, ITEMS_WORTH = N_("you are %(value)s"), N_("you give up Items worth %(value)s gold")
FEWER_TREASURES = Nn_("you get %(value)s Treasure fewer", "you get %(value)s Treasures fewer")

WHO = {
    "elf": N_("an Elf"), "dwarf": N_("a Dwarf"), "halfling": N_("a Halfling"), "warrior": N_("a Warrior"),
    "wizard": N_("a Wizard"), "thief": N_("a Thief"), "cleric": N_("a Cleric"), "human": N_("human"),
    "male": N_("male"), "female": N_("female"),
}
WORN = {
    "headgear": N_("Headgear"), "armor": N_("Armor"), "footgear": N_("Footgear"), "one_hand": N_("a one-handed Item"),
    "two_hands": N_("a two-handed Item"), "hands": N_("an Item in hand"),
}
LEVEL_IS = {"odd": N_("odd"), "even": N_("even"), "highest": N_("the highest"), "lowest": N_("the lowest")}
# fmt: on
