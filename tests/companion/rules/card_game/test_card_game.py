"""The Munchkin card game, through the API."""

import pytest

from tests.games import Refused, said, totals


def start_fight(players, level, player="blue"):
    players.do("start_fight", player=player)
    return players.choose(str(level))


def levels(state):
    return [player["level"] for player in state["game"]["players"]]


def test_the_worked_fight(players):
    players.new_game(3, "cards")
    players.place("blue", level=4, gear=3, classes=["warrior"])
    players.choose("A monster!")
    state = players.choose("10")
    assert totals(state) == (7, 10)
    assert totals(players.choose("Munchkins +5")) == (12, 10)
    assert totals(players.do("enhance", monster=state["game"]["monsters"][0]["id"], level=5, treasures=1)) == (12, 15)
    assert totals(players.choose("Munchkins +3")) == (15, 15)
    players.choose("Take the reward")
    state = players.choose("3 Treasures, 1 level")
    assert (levels(state), said(state)[-1]) == ([5, 1, 1], "Ana draws 4 Treasures (reward), face down")
    assert state["prompt"]["text"] == "Ana: give cards over five to Bo, Cy"


def test_it_leaves_out_what_it_lacks(players):
    state = players.new_game(3, "cards")
    assert "Bo draws 4 Door cards (starting hand)" in said(state)
    assert not {"health", "gold", "at"} & state["game"]["players"][0].keys()
    for command in (
        {"type": "adjust", "player": "blue", "stat": "health", "by": -1},
        {"type": "lay_room", "at": (1, 0)},
    ):
        with pytest.raises(Refused, match="other_game"):
            players.post(command)


@pytest.mark.parametrize(("listening", "loot"), [(False, "a Door card"), (True, "a Treasure")])
def test_a_turn_without_a_monster(players, listening, loot):
    state = players.new_game(3, "cards", options={"listen_at_the_door": listening})
    assert ("Ana draws a Door card (start of turn), face down" in said(state)) == listening
    players.choose("No monster")
    assert said(players.choose("Loot the Room")) == [f"Ana draws {loot} (Loot the Room), face down"]
    assert players.choose("End turn")["prompt"]["text"] == "Bo: Kick Open the Door"


def test_anyone_can_start_a_fight_and_monsters_win_ties(players):
    players.new_game(3, "cards")
    assert start_fight(players, 1, "red")["prompt"]["text"] == "Cy is losing, 1 to 1. Play cards, ask for help, or run"
    players.place("blue", classes=["warrior"], gear=-1)
    assert players.choose("Ana helps")["prompt"]["kind"] == "won"


def test_strength_may_be_negative_and_an_elf_gains_a_level_per_kill(players):
    players.new_game(3, "cards")
    players.place("yellow", races=["elf"])
    monster = start_fight(players, 2)["game"]["monsters"][0]["id"]
    players.do("enhance", monster=monster, level=-5, treasures=-1)
    assert totals(players.do("mate", monster=monster)) == (1, -6)
    players.choose("Bo helps")
    players.choose("Take the reward")
    state = players.choose("2 Treasures, 2 levels")
    assert (levels(state), said(state)[-1]) == ([5, 3, 1], "Ana draws 2 Treasures (reward), face up")


def test_running_forfeits_everything_and_the_dead_are_looted_in_order(players):
    players.new_game(4, "cards")
    players.place("blue", level=3, gear=2, races=["dwarf"])
    players.place("green", level=2)
    first = start_fight(players, 1)["game"]["monsters"][0]["id"]
    players.do("add_monster")
    players.choose("20")
    players.do("remove_monster", monster=first, fate="killed")
    players.choose("Run Away")
    players.roll(4)
    assert players.choose("Death")["prompt"]["text"] == "Bo: roll a die for the looting order"
    state = players.roll(2, 6)
    assert "Loot the body in this order: Di, Cy, Bo" in said(state)
    ana = state["game"]["players"][0]
    assert (ana["level"], ana["gear"], ana["races"], state["game"]["monsters"]) == (3, 0, ["dwarf"], [])
    with pytest.raises(Refused, match="is_dead"):
        players.do("adjust", player="blue", stat="level", by=1)
    assert "Ana is back from the dead" in said(players.choose("End turn"))
    drawn = [said(players.choose("End turn")) for _ in range(3)]
    assert ["Ana draws 4 Door cards (back from the dead)" in lines for lines in drawn] == [False, False, True]


@pytest.mark.parametrize(
    ("options", "winners"),
    [({}, {"winners": ["blue"]}), ({"shared_victory": True}, {"winners": ["blue", "red"]}), ({"epic": True}, None)],
)
def test_the_winning_level_takes_a_kill(players, options, winners):
    players.new_game(3, "cards", options=options)
    players.place("blue", level=9)
    start_fight(players, 1)
    for answer in ("Cy helps", "Take the reward", "1 Treasure, 2 levels"):
        state = players.choose(answer)
    assert (state["game"]["result"], levels(state)[0]) == (winners, 10 if winners else 11)


def test_or_a_card_that_says_so(players):
    players.new_game(3, "cards")
    players.place("blue", level=8)
    assert levels(players.choose("Sell Items for a level"))[0] == 9
    with pytest.raises(Refused, match="top_level_needs_kill"):
        players.do("adjust", player="blue", stat="level", by=1)
    assert players.do("win_by_card", player="blue")["game"]["result"] == {"winners": ["blue"]}
