"""The one form for a component, the picker and the pictures, with the taps that each task may take."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.test_looks import FAULTS, OPEN, serious
from tests.cards import ARROWS, HAT, KETTLE, as_read, picture_of, teach, until
from vision.cards.cutouts import kept
from vision.cards.drawing import draw_tile

PANTRY = {"kind": "room", "name": "Damp Pantry"}


@pytest.fixture(params=["phone", "table"])
def open_as_ana(request, open_on):
    return lambda: open_on.phone("Ana") if request.param == "phone" else open_on.table()


def field(device, name):
    return device["dialog[open], body:not(:has(dialog[open]))"].get_by_label(name, exact=True).locator("visible=true")


def fold(device, name):
    return device["dialog summary"].filter(has_text=name).first


def known(server, subject):
    return server.table.view.box[subject].facts


def explore(players):
    players.do("start_turn", player="blue")
    players.do("walk", side="N")


def pictured(card, **fields):
    return replace(as_read(card, **fields), jpeg=kept(picture_of(card)))


def meet_a_moth_in_a_new_room(players):
    players.lay_out(2, rooms=())
    players.teach("Moth")
    explore(players)
    players.choose("A new room")
    players.choose("Moth")
    players.roll("yellow")


def test_a_monster_never_met_before_takes_five_taps_and_is_never_asked_about_again(server, players, open_as_ana):
    players.lay_out(2, rooms=[(1, 0), (2, 0)])
    players.do("learn", subject="room-1", facts={"arrow_red": "E"})
    players.place("blue", (1, 0), races=["elf"])
    players.do("start_turn", player="blue")
    players.do("add_monster")
    ana = open_as_ana()

    with ana.budget(5):
        ana.tap("A new monster of Level 7")
        players.roll("yellow")
        ana.tap(field(ana, "2").first, field(ana, "Scary"), field(ana, "Fast"), "Treasures: 3")
    facts = known(server, "monster-1")
    assert [facts[name] for name in ("level", "dice", "treasures", "scary", "speed")] == [7, 2, 3, True, "fast"]
    assert (facts["undead"], facts["bonus_elf"], facts["passes_wall"]) == (False, 0, False)
    assert players.prompt["kind"] == "fight"

    players.do("undo")
    assert known(server, "monster-1") == {"level": 7}
    expect(ana.settle()["dialog[open]"]).to_have_count(0)  # It would be in the way of the next Undo.
    ana.tap("Enter more at once", fold(ana, "Elf"), field(ana, "+4"))
    expect(fold(ana, "Elf")).to_have_text("Elf +4")
    ana.tap("Later")
    assert known(server, "monster-1")["bonus_elf"] == 4
    assert "treasures" not in known(server, "monster-1")


def test_a_room_takes_a_tap_for_each_arrow_and_icon_and_one(server, players, open_as_ana):
    meet_a_moth_in_a_new_room(players)
    ana = open_as_ana()

    with ana.budget(3 + 2 + 1):
        ana.tap(
            *(field(ana, name) for name in ("Red: North", "Blue: North", "Green: West", "Elf: Green", "Thief: Red"))
        )
        ana.tap("That is right")
    told = {name: value for name, value in known(server, "room-1").items() if value not in (0, "none")}
    assert told == {"arrow_red": "N", "arrow_blue": "N", "arrow_green": "W", "icon_elf": 1, "icon_thief": -1}
    assert known(server, "room-1")["arrow_purple"] == "none"
    assert players.prompt["kind"] == "fight"


def test_a_clause_for_coming_in_is_asked_about_after_the_form_that_taught_it(server, players, open_as_ana):
    meet_a_moth_in_a_new_room(players)
    ana = open_as_ana()

    ana.tap(field(ana, "Red: North"), ana["summary"].get_by_text("More sentences"))
    ana.tap(re.compile("^When you come in, you lose"), "Keep it")
    ana.tap(field(ana, "Elf: Green"), "That is right", "Apply it now")
    assert [known(server, "room-1")[name] for name in ("arrow_red", "icon_elf")] == ["N", 1]
    assert (players.prompt["kind"], players.game["players"][0]["health"]) == ("fight", 3)


def test_the_form_opens_only_for_who_is_asked_and_arrows_left_alone_stay_unknown(server, players, open_on):
    players.lay_out(2, rooms=())
    players.teach("Moth")
    explore(players)
    table, ana, bo = open_on.table(), open_on.phone("Ana"), open_on.phone("Bo")
    players.choose("A new room")
    players.choose("Moth")
    players.roll("yellow")
    for device in (table, ana):
        expect(device["dialog .plain-tile"]).to_be_visible()
    expect(bo.settle()["dialog[open]"]).to_have_count(0)

    table.tap("Close")
    players.do("learn", subject="room-1", facts={"search": 2})
    expect(table.settle()["dialog[open]"]).to_have_count(0)
    ana.tap("That is right")
    assert known(server, "room-1")["search"] == 2
    assert not any(name.startswith("arrow") for name in known(server, "room-1"))


def test_an_item_takes_five_taps_and_one_when_it_comes_again(server, players, open_as_ana):
    players.lay_out(2)
    ana = open_as_ana().open_panel("player?player=blue")
    with ana.budget(5):
        ana.tap("List an item", field(ana, "+3"), field(ana, "Armor"), field(ana, "Big"), "Value: 400")
    ana.tap("List an item")
    with ana.budget(1):
        ana.tap(re.compile(r"^Item \+3, Armor, Value 400, Big"))
    items = server.table.view.game.players[0].items
    assert [(i.subject, i.bonus, i.slot, i.big, i.value) for i in items] == [("item-1", 3, "armor", True, 400)] * 2


def test_editing_an_entry_tells_only_what_was_tapped(server, players, open_on):
    players.do("learn", kind="monster", facts={"level": 4, "speed": "fast", "undead": True})
    players.do("learn", kind="room", facts={"arrow_red": "N", "arrow_blue": "E", "icon_elf": 1})
    phone = open_on.phone().open_panel("entry?subject=monster-1")
    expect(phone["dialog select"]).to_have_count(0)
    phone.tap(field(phone, "Slow"), field(phone, "Undead"), fold(phone, "Level"))
    field(phone, "Level: Another number").fill("23")
    phone.tap("Save")
    assert known(server, "monster-1") == {"level": 23, "speed": "slow", "undead": False}

    phone.open_panel("entry?subject=room-1")
    phone.tap(*(field(phone, name) for name in ("Red: South", "Blue: East", "Elf: Red")), "Save")
    assert known(server, "room-1") == {"arrow_red": "S", "arrow_blue": "none", "icon_elf": -1}


def test_a_card_game_monster_that_is_described_is_one_tap_the_next_time(server, players, open_on):
    players.new_game(3, "cards")
    players.choose("A monster!")
    ana = open_on.phone("Ana")
    with ana.budget(5):
        ana.tap("Enter more at once", field(ana, "9"), field(ana, "Undead"), "Treasures: 2")
    facts = known(server, "monster-1")
    assert [facts[name] for name in ("game", "level", "levels", "undead", "treasures")] == ["cards", 9, 1, True, 2]
    players.new_game(3, "cards")
    players.choose("A monster!")
    with ana.settle().budget(1):
        ana.tap(re.compile("^Monster 1 Level 9"))
    assert server.table.view.game.monsters[0].card == "monster-1"


def is_in_sight(device, locator):
    """Without scrolling, and with nothing over it."""
    hit = """element => {
        const {x, y, width, height} = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    return locator.evaluate(hit)


def test_any_of_48_rooms_and_monsters_is_two_taps_away_without_scrolling(server, players, open_as_ana):
    players.lay_out(2, rooms=())
    for number in range(48):
        name = f"{'ABCDÉFGHKLMP'[number % 12]}ox {number}"
        arrows = {"arrow_blue": "NESW"[number % 4], "arrow_red": "NESW"[number // 4 % 4]}
        players.do("learn", kind="room", facts={"name": name} if number < 32 else arrows)
        players.do("learn", kind="monster", facts={"name": name, "level": number % 16 + 1})
    explore(players)
    ana = open_as_ana()

    def reach_all():
        reached = set()
        for shelf in ana[".shelves .chip:not(.all) input"].all():
            assert is_in_sight(ana, shelf)
            shelf.click()
            entries = ana[".picks .entry:visible"].all()
            assert all(is_in_sight(ana, entry) for entry in entries)
            reached |= {entry.get_attribute("data-do") for entry in entries}
            ana[".shelves .all input"].click()
        return len(reached)

    assert reach_all() == 48
    with ana.budget(2):
        ana.tap(field(ana, "Blue: West"), "Room 48")
    assert reach_all() == 48
    with ana.budget(2):
        ana.tap(field(ana, "Level 3"), "A new monster of Level 3")
    assert (server.table.view.game.rooms[1].face, known(server, "monster-49")) == ("room-48", {"level": 3})


def test_typing_part_of_a_name_picks_it_and_the_table_has_accents(server, players, open_on):
    players.lay_out(2, rooms=())
    for name in ("Goblin", "Hobgoblin"):
        players.teach(name)
    explore(players)
    table = open_on.table()
    table.page.get_by_role("searchbox").tap()
    for key in ("Accents", "ö", "Accents", "ű", "l", "Done"):
        table["#keys"].get_by_role("button", name=key, exact=True).tap()
    table.page.get_by_text("draw a monster").wait_for()
    assert known(server, "room-1")["name"] == "Öűl"

    table.page.get_by_role("searchbox").fill("gob")
    expect(table[".picks .likely"]).to_contain_text("Goblin")
    table.page.keyboard.press("Enter")
    until(server.table, lambda view: view.prompt.kind == "roll_base")
    assert server.table.view.game.all_monsters[0].card == "monster-1"
    assert len(list(server.table.view.box.of_kind("monster"))) == 2


def test_a_monster_that_is_shown_is_confirmed_with_one_tap(server, players, open_on):
    players.lay_out(2, rooms=())
    explore(players)
    players.choose("A new room")
    table = open_on.table()
    server.table.take_drafts([pictured({**KETTLE, "note": "It whistles."}, doubtful=frozenset({"treasures"}))])
    expect(table["dialog .picture img"]).to_be_visible()
    expect(field(table, "Name")).to_have_value("Grumpy Kettle")
    expect(table["dialog .unsure legend"]).to_have_text("Treasures Check this")
    expect(table["dialog .said"]).to_contain_text("It whistles.")
    assert not known(server, "monster-1")
    with table.settle().budget(1):
        table.tap(table["dialog .foot .main"])
    assert [known(server, "monster-1")[name] for name in ("name", "level", "dice")] == ["Grumpy Kettle", 6, 1]
    assert players.prompt["kind"] == "roll_base"


def test_a_draft_is_turned_and_given_another_kind(server, players, open_on):
    draft = pictured({**HAT, "kind": "one_shot"}, is_for_box=True)
    server.table.take_drafts([draft])
    phone = open_on.phone().open_panel(f"draft?id={draft.id}")
    field(phone, "Name").fill("Sieve Hat")
    picture = phone["dialog .picture img"]
    before = picture.get_attribute("src")
    phone.tap("Turn it")
    expect(picture).not_to_have_attribute("src", before)
    phone.tap(phone[".kinds summary"], "Item", field(phone, "Big"), phone["dialog .foot .main"])
    facts = known(server, "item-1")
    assert [facts[name] for name in ("name", "bonus", "slot", "big")] == ["Sieve Hat", 2, "headgear", True]


def tap_picture(device, x, y):
    picture = device[".pictured-tile > svg"]
    box = picture.bounding_box()
    with device.page.expect_response(re.compile("/api/arrow")):
        picture.click(position={"x": x * box["width"], "y": y * box["height"]})
    device.taps += 1


def test_a_tile_is_edited_on_its_picture_and_the_next_has_its_arrows_proposed(server, players, open_as_ana):
    players.lay_out(2, rooms=())
    later = {"purple": "N", "orange": "N", "red": "S"}
    first, second = pictured(PANTRY, is_for_box=True), pictured({**PANTRY, "name": "Cold Oven", "arrows": later})
    server.table.take_drafts([first])
    ana = open_as_ana().open_panel(f"draft?id={first.id}")
    tap_picture(ana, 0.5, 0.6)
    ana.tap("Remove this arrow")

    arrows = draw_tile(PANTRY["name"], ARROWS)[1]
    with ana.budget(len(arrows) + 1 + 1):
        for arrow in arrows:
            tap_picture(ana, arrow.x + 0.01, arrow.y - 0.01)
        expect(ana[".marker:visible"]).to_have_count(len(ARROWS))
        ana.tap(field(ana, "Wizard: Green"), ana["dialog .foot .main"])
    facts = known(server, "room-1")
    assert {colour: facts[f"arrow_{colour}"] for colour in (*ARROWS, "purple")} == {**ARROWS, "purple": "none"}
    assert (sorted(mark.split(":")[0] for mark in facts["marks"].split()), facts["icon_wizard"]) == (sorted(ARROWS), 1)

    server.table.take_drafts([replace(second, is_for_box=True)])
    ana.open_panel(f"draft?id={second.id}")
    expect(ana[".marker:visible"]).to_have_count(len(later))
    red = next(arrow for arrow in draw_tile("Cold Oven", later)[1] if arrow.colour == "red")
    tap_picture(ana, red.x, red.y)
    ana.tap("Green", ana["dialog .foot .main"])
    sides = [known(server, "room-2")[f"arrow_{colour}"] for colour in ("purple", "orange", "green", "red", "blue")]
    assert sides == ["N", "N", "S", "none", "none"]


def test_the_map_and_the_fight_show_the_owners_pictures_and_a_phone_enlarges_them(server, players, open_on):
    players.lay_out(2, rooms=())
    room, monster = teach(server.table, PANTRY), teach(server.table, KETTLE)
    players.do("lay_room", at=(1, 0), subject=room)
    players.do("add_monster", at=(1, 0), subject=monster, base="red")
    players.do("start_turn", player="blue")
    bo = open_on.phone("Bo")
    expect(bo["#floor image"]).to_have_attribute("href", f"/api/pictures/{known(server, room)['picture']}")

    bo.open_panel(f"monster?monster={server.table.view.game.monsters[0].id}").tap("Enlarge the picture")
    picture = bo["dialog .picture img"]
    assert picture.bounding_box() == {"x": 0, "y": 0, **bo.page.viewport_size}
    assert picture.evaluate("image => image.decode().then(() => image.naturalHeight)") > 400


def test_every_form_fits_the_narrowest_phone_and_can_be_read_aloud(server, players, open_on):
    players.lay_out(2)
    players.do("learn", kind="monster", facts={"level": 4})
    drafts = [
        pictured(card, is_for_box=True, doubtful=frozenset({"name", "kind", "level"})) for card in (KETTLE, PANTRY)
    ]
    server.table.take_drafts(drafts)
    new = [f"entry?kind={kind}" for kind in ("room", "monster&game=cards", "item", "card")]
    edited = [f"entry?subject={subject}" for subject in ("monster-1", "entrance", "general", "quest_elf")]
    phone, faults = open_on.phone("Ana", size="narrow"), []
    for panel in (*new, *edited, *(f"draft?id={draft.id}" for draft in drafts)):
        phone.page.evaluate(OPEN, panel)
        phone.settle()  # An update may have overtaken the opening.
        phone["dialog"].evaluate("d => d.querySelectorAll('details').forEach(details => details.open = true)")
        expect(phone["dialog .printed"]).to_be_visible()
        found = phone.page.evaluate(FAULTS) + (serious(phone, "dialog") if panel.startswith("draft") else [])
        faults += [(panel, fault) for fault in found]
    assert faults == []


def test_no_other_arrows_comes_ticked_with_the_first_arrow_and_movement_takes_one_row(players, open_on):
    players.lay_out(2)
    table = open_on.table().open_panel("entry?kind=room")
    expect(table["dialog .rest"]).to_be_hidden()
    field(table, "Red: North").check()
    expect(field(table, "No other arrows")).to_be_checked()
    table.open_panel("entry?kind=monster")
    assert field(table, "Passes: Wall").bounding_box()["y"] == field(table, "Fast").bounding_box()["y"]
