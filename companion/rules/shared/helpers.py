"""Asking for help in a fight."""

from contextlib import suppress

from companion.rules.model import commands, events, refusals
from companion.rules.model.commands import Invite
from companion.rules.model.facts import Unknown
from companion.rules.model.pieces import Link, side_towards
from companion.rules.model.sources import Citation
from companion.rules.model.state import Fight, Munchkin
from companion.rules.model.tasks import Inviting
from companion.rules.shared.card_text.meeting import come_in
from companion.rules.shared.card_text.overruling import overrule
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.trading import is_within_reach


def help_bans(play: Play, fight: Fight) -> list[Citation]:
    """The clauses by which the main player must fight alone. Raises Unknown."""
    main = play.player(fight.main)
    return Scene(play, main, "fight", party=[main]).applying("help")


def possible_helpers(play: Play, fight: Fight) -> list[Munchkin]:
    """Those who may be asked without magic. While a ban on help waits for an answer, they may."""
    with suppress(Unknown):
        if help_bans(play, fight):
            return []
    main = play.player(fight.main)
    others = (player for player in play.game.players if player is not main and not player.dead)
    return [player for player in others if play.rules.may_help(play, player) and is_within_reach(play, main, player)]


def dismiss_helper(play: Play, fight: Fight) -> None:
    if fight.helper:
        play.emit(events.HelperLeft(player=fight.helper))
        fight.dice.pop(fight.helper, None)
        fight.helper = None


def _join(play: Play, fight: Fight, helper: Munchkin) -> None:
    dismiss_helper(play, fight)
    fight.helper = helper.colour
    play.emit(events.HelperJoined(player=helper.colour, other=fight.main))
    come_in(play, helper, fight.at)
    play.remind_if_rolled(helper)
    if not play.rules.may_help(play, helper):
        play.remind("boss_helper", helper)


def _invite(command: Invite, play: Play) -> None:
    fight = play.open_fight()
    if not command.player or command.player == fight.main:
        return dismiss_helper(play, fight)
    helper = play.living(command.player)
    if command.by_magic:
        with suppress(Unknown):
            for ban in help_bans(play, fight):
                overrule(play, ban)
        return _join(play, fight, helper)
    if helper not in possible_helpers(play, fight):
        raise refusals.CannotHelp(player=helper.colour)
    play.cancel(Inviting)
    play.interrupt(Inviting(helper.colour))


def _walk_in_to_help(task: Inviting, play: Play) -> None:
    fight, helper = play.game.fight, play.game.find(task.player)
    if fight and helper and not helper.dead:
        side = side_towards(fight.at, helper.at)
        if side and play.link(fight.at, side) == Link.WALL:
            play.emit(events.Blocked(player=helper.colour, by="wall"))
        else:
            _join(play, fight, helper)
    play.finish(task)


HANDLERS: Handlers = {commands.Invite: _invite, Inviting: _walk_in_to_help}
