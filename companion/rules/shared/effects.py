"""Lasting effects of cards."""

from companion.rules.model import commands, events, refusals
from companion.rules.model.state import Effect
from companion.rules.shared.card_text.standing import max_health
from companion.rules.shared.play import Play, make_room_in
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.stats import change


def _add_effect(command: commands.AddEffect, play: Play) -> None:
    player = play.player(command.player)
    if command.kind not in play.rules.effects:
        raise refusals.OtherGame()
    make_room_in(player.effects)
    dice = sum(effect.amount for effect in player.effects if effect.kind == "dice")
    if command.kind == "dice" and dice + command.amount > commands.MAX_DICE:
        raise refusals.TooMany(limit=commands.MAX_DICE)
    effect = Effect(play.game.next_id(), command.kind, command.amount, command.once, command.name or None)
    play.emit(events.EffectAdded(player=player.colour, effect=command.kind, amount=effect.amount))
    player.effects.append(effect)


def count_health_tokens(play: Play) -> None:
    """One that is gained comes red side up; of those lost, the black ones go first. Raises Unknown."""
    for player in play.game.players if "health" in play.rules.stats else ():
        gained = max_health(play, player) - player.max_health
        player.max_health += gained
        if gained and not player.dead:
            change(play, player, "health", gained if gained > 0 else min(0, player.max_health - player.health))


HANDLERS: Handlers = {commands.AddEffect: _add_effect}
