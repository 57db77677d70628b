"""A d6 whose colour the camera could not settle."""

import pytest

from companion.table.throws import SeenDie


@pytest.mark.parametrize(("base", "is_taken"), [("yellow", False), ("blue", True)])
def test_it_is_a_question_only_when_another_player_is_due_to_roll(server, players, base, is_taken):
    players.lay_out(rooms=[])
    players.room((1, 0), icon_everyone=0)
    players.place("blue", (1, 0))
    players.monster((1, 0), base=base)
    players.choose("Ana starts")
    players.do("announce")
    assert server.table.see([SeenDie("d6", 5, sure=True, is_body_open=True)], None) == is_taken
