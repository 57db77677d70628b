"""Whom a clause concerns, and when it applies."""

import pytest

from companion.rules.model import refusals
from tests.referee import sums
from tests.text_table import A, B, TextTable, says

GAMES = pytest.mark.parametrize("mode", ["quest", "cards"])


def plus(amount=2, **rest):
    return says("fight", {"bonus": amount}, **rest)


@GAMES
@pytest.mark.parametrize(
    ("condition", "blue", "holds"),
    [
        ({"is": ["elf"]}, {"races": ["elf"]}, True),
        ({"is": ["dwarf", "wizard"]}, {"classes": ["wizard"]}, True),
        ({"is": ["dwarf", "wizard"]}, {"races": ["elf"]}, False),
        ({"is": ["human"]}, {"classes": ["thief"]}, True),
        ({"is": ["human"]}, {"races": ["elf"]}, False),
        ({"is": ["female"]}, {"sex": "female"}, True),
        ({"is": ["female"]}, {"sex": "male"}, False),
        ({"is": ["flight"]}, {}, False),
        ({"level": "odd"}, {"level": 3}, True),
        ({"level": "even"}, {"level": 3}, False),
        ({"level": "highest"}, {}, True),
        ({"level": "lowest"}, {"level": 2}, False),
        ({"level_at_most": 4}, {"level": 4}, True),
        ({"level_at_most": 4}, {"level": 5}, False),
        ({"outlevels": True}, {"level": 6}, True),
        ({"outlevels": True}, {"level": 5}, False),
        ({"alone": True}, {}, True),
        ({"alone": False}, {}, False),
        ({"wears": "armor"}, {}, False),
        ({"level": "odd", "is": ["elf"]}, {"races": ["elf"]}, True),
        ({"level": "even", "is": ["elf"]}, {"races": ["elf"]}, False),
    ],
)
def test_a_clause_applies_when_all_of_if_hold_and_not_all_of_unless(mode, condition, blue, holds):
    table = TextTable(mode, monsters={"M": [plus(2, if_=condition), plus(10, unless=condition)]})
    table.place("blue", **blue)
    table.fight()
    assert table.totals[0] == blue.get("level", 1) + (2 if holds else 10)


@GAMES
def test_a_monsters_clause_concerns_each_fighter_and_its_bonus_counts_once(mode):
    table = TextTable(mode, monsters={"M": [plus(-1), says("fight", {"monster_bonus": 3}, if_={"is": ["human"]})]})
    table.fight()
    assert table.totals == (0, 8)
    table.do("invite", player="red")
    assert table.totals == (0, 8)


@GAMES
def test_a_helper_alone_can_give_a_monster_its_bonus_and_ends_being_alone(mode):
    against = says("fight", {"monster_bonus": 3}, if_={"is": ["dwarf"]})
    table = TextTable(mode, monsters={"M": [against, plus(4, if_={"alone": True})]})
    table.place("red", races=["dwarf"])
    table.fight()
    assert table.totals == (5, 5)
    table.do("invite", player="red")
    assert table.totals == (2, 8)


def test_a_rooms_clause_concerns_only_those_in_it_and_each_monster_that_matches():
    room = [plus(2), says("fight", {"monster_bonus": 1}, if_={"monster": ["huge"]})]
    table = TextTable(
        rooms={"A": room, "B": [plus(50)]}, monsters={"M": {"keywords": ["Huge "]}, "N": {"keywords": []}}
    )
    table.place("red", B)
    table.fight("M", "N", "M")
    assert table.totals == (3, 17)
    assert sums(table.position).munchkins.lines[1].citation.source.subject == table.box.find("room", "A")
    table.do("invite", player="red")
    assert table.totals == (6, 17)


def test_the_card_game_has_no_rooms_and_no_dice():
    table = TextTable(
        "cards", rooms={"A": [plus()]}, entrance={"text": [plus()]}, monsters={"M": [says("fight", {"dice": 2})]}
    )
    table.fight()
    assert (table.totals, table.dice) == ((1, 5), [])


@GAMES
def test_an_item_gives_something_only_in_use_and_to_whom_it_is_for_or_with_a_cheat(mode):
    table = TextTable(mode, items={"Bell": {"bonus": 3, "only": "cleric", "slot": "armor", "text": [plus()]}})
    bell = table.give("Bell")
    table.do("teach", subject=table.box.find("monster", "M"), clause=plus(10, if_={"wears": "armor"}))
    table.fight()
    assert (table.totals[0], table.stat("gear")) == (1, 0)
    table.do("edit_item", item=bell, cheat=True)
    assert (table.totals[0], table.stat("gear")) == (16, 3)
    table.do("edit_item", item=bell, in_use=False)
    assert table.totals[0] == 1
    table.do("edit_item", item=bell, in_use=True, cheat=False)
    table.place("blue", classes=["cleric"])
    assert table.totals[0] == 16


def test_an_item_that_is_not_for_a_class_serves_everyone_else_and_a_super_munchkin():
    table = TextTable(items={"Lute": {"bonus": 2, "not_for": "thief"}})
    table.give("Lute")
    gear = [table.stat("gear")]
    for character in ({"classes": ["thief"]}, {"super_munchkin": True}):
        table.place("blue", **character)
        gear.append(table.stat("gear"))
    assert gear == [2, 0, 2]


def test_an_item_concerns_its_owner_alone_and_two_add_up():
    table = TextTable(items={"Pin": [plus()]})
    table.give("Pin", "Pin", player="red")
    table.fight()
    assert table.totals[0] == 1
    table.do("invite", player="red")
    assert table.totals[0] == 6


@GAMES
def test_a_sex_is_asked_once_with_no_likely(mode):
    table = TextTable(mode, monsters={"M": [plus(if_={"is": ["female"]}), plus(5, if_={"is": ["male"]})]})
    table.fight()
    assert (table.totals[0], table.player("blue").sex, table.facts_asked.count("sex")) == (6, "male", 1)
    assert table.player("red").sex is None


def test_the_sex_that_an_item_needs_is_asked_when_its_bonus_counts():
    table = TextTable(items={"Gown": {"bonus": 2, "only": "female"}})
    table.give("Gown")
    table.is_answering = False
    table.fight()
    while table.prompt.topic.fact.name != "sex":
        table.post(table.prompt.likely)
    assert table.prompt.likely.facts == {"sex": "female"}
    table.tell(sex="male")
    assert table.totals[0] == 1


@GAMES
def test_a_keyword_is_asked_once_with_no_likely_and_kept(mode):
    table = TextTable(mode, items={"Net": [plus(if_={"monster": ["tiny", "undead"]})]})
    table.give("Net")
    table.fight()
    table.do("end_fight")
    table.fight()
    assert table.totals[0] == 1
    assert [table.facts_asked.count(name) for name in ("keyword_tiny", "undead")] == [1, 1]


@pytest.mark.parametrize(
    ("monster", "bonus"),
    [({"keywords": ["slimy"]}, 0), ({"undead": True}, 2), ({"scary": True}, 2), ({"keywords": ["UNDEAD"]}, 2)],
)
def test_nothing_is_asked_that_is_known_or_cannot_matter(monster, bonus):
    net = [plus(if_={"monster": ["tiny", "undead", "scary"]}), plus(9, if_={"is": ["female"], "level": "even"})]
    net.append(plus(9, if_={"is": ["male"]}, unless={"alone": True}))
    table = TextTable(items={"Net": net}, monsters={"M": monster})
    table.give("Net")
    table.fight()
    assert table.totals[0] == 1 + bonus
    assert not {"sex", "keyword_tiny", "undead"} & set(table.facts_asked)


def test_undead_and_scary_as_keywords_are_those_of_the_rules():
    table = TextTable(monsters={"M": {"keywords": ["undead", "scary"]}})
    table.place("blue", classes=["cleric"])
    table.fight()
    assert table.dice == [2]
    table.decide("munchkins")
    assert table.stat("level") == 3


def test_granted_words_count_for_is_while_they_are_granted_and_may_build_on_each_other():
    wings = [
        says("always", {"grants": "plodding"}, unless={"is": ["soaring"]}),
        says("always", {"grants": "soaring"}, if_={"is": ["flight"]}),
        says("always", {"grants": "Flight"}),
    ]
    table = TextTable(
        items={"Wings": wings}, rooms={"A": [plus(if_={"is": ["soaring"]}), plus(9, if_={"is": ["plodding"]})]}
    )
    wings = table.give("Wings")
    table.fight()
    assert table.totals[0] == 3
    table.do("edit_item", item=wings, in_use=False)
    assert table.totals[0] == 1


@GAMES
@pytest.mark.parametrize(
    ("character", "totals"),
    [
        ({"races": ["elf"]}, (3, 9)),
        ({"races": ["elf"], "half_breed": True}, (5, 6)),
        ({"races": ["elf", "dwarf"]}, (3, 9)),
        ({"classes": ["wizard"]}, (3, 9)),
        ({"classes": ["wizard"], "super_munchkin": True}, (5, 6)),
        ({"classes": ["wizard", "thief"]}, (3, 9)),
        ({"races": ["elf"], "half_breed": True, "classes": ["wizard"]}, (3, 9)),
    ],
)
def test_half_breed_and_super_munchkin_ignore_what_names_their_one_trait_and_only_harms(mode, character, totals):
    named = {"is": ["elf", "wizard"]}
    text = [plus(-2, if_=named), says("fight", {"monster_bonus": 3}, if_=named), plus(2, if_=named), plus(-1)]
    text.append(says("fight", {"bonus": 3, "monster_bonus": 1}, if_=named))
    table = TextTable(mode, monsters={"M": text})
    table.place("blue", **character)
    table.fight()
    assert table.totals == totals


def test_short_facts_are_clauses_that_add_up_with_the_text_and_name_their_source():
    room = {"icon_elf": -1, "icon_everyone": 1, "icon_female": 2, "text": [says("fight", {"dice": 1})]}
    monster = {"bonus_elf": 4, "text": [says("fight", {"monster_bonus": 1})]}
    table = TextTable(rooms={"A": room}, monsters={"M": monster})
    table.place("blue", races=["elf"], sex="female")
    tally = sums(table.fight())
    reasons = [(line.citation.source.fact, line.amount) for line in tally.munchkins.pools[0].reasons]
    assert reasons == [("icon_everyone", 1), ("icon_elf", -1), ("icon_female", 2), (None, 1)]
    assert [(line.source, line.amount) for line in tally.monsters.lines] == [("level", 5), ("against", 4), ("text", 1)]
    assert table.dice == [4]


def test_a_race_has_the_rulebooks_clauses_until_it_is_taught_others_and_each_game_its_own():
    table = TextTable(monsters={"M": {"undead": True}}, cards_cleric={"text": [plus(9)]})
    table.place("blue", A, classes=["cleric"])
    die = sums(table.fight()).citations[0].clause
    table.do("teach", subject="quest_cleric", replaces=die, clause=plus())
    assert (table.dice, table.totals[0]) == ([1], 3)
    with pytest.raises(refusals.NoSuchClause):
        table.do("teach", subject="quest_cleric", replaces=die)
    table.do("forget", subject="quest_cleric")
    assert (table.dice, table.totals[0]) == ([2], 1)
