"""Everything that the rules can say has words, and they say all of it."""

import ast
import random
import re
from pathlib import Path
from typing import get_args

import pytest

from companion import words as words_package
from companion.rules.engine import apply
from companion.rules.model import events, prompts, refusals
from companion.rules.model.box import Box
from companion.rules.model.clauses import clause
from companion.rules.model.facts import CATALOGUE, LEVEL
from companion.rules.model.record import by_tag
from companion.rules.model.sources import Citation, Source
from companion.rules.model.state import Monster
from companion.rules.model.tasks import Losing
from companion.rules.model.text import TextFault
from companion.storage import Revisions
from companion.table import View
from companion.table.drafts import BadPhoto
from companion.words import Words
from companion.words.catalogues import LANGUAGES
from tests import random_player
from tests.referee import Referee
from vision import pictures

UNWORDED = re.compile(r"_|None|%\(|\(\)|: *[?.]?$|^[:,]|  ")
SOURCE = Source("room", "room1,0", "room-1")
HURTS = clause("enter", {"health": -1})
SAMPLE = {
    **dict.fromkeys(["player", "colour", "base"], "blue"),
    **dict.fromkeys(["subject", "room"], "room-1"),
    "other": "yellow", "players": ["blue", "yellow"], "subjects": ["room-1"], "mode": "quest", "deck": "dxm",
    "reason": "turn", "reminder": "own_turn", "die": "d6", "values": [2, 5], "facts": {"level": 3}, "side": "N",
    "link": "door", "token": "ransacked", "fate": "gone", "team": "monsters", "bad_stuff": "death", "stat": "gear",
    "traits": ["elf"], "effect": "combat", "name": "Ladle", "letter": "A", "cause": "Full", "fact": "level",
    "source": SOURCE, **dict.fromkeys(["clause", "replaces"], clause("fight", {"bonus": 1})), "card_kind": "curse",
    "note": "Mind the gap", "loss": Losing("armor", SOURCE), "fault": TextFault("missing", "[0].when"), "field": "at",
    "sex": "female", "clauses": [Citation(SOURCE, 0, HURTS, HURTS.then)], "is_name_only": False,
}  # fmt: skip
"""A value for each field of events, topics and refusals that is not a number."""


def words_of(position, language="en"):
    return Words(View(Revisions(), position), language)


def sample(kind, **fields):
    return kind(**{name: fields.get(name, SAMPLE.get(name, 7)) for name in kind.field_types})


@pytest.fixture
def referee():
    return Referee()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_event_refusal_and_prompt_has_a_sentence(referee, language):
    position = referee.new_game()
    words, monster = words_of(position, language), Monster("m1", (0, 0))
    texts = [words.refusal(sample(kind)) for kind in by_tag(refusals.Refusal).values() if kind is not BadPhoto]
    texts += [words.refusal(BadPhoto(cause)) for cause in {*get_args(pictures.Cause), "no_card"} - {"not_a_file"}]
    texts += [words.event(sample(kind)) for kind in events.EVENTS.values() if kind is not events.Blocked]
    texts += [words.event(events.Blocked("blue", by, 3)) for by in ("wall", "moves")]
    texts += [words.event(events.Reminder(rule, "blue")) for rule in get_args(events.Rule)]
    for kind in by_tag(prompts.Topic).values():
        prompt = prompts.Prompt(sample(kind, monster=monster, fact=LEVEL), "blue", ())
        texts.append(words_of(position._replace(prompt=prompt), language).prompt())
    assert [text for text in texts if UNWORDED.search(text)] == []


def test_every_sentence_is_given_exactly_its_slots():
    checked = 0
    for path in Path(words_package.__file__).parent.glob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] in ("_", "gettext", "ngettext"):
                texts = [text.value for text in call.args[:2] if isinstance(text, ast.Constant)]
                if texts:
                    slots = set(re.findall(r"%\((\w+)\)s", "".join(texts)))
                    assert slots == {given.arg for given in call.keywords}, f"{path.name}:{call.lineno}"
                    checked += 1
    assert checked > 150


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (events.Draws("blue", "treasure", 4, "reward", face_up=True), "Ana draws 4 Treasures (reward), face up"),
        (events.Draws("yellow", "door", 1, "loot", face_up=False), "Bo draws a Door card (Loot the Room), face down"),
        (events.Draws("yellow", "dxm", 1, "colour"), "Bo draws a DxM (their colour was rolled)"),
        (events.Charity("blue", []), "Charity: Ana discards any cards over five"),
        (events.Charity("blue", ["yellow", "red"]), "Charity: Ana gives cards over five to Bo, Cy"),
        (events.Blocked("blue", "moves", 3), "Ana has too few Moves: that costs 3"),
        (events.StatChanged("blue", "gold", -200, 100), "Ana: Gold −200, now 100"),
        (events.FightWon(["blue", "red"], ["monster-2"]), "Ana, Cy beat: Monster 2"),
        (events.FightEnded(0), "The fight ends without a result"),
        (events.MonstersMoved("red", 0), "Monster Turn: no monster moves"),
        (events.ItemAdded("red", None, 2, in_use=False), "Cy gets: Item +2 (carried)"),
        (events.Learned("room-1", {"arrow_red": "N", "icon_elf": -1}), "Room 1: Arrow: Red (North), Icon: Elf (Red)"),
        (events.Opaque("trap", {}), "Something that this release cannot show (trap)"),
    ],
)
def test_an_event_in_words(referee, event, text):
    assert words_of(referee.new_game(3)).event(event) == text


def test_a_missing_slot_is_an_error(referee):
    with pytest.raises(KeyError, match="player"):
        words_of(referee.position).gettext("%(player)s is dead.")


def test_every_fact_and_value_has_a_name_of_its_own(referee):
    words = words_of(referee.position)
    for facts in CATALOGUE.values():
        assert len({words.fact(name) for name in facts} - facts.keys()) == len(facts)
        for name, fact in facts.items():
            values = [words.value(name, option) for option in fact.options]
            assert len(set(values)) == len(values) and not {*values} & {*fact.options}


@pytest.mark.parametrize("mode", ["quest", "cards"])
def test_random_play_is_worded_with_nothing_left_over_and_no_two_choices_alike(mode):
    chance = random.Random(3)
    for _ in range(3):
        position = apply(None, Box(), [random_player.new_game(chance, mode)])
        for _ in range(400):
            command = (random_player.meddle if chance.random() < 0.3 else random_player.choose)(chance, position)
            texts = []
            try:
                position = apply(position.game, position.box, [command])
            except refusals.Refusal as refusal:
                texts.append(words_of(position).refusal(refusal))
            words = words_of(position)
            labels = [words.label(choice) for choice in position.prompt.choices]
            texts += [words.prompt(), *labels, *map(words.event, position.events)]
            assert len(set(labels)) == len(labels)
            assert not [text for text in texts if UNWORDED.search(text)]
            assert mode == "quest" or not re.search("(?i)pile|scary", " ".join(texts))
            if position.game.winners is not None:
                break


def test_a_reward_question_of_the_card_game_names_its_monster(referee):
    referee.new_game(3, "cards")
    referee.place("blue", gear=20)
    referee.do("start_fight", player="blue")
    referee.tell(level=2)
    for level in (5, 5):
        referee.do("add_monster")
        referee.tell(level=level)
    asked = [words_of(referee.choose("resolve", winner="munchkins")).prompt()]
    asked += [words_of(referee.tell(treasures=1)).prompt() for _ in range(2)]
    assert [text.removesuffix(": what reward is on its card?") for text in asked] == [
        "Level 2 monster",
        "Level 5 monster (1 of 2 to appear)",
        "Level 5 monster (2 of 2 to appear)",
    ]


def test_unnamed_monsters_in_one_room_are_told_apart(referee):
    referee.lay_out()
    referee.place("blue", (1, 0))
    for base in ("yellow", "blue", "blue"):
        referee.do("add_monster", at=(1, 0), name="", base=base)
    words = words_of(referee.do("start_turn", player="blue"))
    assert words.prompt() == "Monster 1 (Base: Yellow): what Level is on its card?"
    assert words.monster(referee.game.monsters[2]) == "Monster 3 (Base: Blue, 2 of 2 to appear)"


def test_undo_names_a_step_that_has_had_no_outcome_yet(players):
    players.lay_out(2)
    players.do("start_turn", player="blue")
    assert players.do("walk", side="N")["undo"] == "Ana: North"
    players.place("blue", (1, 0))
    assert players.do("search")["undo"] == "Ana: Search"


def test_an_answer_about_sex_is_told_back(players):
    players.lay_out(2)
    assert players.do("set_character", player="blue", sex="female")["undo"] == "Ana is now: Human, Female"


def test_a_new_name_and_new_facts_are_told_in_words(players):
    players.lay_out(2)
    assert players.do("set_character", player="blue", name="Eve")["undo"] == "Blue is now called Eve"
    subject = players.teach("Slug")
    assert players.do("learn", subject=subject, facts={"level": 7, "undead": True})["undo"] == "Slug: Level 7, Undead"
    assert players.do("learn", subject=subject, facts={"speed": "fast"})["undo"] == "Slug: Movement (Fast)"
