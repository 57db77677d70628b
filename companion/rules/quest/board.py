"""Cards beat rules: changing the board by hand."""

from companion.rules.model import commands
from companion.rules.model.outcomes import Refusal
from companion.rules.model.pieces import ENTRANCE, OPPOSITE, Cell, beside
from companion.rules.model.state import Drawing, Fight, Monster, Munchkin, Pile, Room
from companion.rules.quest.movement import enter
from companion.rules.shared.fight import call_off
from companion.rules.shared.learning import choose_subject
from companion.rules.shared.play import Play, make_room_in, perform


def _check_changeable(play: Play, *cells: Cell) -> None:
    play.need_board()
    if ENTRANCE in cells:
        raise Refusal("entrance_is_fixed")


@perform.register
def _move_munchkin(command: commands.MoveMunchkin, play: Play) -> None:
    play.need_board()
    player = play.player(command.player)
    if player is play.current and play.is_boss_here:
        raise Refusal("boss_must_fight")
    enter(play, player, play.room(command.at).at)
    for task in play.game.agenda:
        if task.task == "running" and task.player == player.colour:  # Leaving by magic is an escape from them all.
            play.finish(task)
            for monster in [monster for monster in play.game.monsters if monster.id in task.monsters][task.caught :]:
                play.tell("escaped", player=player.colour, subject=monster.subject)


@perform.register
def _lay_room(command: commands.LayRoom, play: Play) -> None:
    _check_changeable(play, command.at)
    face = choose_subject(play.box, "room", command.subject, command.name)
    if room := play.game.room_at(command.at):
        room.face, room.token = face, None
    else:
        make_room_in(play.game.rooms)
        play.game.rooms.append(Room(command.at, face))
    play.tell("room_laid", room=face)


@perform.register
def _move_room(command: commands.MoveRoom, play: Play) -> None:
    _check_changeable(play, command.at, command.to)
    game = play.game
    play.tell("room_moved", room=play.room(command.at).face)
    swap = {command.at: command.to, command.to: command.at}
    things: list[Room | Munchkin | Monster | Pile | Drawing | Fight] = [*game.rooms, *game.players, *game.monsters]
    things += [*game.piles, *(task for task in game.agenda if isinstance(task, Drawing))]
    for thing in (*things, game.fight) if game.fight else things:
        thing.at = swap.get(thing.at, thing.at)
    game.turn.searched = [swap.get(at, at) for at in game.turn.searched]
    game.turn.dealt = [swap.get(at, at) for at in game.turn.dealt]
    game.monster_turn = None


@perform.register
def _remove_room(command: commands.RemoveRoom, play: Play) -> None:
    _check_changeable(play, command.at)
    game, room = play.game, play.room(command.at)
    play.tell("room_removed", room=room.face)
    if game.fight and game.fight.at == room.at:
        call_off(play, game.fight)
    game.rooms.remove(room)
    game.monsters = [monster for monster in game.monsters if monster.at != room.at]
    game.piles = [pile for pile in game.piles if pile.at != room.at]
    game.agenda = [task for task in game.agenda if not (isinstance(task, Drawing) and task.at == room.at)]
    game.monster_turn = None
    for player in game.players:
        if player.at == room.at:
            enter(play, player, ENTRANCE)


@perform.register
def _set_link(command: commands.SetLink, play: Play) -> None:
    play.need_board()
    at, side = command.at, command.side
    if not play.game.room_at(at) and play.game.room_at(beside(at, side)):
        at, side = beside(at, side), OPPOSITE[side]
    play.set_link(play.room(at).at, side, command.link)


@perform.register
def _set_token(command: commands.SetToken, play: Play) -> None:
    _check_changeable(play, command.at)
    room = play.room(command.at)
    room.token = command.token
    play.tell("token_set", room=room.face, token=room.token)


@perform.register
def _remove_pile(command: commands.RemovePile, play: Play) -> None:
    kept = [pile for pile in play.game.piles if pile.letter != command.letter]
    if kept == play.game.piles:
        raise Refusal("no_such_card")
    play.game.piles = kept
    play.tell("pile_removed", letter=command.letter)
