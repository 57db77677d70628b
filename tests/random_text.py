"""Seeded clauses of every kind, and boxes full of them."""

from typing import get_args

from companion.rules.model.box import Box
from companion.rules.model.clauses import Ban, Clause, Counted, LevelIs, Loss, Moment, Worn
from companion.rules.model.facts import TRAIT_SUBJECTS
from companion.rules.model.pieces import CardKind
from companion.rules.model.text import Text

WHO = ["elf", "dwarf", "warrior", "cleric", "human", "male", "female", "flight", "flame"]
KEYWORDS = ["huge", "tiny", "undead", "scary"]


def _some(chance, options, count):
    return dict(chance.sample(sorted(options.items()), count))


def _condition(chance):
    pick = chance.choice
    options = {
        "is": chance.sample(WHO, pick([1, 1, 2])),
        "level": pick(get_args(LevelIs)),
        "level_at_most": chance.randint(1, 9),
        "wears": pick(get_args(Worn)),
        "monster": chance.sample(KEYWORDS, pick([1, 2])),
        **{flag: chance.random() < 0.5 for flag in ("alone", "helping", "outlevels", "kill")},
    }
    return _some(chance, options, pick([1, 1, 2]))


def random_clause(chance):
    """Any result at any moment, whether or not that makes sense."""
    pick = chance.choice
    numbers = ("bonus", "dice", "monster_bonus", "roll", "moves", "max_health", "treasures", "dxm")
    results = {
        **{key: pick([-3, -1, 1, 2]) for key in numbers},
        **dict.fromkeys(("ignores", "escapes", "wins_ties", "per_kill", "may_win", "lifts", "die"), True),
        "counts": pick(get_args(Counted)),
        "forbid": pick(get_args(Ban)),
        "grants": pick(WHO),
        "health": pick([-2, -1, 1, 3, "die", "-die"]),
        "gold": pick([-500, 200, "die", "-die"]),
        "levels": pick([-9, -1, 1, 2, 12, "die", "-die", "lowest"]),
        "treasures_at_least": 1,
        "lose": [pick(get_args(Loss)) for _ in range(pick([1, 2]))],
        "lose_all": "flame",
        "steals": pick(["item", "small"]),
        "removes": pick(["gone", "defeated", "killed"]),
        "sends": pick(["munchkin", "monster"]),
        "link": pick(["open", "wall"]),
        "remind": "Mind the step",
    }
    extras = {
        "if": (0.5, _condition(chance)),
        "unless": (0.25, _condition(chance)),
        "pay": (0.15, _some(chance, {"gold": 100, "items": pick([1, 2, 300]), "cards": 1, "itself": True}, 1)),
        "name": (0.1, pick(["Zap", "Zip"])),
        "whom": (0.15, pick(["other", "everyone"])),
        "times": (0.1, 1),
        "rolled": (0.1, [1, 2, 3]),
    }
    written = {key: value for key, (share, value) in extras.items() if chance.random() < share}
    when = chance.sample(get_args(Moment), pick([1, 1, 2]))
    return Clause.model_validate({"when": when, "then": _some(chance, results, pick([1, 1, 2, 3])), **written})


def random_text(chance, most=4):
    return Text(random_clause(chance) for _ in range(chance.randint(1, most)))


def random_box(chance, most=4):
    """Clauses on everything. All other facts are left to be asked for."""
    box = Box()
    for subject in ("entrance", *TRAIT_SUBJECTS):
        box.learn(subject, {"text": random_text(chance, 2)})
    for kind, mode in (("room", None), ("monster", "quest"), ("monster", "cards"), ("item", None), ("card", None)):
        for name in ("Ant", "Bee", "Cat", "Dog", "Eel", "Fox"):
            facts = {"text": random_text(chance, most)}
            if kind == "item":
                facts |= {"bonus": 2, "value": 200, "slot": chance.choice(get_args(Worn)[:5]), "keywords": ("flame",)}
                facts |= {"only": chance.choice(["anyone", "anyone", "female", "elf"])}
            if kind == "card":
                facts |= {"kind": chance.choice(get_args(CardKind)), "bonus": 2}
            box.learn(box.named(kind, name, mode), facts)
    return box
