"""Showing cards, as a player does it: the demo's tray, a phone's photo, and teaching the box."""

import pytest
from playwright.sync_api import expect

from companion.runtime.demo_game import set_up_demo
from companion.runtime.virtual_tray import VirtualTray
from tests.cards import HAT, HERON, KETTLE, photo, teach


@pytest.fixture
def demo(start_server):
    tray = VirtualTray()
    server = start_server(opener=lambda: tray)
    tray.table, server.run.service.tray, server.run.camera_loop.follows_cues = server.table, tray, False
    set_up_demo(server.table)
    return server


def take(device, data, kind="image/jpeg"):
    field = device["dialog[open] [capture], body:not(:has(dialog[open])) #dock [capture]"]
    field.set_input_files({"name": "photo", "mimeType": kind, "buffer": data})


def test_the_demo_offers_a_known_card_and_reads_a_new_one(demo, open_on):
    table = open_on.table(server=demo)
    table.tap("Show a card", "Bottled Sneeze")
    with table.budget(1):
        table.tap("For the monsters")
    assert (demo.players.game["fight"]["monsters"]["total"], demo.table.view.proposal) == (9, None)
    table.tap("Show a card", "Sensible Boots")
    expect(table["dialog[open] [name='facts.name']"]).to_have_value("Sensible Boots")
    with table.budget(1):
        table.tap("Play it on: Blue")
    assert [(item["name"], item["slot"]) for item in demo.players.player("blue")["items"]] == [
        ("Sensible Boots", "footgear")
    ]


def test_a_photo_stays_on_its_phone_and_what_is_none_is_refused(server, players, open_on):
    teach(server.table, HAT)
    players.new_game(2, "cards")
    players.do("start_turn", player="blue")
    own, table = open_on.phone("Bo", size="compact"), open_on.table()
    take(own, b"moov", "video/mp4")
    expect(own["#toast"]).to_contain_text("not a photo")
    take(own, photo())
    expect(own["#toast"]).to_contain_text("No card or tile was found")
    take(own, photo(HAT))
    expect(own.button("Play it on: Bo")).to_be_in_viewport()
    assert "Colander" not in table.settle().page.content()
    own.tap("Play it on: Bo")
    expect(table["#news"]).to_contain_text("Colander Hat")
    expect(own["#upload"]).to_be_hidden()


def test_the_box_is_taught_from_one_photo(server, open_on):
    phone = open_on.phone(size="compact").tap("Menu", "Teach the box")
    take(phone, photo(KETTLE, HERON, {"kind": "room", "name": "Damp Pantry"}, {"kind": "room", "name": "Sock Vault"}))
    expect(phone["dialog [role=status]"].first).to_contain_text("Read: 4 of 4")
    phone.tap("Keep the 2 that are clear", "Check 2, one by one")
    for name in ("Damp Pantry", "Sock Vault"):
        expect(phone["dialog[open] [name='facts.name']"]).to_have_value(name)
        phone.tap("Keep it in the box")
    expect(phone["dialog [role=status]"].first).to_contain_text("Pictures in the box: 4")
