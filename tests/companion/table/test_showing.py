"""Drafts: nothing counts until it is confirmed, and then all of it as one step."""

import time

import pytest

from companion.rules.model.commands import Arrow
from companion.rules.model.facts import Subject
from companion.runtime.backups import back_up
from companion.storage.entries import picture_name
from companion.table.buttons import press
from companion.table.drafts import ABANDONED_SECONDS, MAX_DRAFTS, MAX_IN_ALL, TooManyDrafts
from tests.cards import FIZZ, HAT, HERON, KETTLE, as_read
from tests.games import Refused

PANTRY = {"kind": "room", "name": "Damp Pantry"}


@pytest.fixture
def table(server):
    return server.table


@pytest.fixture
def exploring(players):
    players.lay_out(rooms=())
    players.do("start_turn", player="blue")
    players.do("walk", side="E")
    assert players.prompt["kind"] == "pick_room"


def show(table, *cards, **fields):
    drafts = [as_read(card, is_lying=True, **fields) for card in cards]
    table.take_drafts(drafts)
    return drafts[0].id


def known(table, players, card):
    """Teach it, and give a way to show it again."""
    players.do("confirm_draft", draft=show(table, card), play=False)
    subject = table.view.box.find(card["kind"] if card["kind"] in ("room", "monster", "item") else "card", card["name"])
    return lambda is_sure=True: show(table, card, subject=Subject(subject), is_sure=is_sure)


def facts_of(table, kind, name):
    return table.view.box[table.view.box.find(kind, name)].facts


def labels(players):
    return [choice["label"] for choice in players.prompt["choices"]]


def test_a_new_tile_counts_only_once_confirmed_and_is_one_undo(table, players, exploring):
    before = dict(table.view.box.entries)
    show(table, PANTRY, arrows=(Arrow(colour="red", side="N", x=0.5, y=0.08),))
    assert table.view.box.entries == before
    players.choose("It is Damp Pantry")
    facts = facts_of(table, "room", "Damp Pantry")
    assert (facts["arrow_red"], facts["arrow_blue"], facts["marks"], facts["search"]) == ("N", "none", "red:50,8", 0)
    assert table.picture(facts["picture"]).endswith(b"Damp Pantry")
    assert [room["name"] for room in players.game["rooms"]] == [None, "Damp Pantry"]
    players.do("undo")
    assert (table.view.box.entries, players.prompt["kind"]) == (before, "pick_room")


def test_a_tile_with_no_arrow_marked_leaves_them_unknown(table, players):
    players.do("confirm_draft", draft=show(table, PANTRY))
    assert "arrow_red" not in facts_of(table, "room", "Damp Pantry")


def test_known_ones_answer_the_prompts_that_ask_for_them(table, players):
    show_tile, show_monster = known(table, players, PANTRY), known(table, players, KETTLE)
    players.lay_out(rooms=())
    players.do("start_turn", player="blue")
    players.do("walk", side="E")
    show_monster()
    assert players.prompt["kind"] == "pick_room"
    show_tile()
    assert [step.via for step in table.view.log[:2]] == ["camera", "camera"]
    assert players.prompt["kind"] == "roll_base"
    assert table.view.drafts.all == ()


def test_a_guess_is_a_question(table, players, exploring):
    known(table, players, PANTRY)(is_sure=False)
    assert (players.prompt["text"], players.prompt["kind"]) == ("Is this Damp Pantry?", "pick_room")
    assert labels(players)[:3] == ["It is Damp Pantry", "No, it is a new one", "Put it aside"]
    players.choose("It is Damp Pantry")
    assert players.prompt["kind"] == "pick_monster"


def test_two_that_could_be_meant_are_not_chosen_between(table, players):
    first, second = known(table, players, KETTLE), known(table, players, HERON)
    players.lay_out(rooms=())
    players.do("start_turn", player="blue")
    players.do("walk", side="E")
    first(), second()
    players.do("pick", kind="room")
    table.answer_from_tray()
    assert (players.prompt["kind"], labels(players)[0]) == ("pick_monster", "It is Backwards Heron")


def test_an_item_is_only_offered_and_ok_plays_it(table, players):
    show_hat = known(table, players, HAT)
    players.new_game(3, "cards")
    players.do("start_turn", player="yellow")
    show_hat()
    assert players.player("yellow")["items"] == []
    assert labels(players)[:4] == ["Play it on: Bo", "Play it on: Ana", "Play it on: Cy", "Put it aside"]
    press(table, "ok")
    assert [(item["name"], item["bonus"]) for item in players.player("yellow")["items"]] == [("Colander Hat", 2)]
    assert table.view.offer is None


def test_an_offer_that_is_passed_over_steps_back_and_then_lapses(table, players):
    show_hat = known(table, players, HAT)
    players.new_game(2, "cards")
    players.do("start_turn", player="blue")
    show_hat()
    players.choose("No monster")
    assert (labels(players)[0], labels(players)[-1]) == ("Loot the Room", "Put it aside")
    players.choose("End turn")
    assert table.view.drafts.all == ()


def test_the_card_game_takes_a_monster_and_a_one_shot_that_are_new(table, players):
    players.new_game(2, "cards")
    players.do("start_turn", player="blue")
    show(table, {**KETTLE, "levels": 2})
    players.choose("Ana fights: Grumpy Kettle")
    assert facts_of(table, "monster", "Grumpy Kettle")["game"] == "cards"
    show(table, FIZZ)
    fight = players.choose("For the monsters")["game"]["fight"]
    assert (fight["monsters"]["total"], fight["reward"]["levels"]) == (9, 2)


def test_a_monster_shown_after_a_turns_fight_is_the_next_players_and_charity_is_not_lost(table, players):
    players.new_game(3, "cards")
    players.choose("No monster")
    players.choose("Loot the Room")
    show(table, KETTLE)
    state = players.post(players.prompt["choices"][0]["command"])
    assert (state["game"]["turn"], state["game"]["fight"]["main"]) == ("yellow", "yellow")
    assert "charity" in [event.kind for event in table.view.log[0].events]


def test_a_race_goes_into_the_entry_that_every_box_has(table, players):
    players.new_game(2, "cards")
    players.do("confirm_draft", draft=show(table, {"kind": "race", "name": "Elf", "note": "Tall."}), player="yellow")
    assert players.player("yellow")["races"] == ["elf"]
    assert list(table.view.box["cards_elf"].facts) == ["picture"]


def test_an_entry_of_that_name_gains_the_picture_and_keeps_what_it_knows(table, players):
    subject = players.teach("grumpy kettle", level=7)
    draft = show(table, KETTLE)
    assert players.call("/api/drafts")[0]["differing"] == {"level": 6, "treasures": 2}
    players.do("confirm_draft", draft=draft, facts={"treasures": 2})
    facts = table.view.box[subject].facts
    assert (facts["name"], facts["level"], facts["treasures"], "picture" in facts) == ("grumpy kettle", 7, 2, True)
    players.do("confirm_draft", draft=show(table, {**KETTLE, "name": "GRUMPY KETTLE"}))
    assert table.view.box[subject].facts == facts


def test_a_typed_name_does_not_overwrite_the_entry_that_has_it(table, players):
    subject = players.teach("Heron", level=7)
    draft = show(table, KETTLE)
    with pytest.raises(Refused, match="name_taken"):
        players.do("confirm_draft", draft=draft, facts={"name": "Heron", "level": 9})
    players.do("confirm_draft", draft=draft, facts={"name": "Heron"})
    assert (table.view.box[subject].facts["level"], len(table.view.box.entries)) == (7, 1)


def test_a_refused_play_keeps_the_draft_and_teaches_nothing(table, players):
    players.new_game(2, "cards")
    draft = show(table, FIZZ)
    with pytest.raises(Refused, match="no_fight"):
        players.do("confirm_draft", draft=draft)
    assert (table.view.box.entries, labels(players)[0]) == ({}, "Keep it in the box")


def test_several_are_kept_as_one_step_and_twins_as_one_entry(table, players):
    show(table, KETTLE, HAT, KETTLE)
    command = {"type": "keep_drafts", "drafts": [draft.id for draft in table.view.drafts.all], "id": "once"}
    for _ in range(2):
        players.post(command)
    assert list(table.view.box.entries) == ["monster-1", "item-1"]
    players.do("undo")
    assert table.view.box.entries == {}


def test_the_queue_has_a_limit_and_abandoned_drafts_make_room(table):
    show(table, *[HERON] * MAX_DRAFTS, made_at=time.monotonic() - ABANDONED_SECONDS - 1)
    show(table, *[KETTLE] * MAX_DRAFTS)
    with pytest.raises(TooManyDrafts):
        show(table, HAT)


def test_the_tray_has_room_however_many_wait_for_phones(table):
    show(table, *[HERON] * MAX_DRAFTS, owner="one")
    show(table, *[HERON] * (MAX_IN_ALL - MAX_DRAFTS), owner="another")
    with pytest.raises(TooManyDrafts):
        show(table, HAT, owner="a third")
    show(table, HAT)
    assert len(table.view.drafts.all) == MAX_IN_ALL + 1


def test_a_picture_is_deleted_once_no_entry_and_no_undo_can_want_it(table, players):
    def stored():
        back_up(table)
        return [bool(table.picture(name)) for name in names]

    names = [picture_name(as_read(card).jpeg) for card in (KETTLE, HERON, HAT)]
    first = players.new_game()["game"]["id"]
    for card in (KETTLE, HERON):
        players.do("confirm_draft", draft=show(table, card), play=False)
    players.do("forget", subject="monster-2")
    players.do("confirm_draft", draft=show(table, HAT), play=False)
    players.do("undo")
    assert stored() == [True, True, True]
    players.do("adjust", player="blue", stat="gear", by=1)
    assert stored() == [True, True, False]
    players.new_game()
    players.do("delete_game", game=first)
    assert stored() == [True, False, False]


def test_a_card_that_is_picked_from_the_list_as_well_counts_once(table, players):
    show_hat = known(table, players, HAT)
    players.new_game(2, "quest")
    show_hat()
    players.do("play", subject="item-1", player="blue")
    assert table.view.offer is None


def test_the_news_of_a_kept_tile_leaves_out_its_arrows_places(table, players):
    draft = show(table, PANTRY, arrows=(Arrow(colour="red", side="N", x=0.5, y=0.08),))
    [event] = players.do("confirm_draft", draft=draft)["events"]
    assert event["text"] == "Damp Pantry: Arrow: Red (North)"


@pytest.mark.parametrize("sender", [{"who": "blue"}, {}])
def test_playing_a_card_leaves_its_twin_in_another_players_hand(table, players, sender):
    known(table, players, HAT)
    players.new_game(2, "quest")
    for holder in ("blue", "yellow"):
        show(table, HAT, subject=Subject("item-1"), is_sure=True, owner=f"{holder} phone", holder=holder)
    players.do("play", subject="item-1", player="blue", **sender)
    assert [draft.holder for draft in table.view.drafts.all] == ["yellow"]
