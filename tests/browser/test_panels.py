"""Side actions, corrections, the box and saved games, by touch alone."""

import json
import re

from playwright.sync_api import expect

from tests.games import totals


def tick(device, name, kind="radio"):
    device["dialog"].get_by_role(kind, name=name, exact=isinstance(name, str)).first.check()


def test_entering_a_game_in_progress_on_the_table_screen(players, open_on):
    table = open_on.table()
    table.tap("Choose colours and names", "Start the game")
    expect(table["#toast"]).to_contain_text("Tap at least two colours.")
    tick(table, "Green", "checkbox")
    table.page.get_by_label("Name: Red").tap()
    for key in "box":
        table[f"[data-type={key}]"].tap()
    table.button("Delete").tap()
    table.tap(table["summary"])
    tick(table, re.compile("already begun"), "checkbox")
    table.tap("Start the game")
    assert [player["name"] for player in players.game["players"]] == ["Green", "Bo"]

    table.tap("Rooms and monsters", "Empty space (1, 0)", "A new room", "Room 1 (1, 0)")
    table.tap("East: Locked door", "Ransacked", "Bo", "Room 1 (1, 0)", "Move this room", "Empty space (0, 1)")
    game = players.game
    assert (game["rooms"][1]["at"], game["rooms"][1]["token"]) == ([0, 1], "ransacked")
    assert (game["links"], players.player("red")["at"]) == ({"0,1,E": "locked"}, [0, 1])


def test_character_gear_list_and_trade_on_a_phone(players, open_on):
    players.lay_out(2)
    players.do("add_item", player="blue", name="Lid", facts={"slot": "one_hand", "bonus": 1})
    phone = open_on.phone("Ana")
    phone.tap(phone[".whoami"], "Elf", "Half-Breed", "Dwarf", "List an item")
    phone.page.get_by_role("searchbox").fill("Baguette")
    tick(phone, "+3")
    tick(phone, "2 hands")
    phone.tap("Value: 0")
    expect(phone[".note.warn"]).to_contain_text("More than two hands")
    ana = players.player("blue")
    assert (ana["races"], ana["gear"]) == (["elf", "dwarf"], 4)

    phone.tap("Give or trade")
    tick(phone, re.compile("Baguette"), "checkbox")
    tick(phone, "200")
    phone.tap("Give to Bo", "Gold 100")
    phone.page.get_by_label("Another number").fill("2350")
    phone.tap("OK")
    assert [(p["gear"], p["gold"]) for p in players.game["players"]] == [(1, 2350), (3, 500)]


def test_enhancers_a_loaded_die_and_the_rules_in_a_fight(players, open_on):
    players.lay_out(2)
    players.monster((1, 0), level=2)
    players.place("blue", (1, 0), gear=10)
    players.do("start_turn", player="blue")
    phone = open_on.phone("Bo")
    phone.tap(re.compile("^Slug Level 2"), "+10 Treasures +2", "Rules")
    expect(phone[".now h3"]).to_have_text(["Combat"])
    players.do("announce")
    players.roll(1)
    players.roll(3)
    phone.tap("Close", "Turn a die: 1", "6")
    assert totals(players.state()) == (17, 15)


def test_the_box_is_edited_imported_and_an_old_game_reopened(server, players, open_on):
    players.lay_out(2, rooms=())
    players.room((1, 0), "Attic", arrow_red="N")
    players.new_game(3, "cards")
    phone = open_on.phone("Ana")
    phone.tap("Menu", "The box", "Attic")
    tick(phone, "Blue: West", "checkbox")
    players.do("learn", subject="room-1", facts={"search": 2})
    phone.tap("Save")
    box = {"format": "quest-companion box", "version": 1, "rooms": [{"name": "attic", "arrow_red": "S"}]}
    file = {"name": "box.json", "mimeType": "application/json", "buffer": json.dumps(box).encode()}
    phone["input[data-import]"].set_input_files(file)
    expect(phone["#conflicts li"]).to_contain_text("yours says North, the file says South")
    phone.tap("Take the file's")
    facts = server.table.view.box["room-1"].facts
    assert (facts["arrow_blue"], facts["search"], facts["arrow_red"]) == ("W", 2, "S")

    phone.tap("Back", "Saved games", phone[".games > li > button:enabled"], "Menu", "Settings")
    tick(phone, "2 min")
    phone.tap("Save", "Close")
    players.do("start_turn", player="blue")
    expect(phone[".clock"]).to_have_text(re.compile(r"[12]:\d\d"))
    assert players.game["mode"] == "quest"

    phone.tap("Menu", "Levels over time")
    expect(phone["tbody th"]).to_have_text(["Ana", "Bo"])


def test_a_device_follows_its_browsers_language_until_another_is_picked(players, open_on):
    players.new_game(2)
    phone = open_on.phone(locale="fi-FI")
    expect(phone["html"]).to_have_attribute("lang", "fi")
    phone.tap(phone["[data-open=menu]"], phone["[data-open=settings]"])
    phone.button("Magyar").click()
    expect(phone["html"]).to_have_attribute("lang", "hu")
