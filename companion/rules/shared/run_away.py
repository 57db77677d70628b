"""Rolling to Run Away."""

from companion.rules.model import events, prompts
from companion.rules.model.commands import Escape
from companion.rules.model.sources import Citation
from companion.rules.model.state import Monster, Munchkin
from companion.rules.model.tasks import RunningAway
from companion.rules.shared.bad_stuff import suffer
from companion.rules.shared.card_text.abilities import uses
from companion.rules.shared.card_text.moments import cite, happen_once
from companion.rules.shared.card_text.overruling import end_roll
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.play import Play

ESCAPES_ON = 5


def run_from_next(play: Play, task: RunningAway, player: Munchkin, *, is_cornered: bool = False) -> bool:
    """One step with the next monster: the roll, or its Bad Stuff. False once there are none left."""
    monster = next(iter(play.game.chasers(task)), None)
    if not monster:
        return False
    scene = Scene(play, player, "run_away", [monster])
    if task.caught:
        barred_by = (each for each in scene.applying("run_away") if each.ref == task.barred_by)
        suffer(play, player, monster, next(barred_by, None))
        task.caught, task.barred_by = False, None
    elif play.game.fight and happen_once(scene, play.game.fight.past):
        return True
    else:
        _run(play, task, monster, scene, is_cornered=is_cornered)
    if not task.caught:
        task.monsters.remove(monster.id)
        end_roll(play, "run_away", player.colour)
    return True


def _run(play: Play, task: RunningAway, monster: Monster, scene: Scene, *, is_cornered: bool) -> None:
    player, applying = scene.player, scene.applying("run_away")
    if decisive := _decisive(applying):
        cite(play, player, decisive)
        task.caught = not decisive.then.escapes
        task.barred_by = decisive.ref if task.caught else None
    elif is_cornered:
        task.caught = True
        return play.emit(events.Cornered(player.colour, monster.subject))
    else:
        reasons = tuple(citation for citation in applying if citation.then.roll)
        needed = ESCAPES_ON - sum(citation.then.roll for citation in reasons)
        topic = prompts.RollRunAway(monster, needed, reasons)
        dice = play.roll(topic, "d6", [player.colour], Escape(), *uses(play, "run_away", player)) if needed > 1 else []
        task.caught = any(int(face) < needed for _, face in dice)
        for citation in reasons:
            cite(play, player, citation)
    play.emit((events.Caught if task.caught else events.Escaped)(player.colour, monster.subject))


def _decisive(applying: list[Citation]) -> Citation | None:
    """What leaves no roll. A card just played beats the others, cards beat rooms, and among equals a ban wins."""
    rank = {"card": 0, "room": 2}
    sure = (citation for citation in applying if citation.then.escapes or citation.then.forbid)
    return min(sure, key=lambda citation: (rank.get(citation.source.kind, 1), citation.then.escapes), default=None)
