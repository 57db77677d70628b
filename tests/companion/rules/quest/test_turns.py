"""A turn of Munchkin Quest outside combat, through the API."""

import pytest

from tests.games import Refused, said

HERE = (1, 0)


def labels(state):
    return [choice["label"] for choice in state["prompt"]["choices"]]


def moves(state):
    return state["game"]["players"][0]["moves"]


@pytest.fixture
def begin(players):
    def begin(count=2, room=None, ana=None, **options):
        players.lay_out(count, rooms=[], **options)
        players.room(HERE, **room or {})
        players.place("blue", HERE, **ana or {})
        return players.do("start_turn", player="blue")

    return begin


def test_the_highest_roll_starts_and_ties_roll_again(players):
    state = players.new_game(3)
    assert {"Cy draws 3 Treasures (starting hand)", "Cy draws 3 DxM (starting hand)"} < set(said(state))
    assert [(p["level"], p["health"], p["gold"], p["at"]) for p in state["game"]["players"]] == [
        (1, 4, 300, [0, 0])
    ] * 3
    assert players.roll(2, 5, 5)["prompt"]["text"] == "Bo: roll a die to see who starts"
    state = players.roll(1, 3)
    assert (state["game"]["turn"], said(state)[-1]) == ("red", "Cy draws a DxM (start of turn)")


def test_a_first_game_asks_only_what_matters_and_the_next_asks_nothing(players):
    def explore():
        players.new_game()
        players.choose("Ana starts")
        return players.choose("East: Explore")

    explore()
    players.choose("Open passageway")
    players.choose("1")
    assert "Ana draws a DxM (exploring)" in said(players.do("pick", kind="room", name="Café"))
    players.do("pick", kind="monster", name="Slug")
    assert "Bo draws a DxM (their colour was rolled)" in said(players.roll("yellow"))
    for answer in (
        "2",
        "0",
        "No icons for anyone",
        "Roll!",
        "6",
        "Take the reward",
        "2 Treasures, 1 level",
        "End turn",
    ):
        state = players.choose(answer)
    assert state["prompt"]["kind"] == "roll_monster_turn"

    assert labels(explore()) == ["A new room", "Café"]
    players.do("pick", kind="room", name=" CAFE")
    players.choose("Slug")
    state = players.roll("blue")
    assert (state["prompt"]["kind"], state["game"]["fight"]["reward"]["treasures"]) == ("fight", 2)
    assert labels(players.do("add_monster")) == ["A new monster"]


def test_undoing_an_answer_unlearns_it(players, begin):
    begin(room={"search": None})
    players.choose("Search")
    assert "Search" not in labels(players.choose("No Search"))
    assert players.do("undo")["prompt"]["text"] == "Cell 1 0: what is its search icon?"
    assert "search" not in players.call("/api/box")["rooms"][0]
    players.do("redo")
    assert players.call("/api/box")["rooms"][0]["search"] == "none"


def test_links_cost_moves_and_one_exit_can_always_be_taken(players, begin):
    begin(ana={"big_items": 3})
    players.room((2, 0))
    players.do("set_link", at=HERE, side="E", link="locked")
    state = players.do("set_link", at=HERE, side="N", link="wall")
    assert moves(state) == 1 and "North: Explore" not in labels(state)
    state = players.choose("East: Cell 2 0")
    assert moves(state) == 0 and not any(":" in label for label in labels(state))
    players.do("set", player="blue", stat="big_items", to=0)
    assert moves(players.do("add_effect", player="blue", kind="moves", amount=1)) == 1


def test_a_link_that_turns_out_too_dear_costs_nothing(players, begin):
    begin(room={"deal": 1})
    players.choose("Make the Deal")
    players.do("set_link", at=HERE, side="E")
    players.do("walk", side="E")
    state = players.choose("Hidden door")
    assert (moves(state), said(state)[-1]) == (2, "Ana has too few Moves: that costs 3")


@pytest.mark.parametrize(
    ("total", "gold", "treasures", "token"),
    [(2, 300, 0, None), (3, 400, 0, None), (4, 500, 0, None), (5, 100, 1, "ransacked"), (6, 300, 1, "ransacked"),
     (8, 500, 1, "ransacked"), (9, 0, 2, "looted_out"), (10, 500, 2, "looted_out"), (12, 0, 3, "looted_out")],
)  # fmt: skip
def test_the_search_table(players, begin, total, gold, treasures, token):
    begin(room={"icon_everyone": 1})
    players.choose("Search")
    players.roll(total // 2)
    state = players.roll(total - total // 2)
    drawn = sum(event["count"] for event in state["events"] if event["kind"] == "draws")
    assert (state["game"]["players"][0]["gold"] - 300, drawn, state["game"]["rooms"][1]["token"]) == (
        gold,
        treasures,
        token,
    )
    assert moves(state) == 2 and "Search" not in labels(state)


def test_ransacked_twice_is_looted_out(players, begin):
    begin(room={"search": 2})
    players.do("set_token", at=HERE, token="ransacked")
    players.choose("Search")
    assert players.roll(5)["game"]["rooms"][1]["token"] == "looted_out"
    assert "Search" not in labels(players.do("start_turn", player="blue"))


@pytest.mark.parametrize(("modifier", "die"), [(0, 1), (1, 6), (-2, 1)])
def test_a_search_that_finds_a_monster_picks_up_only_after_the_fight(players, begin, modifier, die):
    begin(room={"search": modifier})
    players.teach("Slug", dice=0)
    players.do("drop", player="blue", gold=200)
    players.choose("Search")
    players.roll(die)
    for answer in ("Slug", "Blue", "Roll!", "6"):
        assert players.choose(answer)["game"]["piles"]
    state = players.choose("Take the reward")
    assert (state["game"]["piles"], state["game"]["players"][0]["gold"]) == ([], 300)


def test_a_deal_may_be_once_per_turn(players, begin):
    begin(room={"deal": 1, "deal_once": None})
    players.choose("Make the Deal")
    players.choose("Make the Deal")
    state = players.choose("Yes")
    assert moves(state) == 2 and "Make the Deal" not in labels(state)


def test_bases_run_out(players, begin):
    begin(3, bases=1)
    players.room((2, 0))
    for name, level, base in (("Ant", 5, "blue"), ("Bee", 2, "yellow")):
        players.monster((2, 0), name, base, level=level)
    players.do("add_monster", at=(2, 0), subject=players.teach("Cat", level=5))
    state = players.roll("blue")
    assert "Ana draws a DxM (their colour was rolled)" in said(state)
    assert state["game"]["monsters"][-1]["base"] == "red"
    players.do("add_monster", at=(2, 0), name="Dog")
    assert labels(players.roll("purple")) == ["Blue", "Red"]
    assert [(m["name"], m["base"]) for m in players.choose("Red")["game"]["monsters"]] == [
        ("Bee", "yellow"),
        ("Dog", "red"),
    ]


@pytest.mark.parametrize(("count", "rooms"), [(4, 24), (5, 33)])
def test_once_the_rooms_run_out_a_monster_is_free(players, count, rooms):
    players.lay_out(count)
    for x in range(2, rooms):
        players.do("lay_room", at=(x, 0))
    assert "North: Explore" in labels(players.do("start_turn", player="blue"))
    assert not any("Explore" in label for label in labels(players.do("lay_room", at=(rooms, 0))))
    players.do("walk", side="E")
    assert players.choose("Draw a monster")["prompt"]["kind"] == "pick_monster"


@pytest.mark.parametrize(
    ("levels", "charity"),
    [
        ((3, 1, 2), "gives cards over five to Bo"),
        ((3, 2, 2), "gives cards over five to Bo, Cy"),
        ((2, 2, 3), "discards"),
    ],
)
def test_charity_names_who_receives(players, begin, levels, charity):
    begin(3)
    for colour, level in zip(("blue", "yellow", "red"), levels, strict=True):
        players.place(colour, level=level)
    assert said(players.choose("End turn"))[0].startswith(f"Charity: Ana {charity}")


def test_levels_are_bought_and_sacrificed_and_gold_is_traded(players, begin):
    begin(ana={"gold": 900, "health": 1})
    with pytest.raises(Refused, match="That costs 1000, and there is only 900"):
        players.do("buy_level", player="blue")
    players.do("give", player="yellow", to="blue", gold=200)
    players.do("buy_level", player="blue", worth=400)
    players.do("buy_level", player="blue", worth=1500)
    ana = players.do("sacrifice_level", player="blue")["game"]["players"][0]
    assert (ana["level"], ana["gold"], ana["health"]) == (2, 500, 4)


def test_extra_health_is_a_red_token_and_goes_with_its_card(players, begin):
    begin()
    ana = players.do("add_effect", player="blue", kind="max_health", amount=1)["game"]["players"][0]
    assert ana["health"] == 5
    assert players.do("discard", card=ana["effects"][0]["id"])["game"]["players"][0]["health"] == 4


def test_house_rules(players, begin):
    state = begin(moves=5, one_new_room=True, fewer_dxm=True, starting_level=3, forecast=False)
    assert (moves(state), state["game"]["players"][1]["level"]) == (5, 3)
    players.teach("Slug")
    for answer in ("East: Explore", "A new room", "Slug"):
        players.choose(answer)
    assert not any("DxM" in line for line in said(players.roll("yellow")))
    state = players.do("end_fight")
    assert state["game"]["forecast"] is None and not any("Explore" in label for label in labels(state))
    state = players.do("set_options", options={"forecast": True})
    assert state["game"]["forecast"]["unknown"] and state["game"]["options"]["moves"] == 5


def test_rooms_and_players_can_be_rearranged(players, begin):
    begin(3)
    players.room((2, 0))
    players.monster((2, 0))
    game = players.do("move_room", at=HERE, to=(2, 0))["game"]
    assert (game["players"][0]["at"], game["monsters"][0]["at"]) == ([2, 0], [1, 0])
    assert players.do("remove_room", at=(2, 0))["game"]["players"][0]["at"] == [0, 0]
    assert players.do("remove_player", player="blue")["game"]["turn"] == "yellow"
    game = players.do("add_player", colour="green", name="Di")["game"]
    assert [player["name"] for player in game["players"]] == ["Bo", "Cy", "Di"]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({"type": "adjust", "player": "yellow", "stat": "level", "by": -1}, "below_level_one"),
        ({"type": "sacrifice_level", "player": "yellow"}, "below_level_one"),
        ({"type": "edit_monster", "monster": "m1", "facts": {"level": 0}}, "below_level_one"),
        ({"type": "adjust", "player": "blue", "stat": "level", "by": 2}, "above_top_level"),
        ({"type": "adjust", "player": "blue", "stat": "level", "by": 1}, "top_level_needs_kill"),
        ({"type": "buy_level", "player": "blue", "worth": 1000}, "top_level_needs_kill"),
        ({"type": "win_by_card", "player": "blue"}, "top_level_needs_kill"),
        ({"type": "move_room", "at": (0, 0), "to": (5, 5)}, "entrance_is_fixed"),
        ({"type": "remove_room", "at": (0, 0)}, "entrance_is_fixed"),
        ({"type": "lay_room", "at": (0, 0)}, "entrance_is_fixed"),
        ({"type": "set_link", "at": HERE, "side": "W", "link": "wall"}, "entrance_is_fixed"),
        ({"type": "edit_monster", "monster": "m1", "at": (0, 0)}, "no_monster_in_entrance"),
        ({"type": "add_monster", "at": (0, 0)}, "no_monster_in_entrance"),
    ],
)
def test_the_fixed_rules_are_refused_by_name(players, begin, command, code):
    begin(ana={"level": 9})
    players.room((2, 0))
    players.monster((2, 0))
    before = players.state()
    with pytest.raises(Refused) as refused:
        players.post(command)
    assert (refused.value.status, refused.value.code) == (409, code)
    assert refused.value.message.startswith("Fixed rule")
    assert players.state() == before
