"""Fights in Munchkin Quest."""

import pytest

from companion.rules.model import events, prompts, refusals
from companion.rules.model.events import Draws
from companion.rules.shared.card_text.standing import strength
from companion.rules.shared.combat import tally
from companion.rules.shared.odds import odds
from companion.rules.shared.rewards import reward_for
from tests.referee import asks, offered, sums, totals

HERE, NEXT_DOOR = (1, 0), (2, 0)


@pytest.fixture
def fight(referee):
    """Starts Ana's fight with one monster. Bo, who rolls for it, and Cy are next door."""

    def start(ana=None, bo=None, room=None, **monster):
        referee.lay_out(3, rooms=[NEXT_DOOR])
        referee.room(HERE, **room or {})
        referee.place("blue", HERE, **ana or {})
        referee.place("yellow", NEXT_DOOR, **bo or {})
        referee.place("red", NEXT_DOOR)
        referee.foe = referee.monster(HERE, **monster)
        return referee.do("start_turn", player="blue")

    return start


def roll_out(referee, *dice):
    referee.do("announce")
    return [referee.roll(die) for die in dice][-1]


def dice_of(now):
    return [pool.size for pool in sums(now).munchkins.pools]


def test_the_rulebooks_worked_fight(referee, fight):
    def chances(now):
        return odds(sums(now)).wins, odds(sums(now)).outcomes

    now = fight(
        ana={"level": 5, "gear": 2, "classes": ["warrior"]},
        bo={"level": 9, "gear": 9, "races": ["elf"]},
        room={"icon_warrior": -1},
        level=6, dice=1, treasures=2, bonus_warrior=6, base="red",
    )  # fmt: skip
    assert (totals(now), dice_of(now)) == ((7, 12), [0])
    assert totals(referee.do("play_card", team="munchkins", amount=5)) == (12, 12)
    referee.do("enhance", monster=referee.foe, level=10, treasures=2)
    now = referee.do("enhance", monster=referee.foe, level=5, treasures=1)
    assert totals(now) == (12, 27)
    assert odds(tally(now.read(), now.game.fight, now.game.players[:2])).wins == 30
    now = referee.choose("invite", player="yellow")
    assert (totals(now), dice_of(now)) == ((30, 27), [0, 1])
    now = referee.do("enhance", monster=referee.foe, level=-5, treasures=-1)
    assert (totals(now), chances(now)) == ((30, 22), (36, 36))
    now = referee.do("play_card", team="monsters", amount=5, player="red")
    assert (totals(now), chances(now), odds(sums(now)).to_be_sure) == ((30, 27), (30, 36), 3)
    now = roll_out(referee, 1, 6)
    assert (totals(now), now.prompt.kind) == ((31, 33), "lost")
    assert totals(referee.do("set_die", owner="yellow", value=6)) == (36, 33)
    now = referee.choose("resolve", winner="munchkins")
    assert [player.level for player in now.game.players] == [6, 10, 1]
    assert Draws("blue", "treasure", 4, "reward", face_up=True) in now.events
    assert now.game.monsters == []


def test_monsters_win_ties_unless_the_table_says_it_is_broken(referee, fight):
    fight(ana={"classes": ["warrior"]})
    prompt = roll_out(referee, 3, 3).prompt
    assert ([choice.winner for choice in prompt.choices], prompt.likely.winner) == (
        ["munchkins", "monsters"],
        "munchkins",
    )
    assert referee.choose("resolve", winner="monsters").game.stage == "run_away"


@pytest.mark.parametrize(
    ("scary", "helper", "after"),
    [(True, None, [3, 1]), (True, [], [2, 2]), (True, ["elf"], [2, 2]), (False, ["elf"], [2, 2]), (False, [], [2, 1])],
)
def test_levels_for_a_kill(referee, fight, scary, helper, after):
    fight(bo={"races": helper or []}, scary=scary, dice=0)
    if helper is not None:
        referee.choose("invite", player="yellow")
    roll_out(referee, *[6] * (1 if helper is None else 2))
    now = referee.choose("resolve", winner="munchkins")
    assert [player.level for player in now.game.players[:2]] == after
    assert (Draws("yellow", "dxm", 1, "own_monster") in now.events) == (helper is not None)


def test_a_mob_is_fought_together_and_an_elf_gains_one_level_for_it(referee, fight):
    fight(ana={"gear": 9}, bo={"races": ["elf"]}, level=2, dice=0)
    referee.monster(HERE, "Gnat", level=3, dice=0, treasures=2)
    assert totals(referee.choose("invite", player="yellow")) == (11, 5)
    roll_out(referee, 1, 1)
    now = referee.choose("resolve", winner="munchkins")
    assert [player.level for player in now.game.players] == [3, 2, 1]


def test_a_bonus_counts_once_and_a_half_breed_is_spared_it(referee, fight):
    elf = {"races": ["elf"]}
    assert totals(fight(ana=elf, bo=elf, bonus_elf=4))[1] == 5
    assert totals(referee.choose("invite", player="yellow"))[1] == 5
    assert totals(referee.do("set_character", player="blue", half_breed=True))[1] == 5
    assert totals(referee.do("set_character", player="yellow", half_breed=True))[1] == 1
    assert totals(referee.do("set_character", player="blue", races=["elf", "dwarf"]))[1] == 5


def test_dice_come_from_icons_undead_and_effects(referee, fight):
    room = {"icon_everyone": 1, "icon_cleric": -1, "icon_dwarf": 1}
    assert dice_of(fight(ana={"races": ["dwarf"], "classes": ["cleric"]}, room=room, undead=True)) == [3]
    assert dice_of(referee.do("set_character", player="blue", super_munchkin=True)) == [4]
    assert dice_of(referee.do("add_effect", player="blue", kind="dice", amount=-9)) == [0]


def test_one_who_rolls_for_both_sides_rolls_for_them_in_turn(referee, fight):
    fight(base="blue")
    referee.do("announce")
    with pytest.raises(refusals.WrongDice):
        referee.roll(6, 1)
    assert asks(referee.roll(6)) == ("roll_monsters", "blue")
    assert totals(referee.roll(1)) == (7, 2)
    assert asks(referee.do("set_die", owner="blue")) == ("roll_munchkins", "blue")


def test_an_enhancer_never_takes_a_monster_below_level_one(referee, fight):
    fight(level=2)
    assert totals(referee.do("enhance", monster=referee.foe, level=-5))[1] == 1


def test_losing_costs_a_hit_per_monster_and_a_roll_for_each(referee, fight):
    fight(level=9, dice=0)
    referee.do("enhance", monster=referee.foe, level=5)
    referee.monster(HERE, "Gnat", dice=0)
    referee.do("add_effect", player="blue", kind="run_away", amount=1)
    referee.do("add_effect", player="blue", kind="combat", amount=-2, once=True)
    assert totals(roll_out(referee, 1)) == (0, 15)
    referee.choose("resolve", winner="monsters")
    assert referee.player("blue").health == 2
    topic = referee.choose("run_to", side="W").prompt.topic
    assert (type(topic), topic.monster, topic.needed) == (prompts.RollRunAway, referee.game.monsters[0], 4)
    referee.roll(4)
    referee.roll(3)
    now = referee.choose("suffer", bad_stuff="levels_1")  # At Level 1 that cannot apply.
    ana = now.game.players[0]
    assert (ana.health, ana.at, [effect.kind for effect in ana.effects]) == (1, (0, 0), ["run_away"])
    assert now.game.monsters[0].enhancers[0].level == 5


def test_running_into_a_monster_starts_a_fight_for_the_main_player_only(referee, fight):
    fight(level=20, dice=0)
    referee.monster(NEXT_DOOR, "Gnat")
    referee.choose("invite", player="yellow")
    roll_out(referee, 1, 1)
    referee.choose("resolve", winner="monsters")
    for _ in range(2):
        referee.do("run_to", side="E")
        now = referee.roll(6)
    assert (now.game.fight.main, now.game.fight.helper, totals(now)) == ("blue", None, (1, 1))


def test_with_nowhere_to_run_bad_stuff_is_automatic_and_the_turn_ends(referee):
    referee.lay_out(rooms=[(5, 5)])
    referee.place("blue", (5, 5))
    referee.monster((5, 5), level=9, dice=0)
    referee.do("start_turn", player="blue")
    roll_out(referee, 1)
    assert referee.choose("resolve", winner="monsters").prompt.kind == "bad_stuff"
    now = referee.choose("suffer", bad_stuff="hits_2")
    assert (now.game.stage, now.game.players[0].health) == ("monster_turn", 1)


def test_death_drops_everything_and_the_dead_return_on_their_turn(referee, fight):
    fight(ana={"level": 3, "gear": 2, "health": 1, "races": ["elf"]}, level=20, dice=0)
    referee.choose("invite", player="yellow")
    roll_out(referee, 1, 1)
    assert asks(referee.choose("resolve", winner="monsters")) == ("run_to", "yellow")
    referee.do("run_to", side="E")
    game = referee.roll(5).game
    ana = game.players[0]
    assert (game.stage, ana.dead, ana.level, ana.gold, ana.bonus) == ("monster_turn", True, 2, 0, 0)
    assert [(pile.at, pile.gold) for pile in game.piles] == [((1, 0), 300)]
    assert Draws("blue", "dxm", 1, "colour") in referee.roll("blue").events
    for _ in range(2):
        referee.do("end_turn")
        now = referee.roll("purple")
    ana = now.game.players[0]
    assert (ana.at, ana.health, ana.gold, ana.races) == ((0, 0), 4, 300, ["elf"])
    assert {Draws("blue", "treasure", 2, "return"), Draws("blue", "dxm", 2, "return")} < set(now.events)


def test_a_monster_that_ignores_you_still_blocks_a_search(referee, fight):
    fight(room={"deal": 1})
    now = referee.choose("ignore", monster=referee.foe)
    assert not offered(now, "search") and not offered(now, "deal")
    assert referee.choose("look_for_trouble").game.stage == "combat"


def test_a_monster_taken_out_pays_only_once_the_rest_are_beaten(referee, fight):
    fight(treasures=3)
    gnat = referee.monster(HERE, "Gnat", treasures=2)
    assert referee.do("remove_monster", monster=referee.foe, fate="defeated").game.stage == "combat"
    now = referee.do("remove_monster", monster=gnat, fate="killed")
    assert Draws("blue", "treasure", 5, "reward", face_up=False) in now.events
    assert now.game.players[0].level == 2


@pytest.mark.parametrize("leave", ["end_fight", "move_munchkin", "edit_monster"])
def test_a_fight_can_end_without_a_result(referee, fight, leave):
    fight()
    referee.do("play_card", team="munchkins", amount=5)
    fields = {
        "move_munchkin": {"player": "blue", "at": (0, 0)},
        "edit_monster": {"monster": referee.foe, "at": NEXT_DOOR},
    }
    now = referee.do(leave, **fields.get(leave, {}))
    assert now.events[-1] == events.FightEnded(cards=1)
    assert (now.game.stage, now.game.players[0].level) == ("movement", 1)


def test_a_helper_behind_a_wall_cannot_come_except_by_magic(referee, fight):
    fight()
    referee.do("set_link", at=HERE, side="E")
    assert referee.choose("invite", player="yellow").prompt.kind == "question"
    now = referee.tell(link="wall")
    assert not offered(now, "invite")
    assert referee.do("invite", player="yellow", by_magic=True).game.players[1].at == (1, 0)


def test_a_mate_copies_enhancers_and_needs_a_base(referee, fight):
    fight(level=4)
    referee.do("enhance", monster=referee.foe, level=5)
    referee.do("mate", monster=referee.foe)
    now = referee.roll("red")
    assert (totals(now)[1], [monster.base for monster in now.game.monsters]) == (18, ["yellow", "red"])


@pytest.mark.parametrize(("face", "outcome"), [(4, events.PowerWorked), (5, events.PowerFailed)])
def test_a_d10_power_works_on_your_level_or_less(referee, fight, face, outcome):
    fight(ana={"level": 4, "classes": ["thief"]})
    referee.choose("use_power", player="blue")
    assert outcome("blue") in referee.do("roll", kind="d10", values=[face]).events


def test_a_curse_from_bad_stuff_waits_for_the_next_fight(referee, fight):
    fight(level=9, dice=0)
    roll_out(referee, 1)
    referee.choose("resolve", winner="monsters")
    referee.choose("run_to", side="W")
    referee.roll(1)
    referee.do("add_effect", player="blue", kind="combat", amount=-5, once=True)
    assert len(referee.choose("suffer", bad_stuff="as_printed").game.players[0].effects) == 1


def test_leaving_by_magic_escapes_the_monsters_not_yet_rolled_for(referee, fight):
    fight(level=9, dice=0)
    referee.monster(HERE, "Gnat", dice=0)
    roll_out(referee, 1)
    referee.choose("resolve", winner="monsters")
    referee.choose("run_to", side="W")
    referee.roll(1)
    now = referee.do("move_munchkin", player="blue", at=NEXT_DOOR)
    assert now.events[1:] == [events.Escaped("blue", now.box.find("monster", "Gnat"))]


def test_one_shots_can_be_played_and_taken_back_until_the_result_is_taken(referee, fight):
    fight()
    roll_out(referee, 1)
    now = referee.do("play_card", team="munchkins", amount=5)
    assert events.Reminder("after_roll", "blue") in now.events
    assert (totals(referee.roll(3)), referee.prompt.kind) == ((7, 4), "won")
    assert referee.do("discard", card=now.game.fight.one_shots[0].id).prompt.kind == "lost"


def test_the_reward_promises_no_level_beyond_the_top(referee, fight):
    now = fight(ana={"level": 9}, scary=True, treasures=2)
    assert reward_for(now.read(), now.game.fight) == (1, 0, 2)


def test_a_helper_is_credited_with_the_kill(referee, fight):
    fight(dice=0)
    referee.choose("invite", player="yellow")
    roll_out(referee, 6, 6)
    assert [player.kills for player in referee.choose("resolve", winner="munchkins").game.players] == [1, 1, 0]


def test_strength_is_what_the_fight_counts(referee, fight):
    fight(ana={"level": 3, "gear": 2})
    now = referee.do("add_effect", player="blue", kind="combat", amount=-4)
    assert strength(referee.read(), referee.player("blue")) == totals(now)[0] == 1
