"""The Munchkin card game: its answers to the shared rules."""

from companion.rules.card_game import monsters, turn
from companion.rules.model.commands import Command
from companion.rules.model.facts import LEVEL, LEVELS, SCARY, TREASURES
from companion.rules.model.pieces import Cell, Colour
from companion.rules.model.state import Fight, Monster, Munchkin, Options
from companion.rules.model.tasks import RollOff
from companion.rules.shared.card_text.conditions import has_keyword, settled
from companion.rules.shared.combat import Line, Pool
from companion.rules.shared.handlers import SHARED
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Ruleset
from companion.rules.shared.turns import start_turn


class Cards(Ruleset):
    """The card game has no rooms, dice, Health or gold."""

    handlers = SHARED | monsters.HANDLERS | turn.HANDLERS
    effects = ("combat", "run_away")
    monster_facts = (LEVEL, TREASURES, SCARY)
    top_level_wins = True
    stats = ("level", "gear", "big_items")
    bad_stuff = ("as_printed", "levels_1", "levels_2", "levels_3", "death")
    asks_about_ties = False
    asks_for_bonuses = False
    dxm_deck = "door"
    monsters_stay_level_one = False
    dead_take_part = False
    backpack = None
    big_items = 1

    def top_level(self, options: Options) -> int:
        return 20 if options.epic else 10

    def set_up(self, play: Play, *, is_in_progress: bool) -> None:
        if not is_in_progress:
            start_turn(play, play.current)

    def equip(self, play: Play, player: Munchkin) -> None:
        turn.deal_hand(play, player, "start")

    def begin_turn(self, play: Play) -> None:
        turn.begin_turn(play)

    def take_turn(self, play: Play) -> None:
        turn.take_turn(play)

    def check_place(self, play: Play, at: Cell) -> None:
        play.open_fight()

    def monster_dice(self, play: Play, fight: Fight, monster: Monster) -> list[Pool]:
        return []

    def munchkin_dice(self, fight: Fight, player: Munchkin, reasons: list[Line]) -> list[Pool]:
        return []

    def preparations(self, play: Play, fight: Fight) -> list[Command]:
        return []

    def may_help(self, play: Play, player: Munchkin) -> bool:
        return True

    def witnesses(self, play: Play, fight: Fight) -> list[Munchkin]:
        return play.game.fighters

    def levels_for(self, play: Play, killed: Monster, *, is_helped: bool) -> tuple[int, int]:
        card = play.card(killed)
        return card.get(LEVELS) or 1 + settled(has_keyword(card, "scary")), 0

    def winners(self, play: Play, fight: Fight) -> list[Colour]:
        party = play.game.fighters
        is_shared = play.game.options.shared_victory and party[0].level == play.top_level
        return [player.colour for player in party if is_shared or player.level == play.top_level]

    def lose(self, play: Play, fight: Fight, player: Munchkin, foes: list[Monster]) -> None:
        """Losing costs nothing but the Bad Stuff."""

    def die(self, play: Play, player: Munchkin) -> None:
        looters = [other for other in play.game.players if not other.dead]
        levels = sorted({other.level for other in looters}, reverse=True)
        play.interrupt(RollOff("looting", [[p.colour for p in looters if p.level == level] for level in levels]))
