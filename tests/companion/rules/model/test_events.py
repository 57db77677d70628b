"""Events as they are stored, and the subjects in them."""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter, ValidationError

from companion.rules.model import events
from companion.rules.model.commands import Together
from companion.rules.model.renaming import rename_game, renamed_command, renamed_event
from tests import random_player

STORED = TypeAdapter(list[events.Event])


def test_the_events_of_a_released_game_are_all_known_and_are_stored_back_unchanged():
    steps = json.loads(Path("tests/formats/game-1.json").read_bytes())["steps"]
    stored = [event for step in steps for event in step["events"]]
    read = STORED.validate_python(stored)
    assert len({event.kind for event in read}) > 10
    assert not any(isinstance(event, events.Opaque) for event in read)
    assert json.loads(STORED.dump_json(read)) == stored


@pytest.mark.parametrize("mode", ["quest", "cards"])
def test_every_event_of_a_game_reads_back_as_it_was(mode):
    happened = [event for _, position in random_player.play(1, mode) for event in position.events]
    assert STORED.validate_json(STORED.dump_json(happened)) == happened


@pytest.mark.parametrize(
    ("kind", "about"),
    [
        ("trap_sprung", {"player": "blue", "rooms": [[1, 2]]}),
        ("", {}),
        ("walked", {"player": "blue"}),
        ("walked", {"player": "pink", "room": "room-1"}),
        ("walked", {"player": "blue", "room": "room-1", "by": "broom"}),
        ("learned", {"subject": "room-1", "facts": [1]}),
    ],
)
def test_an_event_of_unknown_kind_or_fields_is_kept_as_it_came(kind, about):
    stored = [{"kind": kind, "about": about}]
    read = STORED.validate_python(stored)
    assert isinstance(read[0], events.Opaque) and json.loads(STORED.dump_json(read)) == stored


def test_subjects_are_renamed_but_a_name_that_looks_like_one_is_not(referee):
    referee.lay_out()
    referee.monster((1, 0), "room-1")
    game, rename = referee.game, {"room-1": "room-7", "monster-1": "monster-9"}.get
    [forgot] = STORED.validate_python([{"kind": "forgot", "about": {"subject": "monster-1", "name": "room-1"}}])
    merge = {"type": "merge", "subject": "room-1", "into": "room-2"}
    assert renamed_event(forgot, rename) == events.Forgot("monster-9", "room-1")
    assert renamed_command(merge, lambda old: rename(old, old)) == merge | {"subject": "room-7"}
    rename_game(game, lambda old: rename(old, old))
    assert game.on_the_board == {"entrance", "room-7", "monster-9"}


def test_commands_of_one_step_keep_their_types_and_exclude_the_tables_own():
    written = {"type": "together", "commands": [{"type": "end_turn"}, {"type": "walk", "side": "N"}]}
    assert Together.model_validate(written).as_json() == written
    for inner in ({"type": "undo"}, written, {"type": "walk"}, {"type": []}, 3):
        with pytest.raises(ValidationError):
            Together(commands=[inner])
