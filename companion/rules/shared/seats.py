"""Who plays, and by which options."""

from companion.rules.model import commands, events, refusals
from companion.rules.model.pieces import Colour
from companion.rules.model.state import Munchkin, Options
from companion.rules.shared.character import check_name
from companion.rules.shared.fight import call_off
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.turns import pass_turn


def seat(play: Play, colour: Colour, name: str | None) -> Munchkin:
    """Add a munchkin, with what the game gives at the start."""
    check_name(play.game, colour, name)
    player = Munchkin(colour, name or None, play.game.options.starting_level)
    play.game.players.append(player)
    play.rules.equip(play, player)
    return player


def _add_player(command: commands.AddPlayer, play: Play) -> None:
    if play.game.find(command.colour):
        raise refusals.ColourTaken(player=command.colour)
    play.emit(events.PlayerJoined(player=command.colour))
    seat(play, command.colour, command.name)
    for task in play.game.agenda:
        if task.task == "roll_off" and task.purpose == "first_player" and command.colour not in task.ranks[0]:
            task.ranks[0].append(command.colour)


def _remove_player(command: commands.RemovePlayer, play: Play) -> None:
    game, player = play.game, play.player(command.player)
    if len(game.players) == 1:
        raise refusals.LastPlayer()
    play.emit(events.PlayerLeft(colour=player.colour, name=player.name))
    if game.fight and game.fight.main == player.colour:
        call_off(play, game.fight)
    if player is play.current and game.phase != "setup":
        pass_turn(play)
    game.players.remove(player)
    if not game.find(game.turn.player):
        game.turn.player = game.players[0].colour


def _set_options(command: commands.SetOptions, play: Play) -> None:
    game = play.game
    options = Options(**game.options.model_dump() | command.options.model_dump(exclude_unset=True))
    top = play.rules.top_level(options)
    if top < play.top_level and any(player.level >= top for player in game.players):
        raise refusals.TopLevelNeedsKill(level=top)
    game.options = options
    play.emit(events.OptionsChanged())


HANDLERS: Handlers = {
    commands.AddPlayer: _add_player,
    commands.RemovePlayer: _remove_player,
    commands.SetOptions: _set_options,
}
