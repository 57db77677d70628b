"""Spending Moves: what is on offer, walking and exploring."""

from companion.rules.model import commands, events, prompts
from companion.rules.model.commands import Command
from companion.rules.model.facts import COST
from companion.rules.model.pieces import ENTRANCE, Cell, Link, Side, beside
from companion.rules.model.prompts import Prompt
from companion.rules.model.state import Drawing, Game, Munchkin, Room
from companion.rules.model.tasks import Dealing, Searching, Walking
from companion.rules.quest.deals import deals
from companion.rules.quest.picking import pick, point_out_twin
from companion.rules.quest.powers import power_choices
from companion.rules.quest.searching import can_search
from companion.rules.shared.card_text.abilities import uses
from companion.rules.shared.card_text.meeting import come_in, engage
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.charity import give_charity
from companion.rules.shared.piles import pick_up
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.selling import upgrades
from companion.rules.shared.stats import change, moves_left

ROOMS, EXPANSION_ROOMS = 24, 33
CLUTTER_COST, CLEARED_AT = 2, 400
"""The Moves that a cluttered passageway costs, and the gold found in it that leaves it open."""


def rooms_in_box(game: Game) -> int:
    return EXPANSION_ROOMS if game.has_expansion else ROOMS


def rooms_left(play: Play) -> int:
    return max(0, rooms_in_box(play.game) + 1 - len(play.game.rooms))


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
            cost = play.box["general"].get(COST[link]) if link in COST else CLUTTER_COST if link else None
            if _can_afford_exit(play, cost or 1):
                walks.append(commands.Walk(side=side))
    return walks


def _choices(play: Play, player: Munchkin) -> list[Command]:
    game, turn, at = play.game, play.game.turn, player.at
    choices = _walks(play, at)
    has_monster = bool(game.monsters_at(at))
    if can_search(play, player):
        choices.append(commands.Search())
    choices += [deal for deal, _ in deals(play, player)]
    if not has_monster and game.piles_at(at) and moves_left(play, player):
        choices.append(commands.PickUp())
    if has_monster or (turn.may_draw_monster and at != ENTRANCE and is_fully_explored(play)):
        choices.append(commands.LookForTrouble())
    return [*choices, *power_choices(play, player), *uses(play, "turn"), *upgrades(play, player), commands.EndTurn()]


def spend_moves(play: Play) -> None:
    """Ask what the current player does next, and begin it."""
    game, turn, player = play.game, play.game.turn, play.current
    choices = _choices(play, player)
    likely = choices[0] if isinstance(choices[0], commands.Walk) else choices[-1]
    match play.ask(Prompt(prompts.Move(moves_left(play, player)), player.colour, tuple(choices), likely)):
        case commands.Walk(side=side):
            play.interrupt(Walking(side))
        case commands.Search():
            play.interrupt(Searching())
        case commands.Deal(name=name):
            play.interrupt(Dealing(name))
        case commands.PickUp():
            turn.spent += 1
            pick_up(play, player)
        case commands.LookForTrouble() if game.monsters_at(player.at):
            engage(play, game.monsters_at(player.at))
        case commands.LookForTrouble():
            turn.may_draw_monster = False
            play.interrupt(Drawing(player.at))
        case _:
            end_turn(play)


def end_turn(play: Play) -> None:
    """Charity, and then the Monster Turn."""
    give_charity(play)
    play.game.phase = "monster_turn"


def enter(play: Play, player: Munchkin, at: Cell) -> None:
    """Go into a room that is laid already, leaving behind whatever was begun in the old one."""
    play.emit(events.Walked(player=player.colour, room=play.room(at).face))
    come_in(play, player, at)
    if player is play.current:
        play.cancel(Walking, Searching, Dealing)
        play.game.adjustments = [each for each in play.game.adjustments if each.roll != "search"]
        play.game.turn.may_draw_monster = not play.game.monsters_at(at)
        play.game.turn.piles_due = False


def _cost(play: Play, link: Link) -> int:
    return CLUTTER_COST if link == Link.CLUTTERED else play.box["general"].need(COST[link])


def _rummage(play: Play, task: Walking, player: Munchkin) -> None:
    """A die's worth of hundreds, with the munchkin's own search modifiers: the passageway is in neither room."""
    scene = Scene(play, player, "search", monsters=())
    scene.room = None
    modifier = sum(citation.then.roll for citation in scene.applying("search"))
    [(_, face)] = play.roll(prompts.RollRummage(modifier), "d6", [player.colour])
    task.has_rummaged, gold = True, 100 * max(0, int(face) + modifier)
    play.emit(events.Rummaged(player.colour, gold))
    change(play, player, "gold", gold)
    if gold >= CLEARED_AT:
        play.set_link(player.at, task.side, Link.OPEN)


def _walk(task: Walking, play: Play) -> None:
    game, player = play.game, play.current
    link, to = play.link(player.at, task.side), beside(player.at, task.side)
    is_new = not game.room_at(to)
    if link == Link.WALL or (is_new and not _can_explore(play)):
        play.emit(events.Blocked(player=player.colour, by="wall"))
    elif not _can_afford_exit(play, cost := _cost(play, Link.CLUTTERED if task.has_rummaged else link)):
        play.emit(events.Blocked(player=player.colour, by="moves", cost=cost))
    elif link == Link.CLUTTERED and not task.has_rummaged:
        return _rummage(play, task, player)
    elif is_new:
        room = Room(to, pick(play, prompts.PickRoom(to), "room"))
        game.rooms.append(room)
        game.turn.spent += cost
        game.turn.explored, game.turn.may_draw_monster = True, False
        play.emit(events.Explored(player=player.colour, room=room.face, left=rooms_left(play)))
        point_out_twin(play, room.face)
        play.draw(player, "dxm", "explore")
        play.interrupt(Drawing(to))
        come_in(play, player, to)
    else:
        game.turn.spent += cost
        enter(play, player, to)
    play.finish(task)


HANDLERS: Handlers = {Walking: _walk}
