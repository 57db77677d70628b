"""Making a room's Deal."""

from companion.rules.model import events
from companion.rules.model.commands import Deal
from companion.rules.model.facts import DEAL, DEAL_ONCE
from companion.rules.model.state import Munchkin
from companion.rules.model.tasks import Dealing
from companion.rules.model.traits import text_of
from companion.rules.shared.card_text.abilities import Ability, abilities, start
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.stats import moves_left


def deals(play: Play, player: Munchkin) -> list[tuple[Deal, Ability | None]]:
    """Those on offer to the current player. One whose clause is not taught has no Ability. Raises Unknown."""
    turn, face = play.game.turn, play.face(player.at)
    cost = face.get(DEAL)
    if cost == "none" or play.game.monsters_at(player.at) or (player.at in turn.dealt and face.get(DEAL_ONCE)):
        return []
    if moves_left(play, player) < int(1 if cost is None else cost):
        return []
    if not text_of(face).has("deal"):
        return [(Deal(), None)]
    rooms = (each for each in abilities(play, player, "deal") if each.source.kind == "room" and not each.on)
    return [(Deal(name=ability.name) if ability.name else Deal(), ability) for ability in rooms]


def _deal(task: Dealing, play: Play) -> None:
    turn, player = play.game.turn, play.current
    face = play.face(player.at)
    cost = face.need(DEAL)
    found = [each for each in abilities(play, player, "deal") if each.source.kind != "room" or each.name == task.name]
    is_off = text_of(face).has("deal") and not any(each.source.kind == "room" for each in found)
    if isinstance(cost, str) or is_off or (player.at in turn.dealt and face.need(DEAL_ONCE)):
        play.emit(events.NoDeal(room=play.room(player.at).face))
    elif cost > moves_left(play, player):
        play.emit(events.Blocked(player=player.colour, by="moves", cost=cost))
    else:
        turn.spent += cost
        turn.dealt = [*{*turn.dealt, player.at}]
        play.emit(events.Dealt(player=player.colour, room=play.room(player.at).face))
        start(play, player.colour, [due for ability in found if not ability.on for due in ability.due])
    play.finish(task)


HANDLERS: Handlers = {Dealing: _deal}
