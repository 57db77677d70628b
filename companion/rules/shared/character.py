"""A munchkin's name, races, classes and sex."""

from companion.rules.model import commands, events, refusals
from companion.rules.model.box import fold
from companion.rules.model.pieces import Colour
from companion.rules.model.state import Game
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers


def check_name(game: Game, colour: Colour, name: str | None) -> None:
    """Refuse a name that another player has."""
    if name and any(fold(other.name or "") == fold(name) for other in game.players if other.colour != colour):
        raise refusals.PlayerNameTaken(name)


def _set_character(command: commands.SetCharacter, play: Play) -> None:
    player = play.player(command.player)
    if command.name not in (None, player.name):
        check_name(play.game, player.colour, command.name)
        player.name = command.name or None
    if command.races is not None:
        player.races = list(dict.fromkeys(command.races))
        player.half_breed &= bool(player.races)
    if command.classes is not None:
        player.classes = list(dict.fromkeys(command.classes))
        player.super_munchkin &= bool(player.classes)
    if command.half_breed is not None:
        player.half_breed = command.half_breed
    if command.super_munchkin is not None:
        player.super_munchkin = command.super_munchkin
    player.half_breed |= len(player.races) > 1
    player.super_munchkin |= len(player.classes) > 1
    player.sex = command.sex or player.sex
    is_name_only = command == commands.SetCharacter(player=player.colour, name=command.name)
    play.emit(events.CharacterChanged(player.colour, player.traits, command.sex, is_name_only))


HANDLERS: Handlers = {commands.SetCharacter: _set_character}
