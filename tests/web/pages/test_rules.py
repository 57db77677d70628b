"""Every prompt has its rule, which is true of the game being played."""

import html
import random
import re

import pytest

from companion.rules.model.events import EVENTS
from companion.rules.model.prompts import Topic
from companion.words.prompts import QUESTIONS
from tests import random_player
from web.pages.games import screen_of
from web.pages.panels import rules
from web.pages.parts.news import DUE


def chapters(server):
    screen = screen_of(server.table.view)
    return screen.own.chapters(screen)


def page(players):
    return html.unescape(re.sub("<[^>]*>", " ", players.fetch("/panels/rules")[2].decode()))


def test_every_kind_of_prompt_question_and_due_result_has_a_rule(server, players, in_english):
    explained = set()
    for mode in ("quest", "cards"):
        players.new_game(3, mode)
        explained |= {kind for chapter in chapters(server) for kind in chapter.about.split()}
    prompts = {topic.tag for topic in Topic.__subclasses__()}
    assert {*prompts, *(f"fact:{name}" for name in QUESTIONS), *DUE} - explained == {"not_repeated"}  # It is no rule.
    assert {kind for kind in explained if not kind.startswith("fact:")} - {*prompts, *EVENTS} == {"boss", "limit"}


@pytest.mark.parametrize("mode", ["quest", "cards"])
def test_each_game_has_a_rule_for_all_of_its_own_prompts(server, in_english, mode):
    chance, table = random.Random(4), server.table
    table.submit(random_player.new_game(chance, mode))
    for _ in range(250):
        assert rules.present(screen_of(table.view)).now, table.view.prompt
        table.submit(random_player.choose(chance, table.view.position))


@pytest.mark.parametrize(
    ("mode", "options", "usual", "changed"),
    [
        ("quest", {"moves": 5}, "You have 3 Moves", "You have 5 Moves"),
        ("quest", {"bases": 4}, "has 3 bases", "has 4 bases"),
        ("quest", {"starting_level": 3}, "Entrance at Level 1,", "Entrance at Level 3,"),
        ("quest", {"expansion": True}, "all 24 rooms", "all 33 rooms"),
        ("quest", {"fewer_dxm": True}, "draw one whenever the Monster Die", "draw nothing when the Monster Die"),
        ("quest", {"one_new_room": True}, None, "only one new room"),
        ("cards", {"epic": True}, "Level 10 wins", "Level 20 wins"),
        ("cards", {"starting_level": 2}, "at Level 1 with", "at Level 2 with"),
        ("cards", {"listen_at_the_door": True}, "or draw a face-down Door card", "or draw a face-down Treasure"),
        ("cards", {"shared_victory": True}, None, "wins too"),
    ],
)
def test_the_rules_follow_the_house_rules(players, mode, options, usual, changed):
    players.new_game(3, mode)
    before = page(players)
    players.new_game(3, mode, options=options)
    after = page(players)
    assert changed in after and changed not in before
    assert not usual or (usual in before and usual not in after)
