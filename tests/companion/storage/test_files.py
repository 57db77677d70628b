"""The box and games as files."""

import json
import re

import pytest

from companion.storage.steps import STEPS_PER_BASE
from tests.companion.storage.folders import without_ids
from tests.games import Refused


def box_file(**more):
    return {"format": "quest-companion box", "version": 1, **more}


def test_a_box_goes_to_another_owner_whole(start_server):
    ours, theirs = start_server().players, start_server().players
    ours.lay_out()
    ours.teach("Lõhe 🐉", level=18, scary=True)
    for _ in range(2):
        ours.do("learn", kind="room", facts={"arrow_red": "N"})
    exported = ours.call("/api/box")
    assert theirs.call("/api/box", exported)["conflicts"] == []
    assert theirs.call("/api/box") == exported
    assert theirs.call("/api/box", exported) == {"added": 0, "conflicts": []}
    theirs.do("undo")
    assert theirs.call("/api/box")["rooms"] == []


def test_an_import_shows_conflicts_rather_than_overwriting(players):
    players.do("learn", kind="room", facts={"name": "Café", "arrow_red": "N"})
    reply = players.call("/api/box", box_file(rooms=[{"name": "CAFÉ", "arrow_red": "S", "search": 1}]))
    [conflict] = reply["conflicts"]
    assert conflict["text"] == "Café, Arrow: Red: yours says North, the file says South"
    assert without_ids(players.call("/api/box"))["rooms"] == [{"name": "Café", "arrow_red": "N", "search": 1}]
    players.post(conflict["command"])
    assert players.call("/api/box")["rooms"][0]["arrow_red"] == "S"


def test_a_box_as_people_type_it_reads_the_same(players):
    typed = box_file(
        format="Quest-Companion Box ",
        Monsters=[{" Name": " Slug ", "LEVEL": "4", "treasures": 2.0, "speed": "Fast ", "scary": "True", "dice": None}],
    )
    players.call("/api/box", json.dumps(typed, indent=1).replace("\n", "\r\n").encode("utf-8-sig"))
    assert without_ids(players.call("/api/box"))["monsters"] == [
        {"name": "Slug", "level": 4, "treasures": 2, "scary": True, "speed": "fast"}
    ]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"{", "not JSON"),
        (b"[]", '"format": "quest-companion box"'),
        (box_file(version=3, shelves=[]), "newer quest-companion"),
        (
            box_file(rooms=[{"name": "Good"}, {"name": "Attic", "arrow_red": "up"}]),
            'rooms[1] (Attic).arrow_red cannot be "up". It must be one of these: N, E, S, W, none.',
        ),
        (box_file(monsters=[{"levle": 3}]), "monsters[0].levle: there is no such key"),
        (box_file(monsters=[{"level": True}]), "level cannot be true. It must be one of these: 1…99."),
        (box_file(rooms=[{}] * 10_001), "rooms: there are too many. The limit is 10000."),
        (box_file(items=[{"name": "x" * 41}]), "at most 40 characters"),
        (box_file(items=[{"picture": "bm90IGEgcGljdHVyZQ=="}]), "items[0].picture must be a JPEG"),
        (box_file(items={}), "items must be a list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_box_file_names_its_cause_and_changes_nothing(players, file, cause):
    with pytest.raises(Refused) as refused:
        players.call("/api/box", file)
    assert cause in refused.value.message
    assert players.call("/api/box")["rooms"] == []


def test_learned_facts_can_be_corrected_renamed_and_forgotten(players):
    slug, gnat = players.teach("Slug"), players.teach("Gnat")
    with pytest.raises(Refused, match="name_taken"):
        players.do("learn", subject=gnat, facts={"name": "slug"})
    with pytest.raises(Refused, match="bad_fact"):
        players.do("learn", subject=gnat, facts={"level": 0})
    players.do("learn", subject=gnat, facts={"name": "Midge", "level": None})
    players.do("forget", subject=slug)
    assert [(m["name"], m.get("level")) for m in players.call("/api/box")["monsters"]] == [("Midge", None)]


@pytest.fixture
def game_file(players):
    players.lay_out()
    players.monster((1, 0), level=7)
    for _ in range(STEPS_PER_BASE):
        players.do("adjust", player="blue", stat="gear", by=1)
    players.choose("Ana starts")
    return players.call(f"/api/games/{players.do('walk', side='E')['game']['id']}")


def test_a_game_goes_to_another_table_with_its_history_and_components(start_server, players, game_file):
    theirs = start_server().players
    theirs.teach("Gnat", level=2)
    state = theirs.do("resume_game", game=theirs.call("/api/games", game_file)["id"])
    assert (state["game"]["fight"], state["undo"]) == (players.game["fight"], players.state()["undo"])
    assert state["game"]["monsters"][0]["name"] == "Slug"
    assert theirs.do("undo")["prompt"] == players.do("undo")["prompt"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda file: file.update(version=3), "newer"),
        (lambda file: file["steps"][0].pop("state"), r"steps\[0\].state is missing"),
        (lambda file: file["steps"][0]["state"]["turn"].update(player="red"), "turn of someone who plays"),
        (lambda file: file["steps"][-1]["state"].update(rooms=[]), "must have an Entrance"),
        (lambda file: file["steps"][3].update(seconds=float("nan")), '"NaN" is not'),
        (lambda file: file["steps"][3].update(seconds="NaN"), "seconds must be at"),
        (lambda file: file["box"].pop("room-1"), "must be in the file's box"),
    ],
)
def test_a_bad_game_file_is_refused_whole(players, game_file, change, cause):
    change(game_file)
    with pytest.raises(Refused) as refused:
        players.call("/api/games", game_file)
    assert re.search(cause, refused.value.message)
    assert len(players.call("/api/games")) == 1
