"""Hits, death and coming back."""

from companion.rules.model import commands, events
from companion.rules.model.pieces import Cell
from companion.rules.model.state import Munchkin
from companion.rules.model.tasks import Dealing, Searching, Walking
from companion.rules.shared.card_text.meeting import come_in
from companion.rules.shared.gear import set_items
from companion.rules.shared.piles import drop
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.stats import change


def hit(play: Play, player: Munchkin, hits: int) -> None:
    """Take Health, and the life with the last of it."""
    change(play, player, "health", -min(hits, player.health))
    if player.health == 0:
        die(play, player)


def die(play: Play, player: Munchkin) -> None:
    """While a game in progress is laid out, the death is long past: what it cost is in the numbers that are entered."""
    if player.dead:
        return
    player.dead = player.needs_hand = True
    player.deaths += 1
    play.emit(events.Died(player.colour))
    if play.is_laying_out:
        player.health = 0
    else:
        drop(play, player, player.gold, max(0, player.gear), player.big_items, player.items)
        if player is play.current:
            play.cancel(Walking, Searching, Dealing)
            play.game.agenda = [task for task in play.game.agenda if not (task.task == "drawing" and task.boss)]
        play.rules.die(play, player)
    player.gold = player.gear = player.big_items = 0
    set_items(player, [])


def revive(play: Play, player: Munchkin, at: Cell) -> None:
    player.dead, player.health = False, player.max_health
    play.emit(events.Returned(player=player.colour))
    come_in(play, player, at)


def _perish(command: commands.Perish, play: Play) -> None:
    die(play, play.living(command.player))


def _revive(command: commands.Revive, play: Play) -> None:
    player = play.player(command.player)
    if player.dead:
        revive(play, player, player.at)
        player.needs_hand = False


HANDLERS: Handlers = {commands.Perish: _perish, commands.Revive: _revive}
