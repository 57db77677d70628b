"""What a room's text does to the monsters that come in, and which of them it keeps out."""

from collections.abc import Callable, Mapping

from companion.rules.model import commands
from companion.rules.model.clauses import Moment
from companion.rules.model.pieces import Cell
from companion.rules.model.sources import Citation
from companion.rules.model.state import Monster
from companion.rules.model.tasks import Arriving
from companion.rules.model.text import Matter
from companion.rules.model.traits import text_of
from companion.rules.shared.card_text.moments import cite
from companion.rules.shared.card_text.scene import applies_to_monster
from companion.rules.shared.card_text.texts import Written, room_text, text_in
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers


def _applying(play: Play, monster: Monster, room: Written | None, key: Matter | tuple[Moment]) -> list[Citation]:
    parts = room.text.parts.get(key, ()) if room else ()
    overruled = play.game.overruled
    return [
        Citation(room.source, *part)
        for part in parts
        if room
        and not (overruled and Citation(room.source, *part).ref in overruled)
        and applies_to_monster(play, part.clause, monster)
    ]


def guards(play: Play) -> dict[Cell, Written]:
    """The texts of the rooms that keep some monsters out."""
    return {room.at: written for room in play.game.rooms if "entry" in (written := text_in(play, room)).text.parts}


def bar_for(play: Play, monster: Monster, guarded: Mapping[Cell, Written]) -> Callable[[Cell], bool]:
    """Whether one of those rooms keeps this monster out, which raises Unknown."""
    known: dict[Cell, bool] = {}

    def is_barred(at: Cell) -> bool:
        if at not in known:
            known[at] = bool(_applying(play, monster, guarded[at], "entry"))
        return known[at]

    return is_barred


def arrive(play: Play, monster: Monster, rooms: list[Cell]) -> None:
    """The monster has come into these rooms, in order."""
    if play.is_laying_out or not rooms:
        return
    play.game.turn.note_entry(monster.id)
    if any(text_of(play.face(at)).has("monster_enters") for at in rooms):
        play.interrupt(Arriving(monster.id, rooms))


def _work_out(task: Arriving, play: Play) -> None:
    monster = next((monster for monster in play.game.monsters if monster.id == task.monster), None)
    rooms = (room_text(play, at) for at in task.rooms)
    due = [each for room in rooms for each in _applying(play, monster, room, ("monster_enters",))] if monster else []
    play.finish(task)
    for citation in due:
        cite(play, None, citation)
        if monster and not monster.boss and (fate := citation.then.removes or ("gone" if citation.then.die else None)):
            return play.handle(commands.RemoveMonster(monster=monster.id, fate=fate))


HANDLERS: Handlers = {Arriving: _work_out}
