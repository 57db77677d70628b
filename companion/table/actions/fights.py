"""What can be done in a fight, and to a monster."""

from collections.abc import Iterator
from typing import get_args

from companion.rules.model import commands
from companion.rules.model.pieces import Team
from companion.rules.model.state import Fight
from companion.rules.shared.play import Play
from companion.table.actions.action import Action

BONUSES = (*range(1, 11), *range(-1, -6, -1))
ENHANCERS = ((5, 1), (10, 2), (-5, -1))
"""Levels and Treasures."""

_ONE_SHOTS = {team: [Action(commands.PlayCard(team=team, amount=by)) for by in BONUSES] for team in get_args(Team)}


def undecided(play: Play) -> Fight | None:
    """The fight, until its result is taken. So long, every card and die in it can be changed."""
    return play.game.fight if play.game.fight and not play.game.fight.outcome else None


def fight(play: Play, _about: str) -> Iterator[Action]:
    """Changing who takes part, and ending it."""
    if fight := undecided(play):
        yield Action(commands.AddMonster())
        if fight.helper:
            yield Action(commands.Invite())
        for player in play.game.players if play.game.rooms else []:  # With no rooms, nobody is out of reach.
            if player.colour not in (fight.main, fight.helper) and not player.dead:
                yield Action(commands.Invite(player=player.colour, by_magic=True))
        yield Action(commands.EndFight(), is_drastic=True)


def cards(play: Play, team: str) -> Iterator[Action]:
    """One-shots for a side: to play, and to take back."""
    if fight := undecided(play):
        yield from _ONE_SHOTS[team]
        yield from (Action(commands.Discard(card=shot.id)) for shot in fight.one_shots if shot.team == team)


def dice(play: Play, _about: str) -> Iterator[Action]:
    """Turning each rolled die to each face."""
    if fight := undecided(play):
        for owner, values in fight.dice.items():
            for index in range(len(values)):
                yield from (Action(commands.SetDie(owner=owner, index=index, value=face)) for face in range(1, 7))


def monster(play: Play, monster_id: str) -> Iterator[Action]:
    """Enhancing, copying and removing it, and changing its base."""
    game = play.game
    if monster := next((monster for monster in game.monsters if monster.id == monster_id), None):
        for level, treasures in ENHANCERS:
            yield Action(commands.Enhance(monster=monster_id, level=level, treasures=treasures))
        yield from (Action(commands.Discard(card=enhancer.id)) for enhancer in monster.enhancers)
        yield Action(commands.Mate(monster=monster_id))
        if game.fight and game.fight.at == monster.at:
            yield Action(commands.Ignore(monster=monster_id))
            yield Action(commands.RemoveMonster(monster=monster_id, fate="killed"), is_drastic=True)
            yield Action(commands.RemoveMonster(monster=monster_id, fate="defeated"), is_drastic=True)
        yield Action(commands.RemoveMonster(monster=monster_id, fate="gone"), is_drastic=True)
        for player in game.players if game.rooms else []:  # Bases stand in rooms.
            yield Action(commands.EditMonster(monster=monster_id, base=player.colour), player.colour == monster.base)
