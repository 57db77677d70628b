"""A turn of Munchkin Quest outside combat."""

import pytest

from companion.rules.model import events, refusals
from companion.rules.model.events import Draws
from companion.rules.shared.rewards import reward_for
from tests.referee import asks, moves, offered

HERE = (1, 0)


def walks(now):
    return "".join(choice.side for choice in offered(now, "walk"))


@pytest.fixture
def begin(referee):
    def begin(count=2, room=None, ana=None, **options):
        referee.lay_out(count, rooms=[], **options)
        referee.room(HERE, **room or {})
        referee.place("blue", HERE, **ana or {})
        return referee.do("start_turn", player="blue")

    return begin


def test_the_highest_roll_starts_and_ties_roll_again(referee):
    now = referee.new_game(3)
    assert {Draws("red", "treasure", 3, "start"), Draws("red", "dxm", 3, "start")} < set(now.events)
    assert [(p.level, p.health, p.gold, p.at) for p in now.game.players] == [(1, 4, 300, (0, 0))] * 3
    assert asks(referee.roll(2, 5, 5)) == ("first_player", "yellow")
    now = referee.roll(1, 3)
    assert (now.game.turn.player, now.events[-1]) == ("red", Draws("red", "dxm", 1, "turn"))


def test_a_first_game_asks_only_what_matters_and_the_next_asks_nothing(referee):
    def explore():
        referee.new_game()
        referee.choose("start_turn", player="blue")
        return referee.choose("walk", side="E")

    explore()
    referee.tell(link="open")
    referee.tell(cost_open=1)
    assert Draws("blue", "dxm", 1, "explore") in referee.do("pick", kind="room", name="Café").events
    referee.do("pick", kind="monster", name="Slug")
    assert Draws("yellow", "dxm", 1, "colour") in referee.roll("yellow").events
    for facts in ({"level": 2}, {"dice": 0}, {"icon_everyone": 0}):
        referee.tell(**facts)
    referee.choose("announce")
    referee.roll(6)
    referee.choose("resolve", winner="munchkins")
    referee.tell(treasures=2, scary=False)
    now = referee.choose("end_turn")
    assert now.prompt.kind == "roll_monster_turn"

    assert [choice.subject for choice in explore().prompt.choices] == [None, "room-1"]
    referee.do("pick", kind="room", name=" CAFÉ")
    referee.pick("monster", "Slug")
    now = referee.roll("blue")
    assert (now.prompt.kind, reward_for(now.read(), now.game.fight).treasures) == ("fight", 2)
    assert [choice.subject for choice in referee.do("add_monster").prompt.choices] == [None]


def test_a_room_that_turns_out_to_have_no_search_offers_none(referee, begin):
    begin(room={"search": None})
    referee.choose("search")
    now = referee.tell(search="none")
    assert (moves(now), offered(now, "search"), now.box["room-1"].facts.get("search")) == (3, [], "none")


def test_links_cost_moves_and_one_exit_can_always_be_taken(referee, begin):
    begin(ana={"big_items": 3})
    referee.room((2, 0))
    referee.do("set_link", at=HERE, side="E", link="locked")
    now = referee.do("set_link", at=HERE, side="N", link="wall")
    assert moves(now) == 1 and "N" not in walks(now)
    now = referee.choose("walk", side="E")
    assert moves(now) == 0 and not walks(now)
    referee.do("set", player="blue", stat="big_items", to=0)
    assert moves(referee.do("add_effect", player="blue", kind="moves", amount=1)) == 1


def test_a_link_that_turns_out_too_dear_costs_nothing(referee, begin):
    begin(room={"deal": 1})
    referee.choose("deal")
    referee.do("set_link", at=HERE, side="E")
    referee.do("walk", side="E")
    now = referee.tell(link="hidden")
    assert (moves(now), now.events[-1]) == (2, events.Blocked("blue", "moves", cost=3))


@pytest.mark.parametrize(
    ("total", "gold", "treasures", "token"),
    [(2, 300, 0, None), (3, 400, 0, None), (4, 500, 0, None), (5, 100, 1, "ransacked"), (6, 300, 1, "ransacked"),
     (8, 500, 1, "ransacked"), (9, 0, 2, "looted_out"), (10, 500, 2, "looted_out"), (12, 0, 3, "looted_out")],
)  # fmt: skip
def test_the_search_table(referee, begin, total, gold, treasures, token):
    begin(room={"icon_everyone": 1})
    referee.choose("search")
    referee.roll(total // 2)
    now = referee.roll(total - total // 2)
    drawn = sum(event.count for event in now.events if event.kind == "draws")
    assert (now.game.players[0].gold - 300, drawn, now.game.rooms[1].token) == (
        gold,
        treasures,
        token,
    )
    assert moves(now) == 2 and not offered(now, "search")


def test_ransacked_twice_is_looted_out(referee, begin):
    begin(room={"search": 2})
    referee.do("set_token", at=HERE, token="ransacked")
    referee.choose("search")
    assert referee.roll(5).game.rooms[1].token == "looted_out"
    assert not offered(referee.do("start_turn", player="blue"), "search")


@pytest.mark.parametrize(("modifier", "die"), [(0, 1), (1, 6), (-2, 1)])
def test_a_search_that_finds_a_monster_picks_up_only_after_the_fight(referee, begin, modifier, die):
    begin(room={"search": modifier})
    referee.teach("Slug", dice=0)
    referee.do("drop", player="blue", gold=200)
    referee.choose("search")
    referee.roll(die)
    referee.pick("monster", "Slug")
    referee.roll("blue")
    referee.choose("announce")
    assert referee.roll(6).game.piles
    now = referee.choose("resolve", winner="munchkins")
    assert (now.game.piles, now.game.players[0].gold) == ([], 300)


def test_a_deal_may_be_once_per_turn(referee, begin):
    begin(room={"deal": 1, "deal_once": None})
    referee.choose("deal")
    referee.choose("deal")
    now = referee.tell(deal_once=True)
    assert moves(now) == 2 and not offered(now, "deal")


def test_bases_run_out(referee, begin):
    begin(3, bases=1)
    referee.room((2, 0))
    for name, level, base in (("Ant", 5, "blue"), ("Bee", 2, "yellow")):
        referee.monster((2, 0), name, base, level=level)
    referee.do("add_monster", at=(2, 0), subject=referee.teach("Cat", level=5))
    now = referee.roll("blue")
    assert Draws("blue", "dxm", 1, "colour") in now.events
    assert now.game.monsters[-1].base == "red"
    referee.do("add_monster", at=(2, 0), name="Dog")
    assert [choice.colour for choice in referee.roll("purple").prompt.choices] == ["blue", "red"]
    assert [
        (referee.box[m.card].facts.get("name"), m.base) for m in referee.choose("pick_base", colour="red").game.monsters
    ] == [
        ("Bee", "yellow"),
        ("Dog", "red"),
    ]


@pytest.mark.parametrize(("count", "rooms"), [(4, 24), (5, 33)])
def test_once_the_rooms_run_out_a_monster_is_free(referee, count, rooms):
    referee.lay_out(count)
    for x in range(2, rooms):
        referee.do("lay_room", at=(x, 0))
    assert walks(referee.do("start_turn", player="blue")) == "NESW"
    assert walks(referee.do("lay_room", at=(rooms, 0))) == "E"
    referee.do("walk", side="E")
    assert referee.choose("look_for_trouble").prompt.kind == "pick_monster"


@pytest.mark.parametrize(
    ("all_levels", "receivers"),
    [
        ((3, 1, 2), ["yellow"]),
        ((3, 2, 2), ["yellow", "red"]),
        ((2, 2, 3), []),
    ],
)
def test_charity_names_who_receives(referee, begin, all_levels, receivers):
    begin(3)
    for colour, level in zip(("blue", "yellow", "red"), all_levels, strict=True):
        referee.place(colour, level=level)
    assert referee.choose("end_turn").events[0] == events.Charity("blue", receivers)


def test_levels_are_bought_and_sacrificed_and_gold_is_traded(referee, begin):
    begin(ana={"gold": 900, "health": 1})
    with pytest.raises(refusals.CannotAfford) as refused:
        referee.do("buy_level", player="blue")
    assert (refused.value.price, refused.value.has) == (1000, 900)
    referee.do("give", player="yellow", to="blue", gold=200)
    referee.do("buy_level", player="blue", worth=400)
    referee.do("buy_level", player="blue", worth=1500)
    ana = referee.do("sacrifice_level", player="blue").game.players[0]
    assert (ana.level, ana.gold, ana.health) == (2, 500, 4)


def test_extra_health_is_a_red_token_and_goes_with_its_card(referee, begin):
    begin()
    ana = referee.do("add_effect", player="blue", kind="max_health", amount=1).game.players[0]
    assert ana.health == 5
    assert referee.do("discard", card=ana.effects[0].id).game.players[0].health == 4


def test_house_rules(referee, begin):
    now = begin(moves=5, one_new_room=True, fewer_dxm=True, starting_level=3)
    assert (moves(now), now.game.players[1].level) == (5, 3)
    referee.teach("Slug")
    referee.choose("walk", side="E")
    referee.choose("pick", kind="room")
    referee.pick("monster", "Slug")
    assert not any(isinstance(event, Draws) for event in referee.roll("yellow").events)
    now = referee.do("end_fight")
    assert walks(now) == "W"
    now = referee.do("set_options", options={"forecast": False})
    assert (now.game.options.forecast, now.game.options.moves) == (False, 5)


def test_rooms_and_players_can_be_rearranged(referee, begin):
    begin(3)
    referee.room((2, 0))
    referee.monster((2, 0))
    game = referee.do("move_room", at=HERE, to=(2, 0)).game
    assert (game.players[0].at, game.monsters[0].at) == ((2, 0), (1, 0))
    assert referee.do("remove_room", at=(2, 0)).game.players[0].at == (0, 0)
    assert referee.do("remove_player", player="blue").game.turn.player == "yellow"
    game = referee.do("add_player", colour="green", name="Di").game
    assert [player.name for player in game.players] == ["Bo", "Cy", "Di"]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({"type": "adjust", "player": "yellow", "stat": "level", "by": -1}, "below_level_one"),
        ({"type": "sacrifice_level", "player": "yellow"}, "below_level_one"),
        ({"type": "edit_monster", "monster": "m1", "facts": {"level": 0}}, "below_level_one"),
        ({"type": "adjust", "player": "blue", "stat": "level", "by": 2}, "above_top_level"),
        ({"type": "adjust", "player": "blue", "stat": "level", "by": 1}, "top_level_needs_kill"),
        ({"type": "buy_level", "player": "blue", "worth": 1000}, "top_level_needs_kill"),
        ({"type": "win_by_card", "player": "blue"}, "top_level_needs_kill"),
        ({"type": "move_room", "at": (0, 0), "to": (5, 5)}, "entrance_is_fixed"),
        ({"type": "remove_room", "at": (0, 0)}, "entrance_is_fixed"),
        ({"type": "lay_room", "at": (0, 0)}, "entrance_is_fixed"),
        ({"type": "set_link", "at": HERE, "side": "W", "link": "wall"}, "entrance_is_fixed"),
        ({"type": "edit_monster", "monster": "m1", "at": (0, 0)}, "no_monster_in_entrance"),
        ({"type": "add_monster", "at": (0, 0)}, "no_monster_in_entrance"),
    ],
)
def test_the_fixed_rules_are_refused_by_name(referee, begin, command, code):
    begin(ana={"level": 9})
    referee.room((2, 0))
    referee.monster((2, 0))
    before = referee.game.copy()
    with pytest.raises(refusals.Refusal) as refused:
        referee.do(**command)
    assert (refused.value.code, referee.game) == (code, before)


def test_no_level_is_given_up_at_full_health(referee, begin):
    begin(ana={"level": 3})
    with pytest.raises(refusals.FullHealth):
        referee.do("sacrifice_level", player="blue")


@pytest.mark.parametrize("how", [{"type": "die"}, {"type": "set", "stat": "health", "to": 0}])
def test_entering_a_dead_player_costs_nothing_more(referee, how):
    referee.lay_out()
    referee.place("yellow", level=4)
    referee.do(**how, player="yellow")
    assert (referee.player("yellow").dead, referee.player("yellow").level, referee.game.piles) == (True, 4, [])
    referee.do("start_turn", player="yellow")
    assert (referee.player("yellow").health, referee.player("yellow").gold) == (4, 300)


def test_two_players_cannot_take_one_name(referee):
    referee.new_game()
    for command in (
        {"type": "new_game", "players": [{"colour": "red", "name": "Jo"}, {"colour": "blue", "name": " JO"}]},
        {"type": "add_player", "colour": "red", "name": "ana"},
        {"type": "set_character", "player": "yellow", "name": "Ana"},
    ):
        with pytest.raises(refusals.PlayerNameTaken):
            referee.do(**command)


def test_a_stored_game_whose_players_share_a_name_goes_on_and_is_played_again(referee):
    referee.new_game(2, "cards")
    referee.player("yellow").name = "Ana"
    referee.do("set_character", player="yellow", name="Ana", sex="male")
    [again] = referee.do("win_by_card", player="blue").prompt.choices
    assert [player.name for player in referee.post(again).game.players] == ["Ana", None]
