"""The Munchkin card game: its turn, and the rules in which it differs from Munchkin Quest."""

from companion.rules.model import commands
from companion.rules.model.commands import Command
from companion.rules.model.outcomes import Prompt, PromptKind, Refusal
from companion.rules.model.pieces import Colour, Race
from companion.rules.model.state import Fight, Monster, Munchkin, Options, RollOff
from companion.rules.shared.charity import charity_goes_to, give_charity
from companion.rules.shared.combat import fighters
from companion.rules.shared.fight import begin_fight, declare_winners
from companion.rules.shared.gear import upgrades
from companion.rules.shared.monsters import bring_in
from companion.rules.shared.munchkins import change, revive
from companion.rules.shared.play import Play, Ruleset, perform
from companion.rules.shared.turns import pass_turn, start_turn

HAND = 4


class Cards(Ruleset):
    has_board = False
    stats = ("level", "gear", "big_items")
    bad_stuff = ("as_printed", "levels_1", "levels_2", "levels_3", "death")
    warriors_win_ties = True
    monsters_stay_level_one = False
    dead_take_part = False
    backpack = None
    big_items = 1

    def top_level(self, options: Options) -> int:
        return 20 if options.epic else 10

    def set_up(self, play: Play) -> None:
        start_turn(play, play.current)

    def equip(self, play: Play, player: Munchkin) -> None:
        play.draw(player, "door", "start", HAND)
        play.draw(player, "treasure", "start", HAND)

    def begin_turn(self, play: Play) -> None:
        player = play.current
        play.game.phase = "kick_open_the_door"
        _bring_back_the_dead(play)
        if player.needs_hand:
            player.needs_hand = False
            play.draw(player, "door", "return", HAND)
            play.draw(player, "treasure", "return", HAND)
        if play.game.options.listen_at_the_door:
            play.draw(player, "door", "turn", face_up=False)

    def take_turn(self, play: Play) -> None:
        game, player = play.game, play.current
        kind: PromptKind
        choices: list[Command]
        if player.dead or game.phase == "charity":
            kind, choices = "charity", []
        elif game.phase == "kick_open_the_door":
            kind, choices = game.phase, [commands.KickOpenTheDoor(monster=found) for found in (True, False)]
        else:
            kind, choices = "trouble_or_loot", [commands.LootTheRoom(), commands.LookForTrouble()]
        choices += [commands.EndTurn(), *([] if player.dead else upgrades(play, player))]
        about = {"players": charity_goes_to(play), "dead": player.dead}
        match play.ask(Prompt(kind, player.colour, tuple(choices), choices[0], about=about)):
            case commands.KickOpenTheDoor(monster=True) | commands.LookForTrouble():
                self.start_fight(play, player)
            case commands.KickOpenTheDoor():
                play.tell("no_monster", player=player.colour)
                game.phase = "trouble_or_loot"
            case commands.LootTheRoom():
                play.draw(player, "treasure" if game.options.listen_at_the_door else "door", "loot", face_up=False)
                game.phase = "charity"
            case _:
                give_charity(play)
                pass_turn(play)

    def start_fight(self, play: Play, player: Munchkin) -> None:
        """A table that ignores turns has no other sign that the next one has begun, so the dead come back."""
        if player is not play.current or play.game.phase == "setup":
            start_turn(play, player)
        _bring_back_the_dead(play)
        play.cancel(RollOff)
        play.game.phase = "charity"
        begin_fight(play, player)
        bring_in(play, player.at)

    def levels_for(self, killed: int, scary: int, helper: Munchkin | None) -> tuple[int, int]:
        return killed + scary, killed if helper and Race.ELF in helper.races else 0

    def winners(self, play: Play, fight: Fight) -> list[Colour]:
        party = fighters(play, fight)
        is_shared = play.game.options.shared_victory and party[0].level == play.top_level
        return [player.colour for player in party if is_shared or player.level == play.top_level]

    def lose(self, play: Play, player: Munchkin, monsters: list[Monster]) -> None:
        """Losing costs nothing but the Bad Stuff."""

    def die(self, play: Play, player: Munchkin) -> None:
        looters = [other for other in play.game.players if not other.dead]
        levels = sorted({other.level for other in looters}, reverse=True)
        play.interrupt(RollOff("looting", [[p.colour for p in looters if p.level == level] for level in levels]))


def _bring_back_the_dead(play: Play) -> None:
    """What was not looted is discarded."""
    play.game.piles = []
    for player in play.game.players:
        if player.dead:
            revive(play, player, player.at)


@perform.register
def _win_by_card(command: commands.WinByCard, play: Play) -> None:
    if play.rules.has_board:
        raise Refusal("top_level_needs_kill", level=play.top_level)
    player = play.player(command.player)
    change(play, player, "level", play.top_level - player.level)
    declare_winners(play, [player.colour])
