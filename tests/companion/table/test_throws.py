"""What the table makes of dice that the camera saw."""

import pytest

from companion.rules.model.commands import Together
from companion.rules.model.pieces import Colour
from companion.table.proposals import Proposal
from companion.table.throws import SeenDie
from tests.games import Refused, totals


def d6(value, body=None):
    return SeenDie("d6", value, body and Colour(body))


def monster_die(colour, teach=None):
    return SeenDie("monster", Colour(colour), teach=teach)


@pytest.fixture
def fight(players):
    def start(base="yellow", icons=0, is_announced=True):
        players.lay_out(rooms=[])
        players.room((1, 0), icon_everyone=icons)
        players.place("blue", (1, 0))
        players.monster((1, 0), base=base)
        players.choose("Ana starts")
        if is_announced:
            players.do("announce")

    return start


def test_four_dice_in_two_throws_add_up(server, players, fight):
    fight(icons=2)
    players.do("add_effect", player="blue", kind="dice", amount=1)
    assert server.table.see([d6(1), d6(2)], None) and server.table.see([d6(3), d6(4)], None)
    assert (totals(players.state()), players.prompt["text"]) == ((11, 1), "Bo: roll a die for the monsters")
    assert server.table.view.log[0].via == "camera"


def test_body_colour_tells_whose_die_is_whose(server, players, fight):
    fight()
    assert server.table.see([d6(2, "yellow"), d6(6, "blue")], None)
    assert totals(players.state()) == (7, 3)


def test_a_die_of_a_colour_that_is_not_due_counts_for_the_prompted_player(server, players, fight):
    fight()
    assert server.table.see([d6(5, "green")], None)
    assert totals(players.state()) == (6, 1)


@pytest.mark.parametrize(
    ("base", "dice", "doubt", "question"),
    [
        ("yellow", [d6(4)], "unclear", "The camera is not sure. Is it 4?"),
        ("yellow", [d6(4)], "cocked", "A die looks cocked. Is it 4?"),
        ("yellow", [d6(4)], "edge", "A die is half out of view. Is it 4?"),
        ("yellow", [d6(4), d6(5)], None, "Whose dice are these? Take 4, 5, starting with Ana?"),
        ("yellow", [d6(4, "yellow")], None, "Whose dice are these? Take 4, starting with Ana?"),
        ("blue", [d6(4, "blue"), d6(5, "blue")], None, "Too many dice. Take 4?"),
        ("yellow", [d6(4), monster_die("red")], None, "There is another kind of die in the tray. Take 4?"),
    ],
)
def test_a_doubt_is_a_question_with_the_guess_preselected(server, players, fight, base, dice, doubt, question):
    fight(base)
    assert not server.table.see(dice, doubt)
    state = players.state()
    guess = state["prompt"]["choices"][0]
    assert (state["prompt"]["text"], guess["likely"], totals(state)) == (question, True, (1, 1))
    assert totals(players.post(guess["command"]))[0] == 5


def test_the_wrong_kind_of_die_has_no_guess(server, players, fight):
    fight()
    server.table.see([monster_die("red")], None)
    assert players.prompt["text"] == "That is the wrong kind of die. Needed: d6"
    assert players.choose("Throw again")["prompt"]["text"] == "Ana: roll your die"


def test_a_roll_that_nobody_asked_for_is_offered_and_never_applied(server, players):
    players.lay_out()
    before = players.choose("Ana starts")["game"]
    server.table.see([monster_die("green")], None)
    assert players.game == before
    assert players.choose("End turn → Green")["game"]["turn"] == "yellow"
    assert players.do("undo")["game"] == before


def test_the_main_players_throw_announces_itself_but_not_after_undo(server, players, fight):
    fight(is_announced=False)
    assert server.table.see([d6(3, "blue")], None)
    assert totals(players.state()) == (4, 1)
    assert players.do("undo")["prompt"]["kind"] == "fight"
    assert not server.table.see([d6(4, "blue")], None)
    assert totals(players.choose("Roll! → 4")) == (5, 1)


@pytest.mark.parametrize(
    ("dice", "doubt"),
    [
        ([d6(3, "blue")], "cocked"),
        ([d6(3, "yellow")], None),
        ([d6(3, "red")], None),
        ([d6(3), d6(4)], None),
        ([SeenDie("d6", 3, is_body_open=True)], None),
        ([d6(3, "blue"), monster_die("red")], None),
    ],
)
def test_a_throw_that_may_mean_something_else_announces_nothing(server, players, fight, dice, doubt):
    fight(is_announced=False)
    players.do("add_player", colour="red")
    assert not server.table.see(dice, doubt)
    assert (server.table.view.prompt.kind, totals(players.state())) == ("fight", (1, 1))


def test_the_monster_die_takes_a_reward_and_ends_the_turn_and_a_d6_does_not(server, players, fight):
    fight()
    server.table.see([d6(6, "blue"), d6(1, "yellow")], None)
    assert not server.table.see([d6(2, "blue")], None)
    assert server.table.see([monster_die("green")], None)
    assert (players.player("blue")["level"], players.game["turn"]) == (2, "yellow")
    assert not server.table.see([monster_die("green")], None)
    assert players.do("correct_die", value="red")["game"]["turn"] == "yellow"
    assert players.player("blue")["level"] == 2


def test_the_monster_die_ends_a_turn_in_which_they_have_moved_unless_it_was_just_thrown(server, players):
    players.lay_out(rooms=[(1, 0), (2, 0)])
    players.choose("Ana starts")
    players.do("walk", side="E")
    shy = players.teach("Moth", text=[{"when": "meet", "then": {"ignores": True}}])
    players.do("add_monster", subject=shy)
    assert server.table.see([monster_die("yellow")], None)
    assert not server.table.see([monster_die("green")], None)
    players.do("walk", side="E")
    assert server.table.see([monster_die("green")], None)
    assert players.game["turn"] == "yellow"


def test_corrections_teach_the_reader(server, players):
    lessons = []
    players.lay_out()
    players.choose("Ana starts")
    players.choose("End turn")
    server.table.see([monster_die("red", lessons.append)], "unclear")
    players.do("take_throw", values=["orange"])
    players.do("correct_die", value="yellow")
    assert lessons == ["orange", "yellow"]


def test_an_offer_goes_when_its_choice_does(server, players):
    players.lay_out()
    players.place("blue", (1, 0))
    players.choose("Ana starts")
    server.table.see([d6(4)], None)
    assert players.prompt["choices"][0]["label"] == "Search → 4"
    state = players.do("adjust", player="blue", stat="moves", by=-3)
    assert "take_throw" not in [choice["command"]["type"] for choice in state["prompt"]["choices"]]


def test_an_answer_to_one_guess_never_takes_another(server, players, fight):
    fight()
    server.table.see([d6(3)], "unclear")
    seen = players.state()["revision"]
    players.do("dismiss_throw")
    server.table.see([d6(5)], "unclear")
    with pytest.raises(Refused, match="stale"):
        players.do("take_throw", revision=seen)


def test_correcting_a_die_leaves_the_question_about_the_next_throw_open(server, players, fight):
    fight()
    server.table.see([d6(3)], None)
    server.table.see([d6(5)], "unclear")
    assert players.do("correct_die", value=4)["prompt"]["text"] == "The camera is not sure. Is it 5?"
    assert totals(players.do("take_throw")) == (5, 6)


@pytest.mark.parametrize("is_other_sure", [False, True])
def test_correcting_one_doubtful_die_takes_no_other_that_is_in_doubt(server, players, fight, is_other_sure):
    fight(icons=1)
    server.table.see([d6(1), SeenDie("d6", 2, sure=is_other_sure)], "unclear")
    state = players.do("correct_die", index=0, value=6, proposed=True)
    if not is_other_sure:
        assert (totals(state), state["prompt"]["text"]) == ((1, 1), "The camera is not sure. Is it 6, 2?")
        state = players.do("correct_die", index=1, value=2, proposed=True)
    assert totals(state) == (9, 1)


def test_correcting_a_throw_that_nobody_asked_for_does_not_take_it(server, players):
    players.lay_out()
    before = players.choose("Ana starts")["game"]
    server.table.see([monster_die("green")], None)
    state = players.do("correct_die", value="red", proposed=True)
    assert (state["game"], state["prompt"]["choices"][0]["label"]) == (before, "End turn → Red")


class Gift(Proposal):
    """Something other than dice."""

    reason, pictures = "unasked", ()
    steps = (Together(commands=[{"type": "adjust", "player": "blue", "stat": "gear", "by": by} for by in (1, 2)]),)

    def reconsidered(self, position):
        return self


def test_any_proposal_is_offered_until_one_of_its_steps_is_taken(server, players):
    players.lay_out()
    server.table.propose(Gift())
    offer = players.do("adjust", player="blue", stat="gold", by=100)["prompt"]["choices"][0]["command"]
    assert (players.post(offer)["game"]["players"][0]["gear"], server.table.view.proposal) == (3, None)
