"""Clauses in the dungeon: entering, searching, Deals, Powers, the Monster Turn and the expansion."""

import pytest

from companion.rules.model import events, refusals
from companion.rules.quest.forecast import forecast
from companion.rules.quest.searching import search_roll
from tests.referee import offered
from tests.text_table import A, B, C, TextTable, says

HURTS = [says("enter", {"health": -1})]
BARS = [says("monster_enters", {"forbid": "entry"}, if_={"monster": ["huge"]})]
HUGE = {"keywords": ["huge"]}


def test_entering_counts_by_any_means_but_not_for_staying_or_for_laying_out():
    table = TextTable(rooms={"A": HURTS, "B": HURTS})
    table.start()
    table.place("blue", A)
    assert table.stat("health") == 4
    table.do("walk", side="E")
    table.place("blue", A)
    assert table.stat("health") == 2
    table.place("red", B)
    table.place("blue", health=4)
    table.fight()
    table.do("invite", player="red")
    assert (table.stat("health"), table.stat("health", "red")) == (4, 2)
    table.do("invite")
    table.do("invite", player="red")
    table.do("invite")
    table.decide("monsters")
    table.roll(6)
    assert (table.player("blue").at, table.stat("health"), table.stat("health", "red")) == (B, 2, 2)


def test_a_room_that_is_explored_does_its_worst_before_the_monster_comes():
    table = TextTable(rooms={"D": [says("enter", {"health": -9})]})
    table.start()
    table.do("walk", side="N")
    table.do("pick", kind="room", name="D")
    assert table.player("blue").dead and table.game.piles[0].at == (1, -1)


def test_a_helper_who_dies_on_the_way_in_does_not_help():
    table = TextTable(rooms={"A": HURTS})
    table.place("red", B, health=1)
    table.fight()
    assert table.do("invite", player="red").game.fight.helper is None


def test_clauses_of_one_moment_add_up_before_anyone_dies():
    table = TextTable(rooms={"B": HURTS}, items={"Salve": [says("enter", {"health": 1})]})
    table.give("Salve")
    table.place("blue", health=1)
    table.start()
    table.do("walk", side="E")
    assert table.stat("health") == 1


def test_a_toll_is_paid_first_or_nothing_happens():
    table = TextTable(rooms={"B": [says("enter", {"levels": 1}, pay={"gold": 200})]})
    table.start()
    for side in "EWE":
        table.do("walk", side=side)
    assert (table.stat("level"), table.stat("gold")) == (2, 100)


def test_a_search_takes_dice_and_roll_and_shows_its_odds():
    room = {"search": -1, "text": [says("search", {"dice": 1, "gold": 50}), says("fight", {"dice": 5})]}
    table = TextTable(rooms={"A": room}, items={"Lamp": [says("search", {"roll": 2}), says("run_away", {"roll": 9})]})
    table.give("Lamp")
    table.start()
    table.do("search")
    roll = search_roll(table.read(), table.player("blue"))
    assert (roll.dice, roll.modifier, roll.monsters, roll.outcomes) == (2, 1, 5, 36)
    table.do("adjust_roll", player="blue", points=-1)
    table.roll(1, 2)
    assert (table.stat("gold"), table.game.adjustments) == (750, [])


def test_with_no_dice_a_monster_is_certain():
    table = TextTable(rooms={"A": {"icon_everyone": -1}})
    table.start()
    roll = search_roll(table.read(), table.player("blue"))
    assert roll.monsters == roll.outcomes == 1


def test_a_search_that_is_forbidden_is_not_offered_until_that_is_overruled():
    table = TextTable(rooms={"A": [says("search", {"forbid": "search"}, unless={"is": ["thief"]})]})
    table.place("red", classes=["thief"])
    assert offered(table.start("red"), "search") and not offered(table.start(), "search")
    assert offered(table.do("overrule", clause="room1,0#0"), "search")


@pytest.mark.parametrize(
    ("room", "blue", "is_offered"),
    [
        ({"deal": "none"}, {}, False),
        ({"deal": 1}, {}, True),
        ([says("deal", {"health": 1}, pay={"gold": 300})], {}, True),
        ([says("deal", {"health": 1}, pay={"gold": 400})], {}, False),
        ([says("deal", {"levels": 1}, pay={"gold": 100})], {"level": 8}, True),
        ([says("deal", {"levels": 1}, pay={"gold": 100})], {"level": 9}, False),
        ([says("deal", {"levels": -1, "gold": 500})], {}, False),
        ([says("deal", {"gold": 500}, pay={"items": 1})], {}, False),
        ([says("deal", {"gold": 500}, pay={"items": 1})], {"gear": 1}, True),
        ([says("deal", {"dxm": 2}, pay={"cards": 3})], {}, True),
        ([says("deal", {"dxm": 2}, if_={"is": ["elf"]})], {}, False),
        ([says("deal", {"dxm": 1}, pay={"gold": 200})] * 2, {}, False),
    ],
)
def test_which_deals_are_offered(room, blue, is_offered):
    table = TextTable(rooms={"A": room})
    table.place("blue", **blue)
    table.start()
    assert table.offers("deal") == is_offered


def test_a_deal_takes_its_move_and_price_and_gives_all_its_clauses_once_per_turn():
    text = [says("deal", {"treasures": 1}, pay={"gold": 100}), says("deal", {"treasures": 2}, if_={"is": ["human"]})]
    table = TextTable(rooms={"A": {"deal": 2, "deal_once": True, "text": text}}, options={"moves": 5})
    table.start()
    table.do("deal")
    assert (table.drawn("treasure"), table.stat("gold"), table.stat("moves"), table.offers("deal")) == (
        3,
        200,
        3,
        False,
    )


def test_named_deals_are_apart_and_items_pay_by_count_or_by_worth():
    text = [
        says("deal", {"gold": 100}, name="Pawn", pay={"items": 1}),
        says("deal", {"levels": 1}, name="Train", pay={"items": 500}),
    ]
    table = TextTable(rooms={"A": text}, items={"Cup": {"value": 300}})
    table.give("Cup", "Cup", "Cup", "Cup")
    table.start()
    table.choose("deal", name="Train")
    table.choose("deal", name="Pawn")
    assert (table.stat("level"), table.stat("gold"), len(table.player("blue").items)) == (2, 400, 1)
    assert [deal.name for deal in offered(table.position, "deal")] == ["Pawn"]


@pytest.mark.parametrize(("face", "total"), [(3, 7), (4, 3)])
def test_a_power_is_paid_for_and_does_what_it_was_taught_if_the_d10_works(face, total):
    table = TextTable(quest_wizard={"text": [says("power", {"bonus": 4}, name="Zap", pay={"gold": 100})]})
    table.place("blue", level=3, classes=["wizard"])
    table.fight()
    table.choose("use_power", player="blue")
    table.do("roll", kind="d10", values=[face])
    assert (table.totals[0], table.stat("gold")) == (total, 200)


def test_an_item_gives_a_power_and_a_clerics_lifts_a_curse():
    table = TextTable(items={"Wand": [says("power", {"gold": 100})]})
    table.give("Wand")
    table.place("blue", classes=["cleric"])
    table.do("add_effect", player="blue", kind="moves", amount=-1)
    for power in offered(table.start(), "use_power"):
        table.post(power)
        table.do("roll", kind="d10", values=[1])
    assert (table.stat("moves"), table.stat("gold")) == (3, 400)


@pytest.mark.parametrize(
    ("rooms", "monster", "start", "end"),
    [
        ({"B": BARS}, HUGE, A, A),
        ({"B": BARS}, {"keywords": []}, A, C),
        ({"A": BARS}, HUGE, A, C),
        ({"C": BARS}, HUGE | {"speed": "fast"}, A, B),
        ({"B": {"arrow_green": "none"}, "C": BARS}, HUGE | {"speed": "fast"}, A, B),
        ({"B": {"arrow_green": "none"}}, HUGE | {"speed": "fast"}, A, C),
        ({"B": BARS}, HUGE | {"passes_wall": True, "smashes_doors": True}, A, A),
        ({"B": [says("monster_enters", {"forbid": "entry"}, unless={"monster": ["tiny"]})]}, {}, A, A),
        ({"B": [says("monster_enters", {"forbid": "entry"}, if_={"level_at_most": 5})]}, {}, A, A),
    ],
)
def test_a_barred_monster_stops_as_at_a_link_that_it_cannot_pass(rooms, monster, start, end):
    table = TextTable(rooms=rooms, monsters={"M": monster})
    table.do("add_monster", at=start, name="M", base="red")
    assert table.monster_turn() == [end]
    assert table.game.monster_turn.paths["m1"].rooms[-1] == end


def test_a_room_bars_a_monster_out_of_the_darkness_and_in_the_forecast_and_its_door_stays_whole():
    known = HUGE | {"contrary": False, "smashes_doors": True}
    table = TextTable(rooms={"D": BARS, "B": {"arrow_green": "S"}}, monsters={"M": known})
    table.do("lay_room", at=(2, 3), name="D")
    table.do("set_link", at=B, side="S", link="door")
    table.do("add_monster", at=A, name="M", base="red")
    table.place("red", (0, 0))
    assert forecast(table.read()).rooms == {B: ["green"]}
    assert table.monster_turn() == [B]
    path = table.game.monster_turn.paths["m1"]
    assert (path.stop, path.barred_at, table.read().link(B, "S")) == ("barred", (2, 3), "door")


def test_the_keyword_is_asked_only_if_the_monster_gets_that_far_and_the_forecast_is_open_until_then():
    table = TextTable(
        rooms={"C": BARS}, monsters={"M": {"contrary": False, "smashes_doors": False, "passes_wall": False}}
    )
    table.do("add_monster", at=A, name="M", base="red")
    table.place("red", (0, 0))
    assert "green" in forecast(table.read()).unknown
    table.do("set_link", at=B, side="E", link="wall")
    assert (table.monster_turn(), table.facts_asked) == ([B], [])
    table.do("set_link", at=B, side="E", link="open")
    assert (table.monster_turn(), table.facts_asked) == ([C], ["keyword_huge"])


def test_a_room_acts_on_each_monster_that_comes_through():
    table = TextTable(
        rooms={"B": [says("monster_enters", {"die": True}, if_={"monster": ["undead"]})]},
        monsters={"M": {"undead": True}, "N": {}},
    )
    for name in "MN":
        table.do("add_monster", at=A, name=name, base="red")
    assert table.monster_turn() == [C]


def test_icons_for_a_sex_are_asked_for_only_with_the_expansion():
    asked = []
    for options in ({}, {"expansion": True}):
        table = TextTable(rooms={"A": {"icon_everyone": 0}}, options=options)
        table.fight()
        asked.append(table.facts_asked)
    assert asked == [[], ["icon_male"]]


@pytest.mark.parametrize(("face", "gold", "link"), [(2, 600, "cluttered"), (3, 700, "open")])
def test_a_cluttered_passageway_costs_two_moves_and_gives_gold_until_it_is_cleared(face, gold, link):
    table = TextTable(items={"Lamp": [says("search", {"roll": 1})]}, options={"expansion": True})
    table.give("Lamp")
    table.do("set_link", at=A, side="E", link="cluttered")
    table.start()
    table.do("walk", side="E")
    table.roll(face)
    assert (table.player("blue").at, table.stat("moves"), table.stat("gold")) == (B, 1, gold)
    assert table.read().link(A, "E") == link
    with pytest.raises(refusals.EntranceIsFixed):
        table.do("set_link", at=A, side="W", link="cluttered", mistaken=True)


def test_monsters_pass_a_cluttered_passageway_and_leave_it_so():
    table = TextTable(monsters={"M": {"smashes_doors": True}})
    table.do("set_link", at=A, side="E", link="cluttered")
    table.do("add_monster", at=A, name="M", base="red")
    assert (table.monster_turn(), table.read().link(A, "E")) == ([C], "cluttered")


def test_a_trap_concerns_everyone_in_the_room_gives_a_dxm_for_a_miss_and_is_followed_by_another_draw():
    pit = {"kind": "trap", "text": [says("play", {"health": -1}, rolled=[1, 2, 3])]}
    table = TextTable(cards={"Pit": pit})
    table.do("add_player", colour="green")
    table.start()
    table.post(*offered(table.do("start_fight", player="blue"), "play"))
    table.roll(2)
    assert (table.stat("health"), table.drawn("dxm")) == (3, 0)
    table.roll(5)
    assert (table.stat("health", "red"), table.drawn("dxm", "red"), table.prompt.kind) == (4, 1, "pick_monster")
    assert events.Reminder("trap", "blue") in table.do("play", kind="trap").events
