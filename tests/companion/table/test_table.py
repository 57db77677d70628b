"""One writer: ids, stale answers, undo, and many senders at once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.games import Refused, said

GEAR = {"type": "adjust", "player": "blue", "stat": "gear", "by": 1}


def outcome(players, command):
    try:
        players.post(command)
    except Refused as refused:
        return refused.code
    return "taken"


def test_a_repeated_id_is_applied_once_even_after_a_restart(server):
    server.players.new_game()
    for _ in range(2):
        server.players.post({**GEAR, "id": "same"})
    server.restart()
    assert server.players.post({**GEAR, "id": "same"})["game"]["players"][0]["gear"] == 1


def test_simultaneous_adjustments_all_count(players):
    seen = players.new_game()["revision"]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(players.post, [{**GEAR, "revision": seen}] * 60))
    assert players.player("blue")["gear"] == 60


def test_of_two_answers_to_one_prompt_one_wins_and_the_other_is_told(players):
    seen = players.new_game(6)["revision"]
    players.post(GEAR)
    answers = [{"type": "roll", "kind": "d6", "values": [face], "revision": seen} for face in range(1, 7)]
    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(lambda answer: outcome(players, answer), answers)) == ["stale"] * 5 + ["taken"]


def test_a_stale_tap_rolls_nothing_back(players):
    seen = players.new_game()["revision"]
    players.post(GEAR)
    assert outcome(players, {"type": "undo", "revision": seen}) == "stale"
    assert outcome(players, {"type": "set", "player": "blue", "stat": "gear", "to": 5, "was": 0}) == "changed_meanwhile"


def test_a_page_left_open_on_an_old_game_cannot_change_the_new_one(players):
    seen = players.new_game()["revision"]
    players.new_game()
    assert outcome(players, {**GEAR, "revision": seen}) == "old_game"


def test_undo_and_redo_reach_the_start_across_turns_and_restarts_and_say_what_they_do(server):
    players = server.players
    games = [players.new_game()["game"], players.choose("Ana starts")["game"]]
    for _ in range(20):
        games += [players.choose("End turn")["game"], players.choose("Purple")["game"]]
    assert players.state()["undo"] == "Bo rolls Purple"
    for expected in games[-2::-1]:
        assert players.do("undo")["game"] == expected
    assert outcome(players, {"type": "undo"}) == "nothing_to_undo"
    revision = players.state()["revision"]
    server.restart()
    assert (players.state()["revision"], players.state()["redo"]) == (revision, "Turn 1: Ana")
    for expected in games[1:]:
        assert players.do("redo")["game"] == expected
    players.do("undo")
    players.post(GEAR)
    assert outcome(players, {"type": "redo"}) == "nothing_to_redo"


def test_an_old_game_stays_saved_and_can_be_resumed(players):
    players.new_game()
    first = players.post(GEAR)["game"]
    players.new_game(3, "cards")
    assert [game["mode"] for game in players.call("/api/games")] == ["cards", "quest"]
    assert players.do("resume_game", game=first["id"])["game"] == first


def test_a_resumed_game_goes_on_with_what_the_box_has_learned_since(players):
    players.lay_out(rooms=[])
    room = players.room((1, 0), arrow_red=None)
    players.monster((1, 0))
    for answer in ("Ana starts", "End turn", "Red"):
        first = players.choose(answer)["game"]["id"]
    players.new_game()
    players.do("learn", subject=room, facts={"arrow_red": "none"})
    assert said(players.do("resume_game", game=first))[-1] == "Bo draws a DxM (start of turn)"


def test_roll_for_me_rolls_all_of_the_prompted_players_dice(players):
    players.lay_out(rooms=[])
    players.room((1, 0), icon_everyone=2)
    players.place("blue", (1, 0))
    players.choose("Ana starts")
    players.choose("Search")
    assert len(players.choose("Roll for me")["events"][0]["values"]) == 3


@pytest.mark.parametrize("is_restarted", [False, True])
def test_correcting_a_die_redoes_all_that_came_of_it(server, players, is_restarted):
    players.lay_out(rooms=[(2, 0), (1, 1)])
    players.room((1, 0), arrow_red="E", arrow_orange="S")
    players.do("set_link", at=(1, 0), side="E")
    players.monster((1, 0))
    for answer in ("Ana starts", "End turn", "Red", "Door"):
        players.choose(answer)
    assert players.post(GEAR)["game"]["monsters"][0]["at"] == [2, 0]
    if is_restarted:
        server.restart()
    game = players.do("correct_die", value="orange")["game"]
    assert (game["monsters"][0]["at"], game["players"][0]["gear"], game["links"]["1,0,E"]) == ([1, 1], 1, "door")
    assert players.do("correct_die", value="green")["game"]["monsters"][0]["at"] == [1, 0]
    assert players.do("undo")["game"] == game
    players.choose("End turn")
    assert outcome(players, {"type": "correct_die", "value": "red"}) == "no_throw"


def test_cards_add_up_within_a_fight_but_never_reach_the_next(players):
    players.new_game(3, "cards")
    players.choose("A monster!")
    card = {"type": "play_card", "team": "munchkins", "amount": 5, "revision": players.choose("1")["revision"]}
    invitations = [{"type": "invite", "player": helper, "revision": card["revision"]} for helper in ("red", "yellow")]
    assert [outcome(players, command) for command in (*invitations, card, card)] == ["taken", "stale", "taken", "taken"]
    players.do("end_fight")
    players.do("start_fight", player="blue")
    assert outcome(players, card) == "stale"


def test_a_correction_says_what_it_could_not_repeat(players):
    players.lay_out(rooms=[(2, 0)])
    players.room((1, 0), arrow_red="E")
    players.monster((1, 0))
    players.place("yellow", (2, 0))
    for answer in ("Ana starts", "End turn", "Red", "Munchkins +2"):
        players.choose(answer)
    players.do("set", player="blue", stat="gold", to=900, was=300)
    state = players.do("correct_die", value="green")
    assert (state["game"]["phase"], state["game"]["players"][0]["gold"]) == ("movement", 900)
    assert "not_repeated" in [event["kind"] for event in state["events"]]


def test_commands_together_are_one_step_with_one_id_and_one_undo(players):
    seen = players.new_game()["revision"]
    roll = {"type": "roll", "kind": "d6", "values": [3]}
    assert outcome(players, {"type": "together", "commands": [GEAR, {"type": "end_turn"}]}) == "not_a_choice"
    for _ in range(2):
        state = players.do("together", id="once", commands=[GEAR, roll, GEAR])
    assert (state["revision"], state["game"]["players"][0]["gear"]) == (seen + 1, 2)
    assert outcome(players, {"type": "together", "commands": [GEAR, roll], "revision": seen}) == "stale"
    assert players.do("correct_die", value=4)["game"]["players"][0]["gear"] == 2
    players.do("undo")
    assert players.do("undo")["game"]["players"][0]["gear"] == 0
