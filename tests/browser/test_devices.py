"""The camera, the four buttons and the keyboard, as the screens show them."""

import re
from contextlib import closing

import cv2
from gpiozero.pins.mock import MockFactory
from playwright.sync_api import expect

from companion.runtime.cameras import camera_of
from companion.runtime.demo_game import set_up_demo
from companion.runtime.virtual_tray import VirtualTray
from companion.storage.settings import DEFAULT_PINS, Settings
from companion.table import buttons
from tools.drivers.scenes import throw
from vision.dice.tray import draw_tray
from web.service import Hotspot


def test_pictures_and_buttons_play_a_fight_and_a_monster_turn_on_both_screens(start_server, open_on, tmp_path):
    throws = [[("d6", 5, "blue")], [("d6", 2, "yellow")], [("monster", "green", None)]]
    (folder := tmp_path / "throws").mkdir()
    for number, dice in enumerate(throws):
        cv2.imwrite(str(folder / f"{number}.png"), draw_tray(dice, seed=number))

    with closing(MockFactory()) as pins:
        server = start_server(opener=camera_of(Settings(camera=str(folder))), pins=pins)
        players = server.players
        players.lay_out(2, rooms=[(1, 0), (3, 0)])
        players.room((2, 0), "Attic", arrow_green="E")
        players.monster((1, 0), "Moth", "yellow", level=4)
        players.monster((2, 0), "Bat", "yellow")
        players.place("blue", (1, 0), gear=2)
        players.place("yellow", (3, 0))
        players.do("start_turn", player="blue")
        screens = table, _ = open_on.table(server=server), open_on.phone("Bo", server=server)

        def press(button):
            before = server.table.view
            pins.pin(DEFAULT_PINS[button]).drive_low()
            pins.pin(DEFAULT_PINS[button]).drive_high()
            assert server.table.wait(before, timeout=30) is not before

        expect(table["button.highlight"]).to_have_text("Roll!")
        press("ok")
        for screen in screens:
            expect(screen[".total"]).to_have_text(["8", "6"])
            expect(screen[".odds"]).to_contain_text("The munchkins win")
            expect(screen[".throw img"]).to_have_count(1)
        press("ok")
        press("previous")
        press("previous")
        expect(table["button.highlight"]).to_have_text("End turn")
        press("ok")
        for screen in screens:
            expect(screen[".moves li"]).to_contain_text(re.compile(r"Bat.*East.*1.*Cell 3 0.*Gotcha!", re.S))
        expect(table[".trail"]).to_have_count(1)
        assert [step.via for step in server.table.view.log[:6]] == [
            "camera",
            *["buttons"] * 2,
            *["camera"] * 2,
            "buttons",
        ]
        server.stop()


def test_the_keyboard_does_what_the_buttons_do(server, players, open_on):
    table = open_on.table()
    keys = table.page.keyboard
    keys.press("Enter")  # Nothing is highlighted yet, so this only shows what Enter would take.
    expect(table["button.highlight"]).to_have_accessible_name("Munchkin Quest, 2 players")
    assert table.settle() and players.game is None
    keys.press("ArrowRight")
    expect(table["button.highlight"]).to_have_accessible_name("Munchkin Quest, 3 players")
    keys.press("Enter")
    expect(table["#players .seat"]).to_have_count(3)
    keys.press("Enter")
    expect(table[".prompt"]).to_contain_text("Yellow: roll")
    keys.press("Backspace")
    expect(table[".prompt"]).to_contain_text("Blue: roll")
    keys.press("ArrowLeft")
    keys.press("Enter")
    expect(table[".cursor [aria-current]"]).to_contain_text("Blue")

    keys.press("Backspace")
    table.button("Menu").focus()
    keys.press("Enter")
    expect(table["#panel-title"]).to_have_text("Menu")
    keys.press("Escape")
    expect(table["dialog"]).to_be_hidden()


def test_holding_a_button_shows_the_codes_and_a_long_hold_asks_before_shutting_down(server, players, open_on):
    players.new_game(2, "cards")
    server.run.service.hotspot = lambda: Hotspot("Quest", "turnip-spoon")
    table = open_on.table().tap("Menu")
    buttons.press(server.table, "ok", "hold")
    expect(table["dialog"]).to_be_hidden()
    expect(table["#stage .qr"]).to_have_count(2)
    expect(table["#stage"]).to_contain_text(re.compile(f"turnip-spoon.*{server.url}.*TEST42", re.S))
    buttons.press(server.table, "ok", "long_hold")
    expect(table[".cursor h3"]).to_have_text("Shut down?")
    expect(table[".cursor [aria-current]"]).to_contain_text("Back")
    table.tap("Back")
    expect(table.button("A monster!")).to_be_visible()


def test_a_doubtful_die_is_a_question_and_an_early_one_an_offer(server, players, open_on):
    players.lay_out(2)
    players.place("blue", (1, 0))
    players.do("start_turn", player="blue")
    players.do("search")
    phone = open_on.phone("Ana")
    throw(server, (6, "blue"), doubt="unclear")
    expect(phone[".prompt"]).to_have_text("The camera is not sure. Is it 6?")
    with phone.budget(2):
        phone.tap("Correct the die: 6", "4")
    assert players.player("blue")["gold"] == 800

    throw(server, "red")
    assert players.game["turn"] == "yellow"
    phone.settle().tap("Undo Ana ends the turn")
    throw(server, "red")  # After Undo it no longer goes without saying.
    expect(phone[".proposal"]).to_contain_text("The camera saw Red.")
    assert players.game["turn"] == "blue"
    expect(open_on.phone("Bo").button("End turn → Red")).to_be_hidden()
    phone.tap("End turn → Red")
    assert players.game["turn"] == "yellow"


def test_the_virtual_tray_and_the_camera_panel(start_server, open_on):
    tray = VirtualTray()
    server = start_server(opener=lambda: tray)
    tray.table, server.run.service.tray = server.table, tray
    set_up_demo(server.table)
    server.players.do("start_turn", player="yellow")
    server.players.do("end_turn")
    table = open_on.table(server=server)
    table.button("Throw dice").click()
    expect(table[".tray img"]).to_have_js_property("naturalWidth", 800)
    expect(table[".throw img, .proposal img"]).to_have_count(1)

    table.tap("The camera is watching the tray.")
    expect(table[".marks b"]).to_have_count(1)
    box = table["#eye img"].bounding_box()
    table.page.mouse.move(box["x"] + box["width"] * 0.02, box["y"] + box["height"] * 0.02)
    table.page.mouse.down()
    table.page.mouse.move(box["x"] + box["width"] * 0.98, box["y"] + box["height"] * 0.98)
    with table.page.expect_response("**/api/camera/area"):
        table.page.mouse.up()
    assert [round(edge, 1) for edge in server.table.setting("tray_area")] == [0, 0, 1, 1]

    table.tap(table["#eye summary"].first, table["[data-colour=green]"])
    expect(table["[data-colour=green]"]).to_have_attribute("aria-pressed", "true")
