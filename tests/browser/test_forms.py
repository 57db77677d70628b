"""Forms change only what was meant, say what they come to, and ask before anything is forgotten."""

import re

from playwright.sync_api import expect

from companion.table.throws import SeenDie
from tests.browser.test_hasty_taps import Finger
from tests.games import totals


def listed(server):
    return [(item.name, item.bonus, item.slot, item.in_use) for item in server.table.view.game.players[0].items]


def test_the_item_forms_defaults_fill_only_what_is_not_known(server, players, open_on):
    players.lay_out(2)
    players.do("learn", kind="item", facts={"name": "Ladle", "bonus": 3, "slot": "one_hand"})
    phone = open_on.phone("Ana").tap(re.compile("^Ana Human"))
    for name in ("ladle", "Spoon"):
        phone.tap("List an item").page.get_by_role("searchbox").fill(name)
        phone.tap("Value: 0")
    phone.tap("List an item").page.get_by_role("checkbox", name="In use").uncheck()
    phone.tap(phone["[data-name=Ladle]"])
    assert listed(server) == [
        ("Ladle", 3, "one_hand", True),
        ("Spoon", 1, "none", True),
        ("Ladle", 3, "one_hand", False),
    ]
    assert server.table.view.box["item-1"].facts["bonus"] == 3


def test_saving_a_form_untouched_changes_nothing(server, players, open_on):
    players.lay_out(2, moves=9, turn_seconds=45)
    players.monster((1, 0), level=37)
    players.do("add_item", player="blue", name="Ladle", facts={"bonus": -7, "value": 250})
    before, phone = server.table.view, open_on.phone("Ana")
    monster, item = before.game.monsters[0], before.game.players[0].items[0]
    about = f"monster?monster={monster.id}", f"entry?subject={monster.card}", f"item?item={item.id}"
    for panel in (*about, "settings", "player?player=blue"):
        phone.open_panel(panel)["dialog details"].evaluate_all("all => all.forEach(details => details.open = true)")
        phone.tap("Save")
    after = server.table.view
    assert (after.game, after.box.entries) == (before.game, before.box.entries)


def test_forgetting_an_entry_in_play_asks_first(server, players, open_on):
    players.lay_out(2, rooms=())
    players.room((1, 0), "Attic", arrow_red="N")
    phone = open_on.phone("Ana").open_panel("entry?subject=room-1")
    phone.tap(phone[".confirm summary"])
    expect(phone[".confirm"]).to_contain_text("It is in play now.")
    expect(phone.button("Yes, forget it")).to_be_in_viewport()
    assert server.table.view.box["room-1"].facts["arrow_red"] == "N"
    phone.tap("Yes, forget it")
    assert "arrow_red" not in server.table.view.box["room-1"].facts


class Camera:
    """Has no picture, and counts how often its calibration is forgotten."""

    forgotten = 0

    def preview(self, calibrating=False):
        return None

    def forget_calibration(self):
        self.forgotten += 1


def test_forgetting_the_calibration_asks_first(server, open_on):
    camera = server.run.service.camera = Camera()
    server.table.report(camera="ready")
    phone = open_on.phone().open_panel("camera")
    phone.tap(phone[".confirm summary"])
    assert camera.forgotten == 0
    phone.tap("Yes, forget it")
    assert camera.forgotten == 1


def test_deleting_a_saved_game_asks_first(players, open_on):
    players.new_game(2)
    players.new_game(3, "cards")
    phone = open_on.phone(hasty=True).open_panel("games")
    finger = Finger(phone)
    finger.double_tap(phone[".confirm summary"])  # The answer opens just where the finger is.
    expect(phone[".games > li"]).to_have_count(2)
    finger.tap(finger.aim("Yes, delete it"))
    expect(phone[".games > li"]).to_have_text([re.compile("The card game")])


def test_one_shots_are_added_and_taken_back_until_the_result_is_taken(players, open_on):
    players.lay_out(2)
    players.monster((1, 0), level=2)
    players.place("blue", (1, 0))
    players.do("start_turn", player="blue")
    players.do("announce")
    players.roll(1)
    phone = open_on.phone("Bo").tap("Munchkins +3")
    players.roll(3)
    phone.tap("Monsters +2", "Munchkins +5")
    assert totals(players.state()) == (10, 7)
    phone.tap("A card for: Monsters", "Take back", "Close")
    assert totals(players.state()) == (10, 5)
    players.choose("Take the reward")
    expect(phone[".quick"]).to_have_count(0)


def test_selling_any_worth_says_what_it_buys_and_what_is_lost(players, open_on):
    players.lay_out(2)
    players.place("blue", gear=5)
    phone = open_on.phone("Ana").open_panel("buy_level?player=blue")
    expect(phone["output"]).to_have_text("That is 700 short.")
    phone.page.get_by_role("radio", name="800").check()
    expect(phone["output"]).to_have_text("This buys 1 level. Gold pays 200.")
    phone.page.get_by_label("Another number").fill("2200")
    expect(phone["output"]).to_have_text("This buys 2 levels. 200 is lost, as Items give no change.")
    expect(phone["[name=worth]:checked"]).to_have_count(0)
    phone["[name=gear][value='4']"].check()
    phone.tap("Buy")
    ana = players.player("blue")
    assert (ana["level"], ana["gear"], ana["gold"]) == (3, 1, 300)
    expect(phone[".news .due"]).to_contain_text(["200"])


def test_two_unnamed_monsters_are_told_apart(players, open_on):
    players.new_game(3, "cards")
    for answer in ("A monster!", "4"):
        players.choose(answer)
    players.do("add_monster")
    players.choose("4")
    phone = open_on.phone("Ana")
    names = phone[".monsters li b"].all_inner_texts()
    assert len(set(names)) == 2
    phone.tap(phone[".monsters li button"].last)
    expect(phone["#panel-title"]).to_have_text(names[1])


def test_renaming_to_a_name_that_is_taken_offers_to_merge(server, players, open_on):
    players.do("learn", kind="monster", facts={"name": "Moth", "level": 4})
    players.do("learn", kind="monster", facts={"name": "Mott", "treasures": 2})
    phone = open_on.phone().open_panel("entry?subject=monster-2")
    phone.page.get_by_label("Undead").check()
    phone.page.get_by_label("Name", exact=True).fill("moth")
    phone.tap("Merge them")
    merged = [known.facts for known in server.table.view.box.of_kind("monster")]
    assert merged == [{"name": "Moth", "level": 4, "treasures": 2, "undead": True}]


def test_correcting_one_of_two_doubtful_dice_leaves_the_other_in_doubt(server, players, open_on):
    players.lay_out(2, rooms=())
    players.room((1, 0), icon_everyone=1)
    players.monster((1, 0))
    players.place("blue", (1, 0))
    players.do("start_turn", player="blue")
    players.do("announce")
    server.table.see([SeenDie("d6", 2), SeenDie("d6", 3)], "unclear")
    table = open_on.table().tap("Correct the die: 2", "5")
    assert server.table.view.game.fight.dice == {}
    expect(table[".doubted"]).to_have_attribute("aria-label", "Correct the die: 3")
    table.tap("Correct the die: 3", "6")
    assert server.table.view.game.fight.dice == {"blue": [5, 6]}


def test_the_table_says_what_recovery_did(server, players, open_on):
    players.new_game(2)
    players.do("adjust", player="blue", stat="gear", by=4)
    server.stop()
    (server.data_dir / "journal.sqlite").write_bytes(b"not a database" * 100)
    server.start()
    table = open_on.table()
    expect(table[".alert.mended"]).to_contain_text("Nothing")
    assert server.players.player("blue")["gear"] == 4
    table.tap("Dismiss")
    expect(table[".alert"]).to_be_hidden()
