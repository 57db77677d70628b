"""The taps that the next answer makes needless."""

import pytest

from companion.rules.model.facts import Subject
from tests.cards import HAT, as_read, teach
from tools.drivers.scenes import throw


@pytest.fixture(params=["phone", "table"])
def open_as(request, open_on):
    return lambda name: open_on.phone(name) if request.param == "phone" else open_on.table()


def in_a_fight(players):
    players.lay_out(3)
    players.monster((1, 0), base="red", level=1)
    players.place("blue", (1, 0))
    players.do("start_turn", player="blue")


def test_with_the_camera_a_fight_its_reward_and_the_monster_turn_take_no_tap(server, players, open_on):
    in_a_fight(players)
    server.table.report(camera="ready")
    table = open_on.table()
    throw(server, (6, "blue"), (1, "red"))
    throw(server, "purple")
    assert (players.player("blue")["level"], players.game["turn"]) == (2, "yellow")
    table.settle().tap(table["[data-do*=undo]"])
    assert (players.player("blue")["level"], players.prompt["kind"]) == (1, "won")


def test_without_it_a_tapped_die_announces_the_roll_or_ends_the_turn(players, open_as):
    in_a_fight(players)
    ana, cy = open_as("Ana"), open_as("Cy")
    with ana.budget(2), cy.budget(1):
        ana.tap("Roll! → 6")
        cy.settle().tap("1")  # The monster is on Cy's base, so its die is not on Ana's phone.
        ana.settle().tap("Take the reward → End turn → Purple")
    assert (players.player("blue")["level"], players.game["turn"]) == (2, "yellow")

    ana.tap(ana["[data-do*=undo]"].first)
    with ana.budget(3):
        ana.tap("Take the reward → Search", "2", "End turn → Purple")
    assert [players.player("blue")[stat] for stat in ("level", "gold")] == [2, 600]
    assert players.game["turn"] == "yellow"


def test_a_card_takes_two_taps_on_whoever_is_moving_and_one_on_anyone_when_shown(server, players, open_on):
    players.lay_out(4)
    players.do("start_turn", player="blue")
    table = open_on.table()
    with table.budget(5):
        table.tap("A card for: Ana", "A new item", table.page.get_by_label("+3", exact=True), "Value: 400")
    with table.budget(2):
        table.tap("A card for: Ana", table["dialog .entry"].filter(has_text="+3"))
    server.table.take_drafts([as_read(HAT, subject=Subject(teach(server.table, HAT)), is_sure=True)])
    with table.settle().budget(1):
        table.tap(table[".shown .on-whom .green"])
    assert [player["gear"] for player in players.game["players"]] == [6, 0, 0, 2]


def test_a_turn_of_the_card_game_with_a_fight_takes_two_taps(players, open_on):
    players.new_game(3, "cards")
    players.place("blue", gear=5)
    table = open_on.table()
    with table.budget(2):
        table.tap("4", "2 Treasures, 1 level")
    with table.budget(2):
        table.tap("9", "Run Away → 5")
    assert [player["level"] for player in players.game["players"]] == [2, 1, 1]
    assert (players.game["turn"], players.prompt["kind"]) == ("yellow", "charity")


def test_in_the_card_game_a_level_is_lost_in_one_tap_and_gear_or_a_race_in_two(players, open_on):
    players.new_game(6, "cards")
    players.place("red", level=4, gear=7)
    table = open_on.table()
    for taps in (["Cy: Level −1"], ["Cy: Gear", "3"], ["A card for: Cy", "Dwarf"]):
        with table.budget(len(taps)):
            table.tap(*taps)
    assert [players.player("red")[key] for key in ("level", "gear", "races")] == [3, 3, ["dwarf"]]
