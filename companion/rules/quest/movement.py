"""Spending Moves in Munchkin Quest: walking, exploring, searching, Deals and picking up."""

from companion.rules.model import commands
from companion.rules.model.commands import Command
from companion.rules.model.facts import COST, DEAL, DEAL_ONCE, RANSACKED, SEARCH
from companion.rules.model.outcomes import Prompt
from companion.rules.model.pieces import ENTRANCE, Cell, Colour, Link, Side, Token, beside
from companion.rules.model.state import Dealing, Drawing, Munchkin, Room, Searching, Walking
from companion.rules.shared.charity import give_charity
from companion.rules.shared.combat import icon_dice
from companion.rules.shared.gear import pick_up, upgrades
from companion.rules.shared.munchkins import change, moves_left
from companion.rules.shared.play import Play, advance

ROOMS, EXPANSION_ROOMS = 24, 33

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


def rooms_left(play: Play) -> int:
    game = play.game
    has_expansion = game.options.expansion or any(map(game.find, (Colour.ORANGE, Colour.PURPLE)))
    return max(0, (EXPANSION_ROOMS if has_expansion else ROOMS) + 1 - len(game.rooms))


def is_fully_explored(play: Play) -> bool:
    """The rooms have run out, or walls leave no way to lay another."""
    if not rooms_left(play):
        return True
    rooms = {room.at for room in play.game.rooms}
    edges = ((at, side) for at in rooms for side in Side if beside(at, side) not in rooms)
    return all(play.known_link(at, side) == Link.WALL for at, side in edges)


def _can_explore(play: Play) -> bool:
    return rooms_left(play) > 0 and not (play.game.options.one_new_room and play.game.turn.explored)


def _can_afford_exit(play: Play, cost: int) -> bool:
    """One exit of any kind can always be taken for all of the turn's Moves."""
    return play.game.turn.spent == 0 or cost <= moves_left(play, play.current)


def _walks(play: Play, at: Cell) -> list[Command]:
    walks: list[Command] = []
    for side in Side:
        link = play.known_link(at, side)
        if link != Link.WALL and (play.game.room_at(beside(at, side)) or _can_explore(play)):
            cost = play.box["general"].get(COST[link]) if link else None
            if _can_afford_exit(play, cost or 1):
                walks.append(commands.Walk(side=side))
    return walks


def _choices(play: Play, player: Munchkin) -> list[Command]:
    game, turn, at = play.game, play.game.turn, player.at
    face, left = play.face(at), moves_left(play, player)
    choices = _walks(play, at)
    has_monster = bool(game.monsters_at(at))
    if not has_monster:
        is_searchable = at != ENTRANCE and face.get(SEARCH) != "none" and play.room(at).token != "looted_out"
        if left and is_searchable and at not in turn.searched:
            choices.append(commands.Search())
        deal = face.get(DEAL)
        if (
            deal != "none"
            and left >= int(1 if deal is None else deal)
            and not (at in turn.dealt and face.get(DEAL_ONCE))
        ):
            choices.append(commands.Deal())
        if left and game.piles_at(at):
            choices.append(commands.PickUp())
    if has_monster or (turn.may_draw_monster and at != ENTRANCE and is_fully_explored(play)):
        choices.append(commands.LookForTrouble())
    if player.classes:
        choices.append(commands.UsePower(player=player.colour))
    return [*choices, *upgrades(play, player), commands.EndTurn()]


def spend_moves(play: Play) -> None:
    game, turn, player = play.game, play.game.turn, play.current
    choices = _choices(play, player)
    likely = choices[0] if isinstance(choices[0], commands.Walk) else choices[-1]
    match play.ask(Prompt("move", player.colour, tuple(choices), likely, about={"count": moves_left(play, player)})):
        case commands.Walk(side=side):
            play.interrupt(Walking(side))
        case commands.Search():
            play.interrupt(Searching())
        case commands.Deal():
            play.interrupt(Dealing())
        case commands.PickUp():
            turn.spent += 1
            pick_up(play, player)
        case commands.LookForTrouble() if game.monsters_at(player.at):
            turn.ignoring = []
        case commands.LookForTrouble():
            turn.may_draw_monster = False
            play.interrupt(Drawing(player.at))
        case _:
            end_turn(play)


def end_turn(play: Play) -> None:
    give_charity(play)
    play.game.phase = "monster_turn"


def enter(play: Play, player: Munchkin, at: Cell) -> None:
    player.at = at
    play.tell("walked", player=player.colour, room=play.face(at).subject)
    if player is play.current:
        play.cancel(Walking, Searching, Dealing)
        play.game.turn.may_draw_monster = not play.game.monsters_at(at)
        play.game.turn.piles_due = False


@advance.register
def _walk(task: Walking, play: Play) -> None:
    game, player = play.game, play.current
    link, to = play.link(player.at, task.side), beside(player.at, task.side)
    is_new = not game.room_at(to)
    if link == Link.WALL or (is_new and not _can_explore(play)):
        play.tell("blocked", player=player.colour, by="wall")
    elif not _can_afford_exit(play, cost := play.box["general"].need(COST[link])):
        play.tell("blocked", player=player.colour, by="moves", cost=cost)
    elif is_new:
        room = Room(to, play.pick("pick_room", "room", to))
        game.rooms.append(room)
        player.at = to
        game.turn.spent += cost
        game.turn.explored, game.turn.may_draw_monster = True, False
        play.tell("explored", player=player.colour, room=room.face, left=rooms_left(play))
        play.draw(player, "dxm", "explore")
        play.interrupt(Drawing(to))
    else:
        game.turn.spent += cost
        enter(play, player, to)
    play.finish(task)


@advance.register
def _search(task: Searching, play: Play) -> None:
    turn, player = play.game.turn, play.current
    room = play.room(player.at)
    modifier = play.face(room.at).need(SEARCH)
    if isinstance(modifier, str):
        play.tell("no_search", room=room.face)
        return play.finish(task)
    if room.token:
        modifier += play.box["general"].need(RANSACKED)
    dice = max(0, icon_dice(play, player, room.at))
    if len(task.dice) < dice:
        rolled = play.roll("roll_search", "d6", [player.colour] * (dice - len(task.dice)))
        task.dice += [int(face) for _, face in rolled]
        return
    play.finish(task)
    turn.spent += 1
    turn.searched.append(room.at)
    total = sum(task.dice[:dice]) + modifier
    find = FINDS.get(min(total, max(FINDS)))
    play.tell("searched", player=player.colour, total=total, modifier=modifier, monster=find is None)
    turn.piles_due = True
    if find is None:
        return play.interrupt(Drawing(room.at))
    gold, treasures, token = find
    change(play, player, "gold", gold)
    play.draw(player, "treasure", "search", treasures)
    if token:
        room.token = "looted_out" if room.token else token
        play.tell("token_set", room=room.face, token=room.token)


@advance.register
def _deal(task: Dealing, play: Play) -> None:
    turn, player = play.game.turn, play.current
    face = play.face(player.at)
    cost = face.need(DEAL)
    if isinstance(cost, str) or (player.at in turn.dealt and face.need(DEAL_ONCE)):
        play.tell("no_deal", room=face.subject)
    elif cost > moves_left(play, player):
        play.tell("blocked", player=player.colour, by="moves", cost=cost)
    else:
        turn.spent += cost
        turn.dealt = [*{*turn.dealt, player.at}]
        play.tell("dealt", player=player.colour, room=face.subject)
    play.finish(task)
