"""What the pages and panels offer, checked in their HTML over whole random games, with no browser."""

import html
import json
import random
import re
from pathlib import Path

import pytest

import web
from companion.rules.engine import apply
from companion.rules.model.commands import COMMANDS
from companion.rules.model.outcomes import Refusal
from tests import random_player
from tests.games import CODE
from web.api.state import command_json
from web.app import create_app
from web.pages import panels
from web.pages.screen import Screen, screen_of

HEADERS = {"Authorization": f"Bearer {CODE}"}


def attributes(name, markup):
    return [html.unescape(value) for value in re.findall(f'data-{name}="([^"]*)"', markup)]


def commands_in(markup):
    return [json.loads(value) for value in attributes("do", markup) + attributes("entry", markup) if value != "more"]


@pytest.mark.parametrize(("mode", "seed"), [("quest", 1), ("quest", 2), ("cards", 3)])
def test_every_choice_can_be_tapped_and_every_panel_opens_whatever_is_done_to_the_game(server, mode, seed):
    chance, table, app = random.Random(seed), server.table, create_app(server.run.service)
    client, opened = app.test_client(), set()
    table.submit(random_player.new_game(chance, mode))

    def open_panels(markup):
        for name in attributes("open", markup):
            if (key := (name.partition("?")[0], table.view.game.stage)) not in opened:
                opened.add(key)
                reply = client.get(f"/panels/{name}", headers=HEADERS)
                assert reply.status_code == 200, name
                open_panels(reply.text)

    for step in range(150):
        view = table.view
        with app.test_request_context():
            screen = screen_of(view)
            pages = [screen.table(), screen.phone("all")]
            if step % 5 == 0:  # What is kept from earlier views is never out of date.
                fresh = Screen(view, "en")
                assert pages == [fresh.table(), fresh.phone("all")]
        for parts in pages:
            markup = "".join(parts.values())
            offered = commands_in(markup)
            for command in offered:
                COMMANDS[command["type"]].model_validate(command)
            missing = {choice.type for choice in view.choices if command_json(choice) not in offered}
            assert missing <= ({"play_card", "ignore"} if '"fight' in markup else set()), view.prompt
        open_panels("".join(pages[0].values()))
        if view.game.winners is not None:
            break
        command = (random_player.meddle if chance.random() < 0.2 else random_player.choose)(chance, view.position)
        try:
            apply(view.game, view.box, [command])
        except Refusal:
            continue
        table.submit(command)
    assert len({name for name, _ in opened}) > 15


def test_every_command_is_offered_somewhere():
    templates = "".join(path.read_text() for path in (Path(web.__file__).parent / "templates").rglob("*.html"))
    written_out = set(re.findall(r'(?:do|base|as_json)\("(\w+)"', templates))
    traded = set(re.findall(r'how="(\w+)"', templates))
    among_choices = {kind for kinds in re.findall(r"buttons\((.*)\)", templates) for kind in re.findall(r"\w+", kinds)}
    laid_out_by_kind = {"walk", "run_to", "tell"}
    assert COMMANDS.keys() - written_out - traded - among_choices - laid_out_by_kind == set()


def test_a_panel_asked_for_wrongly_is_refused(server, players):
    client = create_app(server.run.service).test_client()
    names = panels.ALWAYS | panels.IN_A_GAME | panels.IN_A_FIGHT | panels.ON_THE_BOARD
    queries = ["", "&".join(f"{key}=" for key in panels.ARGUMENTS), "player=red&stat=gold", "index=-9&owner=x"]
    for start in (lambda: None, lambda: players.new_game(3, "cards"), lambda: players.lay_out(2)):
        start()
        statuses = {client.get(f"/panels/{n}?{q}", headers=HEADERS).status_code for n in names for q in queries}
        assert statuses == {200, 400, 410}
    assert client.get("/panels/..%2Fpage", headers=HEADERS).status_code == 404
    assert client.get("/panels/page", headers=HEADERS).status_code == 404
    assert client.get("/panels/menu").status_code == 401
