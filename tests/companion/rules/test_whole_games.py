"""Munchkin Quest from the first roll to its end, through the API and by the prompt's choices."""

import pytest

from tests.games import Refused, plain, said


def take(players, *answers):
    return [players.choose(answer) for answer in answers][-1]


def pass_turn(players):
    return take(players, "End turn", "Purple")


def to_the_boss(players, is_bo_ten=False):
    """Ana kills her way east to Level 10 and walks home, with Bo, an Elf, helping or waiting."""
    players.new_game()
    players.do("learn", subject="general", facts=plain("general"))
    players.do("learn", subject="entrance", facts=plain("entrance"))
    players.teach("Ogre", scary=True, dice=1, treasures=2)
    take(players, "6", "1")
    players.place("yellow", races=["elf"])
    rooms = 9 if is_bo_ten else 5
    for room in range(rooms):
        if room and room % 3 == 0:
            pass_turn(players)
            pass_turn(players)
        take(
            players, "East: Explore", *(["Door"] if room else []), "A new room", "Ogre", "Yellow", "No icons for anyone"
        )
        state = take(players, *(["Bo helps"] * is_bo_ten), "Roll!", *["6"] * (1 + is_bo_ten), "1", "Take the reward")
    assert "Ana reaches Level 10! The Boss waits in the Entrance" in said(state)
    for _ in range(rooms):
        if not players.player("blue")["moves"]:
            pass_turn(players)
            pass_turn(players)
        state = players.do("walk", side="W")
    assert "Ana must face the Boss!" in said(state)
    state = take(players, "Ogre", "Yellow")
    assert state["game"]["fight"]["monsters"]["total"] == 20 and state["game"]["monsters"][0]["boss"]
    return state


def test_a_win(players):
    assert "Bo helps" not in [choice["label"] for choice in to_the_boss(players)["prompt"]["choices"]]
    state = take(players, "Munchkins +5", "Munchkins +5", "Roll!", "4", "3", "Take the reward")
    assert (state["game"]["result"], state["prompt"]["text"]) == ({"winners": ["blue"]}, "Ana wins!")
    assert players.choose("Play again")["game"]["result"] is None


def test_a_shared_win(players):
    to_the_boss(players, is_bo_ten=True)
    players.do("move_munchkin", player="yellow", at=(1, 0))
    state = take(players, "Bo helps", "Roll!", "2", "2", "3", "Take the reward")
    assert state["game"]["result"] == {"winners": ["blue", "yellow"]}


def test_a_lost_boss_fight(players):
    boss = to_the_boss(players)["game"]["monsters"][0]["id"]
    for command in (
        {"type": "edit_monster", "monster": boss, "at": (1, 0)},
        {"type": "edit_monster", "monster": boss, "name": "Kitten"},
        {"type": "remove_monster", "monster": boss},
        {"type": "ignore", "monster": boss},
        {"type": "end_fight"},
        {"type": "move_munchkin", "player": "blue", "at": (1, 0)},
        {"type": "start_turn", "player": "yellow"},
    ):
        with pytest.raises(Refused, match="boss_must_fight"):
            players.post(command)
    players.do("add_monster", subject=players.teach("Imp", dice=0), base="blue")
    game = take(players, "Roll!", "6", "1", "Run Away", "5", "5")["game"]
    ana = game["players"][0]
    assert (ana["level"], ana["health"], ana["at"], game["monsters"], game["result"]) == (9, 2, [1, 0], [], None)


def test_all_dead(players):
    players.new_game()
    take(players, "1", "6", "North: Explore", "Door", "1", "A new room", "A new monster", "Blue", "20", "0")
    take(players, "No icons for anyone", "Ana helps", "Roll!", "1", "1", "Run Away", "1", "Death", "2")
    state = players.choose("Death")
    assert (state["game"]["result"], state["prompt"]["text"]) == (
        {"winners": []},
        "Everyone is dead. The monsters win!",
    )
    with pytest.raises(Refused, match="game_over"):
        players.do("adjust", player="blue", stat="gear", by=1)
    assert players.do("undo")["game"]["result"] is None


def test_a_game_in_progress_may_start_at_level_ten(players):
    players.lay_out()
    players.place("blue", level=10)
    assert players.choose("Ana starts")["prompt"]["kind"] == "pick_boss"
