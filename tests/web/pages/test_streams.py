"""The floor of the map is sent only when it changes, or when a page has lost it."""

import json

from tools.drivers.players import CODE


def test_the_floor_is_a_part_of_its_own(server, players):
    players.lay_out(2)
    players.monster((1, 0))
    players.do("start_turn", player="blue")
    client = server.run.app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {CODE}"
    assert 'class="entrance"' in client.get("/table").text
    with client.get("/live/table") as stream:

        def parts():
            return json.loads(next(stream.response).decode().partition("data: ")[2])["parts"]

        first = parts()
        assert 'class="entrance"' in first["floor"] and 'class="entrance"' not in first["stage"]
        players.do("move_munchkin", player="yellow", at=(1, 0))
        assert parts().keys() & {"stage", "floor"} == {"stage"}
        players.do("move_munchkin", player="blue", at=(1, 0))
        assert 'class="fight"' in parts()["stage"]
        players.do("undo")
        assert parts()["floor"] == first["floor"]
