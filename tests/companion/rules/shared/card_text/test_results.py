"""What each result does, and at which moments."""

import pytest

from companion.rules.model import events, prompts, refusals
from companion.rules.shared.odds import odds
from companion.rules.shared.rewards import reward_for
from tests.referee import sums
from tests.text_table import A, B, TextTable, says

GAMES = pytest.mark.parametrize("mode", ["quest", "cards"])
HAT = {"bonus": 2, "slot": "headgear"}


@GAMES
@pytest.mark.parametrize(("counts", "total"), [("level", 4), ("gear", 15), ("armor", 7)])
def test_counts_leaves_only_levels_or_all_but_levels(mode, counts, total):
    items = {"Hat": HAT | {"text": [says("fight", {"bonus": 1})]}, "Mail": {"bonus": 3, "slot": "armor"}}
    table = TextTable(mode, monsters={"M": [says("fight", {"counts": counts})]}, items=items)
    table.place("blue", level=3, gear=4)
    table.give("Hat", "Mail")
    table.fight()
    table.do("invite", player="red")
    table.do("play_card", team="munchkins", amount=5)
    table.do("play_card", team="monsters", amount=2)
    assert table.totals == (total, 7)
    assert table.dice == ([1, 1] if mode == "quest" else [])


def test_dice_never_go_below_none_and_count_only_at_their_moment():
    table = TextTable(rooms={"A": [says("fight", {"dice": -3}), says("search", {"dice": 5, "bonus": 5})]})
    table.fight()
    assert (table.dice, table.totals[0]) == ([0], 1)


@GAMES
def test_help_that_is_forbidden_is_not_offered_and_a_card_overrules_that(mode):
    table = TextTable(mode, monsters={"M": [says("fight", {"forbid": "help"})]})
    table.fight()
    assert not table.offers("invite")
    with pytest.raises(refusals.CannotHelp):
        table.do("invite", player="red")
    assert table.do("invite", player="red", by_magic=True).game.fight.helper == "red"


@GAMES
def test_what_a_ban_on_help_depends_on_is_asked_before_help_is_offered(mode):
    table = TextTable(mode, monsters={"M": [says("fight", {"forbid": "help"}, if_={"is": ["male", "elf"]})]})
    table.fight()
    assert (table.player("blue").sex, table.offers("invite")) == ("female", True)


@GAMES
def test_a_helper_leaves_when_a_monster_that_forbids_help_joins(mode):
    table = TextTable(mode, monsters={"N": [says("fight", {"forbid": "help"})]})
    table.fight()
    table.do("invite", player="red")
    table.do("add_monster", name="N", **({"base": "blue"} if mode == "quest" else {}))
    assert table.game.fight.helper is None


@GAMES
def test_a_helpers_item_wins_ties(mode):
    table = TextTable(mode, items={"Coin": [says("always", {"wins_ties": True})]}, monsters={"M": {"level": 2}})
    table.give("Coin", player="red")
    table.fight()
    table.do("invite", player="red")
    if mode == "quest":
        assert odds(sums(table.position)).wins == 181 + 15
        table.do("announce")
        table.roll(1, 1)
        table.roll(2)
    assert table.prompt.kind == "won"


@GAMES
def test_a_monster_that_ignores_them_starts_no_fight_unless_they_choose(mode):
    text = [says("meet", {"ignores": True, "treasures": 1}, unless={"is": ["dwarf"]})]
    table = TextTable(mode, monsters={"M": text})
    assert (table.fight().game.fight, table.drawn("treasure")) == (None, 1)
    assert not table.offers("search") and not table.offers("deal")
    table.choose("look_for_trouble")
    assert (table.totals, table.drawn("treasure")) == ((1, 5), 0)


def test_ignoring_lasts_while_its_reason_holds_and_the_other_monsters_are_fought():
    table = TextTable(monsters={"M": [says("meet", {"ignores": True}, if_={"level_at_most": 2})], "N": {"level": 3}})
    table.fight("M", "N")
    assert table.totals == (1, 3)
    table.decide("munchkins")
    assert table.game.fight is None
    table.place("blue", level=3)
    table.place("blue", level=2)
    assert table.totals == (2, 5)


def test_an_item_or_a_room_makes_monsters_ignore_them_but_never_the_boss():
    table = TextTable(items={"Veil": [says("meet", {"ignores": True})]})
    table.give("Veil")
    table.place("blue", level=10)
    assert table.fight().game.fight is None
    table.do("walk", side="W")
    table.do("pick", kind="monster", name="M")
    table.roll("red")
    assert table.totals == (10, 20)


def test_meeting_happens_once_for_each_visit_and_not_to_a_helper():
    table = TextTable(monsters={"M": [says("meet", {"gold": -100})]})
    table.fight()
    table.do("invite", player="red")
    assert (table.stat("gold"), table.stat("gold", "red")) == (200, 300)
    table.place("blue", B)
    table.place("blue", A)
    assert table.stat("gold") == 100


def test_what_happens_in_a_fight_happens_once_to_each_fighter():
    room = [says("fight", {"health": -1}), says("fight", {"levels": 1}, if_={"level": "odd"})]
    table = TextTable(rooms={"A": [*room, says("fight", {"levels": 1}, if_={"level": "even"})]})
    table.fight()
    table.do("invite", player="red")
    table.do("play_card", team="munchkins", amount=1)
    assert [(table.stat("health", each), table.stat("level", each)) for each in ("blue", "red")] == [(3, 2), (3, 2)]


@GAMES
def test_a_win_gives_levels_and_cards_to_each_fighter_as_things_stood(mode):
    text = [says("win", {"levels": 1, "treasures": 2}, if_={"level": "odd"}), says("win", {"dxm": 3, "gold": 100})]
    table = TextTable(mode, monsters={"M": {"text": text, "scary": False}})
    table.place("blue", level=9 if mode == "quest" else 3)
    table.place("red", level=2)
    table.fight()
    table.do("invite", player="red")
    assert reward_for(table.read(), table.game.fight) == (1 if mode == "quest" else 2, 0, 3)
    table.decide("munchkins")
    assert (table.stat("level"), table.stat("level", "red"), table.drawn("treasure")) == (
        10 if mode == "quest" else 5,
        2,
        3,
    )
    assert table.drawn("dxm" if mode == "quest" else "door") == 3


@GAMES
@pytest.mark.parametrize("then", [{"levels": 5}, {"levels": 5, "remind": "Cheer"}])
@pytest.mark.parametrize(("fate", "level"), [("killed", 10), ("defeated", 9)])
def test_levels_on_a_win_reach_the_top_only_with_a_kill(mode, then, fate, level):
    table = TextTable(mode, monsters={"M": [says("win", then)]})
    table.place("blue", level=7)
    table.do("remove_monster", monster=table.fight().game.monsters[0].id, fate=fate)
    assert table.stat("level") == level
    assert table.game.winners == (["blue"] if (mode, level) == ("cards", 10) else None)


def test_a_card_game_monster_gives_the_levels_on_its_card():
    table = TextTable("cards", monsters={"M": {"levels": 2}})
    table.fight()
    table.decide("munchkins")
    assert (table.stat("level"), table.asked) == (3, [])


@GAMES
def test_run_away_modifiers_add_up_and_a_monsters_concern_it_alone(mode):
    monsters = {"M": [says("run_away", {"roll": -1})], "N": {"run_away": 1}}
    boots = [says("run_away", {"roll": 2}, unless={"monster": ["undead"]}), says("search", {"roll": 9})]
    table = TextTable(mode, monsters=monsters, items={"Boots": boots})
    table.give("Boots")
    table.fight("M", "N")
    assert table.decide("monsters").prompt.topic.needed == 4
    assert table.roll(4).prompt.topic.needed == 2


@GAMES
@pytest.mark.parametrize(
    ("monster", "item", "level"),
    [
        ([says("run_away", {"escapes": True}, if_={"level_at_most": 3})], [], 3),
        ([says("run_away", {"forbid": "escape"})], [says("run_away", {"roll": 9})], 1),
        ([says("fight", {"forbid": "escape"})], [says("run_away", {"escapes": True})], 1),
        ([], [says("always", {"escapes": True})], 3),
    ],
)
def test_escapes_and_a_ban_on_it_leave_no_roll(mode, monster, item, level):
    table = TextTable(mode, monsters={"M": [*monster, says("caught", {"levels": -2})]}, items={"Boots": item})
    table.give("Boots")
    table.place("blue", level=3)
    table.fight()
    assert (table.decide("monsters").game.fight, table.stat("level")) == (None, level)
    assert mode == "cards" or (table.stat("health"), table.player("blue").at) == (3, B)


def test_cards_beat_rooms_when_running_away():
    table = TextTable(rooms={"A": [says("run_away", {"forbid": "escape"})]}, monsters={"M": {"spares_level": 3}})
    table.fight()
    table.decide("monsters")
    assert any(isinstance(event, events.Escaped) for event in table.told)


@GAMES
def test_bad_stuff_is_confirmed_with_what_was_taught_likely_and_replaces_the_old_fact(mode):
    table = TextTable(mode, monsters={"M": {"bad_stuff": "death", "text": [says("caught", {"levels": -1})]}})
    table.place("blue", level=4)
    table.fight()
    table.decide("monsters")
    table.is_answering = False
    prompt = table.roll(1).prompt
    assert (prompt.kind, prompt.likely.bad_stuff, len(prompt.topic.taught)) == ("bad_stuff", "as_taught", 1)
    table.choose("suffer", bad_stuff="levels_2")
    assert (table.stat("level"), table.box[table.box.find("monster", "M")].facts["bad_stuff"]) == (2, "death")


@pytest.mark.parametrize(
    ("text", "blue", "health"),
    [
        ([{"levels": -1}], {}, 2),
        ([{"levels": -3}], {"level": 2}, 3),
        ([{"gold": -500}], {}, 3),
        ([{"gold": -100}], {"gold": 0}, 2),
        ([{"lose": "race"}, {"lose": "class"}], {}, 2),
        ([{"lose": "race"}, {"lose": "class"}], {"classes": ["thief"]}, 3),
        ([{"lose": "armor", "health": -1}], {}, 2),
        ([{"lose": "armor"}, {"remind": "Discard your hand"}], {}, 3),
        ([{"health": -1}, {"health": -1}], {}, 1),
        ([{"die": True}], {}, 0),
        ([{"health": -9}], {}, 0),
    ],
)
def test_bad_stuff_of_which_nothing_can_apply_is_one_hit(text, blue, health):
    table = TextTable(monsters={"M": [says("caught", then) for then in text]})
    table.place("blue", **blue)
    table.caught()
    assert (table.stat("health"), table.player("blue").dead) == (health, health == 0)
    assert table.stat("gold") >= 0 and table.stat("level") == 1


@pytest.mark.parametrize(("mode", "health"), [("quest", 2), ("cards", 4)])
def test_bad_stuff_for_someone_else_is_a_hit_in_quest_only(mode, health):
    table = TextTable(mode, monsters={"M": [says("caught", {"die": True}, if_={"is": ["elf"]})]})
    table.caught()
    assert (table.player("blue").health, table.player("blue").dead) == (health, False)


def test_a_room_and_an_item_add_to_any_bad_stuff():
    table = TextTable(
        rooms={"A": [says("caught", {"gold": -100})]},
        items={"Pad": [says("caught", {"health": 1})]},
        monsters={"M": {"bad_stuff": "hits_2"}},
    )
    table.give("Pad")
    table.caught()
    assert (table.stat("health"), table.stat("gold")) == (2, 200)


@GAMES
def test_losing_a_slot_takes_what_is_worn_there_and_conditions_are_weighed_first(mode):
    text = [says("caught", {"lose": "headgear"}), says("caught", {"levels": -1}, unless={"wears": "headgear"})]
    table = TextTable(mode, monsters={"M": text}, items={"Hat": HAT, "Club": {"bonus": 1, "slot": "one_hand"}})
    table.place("blue", level=3, gear=2)
    table.give("Hat", in_use=False)
    table.give("Hat", "Club")
    table.caught()
    assert [(item.name, item.in_use) for item in table.player("blue").items] == [("Hat", False), ("Club", True)]
    assert (table.stat("level"), table.game.piles) == (3, [])
    assert not any(isinstance(topic, prompts.WhichCard) for topic in table.asked)


@pytest.mark.parametrize(("answer", "gear", "health"), [({}, 3, 2), ({"gear": 2}, 1, 3)])
def test_unlisted_gear_that_leaves_bad_stuff_open_is_asked_about(answer, gear, health):
    table = TextTable(monsters={"M": [says("caught", {"lose": "headgear"})]})
    table.place("blue", gear=3)
    table.fight()
    table.decide("monsters")
    table.is_answering = False
    prompt = table.post(table.roll(1).prompt.likely).prompt
    assert (prompt.kind, prompt.likely.gear) == ("question", None)
    table.choose("choose", **answer)
    assert (table.stat("gear"), table.stat("health")) == (gear, health)


@pytest.mark.parametrize(
    ("then", "left"),
    [
        ({"lose": "hands"}, ["Hat", "Cart"]),
        ({"lose": "big"}, ["Hat", "Club"]),
        ({"lose": "best"}, ["Hat", "Cart"]),
        ({"lose": ["item", "item"]}, ["Club"]),
        ({"lose": "all"}, []),
        ({"lose_all": "wooden"}, ["Hat"]),
    ],
)
def test_which_items_are_lost(then, left):
    wooden = {"keywords": ["wooden"]}
    items = {"Hat": HAT, "Club": {"bonus": 4, "slot": "two_hands", **wooden}, "Cart": {"big": True, **wooden}}
    table = TextTable("cards", monsters={"M": [says("caught", then)]}, items=items)
    table.give(*items)
    table.caught()
    assert [item.name for item in table.player("blue").items] == left


@pytest.mark.parametrize(("face", "level", "is_dead"), [(1, 8, True), (4, 4, False), (6, 2, False)])
def test_one_die_decides_for_all_the_clauses_that_are_due(face, level, is_dead):
    text = [says("caught", {"die": True}, rolled=[1]), says("caught", {"levels": "-die"}, rolled=[4, 5, 6])]
    table = TextTable("cards", monsters={"M": text})
    table.place("blue", level=8)
    assert table.caught().prompt.kind == "roll_text"
    table.roll(face)
    assert (table.stat("level"), table.player("blue").dead) == (level, is_dead)


def test_a_penalty_from_bad_stuff_is_for_the_next_fight_alone():
    table = TextTable("cards", monsters={"M": [says("caught", {"bonus": -3})], "N": {}})
    table.caught()
    totals = []
    for _ in range(2):
        table.fight("N")
        totals.append(table.totals[0] - table.stat("level"))
        table.decide("munchkins")
    assert totals == [-3, 0]


@GAMES
def test_the_start_of_their_own_turn(mode):
    table = TextTable(mode, items={"Seed": [says("turn", {"levels": 3, "remind": "Water it"})]})
    table.give("Seed")
    levels = []
    for colour in ("blue", "red", "blue", "blue", "blue"):
        table.start(colour)
        levels.append(table.stat("level"))
    assert levels == [4, 4, 7, 9, 9]
    assert [event.clause.then.remind for event in table.told if isinstance(event, events.TextApplied)] == ["Water it"]


@pytest.mark.parametrize("when", ["always", "turn", ["always", "turn"]])
def test_moves_count_once_and_while_they_apply(when):
    table = TextTable(items={"Skates": [says(when, {"moves": 2})]})
    table.give("Skates")
    for _ in range(2):
        table.start()
    assert (table.stat("moves"), table.stat("moves", "red")) == (5, 3)


def test_maximum_health_comes_red_side_up_and_limits_healing():
    belt = [says("always", {"max_health": 2}), says("turn", {"health": 9})]
    table = TextTable(items={"Belt": belt})
    table.place("blue", health=2)
    belt = table.give("Belt")
    healths = [table.stat("health")]
    healths.append(table.start().game.players[0].health)
    healths.append(table.do("discard", card=belt).game.players[0].health)
    assert healths == [4, 6, 4]


def test_an_items_play_clause_happens_when_it_is_listed():
    table = TextTable(items={"Purse": [says("play", {"gold": 200})]})
    table.start()
    table.give("Purse")
    assert table.stat("gold") == 500
