"""Whose turn it is, for both games: seats, rolling for order, and Charity."""

from companion.rules.model import commands
from companion.rules.model.outcomes import Refusal
from companion.rules.model.pieces import Colour
from companion.rules.model.state import Munchkin, Options, RollOff, Turn
from companion.rules.shared.fight import call_off
from companion.rules.shared.play import Play, advance, perform


def seat(play: Play, colour: Colour, name: str | None) -> Munchkin:
    player = Munchkin(colour, name or None, play.game.options.starting_level)
    play.game.players.append(player)
    play.rules.equip(play, player)
    return player


def start_turn(play: Play, player: Munchkin) -> None:
    game = play.game
    if game.fight:
        call_off(play, game.fight)
    game.turn = Turn(player.colour, game.turn.number + 1)
    game.agenda, game.rolled = [], None
    levels = {other.colour: other.level for other in game.players}
    play.tell("turn_started", player=player.colour, number=game.turn.number, levels=levels)
    play.rules.begin_turn(play)


def pass_turn(play: Play) -> None:
    players = play.game.players
    start_turn(play, players[(players.index(play.current) + 1) % len(players)])


@advance.register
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
            play.tell("looting_order", players=[rank[0] for rank in ranks])
    elif rollers := [colour for colour in tied if colour not in task.rolled]:
        starts = [commands.StartTurn(player=colour) for colour in tied]
        dice = play.roll(
            task.purpose, "d6", rollers, *(starts if task.purpose == "first_player" else [commands.SkipLooting()])
        )
        task.rolled.update({colour: int(face) for colour, face in dice})
        if not dice:
            play.finish(task)
    else:
        faces = sorted({task.rolled[colour] for colour in tied}, reverse=True)
        place = task.ranks.index(tied)
        task.ranks[place : place + 1] = [[colour for colour in tied if task.rolled[colour] == face] for face in faces]
        task.rolled = {}


@perform.register
def _start_turn(command: commands.StartTurn, play: Play) -> None:
    if play.is_boss_here:
        raise Refusal("boss_must_fight")
    start_turn(play, play.player(command.player))


@perform.register
def _add_player(command: commands.AddPlayer, play: Play) -> None:
    if play.game.find(command.colour):
        raise Refusal("colour_taken", player=command.colour)
    play.tell("player_joined", player=command.colour)
    seat(play, command.colour, command.name)
    for task in play.game.agenda:
        if task.task == "roll_off" and task.purpose == "first_player" and command.colour not in task.ranks[0]:
            task.ranks[0].append(command.colour)


@perform.register
def _remove_player(command: commands.RemovePlayer, play: Play) -> None:
    game, player = play.game, play.player(command.player)
    if len(game.players) == 1:
        raise Refusal("last_player")
    play.tell("player_left", colour=player.colour, name=player.name)
    if game.fight and game.fight.main == player.colour:
        call_off(play, game.fight)
    if player is play.current and game.phase != "setup":
        pass_turn(play)
    game.players.remove(player)
    if not game.find(game.turn.player):
        game.turn.player = game.players[0].colour


@perform.register
def _set_options(command: commands.SetOptions, play: Play) -> None:
    game = play.game
    options = Options(**game.options.model_dump() | command.options.model_dump(exclude_unset=True))
    top = play.rules.top_level(options)
    if top < play.top_level and any(player.level >= top for player in game.players):
        raise Refusal("top_level_needs_kill", level=top)
    game.options = options
    play.tell("options_changed")
