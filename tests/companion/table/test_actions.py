"""The one list of what can be done now."""

import random

import pytest

from companion.rules.engine import apply
from companion.rules.model import commands
from companion.rules.model.box import Box
from companion.rules.model.refusals import Refusal
from companion.table.actions import offered
from tests import random_player


def positions(mode):
    chance = random.Random(4)
    position = apply(None, Box(), [random_player.new_game(chance, mode)])
    for step in range(120):
        if position.game.winners is not None:
            return
        if step % 6 == 0:
            yield position
        position = apply(position.game, position.box, [random_player.choose(chance, position)])


@pytest.mark.parametrize("mode", ["quest", "cards"])
def test_cards_dice_and_characters_on_offer_are_accepted(mode):
    refused, kinds = [], set()
    for position in positions(mode):
        colour = position.game.turn.player
        for topic in (("character", colour), ("gear", colour), ("cards", "monsters"), ("dice", ""), ("seats", "")):
            for action in offered(position.read(), *topic):
                kinds.add(action.command.type)
                try:
                    apply(position.game, position.box, [action.command])
                except Refusal as refusal:
                    refused.append((action.command, refusal))
    assert refused == [] and kinds >= {"set_character", "play_card"}


@pytest.mark.parametrize(
    ("mode", "has", "lacks"), [("quest", "use_power", "win_by_card"), ("cards", "win_by_card", "use_power")]
)
def test_each_game_offers_only_its_own(mode, has, lacks):
    seats = tuple(commands.Seat(colour=colour) for colour in ("blue", "red"))
    play = apply(None, Box(), [commands.NewGame(mode=mode, players=seats)]).read()
    kinds = {action.command.type for action in offered(play, "munchkin", "blue")}
    assert has in kinds and lacks not in kinds
    assert offered(play, "munchkin", "green") == []
