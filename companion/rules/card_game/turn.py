"""A turn of the card game: the door, trouble or loot, and Charity."""

from companion.rules.model import commands, events, prompts, refusals
from companion.rules.model.commands import Command
from companion.rules.model.events import DrawReason
from companion.rules.model.prompts import Prompt, Topic
from companion.rules.model.state import Monster, Munchkin
from companion.rules.model.tasks import RollOff
from companion.rules.shared.card_text.abilities import uses
from companion.rules.shared.card_text.meeting import engage
from companion.rules.shared.charity import charity_goes_to, give_charity
from companion.rules.shared.death import revive
from companion.rules.shared.fight import begin_fight
from companion.rules.shared.monsters import bring_in, named_monster
from companion.rules.shared.play import Play
from companion.rules.shared.rewards import declare_winners
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.selling import upgrades
from companion.rules.shared.stats import change
from companion.rules.shared.turns import pass_turn, start_turn

HAND = 4


def deal_hand(play: Play, player: Munchkin, reason: DrawReason) -> None:
    play.draw(player, "door", reason, HAND)
    play.draw(player, "treasure", reason, HAND)


def begin_turn(play: Play) -> None:
    player = play.current
    play.game.phase = "kick_open_the_door"
    _bring_back_the_dead(play)
    if player.needs_hand:
        player.needs_hand = False
        deal_hand(play, player, "return")
    if play.game.options.listen_at_the_door:
        play.draw(player, "door", "turn", face_up=False)


def take_turn(play: Play) -> None:
    """Ask what the door or the room brings, or end the turn."""
    game, player = play.game, play.current
    topic: Topic
    choices: list[Command]
    if player.dead or game.phase == "charity":
        topic, choices = prompts.Charity(charity_goes_to(play), player.dead), []
    elif game.phase == "kick_open_the_door":
        topic, choices = prompts.KickOpenTheDoor(), [commands.KickOpenTheDoor(monster=found) for found in (True, False)]
    else:
        topic, choices = prompts.TroubleOrLoot(), [commands.LootTheRoom(), commands.LookForTrouble()]
    choices += [commands.EndTurn(), *([] if player.dead else [*uses(play, "turn"), *upgrades(play, player)])]
    if game.turn.passed and game.phase == "charity" and not player.dead:
        choices.insert(1, commands.LookForTrouble())
    match play.ask(Prompt(topic, player.colour, tuple(choices), choices[0])):
        case commands.LookForTrouble() if game.turn.passed:
            game.monsters, game.turn.passed = game.turn.passed, []
            engage(play, game.monsters)
            begin_fight(play, player)
        case commands.KickOpenTheDoor(monster=True) | commands.LookForTrouble():
            start_fight(play, player)
        case commands.KickOpenTheDoor():
            play.emit(events.NoMonster(player=player.colour))
            game.phase = "trouble_or_loot"
        case commands.LootTheRoom():
            play.draw(player, "treasure" if game.options.listen_at_the_door else "door", "loot", face_up=False)
            game.phase = "charity"
        case _:
            give_charity(play)
            pass_turn(play)


def start_fight(play: Play, player: Munchkin, monster: Monster | None = None) -> None:
    """A table that ignores turns has no other sign that the next one has begun, so the dead come back."""
    if player is not play.current or play.game.phase == "setup":
        start_turn(play, player)
    _bring_back_the_dead(play)
    play.cancel(RollOff)
    play.game.phase, play.game.turn.passed = "charity", []
    begin_fight(play, player)
    bring_in(play, player.at, monster)


def _bring_back_the_dead(play: Play) -> None:
    """What was not looted is discarded."""
    play.game.piles = []
    for player in play.game.players:
        if player.dead:
            revive(play, player, player.at)


def _start_fight(command: commands.StartFight, play: Play) -> None:
    if play.game.fight:
        raise refusals.FightInProgress()
    player = play.player(command.player)
    start_fight(play, player, named_monster(play, player.at, command.subject, command.name))


def _win_by_card(command: commands.WinByCard, play: Play) -> None:
    player = play.player(command.player)
    change(play, player, "level", play.top_level - player.level)
    declare_winners(play, [player.colour])


HANDLERS: Handlers = {commands.StartFight: _start_fight, commands.WinByCard: _win_by_card}
