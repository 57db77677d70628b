"""A table that is slow to answer, or a link that drops what the page asks for by itself."""

import re

import pytest
from playwright.sync_api import expect

from tests.cards import HAT, photo, teach

SENDING = re.compile("sending")
COUNT_PANELS = """
    window.panelsAsked = 0;
    window.fetch = (ask => (url, ...rest) => ((panelsAsked += url.startsWith("/panels/")), ask(url, ...rest)))(fetch);
"""


def hold(device, pattern):
    """Requests stop on their way, in the list that this gives, until the page's routes are lifted."""
    held = []
    device.page.route(pattern, lambda route: held.append(route))
    return held


def hear_of(device, players):
    expect(device["body"]).to_have_attribute("data-revision", str(players.state()["revision"]))


def test_a_panel_that_nobody_asked_for_fails_without_a_word_and_one_that_was_tapped_says_so(players, open_on):
    players.lay_out(2, rooms=())
    players.do("start_turn", player="blue")
    table = open_on.table().tap("Menu")
    table.page.route("**/panels/**", lambda route: route.abort())
    with table.page.expect_event("requestfailed"):
        players.do("adjust", player="blue", stat="gear", by=1)
    table.button("Close").click()
    assert table["#toast"].is_hidden()

    players.do("walk", side="E")
    with table.page.expect_event("requestfailed", lambda request: "/panels/entry" in request.url):
        while not table.settle()["[data-opens-itself]"].count():
            players.post(players.prompt["choices"][0]["command"])
    assert table.settle()["#toast"].is_hidden()
    table.button("Enter more at once").click()
    expect(table["#toast"]).to_contain_text("No answer came")


def test_a_panel_that_is_slow_to_come_opens_once_whatever_is_tapped_or_changes_meanwhile(players, open_on):
    players.new_game(2, "cards")
    phone = open_on.phone("Ana", script=COUNT_PANELS)
    hold(phone, "**/panels/**")
    phone.button("Rules").click()
    phone.button("Menu").click()
    players.do("adjust", player="blue", stat="gear", by=1)
    hear_of(phone, players)
    assert phone.page.evaluate("panelsAsked") == 2
    phone.button("Menu").click()
    phone.page.unroute("**/panels/**")
    expect(phone["#panel-title"]).to_have_text("Menu")
    expect(phone.settle()['[data-act="back"]']).to_be_hidden()


def test_back_goes_back_once_however_often_it_is_tapped_while_waiting(players, open_on):
    players.new_game(2, "cards")
    phone = open_on.phone("Ana").tap("Menu", "Settings")
    hold(phone, "**/panels/**")
    phone.button("Back").click()
    expect(phone.button("Back")).to_have_class(SENDING)
    phone.button("Back").click()
    phone.page.unroute("**/panels/**")
    expect(phone["#panel-title"]).to_have_text("Menu")


def test_a_panel_that_the_browser_closes_stays_closed_and_leaves_messages_in_sight(players, open_on):
    players.new_game(2, "cards")
    phone = open_on.phone("Ana").tap("Menu")
    phone["dialog"].evaluate("dialog => dialog.close()")
    expect(phone["body > #toast, body > #upload"]).to_have_count(2)
    players.do("adjust", player="blue", stat="gear", by=1)
    assert phone.settle()["dialog"].is_hidden()


def test_a_stream_that_is_slow_to_start_is_given_longer_each_time(players, open_on):
    phone = open_on.phone()
    phone.page.clock.install()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 5)
    phone.page.evaluate("""() => {
        window.opened = 0;
        window.EventSource = class { constructor() { opened++; } close() {} };
        dispatchEvent(new Event("online"));
    }""")
    counts = []
    for seconds in (5, 9, 1, 19, 1, 20):
        phone.page.clock.run_for(seconds * 1000)
        counts.append(phone.page.evaluate("opened"))
    assert counts == [2, 2, 3, 3, 4, 5]


def test_a_tap_is_not_sent_again_by_a_phone_that_has_slept_since(players, open_on):
    players.new_game(2, "cards")
    phone = open_on.phone("Ana")
    held = hold(phone, "**/api/commands")
    with phone.page.expect_request("**/api/commands"):
        phone.button("Ana: Level +1").click()
    phone.page.evaluate("() => { Date.now = (now => () => now() + 600_000)(Date.now); }")
    held[0].abort()
    phone.page.unroute("**/api/commands")
    expect(phone["#toast"]).to_contain_text("did not get through")
    assert players.player("blue")["level"] == 1


@pytest.mark.parametrize("script", ["steady", "table"])
def test_a_page_whose_script_was_lost_on_its_way_starts_by_itself(players, open_on, script):
    players.new_game(2, "cards")
    table = open_on.table()
    table.page.route(f"**/static/{script}.js*", lambda route: route.abort())
    table.page.reload()
    expect(table["#offline"]).to_be_visible()
    table.page.unroute(f"**/static/{script}.js*")
    expect(table["body"]).to_have_attribute("data-link", "live")
    assert table.tap("Menu")["dialog"].is_visible()


def test_a_photo_arrives_though_its_button_went_while_it_was_taken(server, players, open_on):
    players.lay_out(2)
    teach(server.table, HAT)
    phone = open_on.phone("Ana").open_panel("teach")
    with phone.page.expect_file_chooser() as chooser:
        phone["dialog [data-photo]"].first.click()
    phone.page.evaluate("import('/static/panels.js').then(panels => panels.close())")
    with phone.page.expect_response("**/api/photos?*") as reply:
        chooser.value.set_files({"name": "hat.jpg", "mimeType": "image/jpeg", "buffer": photo(HAT)})
    assert reply.value.ok
