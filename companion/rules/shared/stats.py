"""A munchkin's numbers: Level, gear, Health, gold, Big items and Moves."""

from companion.rules.model import events, refusals
from companion.rules.model.pieces import Stat
from companion.rules.model.state import Munchkin
from companion.rules.shared.card_text.standing import extra_moves
from companion.rules.shared.play import Play


def total_moves(play: Play, player: Munchkin) -> int:
    """Each Big item after the first costs a Move."""
    extra = play.game.turn.extra_moves if player.colour == play.game.turn.player else 0
    return max(0, play.game.options.moves + extra + extra_moves(play, player) - max(0, player.big_load - 1))


def moves_left(play: Play, player: Munchkin) -> int:
    spent = play.game.turn.spent if player.colour == play.game.turn.player else 0
    return max(0, total_moves(play, player) - spent)


def stat_of(play: Play, player: Munchkin, stat: Stat) -> int:
    """A number as the screens show it, listed items included."""
    if stat == "moves":
        return moves_left(play, player)
    return int(getattr(player, {"gear": "bonus", "big_items": "big_load"}.get(stat, stat)))


def change(play: Play, player: Munchkin, stat: Stat, by: int, *, is_unlisted: bool = False) -> None:
    """Add to a number, with no checks. Gear that `is_unlisted` is known to have nothing to do with the listed Items."""
    if not by:
        return
    if stat == "moves":
        play.game.turn.extra_moves += by
    elif stat == "gear" and not is_unlisted:
        _change_gear(play, player, by)
    else:
        setattr(player, stat, getattr(player, stat) + by)
    play.emit(events.StatChanged(player=player.colour, stat=stat, by=by, now=stat_of(play, player, stat)))


def _change_gear(play: Play, player: Munchkin, by: int) -> None:
    """What is taken off beyond the unlisted gear comes off the listed Items' bonus, and is the first to come back."""
    if by < 0:
        off = max(0, min(-by - max(0, player.gear), player.listed_bonus - player.written_off))
    else:
        off = -max(0, min(by + min(0, player.gear), player.written_off))
    player.gear, player.written_off = player.gear + by + off, player.written_off + off
    if off > 0:
        play.remind("written_off", player)


def lose_levels(play: Play, player: Munchkin, levels: int) -> None:
    change(play, player, "level", -min(levels, player.level - 1))


def need(player: Munchkin, *, gold: int = 0, gear: int = 0, big_items: int = 0) -> None:
    """Refuse to part with more gold, unlisted gear or unlisted Big items than the munchkin has."""
    wanted: dict[Stat, int] = {"gold": gold, "gear": gear, "big_items": big_items}
    for stat, amount in wanted.items():
        if amount > (has := max(0, getattr(player, stat))):
            raise refusals.NotEnough(player.colour, stat, has)
