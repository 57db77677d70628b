"""Sleeping phones, typed text, and other people's updates."""

import re

from playwright.sync_api import expect

from hardware.faults import Fault
from tools.drivers.players import CODE, plain

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_phone_locked_for_three_turns_rolls_nothing_back_and_catches_up(players, open_on):
    players.new_game(3, "cards")
    phone = open_on.phone("Ana")
    phone.page.evaluate(SET_HIDDEN, True)
    for _ in range(3):
        players.do("end_turn")
    players.place("blue", level=5)
    state = players.state()

    phone.button("End turn").click()
    expect(phone["#toast"]).to_contain_text("Too late")
    assert players.state() == state

    phone.page.evaluate(SET_HIDDEN, False)
    expect(phone.settle().button("5 Level")).to_be_visible()


def test_typed_text_focus_scroll_and_panels_survive_updates(players, open_on):
    players.lay_out(2)
    for name in ("Écurie", "Attic", *(f"Vault {number}" for number in range(20))):
        players.do("learn", kind="room", facts={"name": name})
    players.do("start_turn", player="blue")
    players.do("walk", side="N")
    phone = open_on.phone("Ana", size="narrow")

    field = phone.page.get_by_role("searchbox")
    field.press_sequentially("ECU")
    players.place("yellow", level=3)
    phone.settle()
    expect(field).to_be_focused()
    expect(field).to_have_value("ECU")
    expect(phone[".picks button:visible"]).to_have_text(["Écurie"])

    field.fill("")
    phone.page.evaluate("scrollTo(0, 300)")
    players.place("yellow", level=4)
    assert phone.settle().page.evaluate("scrollY") == 300

    phone.tap(phone[".whoami"], phone["summary"].first)
    name = phone.page.get_by_label("Name", exact=True)
    name.fill("Anabel")
    scrolled = phone[".sheet"].evaluate("sheet => sheet.scrollTop")
    players.place("blue", gold=900)
    expect(phone.settle().button("900 Gold")).to_be_attached()
    expect(name).to_be_focused()
    expect(name).to_have_value("Anabel")
    assert phone[".sheet"].evaluate("sheet => sheet.scrollTop") == scrolled > 0


def test_a_dismissed_notice_stays_dismissed(server, players, open_on):
    players.new_game(2)
    server.table.report(camera="lost", camera_fault=Fault("camera_silent", ""))
    table = open_on.table()
    expect(table[".alert"]).to_contain_text("The camera is not answering")
    table.tap("Dismiss")
    players.roll(3)
    expect(table.settle()[".alert"]).to_be_hidden()
    table.page.reload()
    expect(table.settle()[".alert"]).to_be_hidden()

    server.table.report(camera="ready")
    expect(table[".camera-ready"]).to_be_visible()
    server.table.report(camera="lost", camera_fault=Fault("camera_silent", ""))
    expect(table[".alert"]).to_be_visible()


def test_no_stray_tap_answers_for_someone_else_but_a_friend_can(server, players, open_on):
    players.lay_out(2)
    players.do("start_turn", player="blue")
    phone = open_on.phone("Bo")
    expect(phone.button("End turn")).to_be_hidden()
    expect(phone[".map .exit:visible"]).to_have_count(0)
    phone.tap("Act for Ana", "End turn", "Roll for me", "End turn", "Roll for me")
    expect(phone.button("End turn")).to_be_hidden()
    phone.tap("Menu", "Log")
    expect(phone[".list li"].nth(3)).to_contain_text(re.compile(r"Charity: Ana.*Bo · phone", re.S))


def test_names_show_as_typed(players, open_on):
    names = ['O\'Brien & "Zoë"', "<img src=x onerror=alert(1)>", "Ő 🐉 %(player)s {{ 1 }}"]
    table = open_on.table()
    table.tap("Choose colours and names")
    for colour, name in zip(("Red", "Blue", "Green"), names, strict=True):
        table.page.get_by_label(f"Name: {colour}").fill(name)
    table.tap("Start the game")
    assert [(p["colour"], p["name"]) for p in players.game["players"]] == [
        *zip(("red", "blue", "green"), names, strict=True)
    ]
    expect(table["#players .name"]).to_have_text(names)

    players.do("start_turn", player="blue")
    players.do("learn", subject="entrance", facts=plain("entrance"))
    players.do("lay_room", at=(1, 0), name="<b>'Ée</b>")
    phone = open_on.phone(names[1])
    expect(phone[".prompt"]).to_have_text(f"{names[1]}: 3 Moves left")
    expect(phone[".map .label"]).to_have_text(["Entrance", "<b>'Ée</b>"])
    phone.tap(phone[".whoami"])
    expect(phone["#panel-title"]).to_have_text(names[1])
    assert phone["img[src=x]"].count() == table.settle()["img[src=x]"].count() == 0


def test_a_new_code_drops_a_phone_which_can_join_again(server, players, open_on):
    players.new_game(2)
    table, phone = open_on.table(), open_on.phone("Ana")
    table.tap(f"Join {CODE}", table["summary"].last)
    table.button("Make a new code, and drop every other device").click()
    field = phone.page.get_by_label("Enter the table code")
    field.fill("WRONG")
    field.press("Enter")
    expect(phone.page.get_by_role("alert")).to_have_text("That is not the table code.")
    field.fill(server.table.view.code.lower())
    field.press("Enter")
    expect(phone[".whoami"]).to_contain_text("Ana")
    expect(table[".table-code"]).to_have_text(server.table.view.code)
