"""Old browsers, iPhones, sound and speech, and the kiosk."""

import pytest
from playwright.sync_api import expect

from tools.drivers.players import CODE

LIKE_IOS_15 = """
    delete AbortSignal.timeout;
    for (const name of ["vibrate", "userActivation"]) delete Navigator.prototype[name];
    navigator.standalone = false;
"""
COUNT_TONES = """
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { tones += this.context.state === "running"; start.call(this, at); };
"""
VOICES = """
    window.spoken = [];
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    speechSynthesis.speak = ({text, lang}) => spoken.push([text, lang]);
    speechSynthesis.getVoices = () => [
        {lang: "en-GB", localService: true, default: true},
        {lang: "fi-FI", localService: false},
        {lang: "fi_FI", localService: true},
    ];
"""
MARK = """([key, words]) => {
    const mark = Object.assign(document.createElement("p"), {textContent: words});
    mark.dataset.say = key;
    document.body.append(mark);
}"""


def switch_sound(device):
    device.open_panel("settings").tap(device['[data-act="sound"]'], device['[data-act="close"]'])


@pytest.mark.parametrize("lack", ["delete window.HTMLDialogElement", "CSS.supports = text => !text.includes(':has')"])
def test_a_browser_that_is_too_old_is_told_so(server, open_on, lack):
    page = open_on.phone().page
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    page.add_init_script(lack)
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_in_viewport()


def test_a_phones_dark_mode_leaves_the_colours_alone(players, open_on):
    players.new_game(2, "cards")
    phone = open_on.phone("Ana", color_scheme="dark")
    usual = phone["#ask"].screenshot()
    phone.context.new_cdp_session(phone.page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert phone["#ask"].screenshot() == usual


def test_an_iphone_plays_and_with_sound_chimes_for_its_turn_and_stays_awake_after_a_reload(players, open_on):
    players.new_game(2, "cards")
    phone = open_on.phone("Bo", script=LIKE_IOS_15 + COUNT_TONES)
    assert phone["video"].count() == 0
    switch_sound(phone)
    phone.page.reload()
    phone.settle().tap("Bo: Gear +1")
    assert players.player("yellow")["gear"] == 1
    expect(phone["video"]).to_have_js_property("paused", False)
    assert phone["video"].evaluate("video => !video.muted && video.srcObject.getTracks().length") == 2
    players.do("end_turn")
    phone.page.wait_for_function("() => tones === 2")


def test_the_server_makes_the_colour_cookie_its_own(players, open_on):
    players.new_game(2)
    phone = open_on.phone()
    with phone.page.expect_response("**/live/phone") as stream:
        phone.tap("Bo")
    assert any(line.startswith("colour=yellow;") for line in stream.value.header_values("set-cookie"))


def test_the_table_screen_says_marked_text_once_in_its_language_and_only_with_sound(players, open_on):
    players.new_game(2, "cards")
    table = open_on.table(script=VOICES, locale="fi-FI")
    table.page.evaluate(MARK, ["first", "Yksi"])
    players.place("blue", gear=1)
    switch_sound(table.settle())
    table.page.evaluate(MARK, ["second", " Kaksi\n ja kolme"])
    for gear in (2, 3):
        players.place("blue", gear=gear)
        table.settle()
    assert table.page.evaluate("spoken") == [["Kaksi ja kolme", "fi_FI"]]


def test_the_kiosk_points_to_a_phone_for_files(players, open_on):
    players.new_game(2)
    table = open_on.table()
    table.page.goto(f"{table.origin}/table?code={CODE}#kiosk")
    opened = []
    for event in ("download", "filechooser"):
        table.page.on(event, lambda what: opened.append(what))
    for panel in ("box", "games"):
        for control in ("a[download]", '[type="file"]'):
            table.open_panel(panel)["dialog"].locator(control).first.click()
            expect(table["#toast"]).to_contain_text("Do that on a phone")
            table.tap(table["#toast button"])
    assert opened == []
