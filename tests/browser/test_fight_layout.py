"""What matters in a fight is in view, and stays where it is."""

from playwright.sync_api import expect

from tools.drivers.players import COLOURS

PLACES = "all => all.map(each => each.getBoundingClientRect()).map(box => [box.x, box.y, box.bottom])"


def start_a_fight(players, count):
    players.lay_out(count, rooms=())
    players.room((1, 0), "Soup Cellar")
    players.monster((1, 0), f"Librarian {count}", level=9)
    for colour in COLOURS[:count]:
        players.place(colour, (1, 0), classes=["wizard"])
    players.do("start_turn", player="blue")


def test_totals_and_card_buttons_are_above_the_fold_and_never_move(players, open_on):
    start_a_fight(players, 3)
    phones = [open_on.phone(name, size="compact") for name in ("Ana", "Bo")]

    def places():
        return [phone.settle()[".side header, .quick button"].evaluate_all(PLACES) for phone in phones]

    first, roll = places(), phones[0].button("Roll!").bounding_box()
    fold = phones[0]["#dock"].bounding_box()["y"]
    assert len(first[0]) == 14 and all(y > 0 and bottom < fold for _, y, bottom in first[0] + first[1])
    for team, amount in (("monsters", 5), ("munchkins", 20), ("monsters", 100)):
        players.do("play_card", team=team, amount=amount, player="red")
        assert places() == first and phones[0].button("Roll!").bounding_box() == roll
    players.do("enhance", monster=players.game["monsters"][0]["id"], level=5, treasures=1)
    players.choose("Cy helps")
    assert places() == first
    players.do("announce")
    assert places() == first
    assert phones[0][".faces"].evaluate("faces => faces.getBoundingClientRect().bottom") < fold
    expect(phones[1][".total"]).to_have_text(["22", "119"])


def test_the_room_is_named_and_more_is_in_view_with_five_and_six_players(players, open_on):
    table, phone = open_on.table(), open_on.phone(size="compact")
    for count in (5, 6):
        start_a_fight(players, count)
        if count == 5:
            phone.settle().tap("Ana")
        for device in (table.settle(), phone.settle()):
            expect(device[".phase"]).to_contain_text("Soup Cellar")
            expect(device.button("More…")).to_be_in_viewport(ratio=1)
        expect(table.button("Roll!")).to_be_in_viewport(ratio=1)


def test_a_long_sum_beside_two_dice_gets_the_whole_width_and_the_dice_under_roll_say_whose(players, open_on):
    players.lay_out(2, rooms=())
    players.room((1, 0), "Attic", icon_elf=1)
    players.monster((1, 0), level=9)
    players.place("blue", (1, 0), gear=4, races=["elf"])
    players.do("start_turn", player="blue")
    for device in (open_on.table(), open_on.phone("Ana", size="compact")):
        lines = device["#stage .munchkins li small"]
        expect(lines).to_have_text("Level 1 Gear +4 Attic +1 die")
        assert lines.bounding_box()["width"] > 150 and lines.bounding_box()["height"] < 35
        expect(device[".quiet:has(+ .ahead)"]).to_have_text("Or tap what Ana rolled:")


def test_a_card_game_fight_is_not_called_lost_early_and_its_loser_runs(players, open_on):
    players.new_game(3, "cards")
    players.choose("A monster!")
    players.choose("10")
    table = open_on.table()
    expect(table[".odds strong"]).to_have_text("Losing so far")
    table.tap("Run Away")
    expect(table[".munchkins .total use"]).to_have_attribute("href", "#i-boot")


def test_every_level_is_in_view_when_a_monster_is_drawn_and_a_trap_shows_its_reminder(players, open_on):
    players.lay_out(2, expansion=True)
    players.place("blue", (1, 0))
    players.do("start_turn", player="blue")
    table, phone = open_on.table(), open_on.phone("Ana", size="compact")
    for count in (1, 8):
        for number in range(count):
            players.teach(f"Slug {count}{number}", level=2)
        if count == 1:
            players.do("start_fight", player="blue")
        for last in (table.settle().button("A new monster of Level 20"), table[".picks .entry"].first):
            expect(last).to_be_in_viewport(ratio=1)
        table.tap(table["#ask summary"], "Trap")
        expect(table["#ask details[open]"]).to_have_count(0)
        for device in (table, phone.settle()):
            reminder = device[".news .new.bell"]
            expect(reminder).to_be_in_viewport(ratio=1)
            reminder.click(trial=True)  # Nothing covers it.
