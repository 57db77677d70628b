"""Teaching what rooms and cards say, overruling it and playing cards, within the tap budget on either screen."""

import re

import pytest
from playwright.sync_api import expect

from companion.rules.model.clauses import clause
from tests.games import totals
from tools.drivers.scenes import throw


@pytest.fixture(params=["phone", "table"])
def open_as_ana(request, open_on):
    return lambda: open_on.phone("Ana") if request.param == "phone" else open_on.table()


def starting(text):
    return re.compile(f"^{re.escape(text)}")


def text_of(server, subject):
    return list(server.table.view.box[subject].facts.get("text", ()))


def in_the_hall(players, *, monster=None, **facts):
    """Ana's turn, at Level 2. With a `monster`, she is fighting it."""
    players.lay_out(2, rooms=())
    players.room((1, 0), "Hall", **facts)
    players.place("blue", (1, 0), level=2, health=1)
    if monster:
        players.monster((1, 0), **monster)
    players.do("start_turn", player="blue")


def test_a_room_is_taught_in_four_taps_and_changed_in_its_sentence(server, players, open_as_ana):
    in_the_hall(players, search=0)
    ana = open_as_ana()
    with ana.budget(4):
        ana.tap(ana[".map .own"], starting("In a fight or in a search, if your Level is odd"), "even", "Keep it")
    assert text_of(server, "room-1") == [clause(("fight", "search"), {"dice": 1}, if_={"level": "even"})]
    expect(ana.button("Search")).to_contain_text("17% for a monster")

    ana.tap(ana[".map .own"], ana[".taught button"], ana[".blank"].last, "−1", "Keep it")
    expect(ana.button("Search")).to_contain_text("A monster is certain!")
    ana.tap(ana[".map .own"], ana[".taught button"], "Remove it")
    assert text_of(server, "room-1") == []


def test_a_monster_is_taught_in_four_taps_and_its_line_names_it(server, players, open_as_ana):
    in_the_hall(players, monster={"level": 4})
    ana = open_as_ana()
    with ana.budget(4):
        ana.tap(starting("Slug Level 4"), starting("In a fight, if you are an Elf"), "human", "Keep it")
    assert totals(players.state()) == (2, 7)
    expect(ana["#stage"]).to_contain_text("Slug +3")


def test_a_room_that_is_taught_after_walking_in_can_still_hurt(players, open_as_ana):
    players.lay_out(2)
    players.do("start_turn", player="blue")
    players.do("walk", side="E")
    ana = open_as_ana()
    ana.tap(ana[".map .own"], starting("When you come in"), "Keep it")
    expect(ana["body"]).to_contain_text("Ana: does this apply now?")
    ana.tap("Apply it now")
    assert players.state()["game"]["players"][0]["health"] == 3


def test_any_clause_can_be_built(server, players, open_on):
    players.lay_out(2, rooms=())
    phone = open_on.phone("Ana").open_panel("text?subject=quest_wizard")
    phone.tap("When you use it…", "When you use it, you get +2 in combat.", phone[".blank"].last)
    phone.page.get_by_label("Another number").fill("lots")
    phone.tap("OK")
    expect(phone[".teaching .warn"]).to_have_text("That cannot stand there.")
    phone.page.get_by_label("Another number").fill("-12")
    phone.tap("OK", "A price…", "You discard 1 card", "Except if…", "You are an Elf", phone[".blank"].last, "Or…")
    phone.tap("Flight", "And…", "Back", "More…", "Give it a name")
    phone.page.get_by_label("In your own words").fill("Zap & <b>")
    phone.page.keyboard.press("Enter")
    expect(phone[".sentence"]).to_contain_text("Zap & <b>: When you use it")
    phone.tap("Keep it")
    built = clause("use", {"bonus": -12}, name="Zap & <b>", pay={"cards": 1}, unless={"is": ["elf", "flight"]})
    assert text_of(server, "quest_wizard") == [built]


def test_a_roll_is_adjusted_in_two_taps_and_kept_in_one_more(server, players, open_as_ana):
    in_the_hall(players, monster={"level": 1})
    ana = open_as_ana()
    with ana.budget(2):
        ana.tap(re.compile("^Ana Adjust this roll"), "−1 die")
    expect(ana["#stage"]).to_contain_text("This roll only −1 die")
    with ana.budget(1):
        ana.tap(starting("Keep it: Hall"))
    assert text_of(server, "room-1") == [clause(("fight", "search"), {"dice": -1}, if_={"level": "even"})]
    expect(ana["#stage"]).to_contain_text("Hall −1 die")
    assert server.table.view.scoreboard.tally.munchkins.unrolled == 0

    with ana.budget(2):
        ana.tap(re.compile("^Ana Adjust this roll"), "Leave it out")
    assert server.table.view.scoreboard.tally.munchkins.unrolled == 1


def test_being_ignored_is_kept_in_one_tap(server, players, open_as_ana):
    in_the_hall(players, monster={"level": 9})
    ana = open_as_ana().tap("Slug ignores me")
    with ana.budget(1):
        ana.tap(starting("Keep it: Slug"))
    assert text_of(server, "monster-1") == [clause("meet", {"ignores": True}, if_={"level_at_most": 2})]


def test_a_search_and_a_run_away_are_adjusted_and_bad_stuff_is_taught(server, players, open_as_ana):
    in_the_hall(players)
    players.place("blue", health=4)
    players.do("search")
    ana = open_as_ana()
    with ana.budget(2):
        ana.tap(starting("Adjust this roll"), "+1")
    throw(server, (6, "blue"))
    players.do("pick", kind="monster", subject=players.teach("Ogre", level=12))
    players.roll("yellow")
    for answer in ("Roll!", "1", "1", "Run Away"):
        players.choose(answer)
    with ana.settle().budget(2):
        ana.tap(starting("Adjust this roll"), "−1")
    expect(ana[".prompt"]).to_contain_text("roll 6 or more")
    players.roll(5)
    with ana.settle().budget(4):
        ana.tap("Teach its Bad Stuff", "As Bad Stuff, you lose 2 Health.", "−1", "Keep it")
    ana.tap("You lose 1 Health")
    assert players.player("blue")["health"] == 2


def test_a_deal_is_taught_on_the_spot_and_then_made_in_one_tap(players, open_as_ana):
    in_the_hall(players, deal=1)
    ana = open_as_ana()
    with ana.budget(4):
        ana.tap("Teach the Deal", starting("As a Deal, you pay 100 gold"), "200", "Keep it")
    expect(ana.button("Make the Deal")).to_contain_text("you pay 200 gold and then you gain 1 Health")
    with ana.budget(1):
        ana.tap("Make the Deal")
    assert [players.player("blue")[stat] for stat in ("gold", "health")] == [100, 2]


def test_the_odds_say_that_they_leave_a_note_out_unless_it_is_flavour(players, open_as_ana):
    in_the_hall(players, monster={"level": 4, "note": "Hates <b>Mondays</b>"})
    ana = open_as_ana()
    expect(ana[".left-out"]).to_be_visible()
    ana.tap("Slug Hates <b>Mondays</b>", ana[".said summary"], ana[".said .switch"], "Save")
    expect(ana[".left-out"]).to_have_count(0)
    expect(ana[".notes"]).to_contain_text("Mondays")


def test_any_known_card_is_played_on_anyone_in_four_taps(server, players, open_as_ana):
    in_the_hall(players)
    players.room((2, 0), "Attic")
    players.do("learn", kind="item", facts={"name": "Lid", "bonus": 2, "slot": "headgear", "only": "anyone"})
    ana = open_as_ana()
    ana.tap("Play a card", "Another card", "In a fight, you get −2 in combat.", "Keep it")
    ana.page.get_by_label("A name, to keep it in the box").fill("Hiccups")
    ana.tap("Ana")
    for taps in (
        ("Hiccups", "Bo"),
        (starting("Lid"), "Bo"),
        ("Dwarf", "Bo"),
        ("Thief", "Bo"),
        ("Go Up a Level", "Bo"),
        ("A munchkin goes to any room", "Bo", "Attic (2, 0)"),
        ("A link changes to: Wall", "Hall (1, 0)", "East"),
    ):
        with ana.budget(4):
            ana.tap("Play a card", *taps)
    bo = server.table.view.game.players[1]
    assert (bo.traits, bo.level, bo.at, bo.bonus, bo.effects[0].name) == (["dwarf", "thief"], 2, (2, 0), 2, "Hiccups")
    assert players.game["links"]["1,0,E"] == "wall"
    ana.tap("Play a card", "You lose your Headgear", "Bo")
    assert players.player("yellow")["gear"] == 0


def test_a_power_is_taught_once_and_then_has_a_button(players, open_on):
    in_the_hall(players)
    players.place("blue", classes=["wizard"])
    table = open_on.table()
    table.tap("d10 Power: Ana", "Teach the Power: Wizard", "As a d10 Power, you gain 1 Health.", "More…")
    table.tap("Give it a name")
    table.page.get_by_label("In your own words").fill("Mend")
    table.tap("OK", "Keep it", "1")
    assert players.player("blue")["health"] == 2
    expect(table.button("Mend (d10): Ana")).to_be_visible()
