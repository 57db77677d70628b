import random

from companion.rules.engine import apply
from companion.rules.model.box import Box
from companion.rules.model.outcomes import Refusal
from companion.storage import Marks
from companion.table import View
from tests import random_player
from web.pages.screen import Screen


def test_parts_kept_from_the_last_screen_are_never_out_of_date(in_english):
    chance, screen = random.Random(5), None
    position = apply(None, Box(), [random_player.new_game(chance, "quest")])
    for _ in range(800):
        command = (random_player.meddle if chance.random() < 0.3 else random_player.choose)(chance, position)
        try:
            position = apply(position.game, position.box, [command])
        except Refusal:
            continue
        if position.game.winners is not None:
            position = apply(None, position.box, [random_player.new_game(chance, "quest")])
        view, me = View(Marks(), position), position.game.players[0].colour
        screen, fresh = Screen(view, "en", screen), Screen(view, "en")
        assert (screen.table(), screen.phone(me)) == (fresh.table(), fresh.phone(me))
