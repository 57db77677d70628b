"""Levels outside fights: giving one up to heal, buying one, and never winning by a card."""

from companion.rules.model import commands, refusals
from companion.rules.shared.adjusting import adjust
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.selling import buy_level
from companion.rules.shared.stats import change

SACRIFICE_HEALS = 3


def _sacrifice_level(command: commands.SacrificeLevel, play: Play) -> None:
    player = play.living(command.player)
    adjust(play, player, "level", -1)
    if player.health >= player.max_health:
        raise refusals.FullHealth(player.colour)
    change(play, player, "health", min(SACRIFICE_HEALS, player.max_health - player.health))
    play.remind_if_in_combat(player)


def _buy_level(command: commands.BuyLevel, play: Play) -> None:
    buy_level(command, play)
    if command.player != play.game.turn.player:
        play.remind("own_turn", play.player(command.player))


def _win_by_card(command: commands.WinByCard, play: Play) -> None:
    raise refusals.TopLevelNeedsKill(play.top_level)


HANDLERS: Handlers = {
    commands.SacrificeLevel: _sacrifice_level,
    commands.BuyLevel: _buy_level,
    commands.WinByCard: _win_by_card,
}
