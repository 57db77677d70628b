"""Searching a room."""

from companion.rules.model import events, prompts
from companion.rules.model.facts import RANSACKED, SEARCH
from companion.rules.model.pieces import Token
from companion.rules.model.state import Drawing, Searching
from companion.rules.quest.combat_dice import icon_dice
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.stats import change

FINDS: dict[int, tuple[int, int, Token | None]] = {
    2: (300, 0, None),
    3: (400, 0, None),
    4: (500, 0, None),
    5: (100, 1, "ransacked"),
    6: (300, 1, "ransacked"),
    8: (500, 1, "ransacked"),
    9: (0, 2, "looted_out"),
    10: (500, 2, "looted_out"),
    11: (0, 3, "looted_out"),
}
"""Gold, Treasures and the room's token for each search total. Any other total finds a monster."""


def _search(task: Searching, play: Play) -> None:
    turn, player = play.game.turn, play.current
    room = play.room(player.at)
    modifier = play.face(room.at).need(SEARCH)
    if isinstance(modifier, str):
        play.emit(events.NoSearch(room=room.face))
        return play.finish(task)
    if room.token:
        modifier += play.box["general"].need(RANSACKED)
    dice = max(0, icon_dice(play, player, room.at))
    if len(task.dice) < dice:
        rolled = play.roll(prompts.RollSearch(), "d6", [player.colour] * (dice - len(task.dice)))
        task.dice += [int(face) for _, face in rolled]
        return
    play.finish(task)
    turn.spent += 1
    turn.searched.append(room.at)
    total = sum(task.dice[:dice]) + modifier
    find = FINDS.get(min(total, max(FINDS)))
    play.emit(events.Searched(player=player.colour, total=total, modifier=modifier, monster=find is None))
    turn.piles_due = True
    if find is None:
        return play.interrupt(Drawing(room.at))
    gold, treasures, token = find
    change(play, player, "gold", gold)
    play.draw(player, "treasure", "search", treasures)
    if token:
        room.token = "looted_out" if room.token else token
        play.emit(events.TokenSet(room=room.face, token=room.token))


HANDLERS: Handlers = {Searching: _search}
