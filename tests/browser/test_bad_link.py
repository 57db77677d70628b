"""Requests and replies that are late or lost, and forms that the game changes under."""

import re

import pytest
from playwright.sync_api import expect

from tools.drivers.players import Refused

IMPATIENT_MS = 600
SENDING = re.compile("sending")


def hold_commands(device):
    """Commands stop on their way, in the list that this gives, until the page's routes are lifted."""
    held = []
    device.page.route("**/api/commands", lambda route: held.append(route))
    return held


def let_through(device, held):
    device.page.unroute("**/api/commands")
    device.settle()
    assert held


def fight(players, **facts):
    players.lay_out(2)
    players.monster((1, 0), level=9, **facts)
    players.place("blue", (1, 0))
    players.do("start_turn", player="blue")


def tick(device, kind, name):
    device["dialog"].get_by_role(kind, name=name, exact=isinstance(name, str)).check()


def test_a_tap_on_its_way_shows_through_updates_and_is_not_doubled(players, open_on):
    fight(players)
    phone = open_on.phone("Ana")
    held, card = hold_commands(phone), phone.button("Munchkins +3")
    card.click()
    assert "sending" in card.get_attribute("class")
    players.place("blue", gear=1)
    expect(phone["body"]).to_have_attribute("data-revision", str(players.state()["revision"]))
    expect(card).to_have_class(SENDING)
    card.click()
    card.click()
    let_through(phone, held)
    assert players.game["fight"]["munchkins"]["total"] == 1 + 1 + 3


def test_gold_is_given_once_however_often_its_button_is_tapped(players, open_on):
    players.lay_out(2)
    phone = open_on.phone("Ana")
    phone.open_panel("give?player=blue")
    tick(phone, "radio", "100")
    held = hold_commands(phone)
    for _ in range(3):
        phone.button("Give to Bo").click()
    let_through(phone, held)
    assert [player["gold"] for player in players.game["players"]] == [200, 400]


def test_steps_counted_out_on_a_slow_link_add_up_and_an_impatient_one_does_not(players, open_on):
    players.new_game(2, "cards")
    phone = open_on.phone("Ana")
    held, step = hold_commands(phone), phone.button("Ana: Gear +1")
    step.evaluate("button => { button.click(); button.click(); button.click(); }")
    expect(step).to_have_attribute("data-taps", "3")
    phone.page.wait_for_timeout(IMPATIENT_MS)
    step.click()
    let_through(phone, held)
    assert players.player("blue")["gear"] == 3


def test_ones_own_second_die_need_not_wait_for_the_first(players, open_on):
    fight(players, dice=2)
    players.do("announce")
    players.roll(3)
    table = open_on.table()
    held = hold_commands(table)
    for value in (2, 6):
        table[f"[data-do*='\"roll\"'][data-do*='[{value}]']"].click()
    let_through(table, held)
    assert [pool["values"] for pool in players.game["fight"]["monsters"]["dice"]] == [[2, 6]]


def lose_replies(device, players, **options):
    def lose(route):
        players.call("/api/commands", route.request.post_data_json)
        route.abort()

    device.page.route("**/api/commands", lose, **options)


def test_a_tap_whose_reply_is_lost_is_sent_again_and_counts_once(players, open_on):
    players.new_game(2, "cards")
    phone = open_on.phone("Ana")
    lose_replies(phone, players, times=1)
    phone.tap("Ana: Level +1")
    assert players.player("blue")["level"] == 2
    expect(phone["#toast"]).to_be_hidden()


def test_with_every_reply_lost_the_phone_finds_out_that_the_tap_counted_even_after_a_reload(players, open_on):
    players.new_game(2, "cards")
    phone = open_on.phone("Ana")
    lose_replies(phone, players)
    phone.page.route("**/api/withdrawals", lambda route: route.abort())
    phone.button("Ana: Level +1").click()
    expect(phone["#toast"]).to_contain_text("Finding out whether that tap counted")
    phone.page.reload()
    phone.page.unroute("**/api/withdrawals")
    expect(phone["#toast"]).to_contain_text("That tap counted.")
    assert players.player("blue")["level"] == 2


def test_a_tap_that_is_reported_lost_does_not_count_when_it_turns_up(players, open_on):
    players.new_game(2, "cards")
    phone, late = open_on.phone("Ana"), []
    phone.page.route("**/api/commands", lambda route: (late.append(route.request.post_data_json), route.abort()))
    phone.button("Ana: Level +1").click()
    expect(phone["#toast"]).to_contain_text("did not get through")
    with pytest.raises(Refused):
        players.call("/api/commands", late[0])
    assert players.player("blue")["level"] == 1


def test_being_offline_shows_a_tap_is_not_lost_silently_and_a_restart_is_survived(server, players, open_on):
    players.new_game(2, "cards")
    phone = open_on.phone("Ana")
    server.stop()
    expect(phone["#offline"]).to_be_visible()
    phone.button("Ana: Level +1").click()
    expect(phone["#toast"]).to_contain_text("Finding out")

    server.start()
    expect(phone["#toast"]).to_contain_text("did not get through")
    players.place("blue", gear=7)
    expect(phone.button("7 Gear")).to_be_visible()
    expect(phone["#offline"]).to_be_hidden()
    assert players.player("blue")["level"] == 1


def test_an_open_form_gives_the_item_and_the_gold_that_were_ticked(players, open_on):
    players.lay_out(2)
    for name in ("Lid", "Spoon", "Clogs"):
        players.do("add_item", player="blue", name=name, facts={"bonus": 1})
    players.place("blue", gold=350)
    phone = open_on.phone("Ana")
    phone.open_panel("give?player=blue")
    tick(phone, "checkbox", re.compile("Spoon"))
    tick(phone, "radio", "350")
    players.do("discard", card=players.player("blue")["items"][0]["id"])
    players.do("adjust", player="blue", stat="gold", by=200)
    phone.settle().tap("Give to Bo")
    bo = players.player("yellow")
    assert ([item["name"] for item in bo["items"]], bo["gold"]) == (["Spoon"], 650)


def test_a_ticked_item_that_is_gone_is_refused_and_nothing_is_given_for_it(players, open_on):
    players.lay_out(2)
    for name in ("Spoon", "Clogs"):
        players.do("add_item", player="blue", name=name, facts={"bonus": 1})
    phone = open_on.phone("Ana")
    phone.open_panel("give?player=blue")
    tick(phone, "checkbox", re.compile("Spoon"))
    tick(phone, "radio", "100")
    before = players.do("discard", card=players.player("blue")["items"][0]["id"])
    phone.settle().tap("Give to Bo")
    expect(phone["#toast"]).to_be_visible()
    assert players.state() == before
