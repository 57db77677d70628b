"""Munchkin Quest from the first roll to its end, by the prompt's choices."""

import pytest

from companion.rules.model import events, prompts, refusals
from companion.rules.shared.rewards import reward_for
from tests.games import plain
from tests.referee import moves, offered, totals


def pass_turns(referee):
    for _ in range(2):
        referee.choose("end_turn")
        referee.roll("purple")


def roll_out(referee, *dice, winner="munchkins"):
    referee.choose("announce")
    for die in dice:
        referee.choose("roll", kind="d6", values=[die])
    return referee.choose("resolve", winner=winner)


def to_the_boss(referee, is_bo_ten=False):
    """Ana kills her way east to Level 10 and walks home, with Bo, an Elf, helping or waiting."""
    referee.new_game()
    referee.do("learn", subject="general", facts=plain("general"))
    referee.do("learn", subject="entrance", facts=plain("entrance"))
    referee.teach("Ogre", scary=True, dice=1, treasures=2)
    referee.roll(6, 1)
    referee.place("yellow", races=["elf"])
    rooms = 9 if is_bo_ten else 5
    for room in range(rooms):
        if room and room % 3 == 0:
            pass_turns(referee)
        referee.choose("walk", side="E")
        if room:
            referee.tell(link="door")
        referee.choose("pick", kind="room")
        referee.pick("monster", "Ogre")
        referee.roll("yellow")
        referee.tell(icon_everyone=0)
        if is_bo_ten:
            referee.choose("invite", player="yellow")
        now = roll_out(referee, *[6] * (1 + is_bo_ten), 1)
    assert events.LevelTen("blue") in now.events
    for _ in range(rooms):
        if not moves(referee):
            pass_turns(referee)
        now = referee.choose("walk", side="W")
    assert events.BossAppeared("blue") in now.events
    referee.pick("monster", "Ogre")
    now = referee.roll("yellow")
    assert totals(now)[1] == 20 and now.game.monsters[0].boss
    return now


def test_a_win(referee):
    now = to_the_boss(referee)
    assert not offered(now, "invite") and reward_for(now.read(), now.game.fight) == (0, 0, 0)
    for _ in range(2):
        referee.choose("play_card", team="munchkins", amount=5)
    now = roll_out(referee, 4, 3)
    assert (now.game.winners, now.prompt.topic) == (["blue"], prompts.Over(["blue"]))
    assert referee.post(now.prompt.choices[0]).game.winners is None


def test_a_shared_win(referee):
    to_the_boss(referee, is_bo_ten=True)
    referee.do("move_munchkin", player="yellow", at=(1, 0))
    referee.choose("invite", player="yellow")
    assert roll_out(referee, 2, 2, 3).game.winners == ["blue", "yellow"]


def test_a_lost_boss_fight(referee):
    boss = to_the_boss(referee).game.monsters[0].id
    for command in (
        {"type": "edit_monster", "monster": boss, "at": (1, 0)},
        {"type": "edit_monster", "monster": boss, "name": "Kitten"},
        {"type": "remove_monster", "monster": boss},
        {"type": "ignore", "monster": boss},
        {"type": "end_fight"},
        {"type": "move_munchkin", "player": "blue", "at": (1, 0)},
        {"type": "start_turn", "player": "yellow"},
    ):
        with pytest.raises(refusals.BossMustFight):
            referee.do(**command)
    referee.do("add_monster", subject=referee.teach("Imp", dice=0), base="blue")
    roll_out(referee, 6, 1, winner="monsters")
    referee.roll(5)
    game = referee.roll(5).game
    ana = game.players[0]
    assert (ana.level, ana.health, ana.at, game.monsters, game.winners) == (9, 2, (1, 0), [], None)


def test_losing_to_the_company_of_a_boss_that_a_card_killed_is_losing_to_the_boss(referee):
    boss = to_the_boss(referee).game.monsters[0].id
    referee.do("add_monster", subject=referee.teach("Imp", level=20, dice=0), base="blue")
    referee.do("remove_monster", monster=boss, fate="killed")
    roll_out(referee, 1, winner="monsters")
    game = referee.roll(5).game
    assert (game.players[0].level, game.players[0].health, game.winners) == (9, 3, None)


def test_all_dead(referee):
    referee.lay_out()
    referee.place("yellow", (1, 0))
    referee.monster((1, 0), level=20, dice=0)
    referee.do("start_turn", player="yellow")
    referee.choose("invite", player="blue")
    roll_out(referee, 1, 1, winner="monsters")
    for _ in range(2):
        referee.roll(1)
        now = referee.choose("suffer", bad_stuff="death")
    assert (now.game.winners, now.prompt.topic) == ([], prompts.Over([]))
    with pytest.raises(refusals.GameOver):
        referee.do("adjust", player="blue", stat="gear", by=1)


def test_a_game_in_progress_may_start_at_level_ten(referee):
    referee.lay_out()
    referee.place("blue", level=10)
    assert referee.choose("start_turn", player="blue").prompt.kind == "pick_boss"
