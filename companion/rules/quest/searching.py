"""Searching a room."""

from typing import NamedTuple

from companion.rules.model import events, prompts
from companion.rules.model.facts import RANSACKED, SEARCH
from companion.rules.model.pieces import ENTRANCE, Token
from companion.rules.model.sources import Citation
from companion.rules.model.state import Drawing, Munchkin
from companion.rules.model.tasks import Searching
from companion.rules.quest.combat_dice import dice_for
from companion.rules.shared.card_text.moments import happen_once
from companion.rules.shared.card_text.overruling import end_roll
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.combat import Line
from companion.rules.shared.odds import rolls_totalling
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.stats import change, moves_left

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


class SearchRoll(NamedTuple):
    """A search before its roll: why it has its `dice`, and what makes up its `modifier`."""

    reasons: list[Line]
    lines: list[Line]

    @property
    def dice(self) -> int:
        return dice_for(self.reasons)

    @property
    def modifier(self) -> int:
        return sum(line.amount for line in self.lines)

    @property
    def outcomes(self) -> int:
        return int(6**self.dice)

    @property
    def monsters(self) -> int:
        """How many of the `outcomes` find a monster. If all do, one is certain."""
        totals = range(self.dice, 6 * self.dice + 1)
        return sum(rolls_totalling(self.dice, total) for total in totals if not _find(total + self.modifier))


def _find(total: int) -> tuple[int, int, Token | None] | None:
    return FINDS.get(min(total, max(FINDS)))


def search_roll(play: Play, player: Munchkin) -> SearchRoll | None:
    """For the munchkin's room, or None where it says No Search. Raises Unknown."""
    room, colour = play.room(player.at), player.colour
    modifier = play.face(room.at).need(SEARCH)
    if isinstance(modifier, str):
        return None
    lines = [Line("room", modifier, colour)] if modifier else []
    if room.token and (ransacked := play.box["general"].need(RANSACKED)):
        lines.append(Line("token", ransacked, colour))
    applying = Scene(play, player, "search").applying("search")
    lines += [Line.citing(each, each.then.roll, colour) for each in applying if each.then.roll]
    reasons = [Line.citing(each, each.then.dice, colour) for each in applying if each.then.dice]
    return SearchRoll(reasons, lines)


def search_bans(play: Play, player: Munchkin) -> list[Citation]:
    """The clauses that keep them from searching here. Raises Unknown, though never for an icon."""
    return Scene(play, player, "search").applying("no_search")


def can_search(play: Play, player: Munchkin) -> bool:
    """Whether the current player may search now. Raises Unknown."""
    game, at = play.game, player.at
    if at == ENTRANCE or game.monsters_at(at) or at in game.turn.searched or not moves_left(play, player):
        return False
    return play.face(at).get(SEARCH) != "none" and play.room(at).token != "looted_out" and not search_bans(play, player)


def _search(task: Searching, play: Play) -> None:
    turn, player = play.game.turn, play.current
    room, roll = play.room(player.at), search_roll(play, player)
    if not roll or search_bans(play, player):
        play.emit(events.NoSearch(room=room.face))
        return play.finish(task)
    if happen_once(Scene(play, player, "search"), task.past):
        return
    if len(task.dice) < roll.dice:
        rolled = play.roll(prompts.RollSearch(), "d6", [player.colour] * (roll.dice - len(task.dice)))
        task.dice += [int(face) for _, face in rolled]
        return
    end_roll(play, "search")
    play.finish(task)
    turn.spent += 1
    turn.searched.append(room.at)
    total = sum(task.dice[: roll.dice]) + roll.modifier
    find = _find(total)
    play.emit(events.Searched(player=player.colour, total=total, modifier=roll.modifier, monster=find is None))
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
