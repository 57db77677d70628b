"""Every clause can be said, and everything in the vocabulary can be tapped."""

import pytest

from companion.rules.model.box import Box
from companion.rules.model.clauses import Clause, Condition, Payment, Result, clause
from companion.rules.model.text import MOMENTS
from companion.table.teaching.blanks import Blank, filled, values_in
from companion.table.teaching.sentences import sentences
from companion.table.teaching.vocabulary import VALUES, additions, beginnings, is_idle, values_for
from companion.words.catalogues import LANGUAGES
from companion.words.clauses import grammar, plain

SAID = [
    (
        clause(("fight", "search"), {"dice": 1}, if_={"level": "odd"}),
        "In a fight or in a search, if your Level is odd, you roll +1 die.",
    ),
    (
        clause("enter", {"health": -1}, unless={"is": ["elf", "dwarf", "flight"]}),
        "When you come in, you lose 1 Health, except if you are an Elf or a Dwarf or you have the ability Flight.",
    ),
    (clause("deal", {"health": 2}, pay={"gold": 200}), "As a Deal, you pay 200 gold and then you gain 2 Health."),
    (
        clause("caught", {"levels": "-die", "lose": ["armor", "race"]}, rolled=(1, 2, 3)),
        "As Bad Stuff, if a die shows 1, 2 or 3, you lose d6 levels, you lose your Armor and you lose your race.",
    ),
    (
        clause("use", {"bonus": -2}, name="Trip", whom="other", pay={"cards": 1}, times=1),
        "Trip: When you use it, you discard 1 card and then you get −2 in combat, at most 1 time in a fight or turn. "
        "It is for another munchkin.",
    ),
    (clause("caught", {"lose": "big"}), "As Bad Stuff, you lose all your Big Items."),
    (clause("win", {"treasures": -1}), "After a win, you get 1 Treasure fewer."),
    (clause("turn", {"remind": "%(value)s <b>"}), "When your turn starts, you are reminded: “%(value)s <b>”."),
]


@pytest.mark.parametrize(("said", "sentence"), SAID)
def test_a_clause_is_a_sentence(said, sentence):
    assert plain(grammar("en", "quest").sentence(said)) == sentence


def test_the_vocabulary_has_every_key_of_the_model():
    def keys(model):
        return {key.strip("_") for key in model.model_fields}

    assert set(VALUES[""]) == keys(Clause) - set(VALUES)
    assert [set(VALUES[name]) for name in ("if", "pay", "then")] == [keys(Condition), keys(Payment), keys(Result)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_value_has_words_of_its_own_and_a_blank(language):
    start = clause("always", {"die": True})
    for blank in (Blank(section, key) for section, keys in VALUES.items() for key in keys):
        values = values_for(blank, Box(), "quest") or ["Mind the step"]
        said = [grammar(language, "quest").sentence(filled(start, blank, value)) for value in values]
        assert len(set(map(plain, said))) == len(values)
        assert all(blank in [piece.blank for piece in sentence] for sentence in said)
        assert not any("_" in plain(sentence) or "True" in plain(sentence) for sentence in said)


def test_every_key_can_be_reached_by_tapping():
    reached = set()
    for mode in ("quest", "cards"):
        for _, start in (next(beginnings(moment, Box(), mode)) for moment in MOMENTS):
            more = (each for section in VALUES for _, each in additions(start, section, Box(), mode))
            reached |= {(section, key) for each in more for section in VALUES for key in values_in(each, section)}
    assert {(section, key) for section in VALUES for key in VALUES[section]} - reached == {("", "name")}


@pytest.mark.parametrize("kind", ["room", "monster", "item", "class", "curse", "trap", "enhancer", "one_shot"])
def test_every_offered_sentence_does_something(kind):
    assert sentences(kind, "quest") and not any(map(is_idle, sentences(kind, "quest")))
    assert not any(each.then.health or each.then.dice for each in sentences(kind, "cards"))


def test_a_clause_keeps_its_moment_and_its_result():
    said = clause("fight", {"bonus": 2}, if_={"is": "elf"})
    assert filled(said, Blank("if", "is"), None) == clause("fight", {"bonus": 2})
    assert filled(said, Blank("", "when"), None) is filled(said, Blank("then", "bonus"), None) is None
