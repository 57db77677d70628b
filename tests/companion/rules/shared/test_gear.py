"""The optional list of items, selling, trading and piles."""

import pytest

from companion.rules.model import events, refusals
from companion.rules.shared.gear import broken_limits
from tests.referee import moves


def limits(referee):
    play = referee.read()
    return broken_limits(play, play.player("blue"))


def test_the_list_works_out_the_bonus_and_the_move_penalty(referee):
    referee.lay_out()
    referee.item(bonus=3, big=True)
    ladder = referee.item(bonus=2, big=True, in_use=False)
    assert [referee.player("blue").bonus, moves(referee)] == [3, 2]
    referee.do("edit_item", item=ladder, in_use=True, cheat=True)
    assert [referee.player("blue").bonus, moves(referee)] == [5, 3]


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
def test_a_broken_limit_is_pointed_out_and_a_cheat_lifts_it(referee, mode, items, broken):
    referee.new_game(3, mode)
    ids = [referee.item(**item) for item in items]
    assert limits(referee) == broken
    referee.do("edit_item", item=ids[-1], cheat=True)
    assert limits(referee) == []


def test_items_are_learned_into_the_box(referee):
    referee.lay_out()
    referee.item(name="Pointy Hat", bonus=3, slot="headgear", value=400)
    referee.new_game(3)
    referee.item(name="pointy hat")
    item = referee.player("blue").items[0]
    assert (item.name, item.bonus, item.slot, item.value) == ("Pointy Hat", 3, "headgear", 400)


def test_items_sell_for_levels_with_no_change(referee):
    referee.lay_out()
    sold = [referee.item(bonus=1, value=value) for value in (600, 700)]
    ana = referee.do("buy_level", player="blue", items=sold).game.players[0]
    assert (ana.level, ana.gold, ana.bonus, ana.items) == (2, 300, 0, [])


def test_a_traded_item_is_used_only_if_it_fits(referee):
    referee.lay_out()
    referee.item("yellow", bonus=1, slot="armor")
    given = [referee.item(bonus=4, slot="armor"), referee.item(bonus=2, slot="footgear")]
    game = referee.do("give", player="blue", to="yellow", items=given).game
    assert [player.bonus for player in game.players] == [0, 3]


def test_the_dead_leave_a_pile_for_another_to_pick_up(referee):
    referee.lay_out()
    referee.item(bonus=4)
    referee.do("start_turn", player="yellow")
    referee.do("die", player="blue")
    bo = referee.choose("pick_up").game.players[1]
    assert (bo.bonus, bo.gold, moves(referee, "yellow")) == (4, 600, 2)


@pytest.fixture
def ana(referee):
    """Gives Ana as she stands, in her own turn."""
    referee.lay_out()
    referee.do("start_turn", player="blue")
    return lambda: referee.player("blue")


def test_defaults_fill_gaps_and_never_overwrite_a_known_item(referee, ana):
    referee.item("yellow", "Ladle", bonus=3)
    referee.do("add_item", player="blue", name="ladle", defaults={"bonus": 1, "value": 100}, in_use=False)
    referee.do("add_item", player="blue", name="Fork", defaults={"bonus": 1})
    assert [(item.bonus, item.value, item.in_use) for item in ana().items] == [(3, 100, False), (1, 0, True)]
    assert referee.box[referee.box.find("item", "Ladle")].facts["bonus"] == 3
    referee.do("add_item", player="blue", name="Ladle", facts={"bonus": 4}, defaults={"bonus": 1})
    assert ana().items[-1].bonus == 4


@pytest.mark.parametrize(("level", "asked", "bought", "lost"), [(1, None, 2, 200), (1, 1, 1, 1200), (8, None, 1, 1200)])
def test_a_sale_buys_what_it_can_and_says_what_is_lost(referee, ana, level, asked, bought, lost):
    referee.place("blue", level=level)
    now = referee.do("buy_level", player="blue", worth=2200, levels=asked)
    assert (ana().level, ana().gold, now.events[-1]) == (level + bought, 300, events.ChangeLost("blue", lost))


def test_selling_unlisted_items_takes_their_gear_or_reminds(referee, ana):
    referee.place("blue", gear=5, big_items=1)
    reminder = events.Reminder("sold_gear", "blue")
    assert reminder in referee.do("buy_level", player="blue", worth=1000).events
    assert reminder not in referee.do("buy_level", player="blue", worth=1000, gear=3, big_items=1).events
    assert (ana().bonus, ana().big_load) == (2, 0)
    with pytest.raises(refusals.NotEnough):
        referee.do("buy_level", player="blue", worth=1000, gear=3)


@pytest.mark.parametrize("how", [{"type": "die"}, {"type": "drop", "gear": 4, "big_items": 2}])
def test_a_pile_keeps_unlisted_gear_and_big_items(referee, ana, how):
    referee.place("yellow", gear=4, big_items=2)
    referee.do(**how, player="yellow")
    now = referee.choose("pick_up")
    assert [(player.bonus, player.big_load) for player in now.game.players] == [(4, 2), (0, 0)]
    assert events.Reminder("pile_gear", "blue") in now.events


@pytest.mark.parametrize("how", ["discard", "edit_item", "drop", "give", "buy_level"])
def test_gear_set_below_the_listed_items_leaves_nothing_hidden(referee, ana, how):
    sword = referee.item(bonus=3, value=1000)
    referee.do("set", player="blue", stat="gear", to=0)
    assert ana().bonus == 0
    own = {"player": "blue", "items": [sword]}
    fields = {"discard": {"card": sword}, "edit_item": {"item": sword, "in_use": False}, "give": own | {"to": "yellow"}}
    referee.do(how, **fields.get(how, own))
    assert ana().bonus == 0


def test_gear_that_was_negative_before_an_item_is_so_after_it(referee, ana):
    referee.place("blue", gear=-1)
    referee.do("discard", card=referee.item(bonus=3))
    assert ana().bonus == -1


def test_a_slip_of_the_gear_buttons_is_undone_by_the_other_one(referee, ana):
    sword = referee.item(bonus=3)
    for by in (-1, 1):
        referee.do("adjust", player="blue", stat="gear", by=by)
    assert ana().bonus == 3
    referee.do("discard", card=sword)
    assert ana().bonus == 0


def test_the_dead_take_trade_and_buy_nothing(referee, ana):
    sword = referee.item("yellow", bonus=3)
    referee.do("die", player="yellow")
    for command in (
        {"type": "take_item", "player": "yellow", "item": sword},
        {"type": "give", "player": "blue", "to": "yellow", "gold": 100},
        {"type": "buy_level", "player": "yellow", "worth": 1000},
        {"type": "use_power", "player": "yellow"},
    ):
        with pytest.raises(refusals.IsDead):
            referee.do(**command)


@pytest.mark.parametrize(
    "command", [{"type": "give", "to": "yellow"}, {"type": "give", "to": "blue", "gold": 100}, {"type": "drop"}]
)
def test_nothing_cannot_change_hands(referee, ana, command):
    with pytest.raises(refusals.NothingChosen):
        referee.do(**command, player="blue")


def test_items_cannot_pile_up_without_end_by_changing_hands(referee, monkeypatch):
    monkeypatch.setattr("companion.rules.shared.gear.MAX_CARDS", 3)
    referee.lay_out()
    for _ in range(3):
        referee.do("give", player="blue", to="yellow", items=[referee.item()])
    with pytest.raises(refusals.TooMany):
        referee.item()
