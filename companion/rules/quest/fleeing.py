"""Running Away through the dungeon: where to, and what if there is nowhere."""

from companion.rules.model import events, prompts
from companion.rules.model.commands import RunTo
from companion.rules.model.pieces import Link, Side, beside
from companion.rules.model.prompts import Prompt
from companion.rules.model.state import Munchkin
from companion.rules.model.tasks import RunningAway
from companion.rules.quest.movement import end_turn, enter
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.run_away import run_from_next


def _run_away(task: RunningAway, play: Play) -> None:
    player = play.game.find(task.player)
    if not player or player.dead:
        return play.finish(task)
    is_cornered = not _choose_exit(play, task, player)
    if not run_from_next(play, task, player, is_cornered=is_cornered):
        play.finish(task)
        if task.side:
            enter(play, player, beside(player.at, task.side))
        elif player is play.current:
            end_turn(play)


def _choose_exit(play: Play, task: RunningAway, player: Munchkin) -> bool:
    """Settle on an adjacent explored room, if there is one."""
    while True:
        rooms = [side for side in Side if play.game.room_at(beside(player.at, side))]
        exits = [side for side in rooms if play.known_link(player.at, side) != Link.WALL]
        if not exits:
            task.side = None
            return False
        if task.side not in exits:
            choices = tuple(RunTo(side=side) for side in exits)
            answer = play.ask(Prompt(prompts.RunTo(), player.colour, choices)) if len(exits) > 1 else choices[0]
            assert isinstance(answer, RunTo)
            task.side = answer.side
            play.emit(events.Fleeing(player=player.colour, room=play.room(beside(player.at, task.side)).face))
        if task.side and play.link(player.at, task.side) != Link.WALL:
            return True


HANDLERS: Handlers = {RunningAway: _run_away}
