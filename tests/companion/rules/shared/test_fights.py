"""Fights in Munchkin Quest, through the API."""

import pytest

from tests.games import Refused, said, totals

HERE, NEXT_DOOR = (1, 0), (2, 0)


@pytest.fixture
def fight(players):
    """Starts Ana's fight with one monster. Bo, who rolls for it, and Cy are next door."""

    def start(ana=None, bo=None, room=None, **monster):
        players.lay_out(3, rooms=[NEXT_DOOR])
        players.room(HERE, **room or {})
        players.place("blue", HERE, **ana or {})
        players.place("yellow", NEXT_DOOR, **bo or {})
        players.place("red", NEXT_DOOR)
        players.foe = players.monster(HERE, **monster)
        return players.do("start_turn", player="blue")

    return start


def roll_out(players, *dice):
    players.do("announce")
    return [players.roll(die) for die in dice][-1]


def dice_of(state, team="munchkins"):
    return [pool["size"] for pool in state["game"]["fight"][team]["dice"]]


def test_the_rulebooks_worked_fight(players, fight):
    def chances(state):
        odds = state["game"]["fight"]["odds"]
        return odds["wins"], odds["outcomes"]

    state = fight(
        ana={"level": 5, "gear": 2, "classes": ["warrior"]},
        bo={"level": 9, "gear": 9, "races": ["elf"]},
        room={"icon_warrior": -1},
        level=6, dice=1, treasures=2, bonus_warrior=6, base="red",
    )  # fmt: skip
    assert (totals(state), dice_of(state)) == ((7, 12), [0])
    assert totals(players.do("play_card", team="munchkins", amount=5)) == (12, 12)
    players.do("enhance", monster=players.foe, level=10, treasures=2)
    state = players.do("enhance", monster=players.foe, level=5, treasures=1)
    assert totals(state) == (12, 27)
    assert state["game"]["fight"]["with_helper"]["yellow"]["wins"] == 30
    state = players.choose("Bo helps")
    assert (totals(state), dice_of(state)) == ((30, 27), [0, 1])
    state = players.do("enhance", monster=players.foe, level=-5, treasures=-1)
    assert (totals(state), chances(state)) == ((30, 22), (36, 36))
    state = players.do("play_card", team="monsters", amount=5, player="red")
    assert (totals(state), chances(state), state["game"]["fight"]["odds"]["to_be_sure"]) == ((30, 27), (30, 36), 3)
    state = roll_out(players, 1, 6)
    assert (totals(state), state["prompt"]["kind"]) == ((31, 33), "lost")
    assert totals(players.do("set_die", owner="yellow", value=6)) == (36, 33)
    state = players.choose("Take the reward")
    assert [player["level"] for player in state["game"]["players"]] == [6, 10, 1]
    assert "Ana draws 4 Treasures (reward), face up" in said(state)
    assert state["game"]["monsters"] == []


def test_monsters_win_ties_unless_the_table_says_it_is_broken(players, fight):
    fight(ana={"classes": ["warrior"]})
    choices = roll_out(players, 3, 3)["prompt"]["choices"]
    assert [(c["label"], c["likely"]) for c in choices] == [("The tie is broken", True), ("Monsters win ties", False)]
    assert players.choose("Monsters win ties")["game"]["phase"] == "run_away"


@pytest.mark.parametrize(
    ("scary", "helper", "levels"),
    [(True, None, [3, 1]), (True, [], [2, 2]), (True, ["elf"], [2, 2]), (False, ["elf"], [2, 2]), (False, [], [2, 1])],
)
def test_levels_for_a_kill(players, fight, scary, helper, levels):
    fight(bo={"races": helper or []}, scary=scary, dice=0)
    if helper is not None:
        players.choose("Bo helps")
    roll_out(players, *[6] * (1 if helper is None else 2))
    state = players.choose("Take the reward")
    assert [player["level"] for player in state["game"]["players"][:2]] == levels
    assert ("Bo draws a DxM (beat their own monster)" in said(state)) == (helper is not None)


def test_a_mob_is_fought_together_and_an_elf_gains_one_level_for_it(players, fight):
    fight(ana={"gear": 9}, bo={"races": ["elf"]}, level=2, dice=0)
    players.monster(HERE, "Gnat", level=3, dice=0, treasures=2)
    assert totals(players.choose("Bo helps")) == (11, 5)
    roll_out(players, 1, 1)
    state = players.choose("Take the reward")
    assert [player["level"] for player in state["game"]["players"]] == [3, 2, 1]


def test_a_bonus_counts_once_and_a_half_breed_is_spared_it(players, fight):
    elf = {"races": ["elf"]}
    assert totals(fight(ana=elf, bo=elf, bonus_elf=4))[1] == 5
    assert totals(players.choose("Bo helps"))[1] == 5
    assert totals(players.do("set_character", player="blue", half_breed=True))[1] == 5
    assert totals(players.do("set_character", player="yellow", half_breed=True))[1] == 1
    assert totals(players.do("set_character", player="blue", races=["elf", "dwarf"]))[1] == 5


def test_dice_come_from_icons_undead_and_effects(players, fight):
    room = {"icon_everyone": 1, "icon_cleric": -1, "icon_dwarf": 1}
    assert dice_of(fight(ana={"races": ["dwarf"], "classes": ["cleric"]}, room=room, undead=True)) == [3]
    assert dice_of(players.do("set_character", player="blue", super_munchkin=True)) == [4]
    assert dice_of(players.do("add_effect", player="blue", kind="dice", amount=-9)) == [0]


def test_one_who_rolls_for_both_sides_rolls_for_them_in_turn(players, fight):
    fight(base="blue")
    players.do("announce")
    with pytest.raises(Refused, match="wrong_dice"):
        players.roll(6, 1)
    assert players.roll(6)["prompt"]["text"] == "Ana: roll a die for the monsters"
    assert totals(players.roll(1)) == (7, 2)
    assert players.do("set_die", owner="blue")["prompt"]["text"] == "Ana: roll your die"


def test_an_enhancer_never_takes_a_monster_below_level_one(players, fight):
    fight(level=2)
    assert totals(players.do("enhance", monster=players.foe, level=-5))[1] == 1


def test_losing_costs_a_hit_per_monster_and_a_roll_for_each(players, fight):
    fight(level=9, dice=0)
    players.do("enhance", monster=players.foe, level=5)
    players.monster(HERE, "Gnat", dice=0)
    players.do("add_effect", player="blue", kind="run_away", amount=1)
    players.do("add_effect", player="blue", kind="combat", amount=-2, once=True)
    assert totals(roll_out(players, 1)) == (0, 15)
    players.choose("Run Away")
    assert players.player("blue")["health"] == 2
    assert players.choose("West: Entrance")["prompt"]["text"] == "Ana: roll 4 or more to escape (Slug)"
    players.roll(4)
    players.roll(3)
    state = players.choose("Lose 1 level")  # At Level 1 that cannot apply.
    ana = state["game"]["players"][0]
    assert (ana["health"], ana["at"], [effect["kind"] for effect in ana["effects"]]) == (1, [0, 0], ["run_away"])
    assert state["game"]["monsters"][0]["enhancers"][0]["level"] == 5


def test_running_into_a_monster_starts_a_fight_for_the_main_player_only(players, fight):
    fight(level=20, dice=0)
    players.monster(NEXT_DOOR, "Gnat")
    players.choose("Bo helps")
    roll_out(players, 1, 1)
    players.choose("Run Away")
    for _ in range(2):
        players.do("run_to", side="E")
        state = players.roll(6)
    assert (state["game"]["fight"]["main"], state["game"]["fight"]["helper"], totals(state)) == ("blue", None, (1, 1))


def test_with_nowhere_to_run_bad_stuff_is_automatic_and_the_turn_ends(players):
    players.lay_out(rooms=[(5, 5)])
    players.place("blue", (5, 5))
    players.monster((5, 5), level=9, dice=0)
    players.do("start_turn", player="blue")
    roll_out(players, 1)
    assert players.choose("Run Away")["prompt"]["kind"] == "bad_stuff"
    state = players.choose("2 hits")
    assert (state["game"]["phase"], state["game"]["players"][0]["health"]) == ("monster_turn", 1)


def test_death_drops_everything_and_the_dead_return_on_their_turn(players, fight):
    fight(ana={"level": 3, "gear": 2, "health": 1, "races": ["elf"]}, level=20, dice=0)
    players.choose("Bo helps")
    roll_out(players, 1, 1)
    assert players.choose("Run Away")["prompt"]["text"] == "Bo: Run Away! Which way?"
    players.do("run_to", side="E")
    game = players.roll(5)["game"]
    ana = game["players"][0]
    assert (game["phase"], ana["dead"], ana["level"], ana["gold"], ana["gear"]) == ("monster_turn", True, 2, 0, 0)
    assert [(pile["at"], pile["gold"]) for pile in game["piles"]] == [([1, 0], 300)]
    assert "Ana draws a DxM (their colour was rolled)" in said(players.roll("blue"))
    for _ in range(2):
        players.do("end_turn")
        state = players.roll("purple")
    ana = state["game"]["players"][0]
    assert (ana["at"], ana["health"], ana["gold"], ana["races"]) == ([0, 0], 4, 300, ["elf"])
    assert {"Ana draws 2 Treasures (back from the dead)", "Ana draws 2 DxM (back from the dead)"} < set(said(state))


def test_a_monster_that_ignores_you_still_blocks_a_search(players, fight):
    fight()
    labels = [choice["label"] for choice in players.choose("Slug ignores me")["prompt"]["choices"]]
    assert "Search" not in labels and "Make the Deal" not in labels
    assert players.choose("Fight anyway")["game"]["phase"] == "combat"


def test_a_monster_taken_out_pays_only_once_the_rest_are_beaten(players, fight):
    fight(treasures=3)
    gnat = players.monster(HERE, "Gnat", treasures=2)
    assert players.do("remove_monster", monster=players.foe, fate="defeated")["game"]["phase"] == "combat"
    state = players.do("remove_monster", monster=gnat, fate="killed")
    assert "Ana draws 5 Treasures (reward), face down" in said(state)
    assert state["game"]["players"][0]["level"] == 2


@pytest.mark.parametrize("leave", ["end_fight", "move_munchkin", "edit_monster"])
def test_a_fight_can_end_without_a_result(players, fight, leave):
    fight()
    players.do("play_card", team="munchkins", amount=5)
    fields = {
        "move_munchkin": {"player": "blue", "at": (0, 0)},
        "edit_monster": {"monster": players.foe, "at": NEXT_DOOR},
    }
    state = players.do(leave, **fields.get(leave, {}))
    assert said(state)[-1] == "The fight ends without a result. One-shot cards go back to their owners"
    assert (state["game"]["phase"], state["game"]["players"][0]["level"]) == ("movement", 1)


def test_a_helper_behind_a_wall_cannot_come_except_by_magic(players, fight):
    fight()
    players.do("set_link", at=HERE, side="E")
    assert players.choose("Bo helps")["prompt"]["kind"] == "question"
    state = players.choose("Wall")
    assert "Bo helps" not in [choice["label"] for choice in state["prompt"]["choices"]]
    assert players.do("invite", player="yellow", by_magic=True)["game"]["players"][1]["at"] == [1, 0]


def test_a_mate_copies_enhancers_and_needs_a_base(players, fight):
    fight(level=4)
    players.do("enhance", monster=players.foe, level=5)
    players.do("mate", monster=players.foe)
    state = players.roll("red")
    assert (totals(state)[1], [monster["base"] for monster in state["game"]["monsters"]]) == (18, ["yellow", "red"])


@pytest.mark.parametrize(("face", "outcome"), [(4, "works"), (5, "fails")])
def test_a_d10_power_works_on_your_level_or_less(players, fight, face, outcome):
    fight(ana={"level": 4, "classes": ["thief"]})
    players.choose("d10 Power: Ana")
    assert f"Ana: the d10 Power {outcome}" in said(players.do("roll", kind="d10", values=[face]))


def test_a_curse_from_bad_stuff_waits_for_the_next_fight(players, fight):
    fight(level=9, dice=0)
    roll_out(players, 1)
    for answer in ("Run Away", "West: Entrance", "1"):
        players.choose(answer)
    players.do("add_effect", player="blue", kind="combat", amount=-5, once=True)
    assert len(players.choose("Done as the card says")["game"]["players"][0]["effects"]) == 1


def test_leaving_by_magic_escapes_the_monsters_not_yet_rolled_for(players, fight):
    fight(level=9, dice=0)
    players.monster(HERE, "Gnat", dice=0)
    roll_out(players, 1)
    for answer in ("Run Away", "West: Entrance", "1"):
        players.choose(answer)
    assert said(players.do("move_munchkin", player="blue", at=NEXT_DOOR))[1:] == ["Ana escapes (Gnat)"]
