"""Clauses that are taught just after their moment, as a new room's mostly are.

The table may have seen to them by hand already, so it is asked whether they apply now.
"""

from collections.abc import Iterator
from dataclasses import replace

from companion.rules.model import prompts
from companion.rules.model.commands import CatchUp
from companion.rules.model.prompts import Prompt
from companion.rules.model.sources import Citation
from companion.rules.model.tasks import Arriving, Belated, Due, Resolving
from companion.rules.model.text import ClausePart
from companion.rules.shared.card_text.moments import due_of
from companion.rules.shared.card_text.resolving import can_pay
from companion.rules.shared.card_text.scene import Scene, applies_to_monster
from companion.rules.shared.card_text.texts import Written, monster_texts, room_text
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers


def _past_moments(play: Play) -> Iterator[tuple[Belated, Written]]:
    """Those of this turn, with the room or monster that they are of. No clauses are filled in."""
    game, turn = play.game, play.game.turn
    for player in game.players:
        if not player.dead and (room := room_text(play, player.at)):
            if player.colour in turn.entered:
                yield Belated(player.colour, "enter", room.source), room
            if player is play.current and player.at in turn.dealt:
                yield Belated(player.colour, "deal", room.source), room
    for monster in game.monsters:
        if monster.id in turn.entered and (room := room_text(play, monster.at)):
            yield Belated(turn.player, "monster_enters", room.source, monster.id), room
        if monster.id in turn.met:
            card = next(monster_texts(play, monster))
            yield Belated(turn.player, "meet", card.source, monster.id), card


def _parts(past: Belated, written: Written) -> list[ClausePart]:
    """Whoever has just taught a reminder needs none."""
    return [part for part in written.text.parts.get((past.moment,), ()) if part.then.given.keys() != {"remind"}]


def note_belated(before: Play, play: Play) -> None:
    """Put on the agenda what has been taught since `before`. A clause that was only corrected has had its moment."""
    earlier = list(_past_moments(before))
    tasks = []
    for past, written in _past_moments(play):
        clauses = [part.clause for part in _parts(past, written)]
        had = next(([part.clause for part in _parts(*each)] for each in earlier if each[0] == past), clauses)
        if len(clauses) > len(had):
            tasks.append(replace(past, clauses=[clause for clause in clauses if clause not in had]))
    play.interrupt(*tasks)


def _due(task: Belated, play: Play) -> list[Due]:
    written = next((written for past, written in _past_moments(play) if past == replace(task, clauses=[])), None)
    if not written:
        return []
    player = play.player(task.player)
    parts = [part for part in _parts(task, written) if part.clause in task.clauses]
    if task.moment == "monster_enters" and task.monster:
        monster = play.monster(task.monster)
        return [Due(Citation(task.source, *part)) for part in parts if applies_to_monster(play, part.clause, monster)]
    parts = [part for part in parts if not part.clause.pay or can_pay(player, [part.clause.pay])]
    return due_of(Scene(play, player, task.moment), [(written, part) for part in parts])


def _ask(task: Belated, play: Play) -> None:
    yes, no = CatchUp(applies=True), CatchUp(applies=False)
    due = _due(task, play)
    topic = prompts.TaughtLate(tuple(each.citation for each in due))
    is_wanted = bool(due) and play.ask(Prompt(topic, task.player, (yes, no), yes)) == yes
    play.finish(task)
    if is_wanted and task.moment == "monster_enters" and task.monster:
        play.interrupt(Arriving(task.monster, [play.monster(task.monster).at]))
    elif is_wanted:
        play.interrupt(Resolving(task.player, due))


HANDLERS: Handlers = {Belated: _ask}
