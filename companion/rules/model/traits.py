"""What the rulebooks say of the races and classes. The box starts with this, and the owner can change it."""

from functools import cache

from companion.rules.model.clauses import clause
from companion.rules.model.facts import TEXT, Known
from companion.rules.model.text import NO_TEXT, Text

LIFT_A_CURSE, BERSERK = "Lift a curse", "Berserk"
"""The names of the Powers below, for the screens to translate."""


@cache
def _rulebooks() -> dict[str, Text]:
    helped_kill = {"helping": True, "kill": True}
    texts = {
        "quest_elf": [clause("win", {"levels": 1}, if_=helped_kill, unless={"kill": True, "monster": "scary"})],
        "quest_cleric": [
            clause("fight", {"dice": 1}, if_={"monster": "undead"}),
            clause("power", {"lifts": True}, name=LIFT_A_CURSE),
        ],
        "cards_elf": [clause("win", {"levels": 1, "per_kill": True}, if_=helped_kill)],
        "cards_warrior": [
            clause("fight", {"wins_ties": True}),
            clause("use", {"bonus": 1}, name=BERSERK, pay={"cards": 1}, times=3),
        ],
    }
    return {subject: Text(clauses) for subject, clauses in texts.items()}


def text_of(known: Known) -> Text:
    """The clauses of any entry. A race or class has the rulebook's until it is taught others."""
    text = known.facts.get(TEXT.name)
    if text is None:
        return _rulebooks().get(known.subject, NO_TEXT)
    return text if isinstance(text, Text) else NO_TEXT
