"""What can be done to a munchkin."""

from collections.abc import Iterator
from typing import TypeVar

from companion.rules.model import commands
from companion.rules.model.commands import SetCharacter
from companion.rules.model.pieces import Class, Colour, Race, Stat
from companion.rules.shared.play import Play
from companion.table.actions.action import Action

Trait = TypeVar("Trait", bound=Race | Class)

STEPS: dict[Stat, tuple[int, ...]] = {
    "level": (1, -1),
    "gear": (1, -1, 2, -2, 3, 4),
    "health": (1, -1),
    "gold": (100, -100, 200, 300, 500, -500),
    "moves": (1, -1),
    "big_items": (1, -1),
}
"""By how much each number is adjusted in one go, the commonest first."""


def seats(play: Play, _about: str) -> Iterator[Action]:
    return (Action(commands.AddPlayer(colour=colour)) for colour in Colour if not play.game.find(colour))


def numbers(play: Play, colour: str) -> Iterator[Action]:
    """Only the current player has Moves to adjust."""
    if player := play.game.find(colour):
        for stat, steps in STEPS.items():
            if stat in play.rules.stats and (stat != "moves" or player is play.current):
                yield from (Action(commands.Adjust(player=player.colour, stat=stat, by=by)) for by in steps)


def deeds(play: Play, colour: str) -> Iterator[Action]:
    if player := play.game.find(colour):
        who = player.colour
        yield Action(commands.SacrificeLevel(player=who))
        yield Action(commands.UsePower(player=who))
        if not play.game.fight:
            yield Action(commands.StartFight(player=who))
        yield Action(commands.WinByCard(player=who))
        yield Action(commands.StartTurn(player=who))
        yield Action(commands.Revive(player=who)) if player.dead else Action(commands.Die(player=who), is_drastic=True)
        yield Action(commands.RemovePlayer(player=who), is_drastic=True)


def character(play: Play, colour: str) -> Iterator[Action]:
    """A switch for each race and for Half-Breed, then for each class and for Super Munchkin."""
    if player := play.game.find(colour):
        who, races, classes = player.colour, tuple(player.races), tuple(player.classes)
        for race in Race:
            command = SetCharacter(player=who, races=_switched(race, races, may_have_two=player.half_breed))
            yield Action(command, race in races, trait=race)
        command = SetCharacter(player=who, half_breed=not player.half_breed, races=races[:1])
        yield Action(command, player.half_breed, trait="half_breed")
        for job in Class:
            command = SetCharacter(player=who, classes=_switched(job, classes, may_have_two=player.super_munchkin))
            yield Action(command, job in classes, trait=job)
        command = SetCharacter(player=who, super_munchkin=not player.super_munchkin, classes=classes[:1])
        yield Action(command, player.super_munchkin, trait="super_munchkin")


def _switched(trait: Trait, own: tuple[Trait, ...], *, may_have_two: bool) -> tuple[Trait, ...]:
    """One that is had is lost. A new one takes the place of the old, or of the older of two."""
    if trait in own:
        return tuple(other for other in own if other != trait)
    return (*own[-1:], trait) if may_have_two else (trait,)


def gear(play: Play, colour: str) -> Iterator[Action]:
    if player := play.game.find(colour):
        for item in player.items:
            yield Action(commands.EditItem(item=item.id, in_use=not item.in_use), item.in_use)
        yield from (Action(commands.Discard(card=effect.id)) for effect in player.effects)
        for pile in [] if player.dead else play.game.piles_at(player.at):
            yield from (Action(commands.TakeItem(player=player.colour, item=item.id)) for item in pile.items)
