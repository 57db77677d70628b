"""What the pages and panels offer, checked in their HTML over whole random games, with no browser."""

import html
import json
import random
import re
from pathlib import Path
from urllib.parse import parse_qs

import pytest
from flask_babel import force_locale
from jinja2 import UndefinedError

import web
from companion.rules.engine import apply
from companion.rules.model.commands import COMMANDS, Ignore, TableCommand
from companion.rules.model.refusals import Refusal
from tests import random_player
from tools.drivers import scenes
from tools.drivers.players import CODE
from web.pages import layouts, panels
from web.pages.games import screen_of
from web.pages.part import Part
from web.pages.parts.invite import Logo

HEADERS = {"Authorization": f"Bearer {CODE}"}
WEB = Path(web.__file__).parent


def attributes(name, markup):
    return [html.unescape(value) for value in re.findall(f'data-{name}="([^"]*)"', markup)]


def commands_in(markup):
    """Those that are whole."""
    found = (value for value in attributes("do", markup) + attributes("entry", markup) if value != "more")
    return [COMMANDS[fields["type"]].model_validate(fields) for fields in map(json.loads, found) if "type" in fields]


def pages_of(server):
    with server.run.app.test_request_context():
        screen = screen_of(server.table.view)
        return ["".join(parts.values()) for parts in (layouts.table(screen), layouts.phone(screen, "all"))]


def panels_within(server, markup, seen, each=()):
    """The name and HTML of each panel that taps lead to, one of a kind in each stage but for `each`."""
    for address in attributes("open", markup):
        name, _, query = address.partition("?")
        game = server.table.view.game
        if (key := (address if name in each else name, *parse_qs(query), game and game.stage)) not in seen:
            seen.add(key)
            reply = server.run.app.test_client().get(f"/panels/{address}", headers=HEADERS)
            assert reply.status_code == 200, address
            yield name, reply.text
            yield from panels_within(server, reply.text, seen, each)


@pytest.mark.parametrize(("mode", "seed"), [("quest", 1), ("quest", 2), ("cards", 3)])
def test_every_choice_can_be_tapped_and_every_panel_opens_whatever_is_done_to_the_game(server, mode, seed):
    chance, table, seen = random.Random(seed), server.table, set()
    table.submit(random_player.new_game(chance, mode))
    for _ in range(150):
        view, pages = table.view, pages_of(server)
        wanted = list(view.choices)
        if len(ignores := [choice for choice in wanted if isinstance(choice, Ignore)]) > 1:
            wanted = [choice for choice in wanted if choice not in ignores]  # Each is in its monster's panel.
        for markup in pages:
            offered = [command.model_dump() for command in commands_in(markup)]
            is_brief = 'class="brief"' in markup  # The cards are behind a button while the monsters are moved.
            missing = [c for c in wanted if c.model_dump() not in offered and not (is_brief and c.type == "play_card")]
            assert missing == [], view.prompt
        for _name, markup in panels_within(server, pages[0], seen):
            commands_in(markup)
        if view.game.winners is not None:
            break
        command = (random_player.meddle if chance.random() < 0.2 else random_player.choose)(chance, view.position)
        try:
            apply(view.game, view.box, [command])
        except Refusal:
            continue
        table.submit(command)


def test_taps_lead_to_every_panel_and_every_command(server, players):
    names, types = set(), set()

    def look():
        markup, seen = "".join(pages_of(server)), set()
        for name, panel in [("", markup), *panels_within(server, markup, seen, ("room", "player"))]:
            drafts = attributes("base", panel)
            names.add(name)
            types.update(command.type for command in commands_in(panel))
            types.update(json.loads(draft)["type"] for draft in drafts)

    for scene in scenes.quest(server):
        if scene in ("lobby", "link", "fight-ahead", "doubt", "verdict", "move", "run-away", "bad-stuff", "death"):
            look()
    players.lay_out(2)
    players.do("add_item", player="blue", name="Lid", facts={"bonus": 1})
    players.do("add_item", player="blue", name="Pan", facts={"bonus": 1})
    players.place("blue", (1, 0), level=2, health=1)
    players.do("drop", player="blue", items=[server.table.view.game.players[0].items[0].id])
    players.do("start_turn", player="blue")
    players.do("adjust", player="blue", stat="gear", by=1)
    players.do("undo")
    look()
    players.new_game(3, "cards")
    look()
    # The demo has the first two, a ruling brings the third, and a card that is shown the others.
    assert panels.NAMES - names == {"tray", "deck", "keep", "shown", "draft"}
    # Choices of rarer prompts, which always get a button. What is left comes with a preview or after damage.
    elsewhere = {"pick", "pick_base", "escape", "skip_looting", "loot_the_room", "look_for_trouble", "deal"}
    elsewhere |= {"use", "choose", "catch_up", "confirm_draft", "keep_drafts", "doubt_draft", "dismiss_draft"}
    elsewhere |= {"teach", "overrule", "add_effect"}  # Behind a sentence; a lasting card is played as any other.
    assert COMMANDS.keys() - types - elsewhere == {"merge", "restore_backup"}


def test_what_a_players_panel_offers_is_accepted(server, players):
    players.lay_out(2)
    players.place("blue", (1, 0), level=2, health=1)
    players.do("start_turn", player="blue")
    for is_dead in (False, True):
        if is_dead:
            players.do("die", player="blue")
        view = server.table.view
        markup = server.run.app.test_client().get("/panels/player?player=blue", headers=HEADERS).text
        offered = [command for command in commands_in(markup) if not isinstance(command, TableCommand)]
        for command in offered:
            apply(view.game, view.box, [command])
        assert ("revive" in {command.type for command in offered}) == is_dead


@pytest.mark.parametrize(
    ("address", "without_a_game", "in_quest", "in_cards"),
    [
        ("menu", 200, 200, 200),
        ("log", 410, 200, 200),
        ("log?before=x", 410, 400, 400),
        ("player", 410, 400, 400),
        ("player?player=blue", 410, 200, 200),
        ("player?player=purple", 410, 410, 410),
        ("stat?player=blue&stat=gold", 410, 200, 410),
        ("map", 410, 200, 410),
        ("room?room=0,0", 410, 200, 410),
        ("room?room=9,9", 410, 410, 410),
        ("entry?kind=hat", 400, 400, 400),
        ("entry?subject=room-99", 410, 410, 410),
        ("play?team=monsters", 410, 410, 410),
        ("throw?index=-9", 410, 410, 410),
        ("..%2Fpage", 404, 404, 404),
        ("__init__", 404, 404, 404),
    ],
)
def test_a_panel_asked_for_wrongly_is_refused(server, players, address, without_a_game, in_quest, in_cards):
    client, statuses = server.run.app.test_client(), []
    for start in (lambda: None, lambda: players.lay_out(2), lambda: players.new_game(3, "cards")):
        start()
        statuses.append(client.get(f"/panels/{address}", headers=HEADERS).status_code)
    assert statuses == [without_a_game, in_quest, in_cards]


def test_panels_need_the_code_and_styles_do_not(server):
    client = server.run.app.test_client()
    assert [client.get(path).status_code for path in ("/panels/menu", "/preview", "/static/styles.css")] == [
        401,
        401,
        200,
    ]


def test_a_template_sees_only_its_part_in_the_language_asked_for(server):
    class Bare(Part, template="parts/hint.html"):
        pass

    with server.run.app.test_request_context():
        with pytest.raises(UndefinedError):
            Bare().__html__()
        english = Logo().__html__()
        with force_locale("fi"):
            assert "backstabbing" in english and "backstabbing" not in Logo().__html__()


def test_no_template_line_is_over_120_columns():
    files = [path for path in (WEB / "templates").rglob("*") if path.is_file()]
    assert [path.name for path in files if max(map(len, path.read_text().splitlines())) > 120] == []


def test_a_merge_is_offered_only_for_a_name_that_is_taken_in_the_same_game(server, players):
    def offer(subject):
        command = json.dumps({"type": "learn", "subject": subject, "facts": {"name": "Slug"}})
        query = {"type": "learn", "command": command}
        return commands_in(server.run.app.test_client().get("/preview", query_string=query, headers=HEADERS).text)

    for facts in ({"name": "Slug"}, {"game": "cards"}, {"level": 2}):
        players.do("learn", kind="monster", facts=facts)
    assert offer("monster-2") == []
    assert [(merge.subject, merge.into) for merge in offer("monster-3")] == [("monster-3", "monster-1")]
