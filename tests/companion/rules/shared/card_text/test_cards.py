"""Playing any card, `use` buttons, adjusting and keeping a roll, and notes."""

import pytest

from companion.rules.model import events, refusals
from companion.rules.model.clauses import clause
from companion.rules.model.text import MAX_CLAUSES
from companion.rules.shared.card_text.keeping import keeps
from companion.rules.shared.card_text.notes import notes
from companion.rules.shared.card_text.playing import known_cards, targets
from tests.referee import offered, sums
from tests.text_table import A, B, C, TextTable, says

GAMES = pytest.mark.parametrize("mode", ["quest", "cards"])


def does(**then):
    return {"text": [says("play", then)]}


@GAMES
def test_races_classes_levels_and_items_are_played_on_anyone(mode):
    table = TextTable(mode)
    table.start()
    for card in (
        {"name": " ELF"},
        {"kind": "half_breed"},
        {"subject": "quest_dwarf"},
        {"kind": "class", "name": "thief"},
    ):
        table.do("play", player="red", **card)
    table.do("play", player="red", kind="go_up_a_level")
    table.do("play", player="red", kind="item", facts={"bonus": 3, "only": "wizard"})
    red = table.player("red")
    assert (red.traits, red.level, red.bonus) == (["elf", "dwarf", "thief"], 2, 0)
    assert table.do("play", player="red", kind="cheat").game.players[1].bonus == 3
    table.place("red", level=9)
    with pytest.raises(refusals.TopLevelNeedsKill):
        table.do("play", player="red", kind="go_up_a_level")


@GAMES
def test_a_named_card_is_kept_for_its_own_game_and_picked_again(mode):
    table = TextTable(mode)
    table.place("red", level=5)
    table.do("play", player="red", kind="curse", name="Hiccups", facts=does(levels=-1))
    table.do("play", player="red", name="hiccups")
    table.do("play", player="red", kind="curse", facts=does(levels=-9))
    assert table.stat("level", "red") == 1
    [card] = [known for known in known_cards(table.read()) if known.subject.startswith("card-")]
    assert targets(card) == ["player"]
    table.new_game(2, "cards" if mode == "quest" else "quest")
    assert card not in known_cards(table.read())


@GAMES
def test_one_shots_and_enhancers_are_named_in_the_sum(mode):
    runt = {"kind": "enhancer", "bonus": -2, "treasures": -1, "text": [says("win", {"treasures_at_least": 1})]}
    salt = {"kind": "one_shot", "bonus": 2, "text": [says("fight", {"bonus": 3}, if_={"monster": ["slimy"]})]}
    table = TextTable(mode, cards={"Runt": runt, "Salt": salt}, monsters={"M": {"keywords": ["slimy"]}})
    table.fight()
    table.do("play", name="Runt")
    tally = sums(table.do("play", name="Salt"))
    assert table.totals == (6, 3)
    assert [line.detail for line in (*tally.munchkins.lines, *tally.monsters.lines)] == [
        None,
        "Salt",
        "Salt",
        None,
        "Runt",
    ]
    table.decide("munchkins")
    assert (table.drawn("treasure"), table.player("blue").effects) == (1, [])


def test_a_lasting_curse_stays_until_its_fight_its_slot_or_a_lifting():
    gloom = {"kind": "curse", "lasts": "next_fight", "text": [says("fight", {"bonus": -1})]}
    nest = {"kind": "curse", "slot": "headgear", "text": [says("fight", {"bonus": -2})]}
    limp = {"kind": "curse", "text": [says("always", {"roll": -1})]}
    table = TextTable("cards", cards={"Gloom": gloom, "Nest": nest, "Limp": limp})
    for name in ("Gloom", "Nest", "Limp"):
        table.do("play", name=name)
    table.fight()
    assert table.totals[0] == -2
    assert table.decide("monsters").prompt.topic.needed == 6
    names = [[effect.name for effect in table.roll(6).game.players[0].effects]]
    for then in ({"lose": "headgear"}, {"lifts": True}):
        names.append([effect.name for effect in table.do("play", facts=does(**then)).game.players[0].effects])
    assert names == [["Nest", "Limp"], ["Limp"], []]


def test_a_card_for_everyone_wins_for_all_whom_it_takes_to_the_top_only_if_it_says_so():
    table = TextTable("cards")
    for colour in ("blue", "red"):
        table.place(colour, level=9)
    table.do("play", facts={"text": [says("play", {"levels": 1}, whom="everyone")]})
    assert (table.stat("level"), table.game.winners) == (9, None)
    table.do("play", facts={"text": [says("play", {"levels": 1, "may_win": True}, whom="everyone")]})
    assert table.game.winners == ["blue", "red"]


def test_cards_move_munchkins_and_monsters_and_make_walls_within_the_fixed_rules():
    table = TextTable()
    monster = table.fight(at=C).game.monsters[0].id
    table.do("play", player="red", facts=does(sends="munchkin"), at=C)
    table.do("play", monster=monster, facts=does(sends="monster"), at=B)
    table.do("play", facts=does(link="wall"), at=A, side="E")
    assert (table.player("red").at, table.game.monsters[0].at, table.read().link(B, "W")) == (C, B, "wall")
    with pytest.raises(refusals.NoMonsterInEntrance):
        table.do("play", facts=does(sends="monster"), at=(0, 0))
    with pytest.raises(refusals.EntranceIsFixed):
        table.do("play", facts=does(link="wall"), at=A, side="W")
    with pytest.raises(refusals.NeedsTarget):
        table.do("play", facts=does(sends="munchkin"))


def test_a_card_removes_the_monsters_that_it_is_for():
    table = TextTable("cards", monsters={"M": {"keywords": []}, "N": {"keywords": ["plant"], "level": 9}})
    table.fight("M", "N")
    table.do("play", facts={"text": [says("play", {"removes": "killed"}, if_={"monster": ["plant"]})]})
    assert table.totals == (1, 5)
    table.decide("munchkins")
    assert table.stat("level") == 3


def test_the_card_game_keeps_its_monsters_apart_and_a_bare_level_stays_one_tap():
    table = TextTable(monsters={"M": {"level": 12}})
    table.is_answering = False
    table.new_game(2, "cards")
    table.do("start_fight", player="blue")
    assert not table.offers("edit_monster")
    table.tell(level=3)
    table.do("edit_monster", monster=table.game.monsters[0].id, name="M")
    table.do("end_fight")
    table.do("start_fight", player="blue")
    table.post(*offered(table.position, "edit_monster"))
    assert table.totals == (1, 3)
    assert table.box[table.box.find("monster", "M", "quest")].facts["level"] == 12


def test_a_warrior_goes_berserk_three_times_in_each_fight():
    table = TextTable("cards")
    table.place("blue", classes=["warrior"])
    for _ in range(2):
        assert not table.offers("use")
        table.fight()
        for _ in range(3):
            [berserk] = offered(table.position, "use")
            table.post(berserk)
        assert (table.totals, table.offers("use")) == ((4, 5), False)
        assert events.MustDiscard("blue", 1) in table.told
        with pytest.raises(refusals.CannotUse):
            table.post(berserk)
        table.do("end_fight")


def test_a_use_is_paid_for_first_and_offered_only_if_it_can_be_and_gives_what_it_may():
    items = {
        "Tome": [says("use", {"levels": 1}, pay={"gold": 200})],
        "Tonic": [says("use", {"health": 2}, pay={"itself": True})],
    }
    table = TextTable(items=items)
    table.give("Tome", "Tonic")
    table.place("blue", health=1, level=8, gold=500)
    table.start()
    for use in offered(table.position, "use"):
        table.post(use)
    assert [table.stat(stat) for stat in ("level", "gold", "health")] == [9, 300, 3]
    assert (len(table.player("blue").items), table.offers("use")) == (1, False)
    table.place("blue", level=2, gold=100)
    assert not table.offers("use")


def test_a_bystander_uses_a_power_on_a_fighter_and_steals_on_their_own_turn():
    jab = says("use", {"bonus": -2}, name="Jab", whom="other", times=1)
    filch = [says("use", {"steals": "small"}, name="Filch", rolled=[5, 6])]
    table = TextTable("cards", cards_thief={"text": [jab, *filch]}, items={"Pin": {"bonus": 1}, "Cart": {"big": True}})
    table.place("red", classes=["thief"])
    table.give("Cart", "Pin")
    table.post(*offered(table.fight(), "use"))
    assert (table.totals[0], table.offers("use")) == (0, False)
    table.post(*offered(table.start("red"), "use"))
    table.roll(6)
    assert [[item.name for item in player.items] for player in table.game.players] == [["Cart"], ["Pin"]]


def test_a_use_gets_them_away():
    table = TextTable("cards", items={"Smoke": [says("use", {"escapes": True}, pay={"itself": True})]})
    table.give("Smoke")
    table.fight()
    assert not table.offers("use")
    table.post(*offered(table.decide("monsters"), "use"))
    assert (table.game.fight, table.player("blue").items, table.player("blue").effects) == (None, [], [])


def test_an_adjustment_is_for_one_roll_alone():
    table = TextTable(monsters={"N": {}})
    table.place("blue", gear=4)
    table.fight("M", "N")
    table.do("adjust_roll", player="blue", dice=1, points=2)
    table.do("adjust_roll", player="blue", points=1, levels_only=True, no_help=True)
    assert (table.dice, table.totals[0], table.offers("invite")) == ([2], 4, False)
    table.do("adjust_roll", player="blue", levels_only=False, dice=-1)
    assert (table.dice, table.totals[0]) == ([1], 8)
    table.decide("monsters")
    assert table.do("adjust_roll", player="blue", points=2).prompt.topic.needed == 3
    with pytest.raises(refusals.NotForThisRoll):
        table.do("adjust_roll", player="blue", dice=1)
    assert table.roll(3).prompt.topic.needed == 5
    assert table.roll(6).game.adjustments == []


def test_any_clause_is_overruled_for_one_roll():
    table = TextTable(
        rooms={"A": {"icon_everyone": 1}}, monsters={"M": [says("fight", {"bonus": 2, "forbid": "escape"})]}
    )
    for citation in sums(table.fight()).citations:
        table.do("overrule", clause=citation.ref)
    assert (table.dice, table.totals[0]) == ([1], 1)
    table.do("overrule", clause=citation.ref, overruled=False)
    assert table.totals[0] == 3
    table.do("play_card", team="monsters", amount=50)
    table.do("announce")
    table.roll(1, 1)
    table.do("resolve", winner="monsters")
    table.is_answering = False
    ban = table.do("run_to", side="E").prompt.topic.barred_by
    assert table.do("overrule", clause=ban.ref).prompt.kind == "roll_run_away"
    assert table.roll(6).game.overruled == []
    with pytest.raises(refusals.NoSuchClause):
        table.do("overrule", clause="m99#0")


def test_a_die_is_kept_for_the_room_with_the_likely_condition():
    table = TextTable()
    table.place("blue", level=2)
    table.fight()
    table.do("adjust_roll", player="blue", dice=-1)
    likely = keeps(table.read())[0].choices[0]
    assert likely.clause == clause(("fight", "search"), {"dice": -1}, if_={"level": "even"})
    table.post(likely)
    assert (table.dice, keeps(table.read())) == ([0], [])
    table.start()
    assert table.dice == [0]


@GAMES
@pytest.mark.parametrize("change", [{"points": 2}, {"levels_only": True}, {"no_help": True}])
def test_every_way_to_keep_an_adjustment_leaves_this_roll_as_it_is(mode, change):
    table = TextTable(mode, monsters={"M": {"keywords": ["huge"]}})
    table.place("blue", races=["elf"], gear=3)
    table.do("add_item", player="blue", facts={"bonus": 1})
    table.fight()
    adjusted = table.do("adjust_roll", player="blue", **change)
    expected, offers = (table.totals, table.offers("invite")), keeps(table.read())
    assert {keep.source.kind for keep in offers} >= {"monster", "item"}
    for choice in (choice for keep in offers for choice in keep.choices):
        table.position = adjusted
        table.post(choice)
        assert (table.totals, table.offers("invite"), table.game.adjustments) == (*expected, [])


def test_ignores_me_is_kept():
    table = TextTable()
    table.place("blue", level=3)
    table.do("ignore", monster=table.fight().game.monsters[0].id)
    [keep] = keeps(table.read())
    assert keep.choices[0].clause == clause("meet", {"ignores": True}, if_={"level_at_most": 3})
    table.post(keep.choices[0])
    assert (keeps(table.read()), table.start("red").game.fight) == ([], None)


def test_a_note_is_left_out_of_the_odds_unless_a_clause_stands_behind_it_or_it_is_flavour():
    rooms = {"A": {"note": "Damp"}, "B": {"note": "Far away"}}
    items = {"Pin": {"note": "Sharp", "text": [says("fight", {"bonus": 1})]}, "Odd": [says("always", {"gold": 100})]}
    table = TextTable(rooms=rooms, monsters={"M": {"note": "Smelly", "flavour": True}}, items=items)
    table.give("Pin", "Odd")
    table.start()
    assert [(note.note, note.is_left_out) for note in notes(table.read())] == [("Damp", True)]
    table.fight()
    shown = [(note.note, note.is_left_out) for note in notes(table.read())]
    assert shown == [("Smelly", False), ("Damp", True), ("Sharp", False), (None, True)]


def test_a_malformed_clause_or_one_too_many_is_refused_with_its_entry():
    table = TextTable(monsters={"M": [says("fight", {"bonus": 1})] * MAX_CLAUSES})
    subject = table.box.find("monster", "M")
    with pytest.raises(refusals.BadClause) as refusal:
        table.do("learn", subject=subject, facts={"text": [says("fight", {"bones": 1})]})
    assert (refusal.value.name, refusal.value.fault.place) == ("M", "[0].then.bones")
    with pytest.raises(refusals.TooMany):
        table.do("teach", subject=subject, clause=says("fight", {"bonus": 1}))
    with pytest.raises(refusals.BadFact):
        table.do("learn", subject=subject, facts={"keywords": ["x" * 25]})


@pytest.mark.parametrize("name", ["x" * 41, "two\nlines", 7])
def test_a_card_is_not_kept_under_a_name_that_no_box_file_could_have(name):
    with pytest.raises(refusals.BadFact):
        TextTable().do("play", kind="curse", facts={"name": name})


def test_describing_a_card_never_overwrites_another_of_that_name():
    table = TextTable("quest")
    table.start()
    socks = {"player": "red", "kind": "curse", "name": "Soggy Socks"}
    table.do("play", **socks, facts=does(gold=-100))
    with pytest.raises(refusals.NameTaken):
        table.do("play", **socks, facts=does(gold=500))
    table.do("play", **socks, facts=does(gold=-100))
    table.do("play", **socks)
    assert table.player("red").gold == 0
