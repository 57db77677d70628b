"""Truth that may hang on a question. What is known settles a condition if it can, so that none is asked in vain."""

from collections.abc import Iterable, Sequence

from companion.rules.model.clauses import LevelIs
from companion.rules.model.facts import KEYWORDS, LEVELS, SCARY, Known, Unknown, keyword_fact
from companion.rules.model.state import Munchkin

Truth = bool | Unknown


def both(one: Truth, other: Truth) -> Truth:
    """False if either is, and else the first question."""
    return other if one is True or other is False else one


def settled(holds: Truth, exception: Truth = False) -> bool:
    """Whether the first is true and the second is not. Raises Unknown."""
    truth = both(holds, exception if isinstance(exception, Unknown) else not exception)
    if isinstance(truth, Unknown):
        raise truth
    return truth


def has_keyword(card: Known, word: str) -> Truth:
    """`keywords` lists them all, but for Undead and Scary, which may be facts of their own."""
    if (listed := card.get(KEYWORDS)) and word in listed:
        return True
    if (fact := keyword_fact(word)) is SCARY and (card.get(LEVELS) or 0) > 1:
        return True
    if (told := card.get(fact)) is not None:
        return told
    return Unknown(card.subject, fact) if listed is None else False


def any_has_keyword(cards: Iterable[Known], words: Sequence[str]) -> Truth:
    """True if any of the monsters has any of the keywords, and else the first question that could make it so."""
    outcome: Truth = False
    for card in cards:
        for word in words:
            if (truth := has_keyword(card, word)) is True:
                return True
            outcome = outcome or truth
    return outcome


def has_level(kinds: Sequence[LevelIs], level: int, players: Sequence[Munchkin]) -> bool:
    """Whether a Level is of any of these kinds, among those of the `players`."""
    for kind in kinds:
        if kind in ("odd", "even"):
            if level % 2 == (kind == "odd"):
                return True
        elif level == (max if kind == "highest" else min)([level, *(player.level for player in players)]):
            return True
    return False
