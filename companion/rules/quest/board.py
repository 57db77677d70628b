"""Cards beat rules: changing the board by hand."""

from companion.rules.model import commands, events, refusals
from companion.rules.model.pieces import ENTRANCE, ENTRANCE_LINKS, OPPOSITE, Cell, Link, Side, beside, link_key
from companion.rules.model.state import Drawing, Fight, Monster, Munchkin, Pile, Room
from companion.rules.quest.movement import enter
from companion.rules.quest.picking import point_out_twin
from companion.rules.shared.fight import call_off
from companion.rules.shared.learning import choose_subject, move_told
from companion.rules.shared.play import Play, make_room_in
from companion.rules.shared.ruleset import Handlers


def _check_changeable(*cells: Cell) -> None:
    if ENTRANCE in cells:
        raise refusals.EntranceIsFixed()


def _move_munchkin(command: commands.MoveMunchkin, play: Play) -> None:
    player = play.player(command.player)
    if player is play.current and play.is_boss_here:
        raise refusals.BossMustFight()
    enter(play, player, play.room(command.at).at)
    for task in play.game.agenda:
        if task.task == "running" and task.player == player.colour:  # Leaving by magic is an escape from them all.
            play.finish(task)
            for monster in play.game.chasers(task)[task.caught :]:
                play.emit(events.Escaped(player=player.colour, subject=monster.subject))


def _lay_room(command: commands.LayRoom, play: Play) -> None:
    _check_changeable(command.at)
    face = choose_subject(play.box, "room", command.subject, command.name)
    room = play.game.room_at(command.at)
    if not room:
        make_room_in(play.game.rooms)
        play.game.rooms.append(Room(command.at, face))
    elif not command.mistaken:
        room.face, room.token, room.told = face, None, {}
    elif room.face != face:
        room.face, room.told = face, move_told(play.box, room.told, room.face, face)
    play.emit(events.RoomLaid(face))
    point_out_twin(play, face)


def _move_room(command: commands.MoveRoom, play: Play) -> None:
    _check_changeable(command.at, command.to)
    game = play.game
    play.emit(events.RoomMoved(room=play.room(command.at).face))
    swap = {command.at: command.to, command.to: command.at}
    _move_links(play, {at: to for at, to in swap.items() if game.room_at(at)})
    things: list[Room | Munchkin | Monster | Pile | Drawing | Fight] = [*game.rooms, *game.players, *game.monsters]
    things += [*game.piles, *(task for task in game.agenda if isinstance(task, Drawing))]
    for thing in (*things, game.fight) if game.fight else things:
        thing.at = swap.get(thing.at, thing.at)
    game.turn.searched = [swap.get(at, at) for at in game.turn.searched]
    game.turn.dealt = [swap.get(at, at) for at in game.turn.dealt]
    game.monster_turn = None


def _move_links(play: Play, moves: dict[Cell, Cell]) -> None:
    """The Entrance's links stay. Where two rooms bring different links to one place, it is asked for again."""
    links = play.game.links
    brought: dict[str, set[Link]] = {}
    for at, to in moves.items():
        for side in Side:
            if link := links.get(link_key(at, side)):
                brought.setdefault(link_key(to, side), set()).add(link)
    for key in (*brought, *(link_key(at, side) for at in moves for side in Side)):
        links.pop(key, None)
    links |= {key: both.pop() for key, both in brought.items() if len(both) == 1 and key not in ENTRANCE_LINKS}


def _remove_room(command: commands.RemoveRoom, play: Play) -> None:
    _check_changeable(command.at)
    game, room = play.game, play.room(command.at)
    play.emit(events.RoomRemoved(room=room.face))
    if game.fight and game.fight.at == room.at:
        call_off(play, game.fight)
    game.rooms.remove(room)
    for side in Side:
        if not game.room_at(beside(room.at, side)):
            game.links.pop(link_key(room.at, side), None)
    game.monsters = [monster for monster in game.monsters if monster.at != room.at]
    game.piles = [pile for pile in game.piles if pile.at != room.at]
    game.agenda = [task for task in game.agenda if not (isinstance(task, Drawing) and task.at == room.at)]
    game.monster_turn = None
    for player in game.players:
        if player.at == room.at:
            enter(play, player, ENTRANCE)


def _set_link(command: commands.SetLink, play: Play) -> None:
    at, side = command.at, command.side
    if not play.game.room_at(at) and play.game.room_at(beside(at, side)):
        at, side = beside(at, side), OPPOSITE[side]
    is_changed = play.known_link(at, side) not in (None, command.link)
    if link_key(at, side) in ENTRANCE_LINKS and (
        (is_changed and not command.mistaken) or command.link == Link.CLUTTERED
    ):
        raise refusals.EntranceIsFixed()
    play.set_link(play.room(at).at, side, command.link)


def _set_token(command: commands.SetToken, play: Play) -> None:
    _check_changeable(command.at)
    room = play.room(command.at)
    room.token = command.token
    play.emit(events.TokenSet(room=room.face, token=room.token))


HANDLERS: Handlers = {
    commands.MoveMunchkin: _move_munchkin,
    commands.LayRoom: _lay_room,
    commands.MoveRoom: _move_room,
    commands.RemoveRoom: _remove_room,
    commands.SetLink: _set_link,
    commands.SetToken: _set_token,
}
