"""The games' words, by family and then by the value that the rules use."""

from companion.rules.model.traits import BERSERK, LIFT_A_CURSE
from companion.words.marks import N_

# fmt: off
TERMS: dict[str, dict[object, str]] = {
    "colour": {
        "blue": N_("Blue"), "yellow": N_("Yellow"), "red": N_("Red"), "green": N_("Green"), "orange": N_("Orange"),
        "purple": N_("Purple"),
    },
    "side": {"N": N_("North"), "E": N_("East"), "S": N_("South"), "W": N_("West"), "none": N_("No arrow")},
    "link": {
        "open": N_("Open passageway"), "door": N_("Door"), "locked": N_("Locked door"), "hidden": N_("Hidden door"),
        "wall": N_("Wall"), "cluttered": N_("Cluttered passageway"), None: N_("Unknown"),
    },
    "trait": {
        "elf": N_("Elf"), "dwarf": N_("Dwarf"), "halfling": N_("Halfling"), "human": N_("Human"),
        "warrior": N_("Warrior"), "wizard": N_("Wizard"), "thief": N_("Thief"), "cleric": N_("Cleric"),
        "male": N_("Male"), "female": N_("Female"), "everyone": N_("Everyone"), "anyone": N_("Anyone"),
        "half_breed": N_("Half-Breed"), "super_munchkin": N_("Super Munchkin"), "no_class": N_("No class"),
        "nobody": N_("Nobody"),
    },
    "mode": {"quest": N_("Munchkin Quest"), "cards": N_("The card game")},
    "stage": {
        "setup": N_("Set-up"), "movement": N_("Movement"), "combat": N_("Combat"), "run_away": N_("Run Away"),
        "monster_turn": N_("Monster Turn"), "kick_open_the_door": N_("Kick Open the Door"),
        "trouble_or_loot": N_("Trouble or loot"), "charity": N_("Charity"), "over": N_("Game over"),
    },
    "team": {"munchkins": N_("Munchkins"), "monsters": N_("Monsters")},
    "die": {"d6": N_("d6"), "d10": N_("d10"), "monster": N_("Monster Die")},
    "stat": {
        "level": N_("Level"), "gear": N_("Gear"), "health": N_("Health"), "gold": N_("Gold"), "moves": N_("Moves"),
        "big_items": N_("Big items"),
    },
    "effect": {
        "combat": N_("Combat"), "dice": N_("Combat dice"), "run_away": N_("Run Away"),
        "max_health": N_("Maximum Health"), "moves": N_("Moves"),
    },
    "token": {"ransacked": N_("Ransacked"), "looted_out": N_("Looted Out"), None: N_("No token")},
    "icon": {0: N_("No icon"), 1: N_("Green"), -1: N_("Red"), 2: N_("Two green"), -2: N_("Two red")},
    "speed": {"normal": N_("Normal"), "fast": N_("Fast"), "slow": N_("Slow"), "lurking": N_("Lurking")},
    "stop": {
        "gotcha": N_("Gotcha!"), "no_arrow": N_("No arrow"), "lurking": N_("Lurking"), "slow": N_("Slow"),
        "fast": N_("Fast: one room more"), "backtrack": N_("No backtracking"),
        "entrance": N_("No room beyond the Entrance"), "locked": N_("Locked door"), "hidden": N_("Hidden door"),
        "wall": N_("Wall"), "barred": N_("The next room keeps it out"),
    },
    "bad_stuff": {
        "as_printed": N_("Done as the card says"), "cannot_apply": N_("It cannot apply: 1 hit"),
        "hits_1": N_("1 hit"), "hits_2": N_("2 hits"), "levels_1": N_("Lose 1 level"), "levels_2": N_("Lose 2 levels"),
        "levels_3": N_("Lose 3 levels"), "death": N_("Death"), "as_taught": N_("As taught"),
    },
    "fate": {"killed": N_("Killed by a card"), "defeated": N_("Defeated, not killed"), "gone": N_("Gone, no reward")},
    "slot": {
        "none": N_("No slot"), "headgear": N_("Headgear"), "armor": N_("Armor"), "footgear": N_("Footgear"),
        "one_hand": N_("1 hand"), "two_hands": N_("2 hands"),
    },
    "limit": {
        "headgear": N_("More than one Headgear is in use."), "armor": N_("More than one Armor is in use."),
        "footgear": N_("More than one Footgear is in use."), "hands": N_("More than two hands are in use."),
        "backpack": N_("The backpack holds only two items."),
        "big": N_("Only a Dwarf may have more than one Big item."),
        "restricted": N_("An item in use is for another race, class or sex."),
    },
    "reason": {
        "start": N_("starting hand"), "turn": N_("start of turn"), "return": N_("back from the dead"),
        "explore": N_("exploring"), "colour": N_("their colour was rolled"),
        "own_monster": N_("beat their own monster"), "reward": N_("reward"), "search": N_("search"),
        "loot": N_("Loot the Room"), "text": N_("by its text"), "trap": N_("the Trap missed"),
    },
    "via": {
        "phone": N_("phone"), "table": N_("table screen"), "buttons": N_("buttons"), "camera": N_("camera"),
        "api": N_("API"),
    },
    "advice": {
        "dark": N_("Too dark: add light or move the lamp closer."),
        "blurred": N_("Blurred: check the focus, and that the camera is steady."),
        "glare": N_("Glare: move the lamp to one side."),
        "small": N_("The dice look small: move the camera closer."),
    },
    "fact": {
        "name": N_("Name"), "search": N_("Search modifier"), "deal": N_("Deal"), "deal_once": N_("Deal once per turn"),
        "level": N_("Level"), "dice": N_("Dice"), "treasures": N_("Treasures"), "scary": N_("Scary"),
        "undead": N_("Undead"), "speed": N_("Movement"), "contrary": N_("Contrary"),
        "smashes_doors": N_("Smashes doors"), "bad_stuff": N_("Bad Stuff"), "bonus": N_("Bonus"), "slot": N_("Slot"),
        "big": N_("Big"), "value": N_("Value"), "only": N_("Usable by"), "ransacked": N_("Ransacked modifier"),
        "link": N_("Link"), "picture": N_("Picture"), "text": N_("Clauses"), "note": N_("Note"),
        "flavour": N_("The note is only flavour"), "keywords": N_("Keywords"), "game": N_("Game"), "sex": N_("Sex"),
        "levels": N_("Levels for a kill"), "run_away": N_("Run Away"), "spares_level": N_("Does not chase up to Level"),
        "not_for": N_("Not usable by"), "kind": N_("Kind of card"), "lasts": N_("Lasts"),
        "marks": N_("Places of the arrows"),
    },
    "card_kind": {
        "item": N_("Item"), "monster": N_("Wandering Monster"), "curse": N_("Curse"),
        "go_up_a_level": N_("Go Up a Level"), "one_shot": N_("One-shot card"), "enhancer": N_("Enhancer"),
        "race": N_("Race"), "class": N_("Class"), "half_breed": N_("Half-Breed"),
        "super_munchkin": N_("Super Munchkin"), "cheat": N_("Cheat"), "trap": N_("Trap"), "other": N_("Another card"),
    },
    "lasts": {"kept": N_("Until it is discarded"), "next_fight": N_("For the next fight"), "turn": N_("For this turn")},
    "keyword": {
        "undead": N_("Undead"), "scary": N_("Scary"), "huge": N_("Huge"), "large": N_("Large"), "small": N_("Small"),
        "tiny": N_("Tiny"), "flight": N_("Flight"), "fire": N_("Fire"),
    },
    "power": {LIFT_A_CURSE: N_("Lift a curse"), BERSERK: N_("Berserk")},
}

FACT_FAMILIES = {
    "arrow": ("colour", N_("Arrow: %(which)s")),
    "icon": ("trait", N_("Icon: %(which)s")),
    "bonus": ("trait", N_("Bonus against: %(which)s")),
    "passes": ("link", N_("Passes: %(which)s")),
    "cost": ("link", N_("Move cost: %(which)s")),
    "link": ("side", N_("Link: %(which)s")),
    "keyword": ("keyword", N_("Keyword: %(which)s")),
}
"""Facts such as arrow_red: the family of terms that their second half is from, and their label."""

VALUE_TERMS = {
    "arrow": "side", "link": "link", "only": "trait", "bad_stuff": "bad_stuff", "speed": "speed", "slot": "slot",
    "game": "mode", "sex": "trait", "not_for": "trait", "kind": "card_kind", "lasts": "lasts",
}
"""The family of terms that a fact's values are from, by its own family or else its name."""
# fmt: on
