"""Sharing a room with monsters on one's own turn: what meeting them does, and which of them start no fight."""

from companion.rules.model.pieces import Cell
from companion.rules.model.state import Monster, Munchkin
from companion.rules.model.tasks import Resolving
from companion.rules.shared.card_text.moments import cite, due_now, trigger
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.play import Play


def meet(play: Play, player: Munchkin) -> bool:
    """True if there is now something to resolve. A monster ignores them for as long as its reason holds."""
    turn = play.game.turn
    for monster in play.game.monsters_at(player.at):
        if monster.id not in turn.met:
            due = due_now(Scene(play, player, "meet", [monster]))
            turn.met.append(monster.id)
            if due:
                play.interrupt(Resolving(player.colour, due))
                return True
        if monster.id in turn.engaged or (monster.id in turn.ignoring and monster.id not in turn.spared):
            continue
        reasons = [] if monster.boss else Scene(play, player, "meet", [monster]).applying("ignores")
        if not reasons:
            engage(play, [monster])
        elif monster.id not in turn.spared:
            turn.spared.append(monster.id)
            turn.ignoring.append(monster.id)
            cite(play, player, reasons[0])
    return False


def engage(play: Play, monsters: list[Monster]) -> None:
    """These are fought, whatever their text goes on to say."""
    turn, ids = play.game.turn, [monster.id for monster in monsters]
    turn.engaged += [monster for monster in ids if monster not in turn.engaged]
    turn.ignoring = [monster for monster in turn.ignoring if monster not in ids]
    turn.spared = [monster for monster in turn.spared if monster not in ids]


def come_in(play: Play, player: Munchkin, at: Cell) -> None:
    """The one way into a room, by whatever means."""
    was, player.at = player.at, at
    if at != was:
        if player is play.current:
            meet_anew(play)
        if not play.is_laying_out:
            play.game.turn.note_entry(player.colour)
        trigger(play, player, "enter")


def meet_anew(play: Play, monster: Monster | None = None) -> None:
    """After a munchkin has come into a room, or a monster has turned out to be another."""
    turn = play.game.turn
    turn.met, turn.engaged = (
        [each for each in ids if monster and each != monster.id] for ids in (turn.met, turn.engaged)
    )
