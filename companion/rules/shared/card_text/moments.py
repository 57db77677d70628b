"""Setting off what happens at a moment. `resolving` then carries it out."""

from collections.abc import Collection, Sequence

from companion.rules.model import events
from companion.rules.model.clauses import Moment, Result
from companion.rules.model.sources import Citation
from companion.rules.model.state import Munchkin
from companion.rules.model.tasks import Due, Resolving, Trigger
from companion.rules.model.text import ClausePart
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.card_text.texts import Written
from companion.rules.shared.play import Play


def is_for_a_fight(then: Result) -> bool:
    """Whether it has a part in the combat sum."""
    return bool(then.bonus or then.dice or then.monster_bonus or then.counts or then.wins_ties)


def uses_of(play: Play, citation: Citation) -> dict[str, int]:
    """Where its `times` are counted: with the fight that it is for, and else with the turn."""
    fight = play.game.fight
    return fight.used if fight and is_for_a_fight(citation.then) else play.game.turn.used


def use_key(citation: Citation, owner: Munchkin, target: Munchkin) -> str:
    """Each munchkin has their own `times`, on each other one."""
    return f"{owner.colour}:{citation.ref}:{target.colour}"


def due_of(scene: Scene, parts: Sequence[tuple[Written, ClausePart]], on: Munchkin | None = None) -> list[Due]:
    """Those that apply and have `times` left. Raises Unknown."""
    due = []
    for written, part in parts:
        citation, times = Citation(written.source, *part), part.clause.times
        used = uses_of(scene.play, citation).get(use_key(citation, scene.player, on or scene.player), 0)
        if (not times or used < times) and scene.applies(written, part.clause):
            monsters = [written.monster] if written.monster else scene.monsters
            if part.then.removes or part.then.ignores:
                monsters = [monster for monster in monsters if scene.applies(written, part.clause, [monster])]
            due.append(Due(citation, [monster.id for monster in monsters]))
    return due


def due_now(scene: Scene, sources: Collection[str] | None = None) -> list[Due]:
    """What happens at the scene's moment, by all its sources or by those with these keys. Raises Unknown."""
    parts = scene.parts((scene.moment,))
    return due_of(
        scene, [(written, part) for written, part in parts if sources is None or written.source.key in sources]
    )


def happen_once(scene: Scene, past: list[str]) -> bool:
    """Set off each source that is not yet noted in `past`. True if there is now something to resolve."""
    keys = (written.source.key for written in scene.texts if written.text.has(scene.moment))
    fresh = {key: note for key in keys if (note := f"{scene.player.colour}:{scene.moment}:{key}") not in past}
    due = due_now(scene, fresh) if fresh else []
    past += fresh.values()
    if due:
        scene.play.interrupt(Resolving(scene.player.colour, due))
    return bool(due)


def trigger(play: Play, player: Munchkin, moment: Moment) -> None:
    """For a rule that cannot stop to ask: what happens is worked out next. Nothing does while a game is laid out."""
    if player.dead or play.is_laying_out:
        return
    if any(written.text.has(moment) for written in Scene(play, player, moment).texts):
        play.interrupt(Trigger(player.colour, moment))


def cite(play: Play, player: Munchkin | None, citation: Citation) -> None:
    """Say that a clause takes effect."""
    play.emit(events.TextApplied(player.colour if player else None, citation.source, citation.clause))


def work_out(task: Trigger, play: Play) -> None:
    """Turn a trigger into what is due."""
    player = play.game.find(task.player)
    due = due_now(Scene(play, player, task.moment)) if player and not player.dead else []
    play.finish(task)
    if due:
        play.interrupt(Resolving(task.player, due))
