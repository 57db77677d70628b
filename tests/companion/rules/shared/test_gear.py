"""The optional list of items, through the API."""

import pytest

from companion.rules.shared.gear import broken_limits


def add(players, player="blue", name=None, in_use=True, **facts):
    state = players.do("add_item", player=player, name=name, facts=facts, in_use=in_use)
    return next(p for p in state["game"]["players"] if p["colour"] == player)["items"][-1]["id"]


def limits(server):
    play = server.table.view.position.read()
    return broken_limits(play, play.player("blue"))


def test_the_list_works_out_the_bonus_and_the_move_penalty(players):
    players.lay_out()
    add(players, bonus=3, big=True)
    ladder = add(players, bonus=2, big=True, in_use=False)
    assert [players.player("blue")[stat] for stat in ("gear", "moves")] == [3, 2]
    players.do("edit_item", item=ladder, in_use=True, cheat=True)
    assert [players.player("blue")[stat] for stat in ("gear", "moves")] == [5, 3]


@pytest.mark.parametrize(
    ("mode", "items", "broken"),
    [
        ("quest", [{"slot": "headgear"}] * 2, ["headgear"]),
        ("quest", [{"slot": "one_hand"}, {"slot": "two_hands"}], ["hands"]),
        ("quest", [{"in_use": False}] * 3, ["backpack"]),
        ("quest", [{"only": "elf"}], ["restricted"]),
        ("quest", [{"big": True}] * 2, []),
        ("cards", [{"in_use": False}] * 3, []),
        ("cards", [{"big": True}] * 2, ["big"]),
    ],
)
def test_a_broken_limit_is_pointed_out_and_a_cheat_lifts_it(server, players, mode, items, broken):
    players.new_game(3, mode)
    ids = [add(players, **item) for item in items]
    assert limits(server) == broken
    players.do("edit_item", item=ids[-1], cheat=True)
    assert limits(server) == []


def test_items_are_learned_into_the_box(players):
    players.lay_out()
    add(players, name="Pointy Hat", bonus=3, slot="headgear", value=400)
    players.new_game(3, "cards")
    add(players, name="pointy hat")
    item = players.player("blue")["items"][0]
    assert (item["name"], item["bonus"], item["slot"], item["value"]) == ("Pointy Hat", 3, "headgear", 400)


def test_items_sell_for_levels_with_no_change(players):
    players.lay_out()
    sold = [add(players, bonus=1, value=value) for value in (600, 700)]
    ana = players.do("buy_level", player="blue", items=sold)["game"]["players"][0]
    assert (ana["level"], ana["gold"], ana["gear"], ana["items"]) == (2, 300, 0, [])


def test_a_traded_item_is_used_only_if_it_fits(players):
    players.lay_out()
    add(players, "yellow", bonus=1, slot="armor")
    given = [add(players, bonus=4, slot="armor"), add(players, bonus=2, slot="footgear")]
    game = players.do("give", player="blue", to="yellow", items=given)["game"]
    assert [player["gear"] for player in game["players"]] == [0, 3]


def test_the_dead_leave_a_pile_for_another_to_pick_up(players):
    players.lay_out()
    add(players, bonus=4)
    players.do("die", player="blue")
    players.do("start_turn", player="yellow")
    bo = players.choose("Pick up")["game"]["players"][1]
    assert (bo["gear"], bo["gold"], bo["moves"]) == (4, 600, 2)
