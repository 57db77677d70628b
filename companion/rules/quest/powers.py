"""The classes' d10 Powers."""

from companion.rules.model import commands, events, prompts
from companion.rules.model.state import PowerRoll
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers


def _use_power(command: commands.UsePower, play: Play) -> None:
    play.cancel(PowerRoll)
    play.interrupt(PowerRoll(play.living(command.player).colour))


def _roll_for_power(task: PowerRoll, play: Play) -> None:
    if player := play.game.find(task.player):
        [(_, face)] = play.roll(prompts.RollPower(player.level), "d10", [player.colour])
        play.emit((events.PowerWorked if int(face) <= player.level else events.PowerFailed)(player.colour))
    play.finish(task)


HANDLERS: Handlers = {commands.UsePower: _use_power, PowerRoll: _roll_for_power}
