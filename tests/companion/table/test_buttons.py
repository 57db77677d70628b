"""The four buttons alone."""

import random
from functools import partial
from operator import eq

import pytest

from companion.table.buttons import press
from companion.table.menu import POWER_OFF, Submenu
from companion.words import Words
from tests import random_player


def take(table, wanted):
    """Step to the first entry that is `wanted`, and press OK."""
    for _ in table.view.entries:
        if wanted(table.view.entries[table.view.highlight]):
            return press(table, "ok")
        press(table, "next")
    raise AssertionError(f"not among {table.view.entries}")


def open_submenus(table, *submenus):
    for submenu in submenus:
        take(table, partial(eq, Submenu(*submenu.split(":"))))


@pytest.mark.parametrize("mode", ["quest", "cards"])
def test_they_start_and_finish_a_game(server, mode):
    table, chance = server.table, random.Random(1)
    open_submenus(table, "more", "new_game", "seat:green", "seat:red")
    take(table, lambda entry: getattr(entry, "mode", None) == mode)
    assert [player.colour for player in table.view.game.players] == ["green", "red"]
    for _ in range(5000):
        take(table, partial(eq, random_player.choose(chance, table.view.position)))
        if table.view.game.winners is not None:
            break
    assert table.view.prompt.kind == "over" and table.view.log[0].via == "buttons"


def test_ok_takes_the_likely_choice_and_undo_takes_it_back(server, players):
    players.new_game(3, "cards")
    press(server.table, "ok")
    assert players.game["phase"] == "combat"
    players.call("/api/press", {"button": "undo"})
    assert players.game["phase"] == "kick_open_the_door"


def test_a_side_action_can_be_repeated(server, players):
    players.new_game()
    open_submenus(server.table, "more", "player:yellow")
    take(server.table, lambda entry: getattr(entry, "stat", None) == "gear")
    press(server.table, "ok")
    assert players.player("yellow")["gear"] == 2
    press(server.table, "undo")
    assert server.table.view.cursor.path == (Submenu("more"),) and players.player("yellow")["gear"] == 2


def test_a_hold_shows_the_code_until_the_next_press_which_does_nothing_else(server):
    press(server.table, "ok", "hold")
    assert server.table.view.cursor.shows_code
    press(server.table, "ok")
    assert not server.table.view.cursor.shows_code and server.table.view.game is None


def test_shutting_down_takes_a_long_hold_and_a_confirmation(server):
    calls = []
    for presses in (["ok"], ["next", "ok"]):
        assert not calls
        press(server.table, "ok", "long_hold")
        assert POWER_OFF in server.table.view.entries
        for button in presses:
            press(server.table, button, power_off=lambda: calls.append("off"))
    assert calls == ["off"]


def test_every_entry_of_every_submenu_has_a_label_of_its_own(server, players, in_english):
    players.lay_out()
    players.place("blue", (1, 0), half_breed=True, races=["elf"])
    players.monster((1, 0))
    for answer in ("Ana starts", "Roll!", "4"):
        players.choose(answer)
    table, paths = server.table, [()]
    for path in paths:
        view = table.show(cursor=type(table.view.cursor)(path))
        labels = [Words(view, "en").label(entry) for entry in view.entries]
        assert len(set(labels)) == len(labels) and not any("_" in label for label in labels)
        submenus = [entry for entry in view.entries if isinstance(entry, Submenu) and entry.kind != "back"]
        paths += [(*path, submenu) for submenu in submenus if len(path) < 4]
    assert {path[-1].kind for path in paths[1:]} >= {"player", "character", "cards", "monster", "die", "dice", "seat"}


def test_they_adjust_a_roll_keep_it_and_play_a_card(server, players):
    players.lay_out()
    players.place("blue", (1, 0))
    players.monster((1, 0))
    players.choose("Ana starts")
    table = server.table

    def choose(*labels):
        for label in labels:
            take(table, lambda entry, label=label: Words(table.view, "en").label(entry).startswith(label))

    choose("More…", "Ana: Adjust this roll", "+1 die")
    table.show(cursor=type(table.view.cursor)())
    choose("More…", "Keep it for every game", "Cell 1 0: In a fight or in a search, if your Level is odd")
    assert [each.then.dice for each in table.view.box["room-1"].facts["text"]] == [1]
    table.show(cursor=type(table.view.cursor)())
    choose("More…", "Play a card", "Elf", "Elf → Bo")
    assert players.player("yellow")["races"] == ["elf"]
