"""The Munchkin card game."""

import pytest

from companion.rules.model import events, prompts, refusals
from companion.rules.model.events import Draws
from tests.referee import asks, levels, totals


def start_fight(referee, level, player="blue"):
    referee.do("start_fight", player=player)
    return referee.tell(level=level)


def test_the_worked_fight(referee):
    referee.new_game(3, "cards")
    referee.place("blue", level=4, gear=3, classes=["warrior"])
    referee.choose("kick_open_the_door", monster=True)
    now = referee.tell(level=10)
    assert totals(now) == (7, 10)
    assert totals(referee.choose("play_card", team="munchkins", amount=5)) == (12, 10)
    assert totals(referee.do("enhance", monster=now.game.monsters[0].id, level=5, treasures=1)) == (12, 15)
    assert totals(referee.choose("play_card", team="munchkins", amount=3)) == (15, 15)
    referee.choose("resolve", winner="munchkins")
    now = referee.tell(treasures=3, scary=False)
    assert (levels(now), now.events[-1]) == ([5, 1, 1], Draws("blue", "treasure", 4, "reward", face_up=False))
    assert now.prompt.topic == prompts.Charity(["yellow", "red"], dead=False)


def test_it_leaves_out_what_it_lacks(referee):
    now = referee.new_game(3, "cards")
    assert Draws("yellow", "door", 4, "start") in now.events
    for command in (
        {"type": "adjust", "player": "blue", "stat": "health", "by": -1},
        {"type": "use_power", "player": "blue"},
        {"type": "add_effect", "player": "blue", "kind": "dice", "amount": 1},
        {"type": "lay_room", "at": (1, 0)},
    ):
        with pytest.raises(refusals.OtherGame):
            referee.do(**command)


@pytest.mark.parametrize(("listening", "loot"), [(False, "door"), (True, "treasure")])
def test_a_turn_without_a_monster(referee, listening, loot):
    now = referee.new_game(3, "cards", options={"listen_at_the_door": listening})
    assert (Draws("blue", "door", 1, "turn", face_up=False) in now.events) == listening
    referee.choose("kick_open_the_door", monster=False)
    assert referee.choose("loot_the_room").events == [Draws("blue", loot, 1, "loot", face_up=False)]
    assert asks(referee.choose("end_turn")) == ("kick_open_the_door", "yellow")


def test_anyone_can_start_a_fight_and_monsters_win_ties(referee):
    referee.new_game(3, "cards")
    assert asks(start_fight(referee, 1, "red")) == ("lost", "red")
    referee.place("blue", classes=["warrior"], gear=-1)
    assert referee.choose("invite", player="blue").prompt.kind == "won"


def test_strength_may_be_negative_and_an_elf_gains_a_level_per_kill(referee):
    referee.new_game(3, "cards")
    referee.place("yellow", races=["elf"])
    monster = start_fight(referee, 2).game.monsters[0].id
    referee.do("enhance", monster=monster, level=-5, treasures=-1)
    assert totals(referee.do("mate", monster=monster)) == (1, -6)
    referee.choose("invite", player="yellow")
    referee.choose("resolve", winner="munchkins")
    now = referee.tell(treasures=2, scary=True)
    assert (levels(now), now.events[-1]) == ([5, 3, 1], Draws("blue", "treasure", 2, "reward", face_up=True))


def test_running_forfeits_everything_and_the_dead_are_looted_in_order(referee):
    referee.new_game(4, "cards")
    referee.place("blue", level=3, gear=2, races=["dwarf"])
    referee.place("green", level=2)
    first = start_fight(referee, 1).game.monsters[0].id
    referee.do("add_monster")
    referee.tell(level=20)
    referee.do("remove_monster", monster=first, fate="killed")
    referee.choose("resolve", winner="monsters")
    referee.roll(4)
    assert asks(referee.choose("suffer", bad_stuff="death")) == ("looting", "yellow")
    now = referee.roll(2, 6)
    assert events.LootingOrder(["green", "red", "yellow"]) in now.events
    ana = now.game.players[0]
    assert (ana.level, ana.bonus, ana.races, now.game.monsters) == (3, 0, ["dwarf"], [])
    with pytest.raises(refusals.IsDead):
        referee.do("adjust", player="blue", stat="level", by=1)
    assert events.Returned("blue") in referee.choose("end_turn").events
    drawn = [referee.choose("end_turn").events for _ in range(3)]
    assert [Draws("blue", "door", 4, "return") in step for step in drawn] == [False, False, True]


@pytest.mark.parametrize(
    ("options", "winners"),
    [({}, ["blue"]), ({"shared_victory": True}, ["blue", "red"]), ({"epic": True}, None)],
)
def test_the_winning_level_takes_a_kill(referee, options, winners):
    referee.new_game(3, "cards", options=options)
    referee.place("blue", level=9)
    start_fight(referee, 1)
    referee.choose("invite", player="red")
    referee.choose("resolve", winner="munchkins")
    now = referee.tell(treasures=1, scary=True)
    assert (now.game.winners, levels(now)[0]) == (winners, 10 if winners else 11)


def test_or_a_card_that_says_so(referee):
    referee.new_game(3, "cards")
    referee.place("blue", level=8)
    assert levels(referee.choose("buy_level", player="blue", worth=1000))[0] == 9
    with pytest.raises(refusals.TopLevelNeedsKill):
        referee.do("adjust", player="blue", stat="level", by=1)
    assert referee.do("win_by_card", player="blue").game.winners == ["blue"]


def test_rewards_are_asked_monster_by_monster_in_the_order_they_came(referee):
    referee.new_game(3, "cards")
    referee.place("blue", gear=20)
    start_fight(referee, 2)
    for level in (5, 9):
        referee.do("add_monster")
        referee.tell(level=level)
    _, second, third = referee.game.monsters
    referee.do("remove_monster", monster=third.id, fate="killed")
    referee.do("remove_monster", monster=second.id, fate="defeated")
    referee.choose("resolve", winner="munchkins")
    for level, is_worth_two in ((2, False), (5, False), (9, True)):
        assert referee.prompt.topic.monster.facts["level"] == level
        now = referee.tell(treasures=1, scary=is_worth_two)
    assert levels(now)[0] == 4
