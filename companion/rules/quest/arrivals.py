"""What a room's text does to the monsters that come in, and which of them it keeps out."""

from collections.abc import Callable
from functools import cache

from companion.rules.model import commands
from companion.rules.model.due import Arriving
from companion.rules.model.pieces import Cell
from companion.rules.model.sources import Citation
from companion.rules.model.state import Monster
from companion.rules.model.traits import text_of
from companion.rules.shared.card_text.moments import cite
from companion.rules.shared.card_text.scene import applies_to_monster
from companion.rules.shared.card_text.texts import room_text
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers


def _applying(play: Play, monster: Monster, at: Cell, *, is_barring: bool) -> list[Citation]:
    if not (room := room_text(play, at)):
        return []
    citations = (
        Citation(room.source, *part) for part in room.text.parts.get("entry" if is_barring else ("monster_enters",), ())
    )
    return [
        each
        for each in citations
        if each.ref not in play.game.overruled and applies_to_monster(play, each.clause, monster)
    ]


def bar_for(play: Play, monster: Monster) -> Callable[[Cell], bool]:
    """Whether the room at a cell keeps this monster out, which raises Unknown."""

    @cache
    def is_barred(at: Cell) -> bool:
        return bool(_applying(play, monster, at, is_barring=True))

    return is_barred


def arrive(play: Play, monster: Monster, rooms: list[Cell]) -> None:
    """The monster has come into these rooms, in order."""
    if not play.is_laying_out and any(text_of(play.face(at)).has("monster_enters") for at in rooms):
        play.interrupt(Arriving(monster.id, rooms))


def _work_out(task: Arriving, play: Play) -> None:
    monster = next((monster for monster in play.game.monsters if monster.id == task.monster), None)
    due = [each for at in task.rooms for each in _applying(play, monster, at, is_barring=False)] if monster else []
    play.finish(task)
    for citation in due:
        cite(play, None, citation)
        if monster and not monster.boss and (fate := citation.then.removes or ("gone" if citation.then.die else None)):
            return play.handle(commands.RemoveMonster(monster=monster.id, fate=fate))


HANDLERS: Handlers = {Arriving: _work_out}
