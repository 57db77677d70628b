"""Clauses in box files, game files, the journal and the API."""

import json
import random

import pytest

from companion.rules.engine import apply
from companion.rules.model.box import Box
from companion.rules.model.commands import Roll, Undo
from companion.rules.model.refusals import Refusal
from companion.rules.model.state import GAME
from companion.storage.box_file import export_box
from tests import random_player
from tests.companion.storage.folders import without_ids
from tests.games import Refused
from tests.random_text import random_box
from tests.referee import sums
from tests.text_table import says

ODD = says(["fight", "search"], {"dice": 1}, if_={"level": "odd"})
BOX = {
    "format": "quest-companion box",
    "version": 2,
    "cards_elf": {"text": [says("run_away", {"roll": 1})]},
    "quest_cleric": {"text": []},
    "rooms": [{"name": "Hall", "search": 0, "text": [ODD], "note": "Slopes\nbadly"}],
    "cards": [{"name": "Sulk", "kind": "curse", "lasts": "turn", "text": [says("fight", {"bonus": -1})]}],
    "monsters": [
        {"name": "Moth", "level": 9, "keyword_tiny": False},
        {"name": "Moth", "game": "cards", "level": 2, "levels": 1, "keywords": ["tiny"]},
    ],
    "items": [{"name": "Cape", "text": [says("always", {"grants": "flight"})]}],
}


def test_a_box_with_clauses_comes_back_as_it_was_written_also_after_a_restart(server, players):
    players.call("/api/box", BOX)
    server.restart()
    assert without_ids(server.players.call("/api/box")) == without_ids(BOX) | {"general": {}, "entrance": {}}
    assert server.players.call("/api/box", BOX) == {"added": 0, "conflicts": []}


def test_clauses_as_people_type_them_read_the_same_and_others_are_a_conflict(players):
    players.call("/api/box", BOX)
    typed = {"When": ["Fight", " SEARCH"], " if": {"Level": "Odd "}, "THEN": {"Dice": "1"}}
    file = {
        "format": BOX["format"],
        "version": 2,
        "monsters": [{"name": "moth", "Game": "Cards", "Keywords": [" Tiny"]}],
    }
    assert players.call("/api/box", file | {"rooms": [{"name": "hall", "Text": [typed]}]})["conflicts"] == []
    [conflict] = players.call("/api/box", file | {"rooms": [{"name": "Hall", "text": [ODD, ODD]}]})["conflicts"]
    players.post(conflict["command"])
    assert players.call("/api/box")["rooms"][0]["text"] == [ODD, ODD]


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"text": [ODD, ODD | {"then": {"dise": 1}}]}, "(Imp).text[1].then.dise: there is no such key"),
        ({"text": [ODD | {"when": "noon"}]}, '(Imp).text[0].when cannot be "noon". It must be one of these: fight,'),
        ({"text": [{"when": "fight"}]}, "(Imp).text[0].then is missing"),
        ({"text": ODD}, "(Imp).text must be a list"),
        ({"text": [ODD] * 21}, "(Imp).text: there are too many. The limit is 20"),
        ({"note": "x" * 501}, "(Imp).note: a note is text, with at most 500"),
        ({"keywords": [7]}, "(Imp).keywords must be a list of words"),
    ],
)
def test_a_malformed_text_is_refused_with_its_entry_and_rule_and_nothing_changes(players, facts, cause):
    before = players.call("/api/box")
    with pytest.raises(Refused) as refusal:
        players.call("/api/box", BOX | {"monsters": [{"name": "Imp", **facts}]})
    assert cause in str(refusal.value)
    assert players.call("/api/box") == before


def test_the_state_names_the_source_of_every_line_and_die_and_says_what_is_left_out(players):
    players.call("/api/box", BOX)
    players.lay_out()
    players.do("learn", subject=players.game["rooms"][1]["subject"], facts={"note": "Windy", "icon_everyone": 1})
    players.place("blue", (1, 0))
    assert players.do("start_turn", player="blue")["game"]["search"]["outcomes"] == 36
    players.monster((1, 0), level=3)
    players.do("play", name="Sulk")
    game = players.do("adjust_roll", player="blue", points=2)["game"]
    fight = game["fight"]
    lines = [(line["amount"], line["citation"] and line["citation"]["name"]) for line in fight["munchkins"]["lines"]]
    assert lines == [(1, None), (-1, "Sulk"), (2, "This roll only")]
    assert [line["citation"]["name"] for line in fight["munchkins"]["dice"][0]["reasons"]] == ["Cell 1 0"]
    assert fight["leaves_out_notes"] and game["notes"][0]["note"] == "Windy"
    players.post(game["keep"][0]["commands"][0])
    assert players.do("overrule", clause=fight["clauses"][1]["ref"])["game"]["fight"]["munchkins"]["total"] == 3


def test_a_game_takes_the_clauses_of_its_cards_to_another_table(start_server, players):
    players.call("/api/box", BOX)
    players.new_game(2, "cards")
    players.do("add_item", player="blue", name="Cape")
    players.do("play", name="Sulk")
    players.do("start_fight", player="blue", name="Moth")
    other = start_server().players
    for kind in ("item", "card", "monster"):
        other.do("learn", kind=kind, facts={"name": "Other"})
    imported = other.call("/api/games", players.call(f"/api/games/{players.game['id']}"))
    game = other.do("resume_game", game=imported["id"])["game"]
    assert (game["fight"]["munchkins"]["total"], game["fight"]["monsters"]["total"]) == (0, 2)
    assert game["players"][0]["granted"] == ["flight"]


@pytest.mark.parametrize("mode", ["quest", "cards"])
def test_undo_restores_everything_that_random_clauses_did(server, players, mode):
    chance, table = random.Random(5), server.table
    players.call("/api/box", export_box(random_box(chance)))
    table.submit(random_player.new_game(chance, mode))
    past = []
    while len(past) < 150 and table.view.game.winners is None:
        before = table.view.position
        try:
            table.submit((random_player.meddle if chance.random() < 0.3 else random_player.choose)(chance, before))
        except Refusal:
            continue
        past.append(before)
    assert len(past) > 20
    for before in reversed(past):
        table.submit(Undo())
        assert (table.view.game, table.view.box.entries) == (before.game, before.box.entries)


def test_a_game_of_version_1_goes_on_in_mid_fight_with_its_effects_and_a_power_to_roll():
    box = Box()
    box.learn(box.named("room", "Hall"), {"icon_everyone": 0, "icon_cleric": -1})
    box.learn(box.named("monster", "Moth"), {"level": 4, "dice": 1, "undead": True, "bonus_cleric": 2})
    box.learn(bell := box.named("item", "Bell"), {"bonus": 3, "only": "cleric"})
    effects = [{"id": 1, "kind": "combat", "amount": -1, "once": True}, {"id": 2, "kind": "max_health", "amount": 1}]
    blue = {"colour": "blue", "level": 2, "health": 5, "at": [1, 0], "classes": ["cleric"], "effects": effects}
    stored = {
        "mode": "quest",
        "options": {},
        "players": [blue | {"items": [{"id": 3, "name": "Bell", "bonus": 3, "only": "cleric"}]}, {"colour": "red"}],
        "turn": {"player": "blue", "number": 3},
        "phase": "movement",
        "rooms": [{"at": [0, 0], "face": "entrance"}, {"at": [1, 0], "face": "room-1"}],
        "monsters": [{"id": "m4", "at": [1, 0], "card": "monster-1", "base": "red"}],
        "fight": {"main": "blue", "at": [1, 0], "announced": True, "dice": {"blue": [6]}},
        "agenda": [{"player": "blue", "task": "power_roll"}],
        "serial": 4,
    }
    position = apply(GAME.validate_json(json.dumps(stored)), box, [Roll(kind="d10", values=[9])])
    player, tally = position.game.players[0], sums(position)
    assert (position.prompt.kind, tally.munchkins.total, tally.monsters.total) == ("roll_monsters", 10, 6)
    assert (player.health, player.max_health, player.items[0].subject) == (5, 5, bell)
