"""Whose turn it is, and rolling for an order of players."""

from companion.rules.model import commands, events, prompts
from companion.rules.model.commands import StartTurn
from companion.rules.model.state import Munchkin, Turn
from companion.rules.model.tasks import RollOff
from companion.rules.shared.card_text.leftovers import end_with_turn
from companion.rules.shared.card_text.moments import trigger
from companion.rules.shared.fight import call_off
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers


def start_turn(play: Play, player: Munchkin) -> None:
    """Begin this player's turn, dropping any fight or task of the last one."""
    game = play.game
    if game.fight:
        call_off(play, game.fight)
    game.turn = Turn(player.colour, game.turn.number + 1)
    game.agenda, game.rolled, game.adjustments, game.overruled = [], None, [], []
    end_with_turn(play, player)
    levels = {other.colour: other.level for other in game.players}
    play.emit(events.TurnStarted(player=player.colour, number=game.turn.number, levels=levels))
    play.rules.begin_turn(play)
    trigger(play, player, "turn")


def pass_turn(play: Play) -> None:
    """Begin the next player's turn."""
    players = play.game.players
    start_turn(play, players[(players.index(play.current) + 1) % len(players)])


def _roll_off(task: RollOff, play: Play) -> None:
    """Highest first, and ties roll again. Of a roll for first player only the top rank matters."""
    ranks = [rank for old in task.ranks if (rank := [colour for colour in old if play.game.find(colour)])]
    task.ranks = ranks[:1] if task.purpose == "first_player" else ranks
    tied = next((rank for rank in task.ranks if len(rank) > 1), None)
    if tied is None:
        play.finish(task)
        if task.purpose == "first_player":
            start_turn(play, play.player(ranks[0][0]) if ranks else play.current)
        elif ranks:
            play.emit(events.LootingOrder(players=[rank[0] for rank in ranks]))
    elif rollers := [colour for colour in tied if colour not in task.rolled]:
        if task.purpose == "first_player":
            dice = play.roll(prompts.FirstPlayer(), "d6", rollers, *(StartTurn(player=colour) for colour in tied))
        else:
            dice = play.roll(prompts.Looting(), "d6", rollers, commands.SkipLooting())
        task.rolled.update({colour: int(face) for colour, face in dice})
        if not dice:
            play.finish(task)
    else:
        faces = sorted({task.rolled[colour] for colour in tied}, reverse=True)
        place = task.ranks.index(tied)
        task.ranks[place : place + 1] = [[colour for colour in tied if task.rolled[colour] == face] for face in faces]
        task.rolled = {}


def _start_turn(command: commands.StartTurn, play: Play) -> None:
    start_turn(play, play.player(command.player))


HANDLERS: Handlers = {RollOff: _roll_off, commands.StartTurn: _start_turn}
