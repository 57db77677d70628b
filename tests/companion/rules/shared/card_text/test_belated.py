"""Clauses that are taught just after their moment."""

import pytest

from companion.rules.engine import apply
from companion.rules.model.commands import Teach, Walk
from tests.text_table import B, TextTable, says

HURTS = says("enter", {"health": -1})


@pytest.fixture
def table():
    """Blue has just walked into B."""
    table = TextTable(rooms={"B": {"deal": 1}})
    table.start()
    table.do("walk", side="E")
    return table


def teach(table, clause, kind="room", name="B", **more):
    return table.do("teach", subject=table.box.find(kind, name), clause=clause, **more).prompt


@pytest.mark.parametrize(("applies", "health"), [(True, 3), (False, 4)])
def test_a_rooms_clause_that_is_taught_after_coming_in_is_asked_about_once(table, applies, health):
    prompt = teach(table, HURTS)
    assert (prompt.kind, prompt.player, prompt.likely.applies, table.stat("health")) == ("taught_late", "blue", True, 4)
    assert table.choose("catch_up", applies=applies).prompt.kind == "move"
    assert (table.stat("health"), table.stat("health", "red")) == (health, 4)


def test_a_whole_text_is_asked_about_without_the_clauses_that_had_their_moment():
    table = TextTable(rooms={"B": [HURTS]})
    table.start()
    table.do("walk", side="E")
    table.do("learn", subject=table.box.find("room", "B"), facts={"text": [says("enter", {"gold": 100}), HURTS]})
    table.choose("catch_up", applies=True)
    assert (table.stat("health"), table.stat("gold")) == (3, 400)


def test_a_deal_that_is_taught_after_making_it_is_paid_for_and_costs_no_second_move(table):
    table.place("blue", health=1)
    table.choose("deal")
    spent = table.game.turn.spent
    teach(table, says("deal", {"health": 2}, pay={"gold": 200}))
    table.choose("catch_up", applies=True)
    assert (table.stat("health"), table.stat("gold"), table.game.turn.spent) == (3, 100, spent)


@pytest.mark.parametrize("mode", ["quest", "cards"])
def test_a_monsters_clause_for_meeting_it_is_asked_about_in_its_fight(mode):
    table = TextTable(mode)
    table.place("blue", level=3)
    table.fight()
    teach(table, says("meet", {"levels": -1}), "monster", "M")
    table.choose("catch_up", applies=True)
    assert (table.stat("level"), table.game.stage) == (2, "combat")


def test_a_monster_that_has_just_come_in_is_asked_about(table):
    table.do("add_monster", name="M", at=B, base="red")
    teach(table, says("monster_enters", {"removes": "gone"}))
    assert table.choose("catch_up", applies=True).game.monsters == []


@pytest.mark.parametrize(
    ("clause", "room"),
    [
        (HURTS, "A"),
        (says("enter", {"health": -1}, if_={"is": "elf"}), "B"),
        (says("enter", {"remind": "Duck"}), "B"),
        (says("deal", {"health": 2}), "B"),
        (says("fight", {"bonus": 2}), "B"),
    ],
)
def test_nothing_is_asked_about_a_clause_that_has_missed_nothing(table, clause, room):
    assert teach(table, clause, name=room).kind == "move"


def test_nothing_is_asked_in_a_later_turn_or_about_a_correction(table):
    teach(table, HURTS)
    table.choose("catch_up", applies=True)
    assert teach(table, says("enter", {"health": -2}), replaces=HURTS).kind == "move"
    table.start()
    assert teach(table, says("enter", {"gold": 100})).kind == "move"


def test_a_clause_that_is_taught_in_the_step_that_leads_in_applies_once_and_unasked(table):
    lesson = Teach(subject=table.box.find("room", "C"), clause=HURTS)
    after = apply(table.game, table.box, [lesson, Walk(side="E")])
    assert (after.prompt.kind, after.game.find("blue").health) == ("move", 3)
