"""Making a room's Deal."""

from companion.rules.model import events
from companion.rules.model.facts import DEAL, DEAL_ONCE
from companion.rules.model.state import Dealing
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.stats import moves_left


def _deal(task: Dealing, play: Play) -> None:
    turn, player = play.game.turn, play.current
    face = play.face(player.at)
    cost = face.need(DEAL)
    if isinstance(cost, str) or (player.at in turn.dealt and face.need(DEAL_ONCE)):
        play.emit(events.NoDeal(room=play.room(player.at).face))
    elif cost > moves_left(play, player):
        play.emit(events.Blocked(player=player.colour, by="moves", cost=cost))
    else:
        turn.spent += cost
        turn.dealt = [*{*turn.dealt, player.at}]
        play.emit(events.Dealt(player=player.colour, room=play.room(player.at).face))
    play.finish(task)


HANDLERS: Handlers = {Dealing: _deal}
