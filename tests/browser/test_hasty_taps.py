"""A tap never lands on what has just appeared or moved, while quick deliberate play works.

Taps are real touches. Each is stamped with the time at which it is meant to come, so a slow machine changes nothing.
"""

import time

import pytest
from playwright.sync_api import expect

from tools.drivers.browser import SLOW_TIMERS
from tools.drivers.players import plain

SETTLED = 1
"""Seconds after which anything has been seen."""


class Finger:
    def __init__(self, device):
        self.device, self._input = device, device.context.new_cdp_session(device.page)

    def aim(self, target):
        """The middle of a locator, or of the button of that name."""
        element = target if hasattr(target, "click") else self.device.button(target)
        element.scroll_into_view_if_needed()
        box = element.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def touch(self, kind, spot, at):
        points = [spot] if kind == "touchStart" else []
        self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})

    def tap(self, spot, at=None):
        """At a time, or else after a good look. Gives the time."""
        clicks = self.device.page.evaluate("clicks")
        if at is None:
            self.device.page.wait_for_timeout(450)
            at = time.time()
        self.touch("touchStart", spot, at)
        self.touch("touchEnd", spot, at + 0.04)
        self.device.page.wait_for_function("before => clicks > before", arg=clicks, polling=10)
        self.device.settle()
        return at

    def double_tap(self, target, apart=0.2):
        """The second lands on the page as the first has left it."""
        spot = self.aim(target)
        self.tap(spot, self.tap(spot) + apart)


@pytest.fixture
def table(open_on):
    return lambda: Finger(open_on.table(hasty=True))


@pytest.fixture
def phone(open_on, server):
    def join(script=""):
        device = open_on.phone(hasty=True, script=f'document.cookie = "colour=blue"; {script}')
        device.page.reload()
        return Finger(device.settle())

    return join


def face(finger, value):
    return finger.device[f"[data-do*='\"roll\"'][data-do*='[{value}]']"]


def start_fight(players, level=1, **facts):
    players.lay_out(2)
    players.monster((1, 0), level=level, **facts)
    players.place("blue", (1, 0))
    players.do("start_turn", player="blue")


def test_a_doubled_die_is_not_the_next_players_too(players, table):
    players.new_game(3)
    finger = table()
    finger.double_tap(face(finger, 4))
    assert players.prompt["player"] == "yellow"
    finger.tap(finger.aim(face(finger, 4)))
    assert players.prompt["player"] == "red"


def test_a_doubled_end_turn_ends_one_turn(players, table):
    players.new_game(3, "cards")
    table().double_tap("End turn")
    assert players.game["turn"] == "yellow"


def test_the_same_face_twice_is_ones_own_two_dice(players, table):
    start_fight(players, dice=2)
    players.do("announce")
    players.roll(3)
    finger = table()
    finger.double_tap(face(finger, 5))
    assert [pool["values"] for pool in players.game["fight"]["monsters"]["dice"]] == [[5, 5]]


def test_five_quick_taps_give_five_and_no_zoom(players, phone):
    players.new_game(2, "cards")
    finger = phone()
    spot = finger.aim("Ana: Gear +1")
    first = finger.tap(spot)
    for number in range(1, 5):
        finger.tap(spot, first + number * 0.15)
    assert players.player("blue")["gear"] == 5
    assert finger.device.page.evaluate("visualViewport.scale") == 1


def test_a_tap_does_not_answer_what_someone_else_has_just_brought_up(players, table):
    players.new_game(3)
    finger = table()
    spot, began = finger.aim(face(finger, 2)), time.time()
    players.roll(6)
    finger.device.settle()
    finger.tap(spot, began + 0.25)
    assert players.prompt["player"] == "yellow"


def test_a_finger_that_is_down_while_the_prompt_changes_answers_nothing(players, table):
    players.new_game(3)
    finger = table()
    spot, began = finger.aim(face(finger, 2)), time.time()
    finger.touch("touchStart", spot, began)
    players.roll(6)
    finger.device.settle()
    finger.touch("touchEnd", spot, began + 0.1)
    assert finger.device.settle() and players.prompt["player"] == "yellow"


def test_someone_elses_step_does_not_cost_a_tap_on_what_stayed_put(players, phone):
    players.new_game(2, "cards")
    finger = phone()
    finger.tap(finger.aim("Ana: Gear +1"))
    spot = finger.aim("Ana: Gear +1")
    finger.device.page.wait_for_timeout(450)
    players.place("yellow", gear=3)
    finger.device.settle()
    finger.tap(spot, time.time())
    assert players.player("blue")["gear"] == 2


def test_undo_does_not_take_a_step_that_someone_else_has_just_made_but_can_be_repeated(players, table):
    players.new_game(2, "cards")
    for level in (2, 3, 4):
        players.place("blue", level=level)
    finger = table()
    undo = finger.device["[data-do*='\"undo\"']"]
    finger.tap(finger.aim(undo))
    finger.double_tap(undo)
    assert players.player("blue")["level"] == 1

    began = time.time()
    players.place("yellow", level=5)
    finger.device.settle()
    finger.tap(finger.aim(undo), began + 0.25)
    assert players.player("yellow")["level"] == 5


def test_a_doubled_tap_on_a_banner_leaves_alone_what_was_under_it(players, phone):
    players.new_game(2, "cards")
    finger = phone(SLOW_TIMERS)
    players.do("win_by_card", player="blue")
    device, game = finger.device.settle(), players.game["id"]
    again = device["[data-do*='\"new_game\"']"].first
    cover = """(banner, box) => Object.assign(banner.style, {
        position: "fixed", inset: "auto", margin: 0, left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`,
    })"""
    again.scroll_into_view_if_needed()
    device["#moment"].evaluate(cover, again.bounding_box())
    finger.double_tap(again)
    expect(device["#moment"]).to_be_hidden()
    assert players.game["id"] == game


def test_a_doubled_tap_in_a_panel_leaves_alone_what_was_behind_it(players, phone):
    players.lay_out(2)
    players.place("blue", gold=2500)
    players.do("start_turn", player="blue")
    finger = phone()
    finger.device.open_panel("buy_level?player=blue")
    expect(finger.device["output"]).to_contain_text("This buys")  # It comes later, and moves the button.
    before = players.state()["revision"]
    finger.double_tap("Buy")
    assert (players.state()["revision"], players.player("blue")["level"]) == (before + 1, 2)
    expect(finger.device["dialog"]).to_be_hidden()


def test_a_doubled_tap_counts_once_on_a_control_that_stays_as_it_is(players, phone):
    players.new_game(2)
    finger = phone()
    finger.device.open_panel("settings")
    sound = finger.device['[data-act="sound"]']
    finger.double_tap(sound)
    assert sound.get_attribute("aria-pressed") == "true"


def test_a_doubled_tap_opens_a_panel_and_does_nothing_in_or_beside_it(players, table):
    players.new_game(2)
    finger = table()
    finger.double_tap("Menu")
    expect(finger.device["#panel-title"]).to_have_text("Menu")


def test_enter_takes_the_highlighted_answer_once_and_not_what_was_last_tapped(server, players, table):
    players.new_game(3)
    players.do("learn", subject="entrance", facts=plain("entrance"))
    server.table.report(buttons="ready")
    finger = table()
    finger.tap(finger.aim(face(finger, 6)))
    assert "[6]" not in finger.device[".highlight"].get_attribute("data-do")
    session, began = finger.device.context.new_cdp_session(finger.device.page), time.time() + SETTLED
    for at in (began, None):
        key = {"key": "Enter", "windowsVirtualKeyCode": 13, "text": "\r", "timestamp": at or began - SETTLED + 0.2}
        session.send("Input.dispatchKeyEvent", {"type": "keyDown", **key})
        session.send("Input.dispatchKeyEvent", {"type": "keyUp", **key})
        expect(finger.device["[data-for]"]).to_have_attribute("data-for", "red")
    assert finger.device.settle() and players.prompt["player"] == "red"
    assert server.table.view.log[0].via == "buttons"
