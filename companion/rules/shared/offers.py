"""The corrections and side actions that the screens and the buttons offer."""

from typing import Any

from companion.rules.model import commands
from companion.rules.model.commands import Command
from companion.rules.model.pieces import ENTRANCE, Class, Race, Stat
from companion.rules.model.state import Munchkin
from companion.rules.shared.play import Play

STEPS: dict[Stat, tuple[int, ...]] = {
    "level": (1, -1),
    "gear": (1, -1, 2, -2, 3, 4),
    "health": (1, -1),
    "gold": (100, -100, 200, 300, 500, -500),
    "moves": (1, -1),
    "big_items": (1, -1),
}


def stat_steps(play: Play, player: Munchkin) -> dict[Stat, tuple[int, ...]]:
    """The numbers that can be adjusted now, each with its usual steps, the likeliest first."""
    return {stat: STEPS[stat] for stat in play.rules.stats if stat != "moves" or player is play.current}


def stat_values(play: Play, player: Munchkin, stat: Stat) -> range:
    """The usual values to set a number to."""
    return {
        "level": range(1, play.top_level + 1),
        "gear": range(30),
        "health": range(player.max_health + 3),
        "gold": range(0, 2000, 100),
        "moves": range(8),
        "big_items": range(6),
    }[stat]


def toggle_trait(player: Munchkin, trait: Race | Class) -> commands.SetCharacter:
    """Lose a race or class, or take it: in place of the last one, or beside it with Half-Breed or Super Munchkin."""
    if isinstance(trait, Race):
        return commands.SetCharacter(player=player.colour, races=_toggled(player.races, trait, player.half_breed))
    return commands.SetCharacter(player=player.colour, classes=_toggled(player.classes, trait, player.super_munchkin))


def _toggled(own: list[Any], trait: Race | Class, may_have_two: bool) -> tuple[Any, ...]:
    if trait in own:
        return tuple(other for other in own if other != trait)
    return (*own[-1:], trait) if may_have_two else (trait,)


def toggle_half_breed(player: Munchkin) -> commands.SetCharacter:
    """Losing it loses the second race."""
    return commands.SetCharacter(player=player.colour, half_breed=not player.half_breed, races=tuple(player.races[:1]))


def toggle_super_munchkin(player: Munchkin) -> commands.SetCharacter:
    """Losing it loses the second class."""
    has_it, classes = not player.super_munchkin, tuple(player.classes[:1])
    return commands.SetCharacter(player=player.colour, super_munchkin=has_it, classes=classes)


def levels_to_win(play: Play, player: Munchkin) -> int | None:
    """1 or 2 for a munchkin whom a single kill could give the game."""
    missing = play.top_level - player.level
    return missing if play.rules.top_level_wins and play.game.winners is None and missing in (1, 2) else None


def own_actions(play: Play, player: Munchkin) -> list[Command]:
    """What a munchkin can do at one tap outside the prompt, in this game and as things stand."""
    colour = player.colour
    if player.dead:
        return [commands.Revive(player=colour)]
    is_possible = {
        commands.SacrificeLevel(player=colour): player.level > 1 and player.health < player.max_health,
        commands.UsePower(player=colour): True,
        commands.StartFight(player=colour): not play.game.fight and not (play.game.rooms and player.at == ENTRANCE),
        commands.WinByCard(player=colour): play.rules.top_level_wins,
        commands.Perish(player=colour): True,
    }
    return [action for action, is_so in is_possible.items() if is_so and play.rules.has(type(action))]
