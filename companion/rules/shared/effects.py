"""Lasting effects of cards."""

from companion.rules.model import commands, events, refusals
from companion.rules.model.state import Effect, Munchkin
from companion.rules.shared.play import Play, make_room_in
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.stats import change


def _add_effect(command: commands.AddEffect, play: Play) -> None:
    player = play.player(command.player)
    if command.kind not in play.rules.effects:
        raise refusals.OtherGame()
    make_room_in(player.effects)
    if command.kind == "dice" and player.effect("dice") + command.amount > commands.MAX_DICE:
        raise refusals.TooMany(limit=commands.MAX_DICE)
    effect = Effect(play.game.next_id(), command.kind, command.amount, command.once, command.name or None)
    play.emit(events.EffectAdded(player=player.colour, effect=effect.kind, amount=effect.amount))
    set_effects(play, player, [*player.effects, effect])


def set_effects(play: Play, player: Munchkin, effects: list[Effect]) -> None:
    """A Health token that is gained comes red side up; of those lost, the black ones go first."""
    before = player.max_health
    player.effects = effects
    gained = player.max_health - before
    if gained and not player.dead:
        change(play, player, "health", gained if gained > 0 else min(0, player.max_health - player.health))


HANDLERS: Handlers = {commands.AddEffect: _add_effect}
