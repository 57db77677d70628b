"""The Monster Turn is always seen, and a large map can be read and steered."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tools.drivers import scenes

BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"
ROOM_SIDE = "() => document.querySelector('#stage .map').getScreenCTM().a * 100"
WINDOW = "map => ['x', 'y', 'width', 'height'].map(each => map.viewBox.baseVal[each])"


def move_bats(players, count=1, then=lambda: None):
    """Bats go from Cell 2 0 to Cell 3 0 as Ana's turn ends."""
    players.lay_out(2, rooms=[(1, 0), (3, 0)])
    players.room((2, 0), arrow_red="E")
    for number in range(count):
        players.monster((2, 0), f"Bat {number + 1}", ("blue", "yellow")[number % 2])
    then()
    players.do("start_turn", player="blue")
    players.do("end_turn")
    players.roll("red")


def shows(map_, room):
    x, y, width, height = map_.evaluate(WINDOW)
    return x <= room[0] * 100 + 50 <= x + width and y <= room[1] * 100 + 50 <= y + height


def test_the_checklist_is_there_when_the_next_player_faces_the_boss(players, open_on):
    move_bats(players, then=lambda: players.place("yellow", level=10))
    assert players.prompt["kind"] == "pick_boss"
    for device in (open_on.table(), open_on.phone("Bo", size="compact")):
        expect(device[".moves li .route"]).to_have_text("Cell 2 0 › Cell 3 0")
        expect(device[".moves li"]).to_be_in_viewport()


def test_in_a_fight_it_outlasts_bystanders_until_it_is_put_away_or_the_roll_is_announced(players, open_on):
    move_bats(players, then=lambda: players.place("yellow", (3, 0)))
    table, phone = open_on.table(), open_on.phone("Ana", size="compact")
    phone.tap(phone[".monsters .quick button"].first)
    players.do("adjust", player="blue", stat="gold", by=100)
    for device in (table, phone):
        expect(device.settle()[".moves li"]).to_be_in_viewport()
    expect(table[".total"].first).to_be_hidden()
    table.tap("They are moved")
    expect(table[".total:visible"]).to_have_text(["1", "2"])
    expect(phone[".moves li"]).to_be_visible()
    players.do("announce")
    expect(phone.settle()[".moves"]).to_have_count(0)


def test_start_tags_stand_apart_and_the_moves_are_worded_for_saying(players, open_on):
    move_bats(players, 6)
    table = open_on.table()
    tags = table[".start circle"].evaluate_all(BOXES)
    assert len(tags) == 6
    for one, other in combinations(tags, 2):
        assert max(abs(one["x"] - other["x"]), abs(one["y"] - other["y"])) >= one["width"] * 0.98
    said = table["[data-say]"].evaluate_all("all => all.map(each => each.dataset.words)")
    assert said[:2] == ["Bo, it is your turn.", "Bat 1 goes from Cell 2 0 to Cell 3 0."]


@pytest.mark.parametrize("count", [7, 11, 18])
def test_every_line_of_a_long_checklist_can_be_read(players, open_on, count):
    players.lay_out(6, rooms=[(3, 0)])
    players.room((2, 0), "Moth Library", arrow_red="E")
    for number in range(count):
        players.monster((2, 0), f"Sulking Wardrobe {number}", scenes.COLOURS[number % 6])
    players.do("start_turn", player="blue")
    players.do("end_turn")
    players.roll("red")
    table = open_on.table()
    expect(table[".moves li"]).to_have_count(count)
    expect(table[".moves li"].last).to_be_in_viewport(ratio=0.95)
    assert table[".moves li"].last.evaluate("line => parseFloat(getComputedStyle(line).fontSize)") >= 11


def test_a_large_map_follows_the_action_and_can_be_zoomed_and_dragged(server, players, open_on):
    scenes.crowded(players)
    table = open_on.table()
    map_, mouse = table["#stage .map"], table.page.mouse
    assert table.page.evaluate(ROOM_SIDE) >= 80 and shows(map_, (0, 0)) and not shows(map_, (-3, -2))
    revision = server.table.view.revision
    mouse.move(150, 120)
    mouse.down()
    mouse.move(400, 300, steps=3)
    mouse.up()
    assert shows(map_, (-3, -2))
    assert server.table.view.revision == revision and not table["dialog"].is_visible()
    players.do("adjust", player="red", stat="gold", by=100)
    assert shows(table.settle()["#stage .map"], (-3, -2))
    table.tap("Zoom out")
    assert shows(map_, (-3, -2)) and shows(map_, (3, 2))
    table.tap("Zoom in", "Zoom in")
    assert table.page.evaluate(ROOM_SIDE) >= 100
    game = server.table.view.game
    far = max(room.at for room in game.rooms if not game.monsters_at(room.at))
    assert not shows(map_, far)
    players.do("move_munchkin", player="blue", at=far)
    assert shows(table.settle()["#stage .map"], far)


def test_moves_that_are_out_of_view_are_shown_one_by_one(players, open_on):
    players.lay_out(2, rooms=[(x, 0) for x in (1, 2, 3, 4, 5, 7)])
    players.room((6, 0), arrow_red="E")
    players.monster((6, 0), "Bat")
    players.do("start_turn", player="blue")
    players.do("end_turn")
    table = open_on.table()
    table.page.clock.install()
    table.page.clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 5)
    players.roll("red")
    map_ = table["#stage .map"]
    expect(table[".moves .followed"]).to_contain_text("Bat")
    assert shows(map_, (6, 0)) and shows(map_, (7, 0))
    table.page.clock.run_for(2600)
    assert shows(map_, (0, 0)) and not shows(map_, (7, 0))
    table[".moves li"].click()
    assert shows(map_, (7, 0))


def test_a_forecast_badge_next_door_says_the_colours_and_walks_nowhere(players, open_on):
    players.lay_out(2)
    players.room((2, 0), arrow_red="W")
    players.monster((2, 0))
    players.do("start_turn", player="blue")
    table = open_on.table()
    table.tap(table['.forecast[data-open="room?room=1%2C0"]'])
    expect(table["dialog .note"].first).to_contain_text("A monster ends here on: Red.")
    assert players.player("blue")["at"] == [0, 0]
