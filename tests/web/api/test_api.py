"""The fixed interface over HTTP, and its limits."""

import http.client
import json
import threading
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.games import CODE, Refused
from web.api import game
from web.http import streams

ADJUST = {"type": "adjust", "player": "blue", "stat": "gear", "by": 1}


def listen(server, stack):
    connection = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)))
    connection.request("GET", "/api/events", headers={"Authorization": f"Bearer {CODE}"})
    return stack.enter_context(connection.getresponse())


def next_event(response):
    lines = iter(response.readline, b"\n")
    fields = dict(line.decode().rstrip("\n").split(": ", 1) for line in lines)
    return int(fields["id"]), json.loads(fields["data"])


def test_the_state_has_the_fixed_shape(players):
    assert players.game is None and players.prompt["choices"]
    players.lay_out()
    players.monster((1, 0))
    game = players.game
    assert game.keys() >= {"mode", "phase", "turn", "result", "players", "monsters"}
    ana = {"colour": "blue", "name": "Ana", "level": 1, "gear": 0, "health": 4, "gold": 300, "at": [0, 0]}
    assert game["players"][0].items() >= ana.items()
    assert game["monsters"][0].items() >= {"id": "m1", "at": [1, 0], "base": "yellow", "boss": False}.items()


def test_events_come_on_connecting_and_after_changes(server, players):
    with ExitStack() as stack:
        response = listen(server, stack)
        assert response.headers["Content-Type"].startswith("text/event-stream")
        assert next_event(response) == (0, players.state())
        for command in (players.new_game, lambda: players.post(ADJUST), lambda: players.do("undo")):
            state = command()
            assert next_event(response) == (state["revision"], state)


def test_open_streams_cannot_use_up_the_server(server, players, monkeypatch):
    with ExitStack() as stack:
        monkeypatch.setattr(streams, "PROTECTED", 1000)
        sleepers = [listen(server, stack) for _ in range(streams.MAX_STREAMS)]
        refused = listen(server, stack)
        assert (refused.status, json.load(refused)["error"]["code"]) == (429, "too_many_streams")
        players.new_game()
        monkeypatch.setattr(streams, "PROTECTED", 0)
        assert next_event(listen(server, stack))[0] == 1
        with pytest.raises(http.client.IncompleteRead):  # It has been ended.
            sleepers[0].read()


def test_a_sleeping_stream_that_is_pushed_out_gives_its_thread_back(server, players, monkeypatch):
    monkeypatch.setattr(streams, "PROTECTED", 0)
    monkeypatch.setattr(streams, "MAX_STREAMS", 1)
    monkeypatch.setattr(game, "state_json", lambda view: "x" * 20_000_000)  # More than any buffer on the way takes.
    ended, release = threading.Event(), server.run.service.streams._release
    monkeypatch.setattr(server.run.service.streams, "_release", lambda own: (release(own), ended.set()))
    with ExitStack() as stack:
        listen(server, stack)
        players.new_game()
        assert not ended.wait(0.3)  # By now it is stuck, writing its second event.
        listen(server, stack)
        assert ended.wait(20)


def test_an_oversized_game_file_gets_the_usual_error(players):
    with pytest.raises(Refused) as refused:
        players.call("/api/games", b" " * 110_000_000)
    assert (refused.value.status, refused.value.code) == (413, "request_entity_too_large")


def test_a_withdrawn_command_has_counted_or_never_will(players):
    players.new_game()
    players.post({**ADJUST, "id": "early"})
    assert players.call("/api/withdrawals", {"id": "early"})["counted"] is True
    assert players.call("/api/withdrawals", {"id": "late"})["counted"] is False
    with pytest.raises(Refused) as refused:
        players.post({**ADJUST, "id": "late"})
    assert refused.value.code == "withdrawn"
    assert players.player("blue")["gear"] == 1


def test_a_press_that_was_meant_for_an_earlier_prompt_is_refused(players):
    seen = players.new_game(3)["revision"]
    state = players.call("/api/press", {"button": "ok", "revision": seen})
    with pytest.raises(Refused) as refused:
        players.call("/api/press", {"button": "ok", "revision": seen})
    assert (refused.value.code, players.state()) == ("stale", state)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not JSON"),
        (b"[1]", 400, "JSON object"),
        (b"[" * 50_000, 400, "nested too deeply"),
        (b" " * 70_000, 413, "the limit is 64 kB"),
        ({"type": "fly"}, 400, "no command 'fly'"),
        ({**ADJUST, "by": 10**9}, 400, "by: Input should be less than or equal to 1000000"),
        ({**ADJUST, "by": True}, 400, "by: Input should be a valid integer"),
        ({**ADJUST, "bye": 1}, 400, "bye"),
        ({**ADJUST, "id": "x" * 201}, 400, "id"),
        ({**ADJUST, "id": "\ud800"}, 400, "id"),
        ({**ADJUST, "player": "red"}, 409, "Nobody plays this colour: Red"),
        ({**ADJUST, "stat": "gold", "by": -301}, 409, "Ana does not have that much (Gold: 300)"),
        ({"type": "roll", "kind": "d6", "values": [7]}, 400, "1, 2, 3, 4, 5, 6"),
        ({"type": "end_turn"}, 409, "does not answer"),
        ({"type": "set_character", "player": "blue", "name": "x" * 41}, 400, "at most 40 characters"),
        ({"type": "new_game", "players": [{"colour": "red"}] * 2}, 400, "a colour of their own"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_command_names_its_cause_and_changes_nothing(players, body, status, cause):
    before = players.new_game()
    with pytest.raises(Refused) as refused:
        players.call("/api/commands", body)
    assert refused.value.status == status and cause in refused.value.message
    assert players.state() == before


def test_a_name_stays_text(players):
    name = "O'Néil 🎲 <b>%(x)s {{1}}\"; --"
    state = players.do("new_game", players=[{"name": name, "colour": "red"}, {"colour": "blue"}])
    assert [player["name"] for player in state["game"]["players"]] == [name, "Blue"]
    assert state["prompt"]["text"].startswith(f"{name}: ")


def test_the_published_openapi_file_is_current(players):
    published = json.loads((Path(__file__).parents[3] / "docs" / "openapi.json").read_bytes())
    assert published == players.call("/api/openapi.json"), "run: python -m tools.fuzz_api --publish"
