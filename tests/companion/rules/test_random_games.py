"""Whole games by a player who picks blindly, with and without a meddler who tries every other command."""

import os
import random

import pytest

from companion.rules.engine import apply
from companion.rules.model import commands
from companion.rules.model.box import Box
from companion.rules.model.commands import COMMANDS
from companion.rules.model.pieces import ENTRANCE, ENTRANCE_LINKS
from companion.rules.model.refusals import Refusal
from companion.rules.soundness import fault_in
from tests import random_player
from tests.random_text import random_box

GAMES = int(os.environ.get("RANDOM_GAMES", "12"))
"""Of each kind. Set RANDOM_GAMES for a longer soak."""


def check(before, position):
    """The rules that nothing overrides."""
    game = position.game
    assert fault_in(game, position.box) is None
    assert position.prompt.choices or len(game.players) == 1
    kinds = {event.kind for event in position.events}
    top = position.read().top_level
    for player in game.players:
        was = before and before.game.find(player.colour)
        if was and was.level < player.level == top and before.game.phase != "setup":
            waiting = [task for each in (before.game, game) for task in each.agenda if task.task == "resolving"]
            may_win = game.mode == "cards" and any(due.citation.then.may_win for task in waiting for due in task.due)
            assert kinds & {"fight_won", "game_won"} or may_win or any(task.kills for task in waiting)
        assert 0 <= player.written_off <= sum(max(0, item.bonus) for item in player.items if item.in_use)
    if game.mode == "quest":
        assert game.room_at(ENTRANCE).face == "entrance" and not ENTRANCE_LINKS.keys() & game.links.keys()
        assert all(monster.at == ENTRANCE for monster in game.monsters if monster.boss)
        assert all(player.dead == (player.health == 0) for player in game.players)


@pytest.mark.parametrize("mode", ["quest", "cards"])
def test_choices_alone_finish_games(mode):
    box = Box()
    for seed in range(GAMES):
        before = None
        for _, position in random_player.play(seed, mode, box):
            check(before, position)
            before = position
        box = position.box if seed % 2 == 0 else Box()


@pytest.mark.parametrize("mode", ["quest", "cards"])
def test_every_choice_is_accepted_and_changes_something(mode):
    """Each prompt is tried the first time that it comes up with those types of choice."""
    tried = set()
    for seed in range(2):
        for _, position in random_player.play(seed, mode):
            sort = position.prompt.key, tuple(choice.type for choice in position.prompt.choices)
            if sort in tried:
                continue
            tried.add(sort)
            for choice in position.prompt.choices:
                if choice.type != "roll_for_me":
                    after = apply(position.game, position.box, [choice])
                    assert (after.game, after.box) != (position.game, position.box) or after.events


@pytest.mark.parametrize("seed", range(4))
def test_no_correction_breaks_a_fixed_rule_or_leaves_a_dead_end(seed):
    chance, accepted = random.Random(seed), set()
    for _ in range(6):
        position = apply(None, Box(), [random_player.new_game(chance, chance.choice(["quest", "quest", "cards"]))])
        for _ in range(500):
            is_meddling = chance.random() < 0.5
            command = (random_player.meddle if is_meddling else random_player.choose)(chance, position)
            try:
                before, position = position, apply(position.game, position.box, [command])
            except Refusal:
                assert is_meddling
                continue
            accepted.add(command.type)
            check(before, position)
            if position.game.winners is not None:
                break
    assert (
        len(accepted) > len([kind for kind in COMMANDS.values() if not issubclass(kind, commands.TableCommand)]) * 0.7
    )


@pytest.mark.parametrize("mode", ["quest", "cards"])
@pytest.mark.parametrize("seed", range(GAMES // 4))
def test_random_clauses_break_no_fixed_rule_and_never_leave_a_game_stuck(mode, seed):
    """Each kind of choice is tried once, too. A box can make winning impossible, so turns only have to pass."""
    chance, tried = random.Random(seed), set()
    position = apply(None, random_box(chance), [random_player.new_game(chance, mode)])
    for step in range(700):
        if position.game.winners is not None:
            return
        for choice in position.prompt.choices:
            if (sort := (position.prompt.kind, choice.type)) not in tried and choice.type != "roll_for_me":
                tried.add(sort)
                check(position, apply(position.game, position.box, [choice]))
        is_meddling = step < 400 and chance.random() < 0.3
        command = (random_player.meddle if is_meddling else random_player.choose)(chance, position)
        if step == 400:
            turn = position.game.turn.number
        try:
            before, position = position, apply(position.game, position.box, [command])
        except Refusal:
            assert is_meddling
            continue
        check(before, position)
        assert all(player.gold >= 0 and player.health >= 0 for player in position.game.players)
        assert apply(position.game, position.box)[:3] == position[:3]
    assert position.game.turn.number > turn
