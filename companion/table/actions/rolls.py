"""Changing the roll at hand, and keeping such a change."""

from collections.abc import Iterator
from contextlib import suppress

from companion.rules.model.commands import AdjustRoll, Overrule
from companion.rules.model.facts import Unknown
from companion.rules.model.sources import Citation
from companion.rules.model.state import Munchkin
from companion.rules.shared.card_text.keeping import keeps
from companion.rules.shared.card_text.overruling import citations_in_play, roll_at_hand
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.combat import tally
from companion.rules.shared.helpers import help_bans
from companion.rules.shared.play import Play
from companion.table.actions.action import Action

POINTS = (-3, -2, -1, 1, 2, 3)


def adjustments(play: Play, colour: str) -> Iterator[Action]:
    """Dice and points more or less, and a fight's switches."""
    player = play.game.find(colour)
    if not player or player.dead or not (roll := roll_at_hand(play, player)):
        return
    if roll != "run_away" and play.game.rooms:
        yield from (Action(AdjustRoll(player=player.colour, roll=roll, dice=by)) for by in (-1, 1))
    yield from (Action(AdjustRoll(player=player.colour, roll=roll, points=by)) for by in POINTS)
    if roll == "fight":
        said = [each.clause.then for each in play.game.adjustments]
        levels_only, no_help = any(then.counts for then in said), any(then.forbid for then in said)
        yield Action(AdjustRoll(player=player.colour, roll=roll, levels_only=not levels_only), levels_only)
        yield Action(AdjustRoll(player=player.colour, roll=roll, no_help=not no_help), no_help)


def weighing(play: Play, player: Munchkin) -> list[Citation]:
    """The clauses that have a part in a munchkin's roll at hand, as far as that is known."""
    found: list[Citation] = []
    with suppress(Unknown):
        match roll_at_hand(play, player):
            case "fight" if fight := play.game.fight:
                found += help_bans(play, fight)
                found += tally(play, fight).citations
            case "search":
                found += Scene(play, player, "search").applying("no_search")
                found += Scene(play, player, "search").applying("search")
            case "run_away":
                monsters = play.game.next_chaser(player.colour)
                found += Scene(play, player, "run_away", monsters).applying("run_away")
    return list({citation.ref: citation for citation in found}.values())


def left_out(play: Play) -> list[Citation]:
    """The clauses that the table has overruled for this roll."""
    refs = play.game.overruled
    return list({each.ref: each for each in citations_in_play(play) if each.ref in refs}.values()) if refs else []


def rulings(play: Play, colour: str) -> Iterator[Action]:
    """Leaving a clause out of a munchkin's roll, and counting it again."""
    if player := play.game.find(colour):
        yield from (Action(Overrule(clause=each.ref)) for each in weighing(play, player) if each.source.kind != "table")
        yield from (Action(Overrule(clause=each.ref, overruled=False)) for each in left_out(play))


def keeping(play: Play, _about: str) -> Iterator[Action]:
    """Teaching the box what the table has just ruled."""
    return (Action(choice) for keep in keeps(play) for choice in keep.choices)
