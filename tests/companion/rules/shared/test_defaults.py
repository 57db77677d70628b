"""What a form only suggests fills the gaps of an entry, and never replaces what is known."""

import pytest

from companion.rules.model import refusals


def test_defaults_give_way_to_what_is_known_and_to_what_is_told(referee):
    referee.do("learn", kind="monster", facts={"dice": 3})
    referee.do(
        "learn", subject="monster-1", facts={"scary": True}, defaults={"dice": 1, "scary": False, "undead": False}
    )
    assert referee.box["monster-1"].facts == {"dice": 3, "scary": True, "undead": False}


def test_a_pick_tells_only_what_its_entry_does_not_know(referee):
    referee.lay_out()
    referee.do("learn", kind="monster", facts={"name": "Moth", "level": 4})
    referee.do("start_turn", player="blue")
    referee.do("add_monster", at=(1, 0), base="red")
    with pytest.raises(refusals.BadFact):
        referee.do("pick", kind="monster", facts={"level": 0})
    referee.do("pick", kind="monster", name="moth", facts={"level": 9, "dice": 2})
    assert [known.facts for known in referee.box.of_kind("monster")] == [{"name": "Moth", "level": 4, "dice": 2}]


def test_an_item_without_a_name_is_kept_if_asked_and_only_once(referee):
    referee.lay_out()
    referee.do("add_item", player="blue", facts={"bonus": 4})
    for bonus in (2, 3, 2):
        referee.do("add_item", player="blue", facts={"bonus": bonus}, defaults={"slot": "none"}, keep=True)
    assert [item.subject for item in referee.player("blue").items] == [None, "item-1", "item-2", "item-1"]
