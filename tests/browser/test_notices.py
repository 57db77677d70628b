"""Nobody misses what concerns them."""

import json
import re

from playwright.sync_api import expect

from tools.drivers.browser import SLOW_TIMERS

SLEEP = """isAsleep => {
    Object.defineProperty(document, "hidden", {value: isAsleep, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def upload(device, content):
    file = {"name": "file.json", "mimeType": "application/json", "buffer": content}
    device["input[data-import]"].set_input_files(file)


def test_a_phone_that_slept_shows_its_own_draws_and_charity(players, open_on):
    players.lay_out(3)
    players.place("blue", level=3)
    players.place("red", level=2)
    players.do("start_turn", player="blue")
    phone = open_on.phone("Bo", size="compact")
    phone.page.evaluate(SLEEP, True)
    players.do("end_turn")
    players.roll("yellow")
    for _ in range(35):  # Further back than the view's log goes.
        players.do("adjust", player="red", stat="gold", by=100)
    phone.page.evaluate(SLEEP, False)
    expect(phone[".missed li"]).to_have_text(
        [
            "Bo draws a DxM (their colour was rolled)",
            "Bo draws a DxM (start of turn)",
            "Charity: Ana gives cards over five to Bo",
        ]
    )
    expect(phone[".missed li"].first).to_be_in_viewport()
    phone.tap(phone[".missed button"])
    phone.page.reload()
    expect(phone.settle()[".missed"]).to_have_count(0)


def test_a_broken_limit_shows_on_every_screen_until_it_is_mended(players, open_on):
    players.lay_out(2)
    players.do("start_turn", player="blue")
    for name in ("Pot", "Pan"):
        players.do("add_item", player="yellow", name=name, facts={"slot": "headgear"}, in_use=True)
    devices = open_on.table(), open_on.phone("Bo", size="compact")
    for device in devices:
        expect(device[".alert"]).to_have_text("Bo: More than one Headgear is in use.")
        expect(device[".alert"]).to_be_in_viewport()
    players.do("undo")
    expect(devices[0].settle()[".alert"]).to_have_count(0)


def test_import_conflicts_are_in_view_under_a_long_box(players, open_on):
    for number in range(30):
        players.teach(f"Slug {number}", level=2)
    phone = open_on.phone(size="compact").open_panel("box")
    monsters = [{"name": f"Slug {number}", "level": 3} for number in range(20)]
    upload(phone, json.dumps({"format": "quest-companion box", "version": 1, "monsters": monsters}).encode())
    expect(phone["#conflicts li"]).to_have_count(20)
    expect(phone.settle()["#conflicts h3"]).to_be_in_viewport(ratio=1)
    expect(phone["#conflicts li"].first).to_be_in_viewport(ratio=1)
    expect(phone["#toast"]).to_be_hidden()


def test_two_deaths_are_both_announced_and_undo_replays_nothing(players, open_on):
    players.lay_out(3)
    players.monster((1, 0), level=20, dice=0)
    for colour in ("blue", "yellow"):
        players.place(colour, (1, 0), health=1)
    players.do("start_turn", player="blue")
    players.choose("Bo helps")
    players.do("announce")
    players.roll(1)
    players.roll(1)
    table = open_on.table(script=SLOW_TIMERS)
    players.do("resolve", winner="monsters")
    expect(table["#moment.playing p"]).to_have_text(["Ana dies and loses their cards", "Bo dies and loses their cards"])
    table["#moment .moment"].click()
    for _ in range(6):
        players.do("adjust", player="red", stat="gold", by=100)
    table.settle()
    for _ in range(3):
        players.do("undo")
    assert table.settle()[".moment"].count() == 1 and not table["#moment"].is_visible()


def test_a_second_phone_is_told_that_its_colour_is_in_use(players, open_on):
    players.new_game(3)
    first = open_on.phone("Ana")
    second = open_on.phone("Ana")
    expect(second["#toast"]).to_contain_text("Another phone is Ana already.")
    expect(first["#toast"]).to_be_hidden()
    second.tap(second["#toast button"]).open_panel("me").tap("Bo")
    assert second.page.evaluate("fetch('/phone/twin').then(reply => reply.json())") == {}


def test_the_rule_for_the_prompt_and_for_the_last_result_is_one_tap_away(players, open_on):
    players.lay_out(2, moves=4)
    players.place("blue", (1, 0))
    players.do("start_turn", player="blue")
    players.do("search")
    table, phone = open_on.table(), open_on.phone("Bo", size="compact")
    for device in (table, phone):
        expect(device.tap("Rules")[".now h3"]).to_have_text(["Searching and Deals"])
    players.roll(5)
    expect(table.settle()[".now"]).to_contain_text("You have 4 Moves a turn.")
    players.do("die", player="yellow")
    expect(table.settle()[".just-now h3"].first).to_have_text("Death")


def test_saved_games_have_a_time_of_day_and_no_twins(players, open_on):
    players.new_game(2)
    file = players.fetch("/api/games/1")[2]
    players.new_game(3)
    players.do("delete_game", game=1)
    phone = open_on.phone(size="compact").open_panel("games")
    for _ in range(2):
        with phone.page.expect_response("**/api/games"):
            upload(phone, file)
        expect(phone.settle()[".games > li"]).to_have_count(2)
    expect(phone[".games > li"].first).to_contain_text(re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d"))


def test_the_summary_marks_the_winner_and_credits_a_helper(players, open_on):
    players.new_game(3, "cards")
    players.place("blue", level=9)
    players.choose("A monster!")
    players.choose("1")
    players.choose("Cy helps")
    players.do("resolve", winner="munchkins")
    while not players.game["result"]:
        players.post(players.prompt["choices"][0]["command"])
    table = open_on.table().tap("How the game went")
    expect(table["tr.winner th"]).to_have_text(re.compile(r"Ana\s+Winner"))
    expect(table["tbody td:nth-of-type(2)"]).to_have_text(["1", "0", "1"])


def test_a_wrong_entrance_link_is_mended_in_its_room(server, players, open_on):
    players.lay_out(2)
    players.do("start_turn", player="blue")
    table = open_on.table().open_panel("room?room=0,0").tap("North: Wall")
    expect(table["#toast"]).to_be_hidden()
    assert server.table.view.box["entrance"].facts["link_n"] == "wall"


def test_a_taken_name_and_an_empty_trade_are_refused_in_words(server, players, open_on):
    players.lay_out(2)
    players.do("start_turn", player="blue")
    phone, revision = open_on.phone("Ana").open_panel("player?player=blue"), server.table.view.revision
    phone["dialog details"].evaluate_all("all => all.forEach(details => details.open = true)")
    phone["dialog input[name=name]"].fill("bo")
    phone["dialog input[name=name]"].press("Enter")
    expect(phone["#toast"]).to_contain_text(re.compile("bo", re.I))
    phone.tap(phone["#toast button"]).open_panel("give?player=blue")
    phone.tap(phone["dialog form button"].last)
    expect(phone["#toast"]).to_be_visible()
    assert server.table.view.revision == revision


def test_the_recovery_notice_says_what_is_gone_first(server, players, open_on):
    players.lay_out(2)
    players.do("start_turn", player="blue")
    server.stop()
    (server.data_dir / "recent.sqlite").unlink()
    (server.data_dir / "journal.sqlite").write_bytes(b"not a database" * 100)
    server.start()
    for device in (open_on.table(), open_on.phone(size="compact")):
        expect(device[".alert .loss"]).to_have_text("The latest play may be gone. Check the game against the table.")
        expect(device[".alert"].first).to_be_in_viewport(ratio=1)
        assert device[".alert"].first.bounding_box()["y"] < 400
