"""Changing a munchkin's numbers by hand."""

from companion.rules.model import commands, refusals
from companion.rules.model.pieces import Stat
from companion.rules.model.state import Munchkin
from companion.rules.shared.death import hit, revive
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.stats import change, stat_of, total_moves


def adjust(play: Play, player: Munchkin, stat: Stat, by: int) -> None:
    """Change a number as a card might, within the rules that nothing overrides."""
    if stat not in play.rules.stats:
        raise refusals.OtherGame()
    to = stat_of(play, player, stat) + by
    if stat == "level":
        if to < 1:
            raise refusals.BelowLevelOne()
        if to > play.top_level:
            raise refusals.AboveTopLevel(level=play.top_level)
        if by > 0 and to == play.top_level and (play.rules.top_level_wins or not play.is_laying_out):
            raise refusals.TopLevelNeedsKill(level=play.top_level)
        if by > 0 and player.dead and not play.rules.dead_take_part:
            raise refusals.IsDead(player=player.colour)
    elif stat == "health" and by < 0:
        return hit(play, player, -by)
    elif stat == "health" and by > 0 and player.dead:
        revive(play, player, player.at)
        player.health, player.needs_hand = 0, False
    elif stat == "moves" and player is not play.current:
        raise refusals.NotTheirTurn(player=player.colour)
    elif stat != "gear" and (player.big_items + by if stat == "big_items" else to) < 0:
        raise refusals.NotEnough(player=player.colour, stat=stat, has=to - by)
    if stat == "moves":  # Make up for an exit that cost more Moves than there were.
        play.game.turn.spent = min(play.game.turn.spent, total_moves(play, player))
    change(play, player, stat, by)
    if stat == "health" and player.health > player.max_health:
        play.remind("over_max_health", player)


def _adjust(command: commands.Adjust, play: Play) -> None:
    adjust(play, play.player(command.player), command.stat, command.by)


def _set(command: commands.Set, play: Play) -> None:
    player = play.player(command.player)
    now = stat_of(play, player, command.stat)
    if command.was not in (None, now):
        raise refusals.ChangedMeanwhile(now=now)
    adjust(play, player, command.stat, command.to - now)


HANDLERS: Handlers = {commands.Adjust: _adjust, commands.Set: _set}
