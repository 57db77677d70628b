"""The dice of a fight or a search."""

from collections.abc import Sequence

from companion.rules.model.commands import MAX_DICE
from companion.rules.model.facts import DICE
from companion.rules.model.state import Fight, Monster
from companion.rules.shared.combat import Line, Pool
from companion.rules.shared.play import Play


def monster_dice(play: Play, fight: Fight, monster: Monster) -> Pool:
    """The player of its base's colour rolls for it."""
    roller = monster.base if monster.base and play.game.find(monster.base) else fight.main
    return Pool.of(fight, monster.id, roller, play.card(monster).need(DICE))


def dice_for(reasons: Sequence[Line]) -> int:
    """A munchkin rolls one die, and what icons and other clauses add or take away."""
    return max(0, min(1 + sum(reason.amount for reason in reasons), MAX_DICE))
