"""What can be done to a munchkin."""

from collections.abc import Iterator
from contextlib import suppress

from companion.rules.model import commands
from companion.rules.model.facts import Unknown
from companion.rules.model.pieces import Class, Colour, Race
from companion.rules.quest.powers import power_choices
from companion.rules.shared import offers
from companion.rules.shared.card_text.abilities import abilities
from companion.rules.shared.play import Play
from companion.table.actions.action import Action


def seats(play: Play, _about: str) -> Iterator[Action]:
    """Adding a player in each free colour."""
    return (Action(commands.AddPlayer(colour=colour)) for colour in Colour if not play.game.find(colour))


def numbers(play: Play, colour: str) -> Iterator[Action]:
    """The usual steps for each of their numbers."""
    if player := play.game.find(colour):
        for stat, steps in offers.stat_steps(play, player).items():
            yield from (Action(commands.Adjust(player=player.colour, stat=stat, by=by)) for by in steps)


def deeds(play: Play, colour: str) -> Iterator[Action]:
    """What they can do at one tap, from healing to leaving the game."""
    if player := play.game.find(colour):
        has_power = any(isinstance(action.command, commands.UsePower) for action in own_abilities(play, colour))
        for command in offers.own_actions(play, player):
            if not (has_power and isinstance(command, commands.UsePower)):
                yield Action(command, is_drastic=isinstance(command, commands.Perish))
        yield Action(commands.StartTurn(player=player.colour))
        yield Action(commands.RemovePlayer(player=player.colour), is_drastic=True)


def own_abilities(play: Play, colour: str) -> Iterator[Action]:
    """Their Powers and all else that they can `use`, as far as that is known."""
    if (player := play.game.find(colour)) and not player.dead:
        with suppress(Unknown):
            yield from map(Action, power_choices(play, player) if play.rules.has(commands.UsePower) else [])
        with suppress(Unknown):
            for ability in abilities(play, player, "use"):
                yield Action(commands.Use(player=player.colour, **ability.fields))


def character(play: Play, colour: str) -> Iterator[Action]:
    """A switch for each race and for Half-Breed, then for each class and for Super Munchkin."""
    if player := play.game.find(colour):
        yield from (Action(offers.toggle_trait(player, race), race in player.races, trait=race) for race in Race)
        yield Action(offers.toggle_half_breed(player), player.half_breed, trait="half_breed")
        yield from (Action(offers.toggle_trait(player, job), job in player.classes, trait=job) for job in Class)
        yield Action(offers.toggle_super_munchkin(player), player.super_munchkin, trait="super_munchkin")


def gear(play: Play, colour: str) -> Iterator[Action]:
    """Using their Items, discarding their effects, and taking what lies at their feet."""
    if player := play.game.find(colour):
        for item in player.items:
            yield Action(commands.EditItem(item=item.id, in_use=not item.in_use), item.in_use)
        yield from (Action(commands.Discard(card=effect.id)) for effect in player.effects)
        for pile in [] if player.dead else play.game.piles_at(player.at):
            yield from (Action(commands.TakeItem(player=player.colour, item=item.id)) for item in pile.items)
