"""Truth that may hang on a question. What is known settles a condition if it can, so that none is asked in vain."""

from collections.abc import Iterable, Sequence

from companion.rules.model.clauses import Condition
from companion.rules.model.facts import KEYWORDS, LEVELS, SCARY, Known, Unknown, keyword_fact
from companion.rules.model.state import Monster
from companion.rules.shared.play import Play

Truth = bool | Unknown


def any_of(truths: Iterable[Truth]) -> Truth:
    """True if any is, and else the first question that could make it so."""
    outcome: Truth = False
    for truth in truths:
        if truth is True:
            return True
        outcome = outcome or truth
    return outcome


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
    listed, fact = card.get(KEYWORDS), keyword_fact(word)
    if (listed and word in listed) or (fact is SCARY and (card.get(LEVELS) or 0) > 1):
        return True
    if (told := card.get(fact)) is not None:
        return told
    return Unknown(card.subject, fact) if listed is None else False


def any_has_keyword(play: Play, monsters: Sequence[Monster], words: Sequence[str]) -> Truth:
    """Whether any of the monsters has any of the keywords."""
    return any_of(has_keyword(card, word) for card in map(play.card, monsters) for word in words)


def has_level(condition: Condition, level: int, rivals: Sequence[int]) -> bool:
    """Whether what it says of a Level holds, among those of `rivals`."""
    if condition.level_at_most is not None and level > condition.level_at_most:
        return False
    for kind in condition.level:
        if kind in ("odd", "even"):
            if level % 2 == (kind == "odd"):
                return True
        elif level == (max if kind == "highest" else min)([level, *rivals]):
            return True
    return not condition.level
