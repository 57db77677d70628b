"""Rolling to Run Away."""

from companion.rules.model import events, prompts
from companion.rules.model.commands import Escape
from companion.rules.model.state import Munchkin, RunningAway
from companion.rules.shared.bad_stuff import suffer
from companion.rules.shared.play import Play

ESCAPES_ON = 5


def run_from_next(play: Play, task: RunningAway, player: Munchkin, *, is_cornered: bool = False) -> bool:
    """One step with the next monster: the roll, or its Bad Stuff. False once there are none left."""
    monster = next((monster for monster in play.game.monsters if monster.id in task.monsters), None)
    if not monster:
        return False
    if task.caught:
        suffer(play, player, monster)
        task.caught = False
    elif is_cornered:
        play.emit(events.Cornered(player.colour, monster.subject))
        task.caught = True
    else:
        needed = ESCAPES_ON - player.effect("run_away")
        dice = play.roll(prompts.RollRunAway(monster, needed), "d6", [player.colour], Escape()) if needed > 1 else []
        task.caught = any(int(face) < needed for _, face in dice)
        play.emit((events.Caught if task.caught else events.Escaped)(player.colour, monster.subject))
    if not task.caught:
        task.monsters.remove(monster.id)
    return True
