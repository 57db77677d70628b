"""Small things that a page offers or leaves out, checked in its HTML."""

import re

from tests.cards import KETTLE, as_read, teach
from tests.web.pages.test_markup import pages_of


def panel(players, address):
    return players.fetch(f"/panels/{address}")[2].decode()


def test_bad_stuff_that_is_taught_is_not_offered_for_teaching(server, players):
    offered = []
    for name, text in (("Slug", []), ("Moth", [{"when": "caught", "then": {"levels": -1}}])):
        players.lay_out(2, rooms=[(1, 0)] if name == "Slug" else [(0, 1)])
        at = (1, 0) if name == "Slug" else (0, 1)
        players.monster(at, name, level=20, text=text)
        players.place("blue", at)
        players.do("start_turn", player="blue")
        players.do("announce")
        while (prompt := players.prompt)["kind"] != "bad_stuff":
            players.post(prompt["choices"][0]["command"])
        offered.append("Teach its Bad Stuff" in pages_of(server)[0])
    assert offered == [True, False]


def test_a_monster_read_in_the_card_game_shows_the_one_level_that_it_gives(server, players):
    players.new_game(3, "cards")
    server.table.take_drafts([draft := as_read(KETTLE, is_for_box=True)])
    fields = re.findall(r'<input[^>]*name="facts.levels"[^>]*>', panel(players, f"draft?id={draft.id}"))
    assert [re.search(r'value="(\d)"', each)[1] for each in fields if "checked" in each] == ["1"]


def test_a_game_can_be_exported_with_pictures_once_the_box_has_any(server, players):
    def links():
        return re.findall(r'href="(/api/games/[^"]*)"', panel(players, "games"))

    players.new_game(2)
    assert links() == ["/api/games/1"]
    teach(server.table, KETTLE)
    assert links() == ["/api/games/1", "/api/games/1?pictures=1"]


def test_a_script_is_sent_without_comments_and_keeps_its_line_numbers(server):
    client = server.run.app.test_client()
    with server.run.app.open_resource("static/link.js") as file:
        written = file.read().decode().splitlines()
    reply = client.get("/static/link.js")
    code = ["" if re.match(r" *(//|/\*\*|\*)", line) else line for line in written]
    assert reply.text.splitlines() == code != written
    assert client.get("/static/link.js", headers={"If-None-Match": reply.headers["ETag"]}).status_code == 304
    assert client.get("/static/nothing.js").status_code == 404
