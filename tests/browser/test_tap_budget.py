"""Each task of the tap budget, done on a phone and on the table screen with the camera reading the dice."""

import re

import pytest
from playwright.sync_api import expect

from tests.games import plain, totals
from tools.drivers.scenes import throw


@pytest.fixture(params=["phone", "table"])
def open_as_ana(request, open_on):
    return lambda: open_on.phone("Ana") if request.param == "phone" else open_on.table()


def test_joining_is_a_scan_and_one_tap(players, open_on):
    players.lay_out(3)
    phone = open_on.phone("Bo")
    assert phone.taps == 1
    expect(phone[".whoami"]).to_contain_text("Bo")
    assert not phone.page.evaluate("isSecureContext")
    phone.page.reload()
    expect(phone[".whoami"]).to_contain_text("Bo")


def test_a_turn_of_walking_searching_and_exploring(server, players, open_as_ana):
    players.lay_out(2, rooms=[(1, 0)])
    players.do("set_link", at=(1, 0), side="E")
    players.do("learn", kind="room", facts=plain("room", name="Attic", arrow_green="W"))
    players.teach("Moth", level=1, treasures=2)
    players.place("blue", gear=10)
    players.do("start_turn", player="blue")
    ana = open_as_ana()

    with ana.budget(1):
        ana.tap(ana[".map .exit:not(.dark)"])
    assert players.player("blue")["at"] == [1, 0]

    with ana.budget(1):
        ana.tap("Undo Ana enters: Cell 1 0")
    assert players.player("blue")["at"] == [0, 0]
    ana.tap("East: Cell 1 0")

    with ana.budget(1):
        ana.tap("Search")
        throw(server, (2, "blue"))
    assert players.player("blue")["gold"] == 600

    with ana.settle().budget(6):
        ana.tap("East: Explore", "Door", "Attic", "Moth Level 1")
        throw(server, "purple")
        ana.settle().tap("Yellow")
    assert totals(players.state()) == (11, 1)

    with ana.budget(2):
        ana.tap("Roll!")
        throw(server, (3, "blue"), (4, "yellow"))
        ana.settle().tap("Take the reward")
    assert players.player("blue")["level"] == 2
    expect(ana["#news"]).to_contain_text("Ana draws 2 Treasures")

    players.place("blue", (0, 0))
    players.monster((2, 0), "Bat", "yellow")
    with ana.settle().budget(1):
        ana.tap("End turn")
        throw(server, "green")
    expect(ana.settle()[".moves li"]).to_contain_text(re.compile(r"Bat.*West.*1.*Cell 1 0.*No arrow", re.S))
    expect(ana["#news"]).to_contain_text("Charity: Ana gives cards over five to Bo")
    assert players.game["turn"] == "yellow"


def test_a_fight_with_a_helper_a_card_on_each_side_and_a_misread_die(server, players, open_as_ana):
    players.lay_out(3)
    players.monster((1, 0), base="red", level=4)
    players.place("blue", (1, 0))
    players.do("start_turn", player="blue")
    ana = open_as_ana()

    with ana.budget(8):
        ana.tap(re.compile("^Bo helps"), "A card for: Munchkins", "+7", "A card for: Monsters", "+3", "Roll!")
        throw(server, (1, "blue"), (1, "yellow"), (6, "red"))
        expect(ana.settle()[".total"]).to_have_text(["11", "13"])
        before = ana.taps
        with ana.budget(2):
            expect(ana[".throw img"]).to_have_count(3)
            ana.tap("Correct the die: 6", "2")
        ana.taps = before  # A task of its own.
        expect(ana[".total"]).to_have_text(["11", "9"])
        ana.tap("Take the reward")
    assert players.player("blue")["level"] == 2


def test_a_plain_fight_in_the_card_game_out_of_turn(players, open_on):
    players.new_game(3, "cards")
    players.place("yellow", gear=5)
    for device, start, level in ((open_on.phone("Bo"), "Start a fight", 2), (open_on.table(), "Bo: Start a fight", 3)):
        with device.settle().budget(4):
            device.tap(start, "4", "Take the reward", "2 Treasures, 1 level")
        assert players.player("yellow")["level"] == level
        expect(device["#news"]).to_contain_text("Bo draws 2 Treasures")
