"""The steps of teaching and of playing a card, followed in their HTML."""

import json
import random
from urllib.parse import parse_qsl, urlencode

import pytest

from companion.rules.engine import apply
from tests.web.pages.test_markup import HEADERS, attributes, commands_in


def get(server, panel, **query):
    return server.run.app.test_client().get(f"/panels/{panel}?{urlencode(query)}", headers=HEADERS)


@pytest.mark.parametrize("subject", ["room-1", "monster-1", "quest_thief"])
def test_whatever_is_tapped_leads_to_a_clause_that_can_be_taught(server, players, subject):
    players.lay_out()
    players.monster((1, 0))
    chance, query, view, taught = random.Random(subject), {"subject": subject}, server.table.view, set()
    for _ in range(40):
        reply = get(server, "text", **query)
        assert reply.status_code == 200, query
        for command in (command for command in commands_in(reply.text) if command.type == "teach"):
            taught |= set(apply(view.game, view.box, [command]).box[subject].facts["text"])
        step = dict(parse_qsl(chance.choice(attributes("value", reply.text)), keep_blank_values=True))
        query = {key: value for key, value in (query | step).items() if value}
    assert len(taught) > 3


@pytest.mark.parametrize(
    ("panel", "query"),
    [
        ("text", {"subject": "room-1", "clause": '{"when": "never"}'}),
        ("text", {"subject": "room-1", "clause": '{"when": "win", "then": {"gold": 1}}', "blank": "then.hats.0"}),
        ("text", {"subject": "room-1", "begin": "never"}),
        ("describe", {"text": "[" * 5000}),
        ("describe", {"kind": "race"}),
        ("play", {"card": json.dumps({"kind": "curse", "facts": {"text": [{"when": "never"}]}})}),
        ("play", {"card": json.dumps({"kind": "curse", "facts": {"text": "words"}})}),
        ("play", {"card": json.dumps({"kind": "one_shot", "facts": {"bonus": "x"}})}),
        ("play", {"card": "{"}),
    ],
)
def test_a_step_that_makes_no_sense_is_refused(server, players, panel, query):
    players.lay_out()
    assert get(server, panel, **query).status_code == 400


def test_a_clause_that_could_never_act_is_pointed_out(server, players):
    players.lay_out()
    for when, is_idle in (("always", True), ("enter", False)):
        page = get(server, "text", subject="room-1", clause=json.dumps({"when": when, "then": {"gold": 100}})).text
        assert ("does nothing at that moment" in page) == is_idle
