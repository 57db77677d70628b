"""Everything that the rules can say has words."""

import random
import re
from typing import get_args

from companion.rules.engine import apply
from companion.rules.model.box import Box
from companion.rules.model.facts import CATALOGUE
from companion.rules.model.outcomes import EventKind, PromptKind, Refusal, RefusalCode
from companion.storage import Marks
from companion.table import View
from companion.words import Words
from companion.words.sentences import EVENTS, PROMPTS, REFUSALS
from tests import random_player

UNWORDED = re.compile(r"_|None|%\(|\(\)|: *[?.]?$|^[:,]|  ")


def test_every_kind_has_a_sentence():
    for kinds, texts in ((PromptKind, PROMPTS), (EventKind, EVENTS), (RefusalCode, REFUSALS)):
        assert set(get_args(kinds)) == {key.partition(".")[0] for key in texts}


def test_every_fact_and_value_has_a_name(server, in_english):
    words = Words(server.table.view)
    for facts in CATALOGUE.values():
        for name, fact in facts.items():
            values = [words.value(name, option) for option in fact.options]
            assert len(set(values)) == len(values) and not any(map(UNWORDED.search, [words.fact(name), *values]))


def test_random_play_is_worded_with_nothing_left_over(in_english):
    chance = random.Random(3)
    for mode in ["quest", "cards"] * 5:
        position = apply(None, Box(), [random_player.new_game(chance, mode)])
        for _ in range(500):
            command = (random_player.meddle if chance.random() < 0.3 else random_player.choose)(chance, position)
            texts = []
            try:
                position = apply(position.game, position.box, [command])
            except Refusal as refusal:
                texts.append(Words(View(Marks(), position)).refusal(refusal))
            words = Words(View(Marks(), position))
            labels = [words.label(choice) for choice in position.prompt.choices]
            texts += [words.prompt(), *labels, *map(words.event, position.events)]
            assert not [text for text in texts if UNWORDED.search(text)]
            if position.game.winners is not None:
                break


def test_undo_names_a_step_that_has_had_no_outcome_yet(players):
    players.lay_out(2)
    players.do("start_turn", player="blue")
    assert players.do("walk", side="N")["undo"] == "Ana: North"
    players.place("blue", (1, 0))
    assert players.do("search")["undo"] == "Ana: Search"
