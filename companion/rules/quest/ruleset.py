"""Munchkin Quest: its turn, and its answers to the shared rules."""

from typing import get_args

from companion.rules.model import commands, events, prompts
from companion.rules.model.commands import Command, Ignore
from companion.rules.model.facts import CATALOGUE, GAME, LEVELS, Subject
from companion.rules.model.pieces import ENTRANCE, Cell, Colour, EffectKind, Link, PlainBadStuff, Stat
from companion.rules.model.state import STARTING_GOLD, Fight, Monster, MonsterTurn, Munchkin, Options, Room
from companion.rules.model.tasks import RollOff
from companion.rules.quest import (
    arrivals,
    board,
    boss,
    combat_dice,
    deals,
    fleeing,
    levels,
    monsters,
    movement,
    powers,
    searching,
)
from companion.rules.quest.bases import roll_monster_die
from companion.rules.quest.monster_turn import Dungeon, Walker, move_monsters
from companion.rules.quest.movement import end_turn, spend_moves
from companion.rules.shared.card_text.conditions import has_keyword, settled
from companion.rules.shared.card_text.meeting import meet
from companion.rules.shared.combat import Line, Pool
from companion.rules.shared.death import hit, revive
from companion.rules.shared.fight import begin_fight
from companion.rules.shared.handlers import SHARED
from companion.rules.shared.piles import drop_things, pick_up
from companion.rules.shared.play import Play
from companion.rules.shared.rewards import declare_winners
from companion.rules.shared.ruleset import Handlers, Ruleset
from companion.rules.shared.stats import change, lose_levels
from companion.rules.shared.turns import pass_turn

HANDLERS: Handlers = {
    **SHARED,
    **arrivals.HANDLERS,
    **board.HANDLERS,
    **boss.HANDLERS,
    **deals.HANDLERS,
    **fleeing.HANDLERS,
    **levels.HANDLERS,
    **monsters.HANDLERS,
    **movement.HANDLERS,
    **powers.HANDLERS,
    **searching.HANDLERS,
    commands.Drop: drop_things,
}


class Quest(Ruleset):
    handlers = HANDLERS
    effects = get_args(EffectKind)
    monster_facts = tuple(fact for fact in CATALOGUE["monster"].values() if fact.options and fact not in (GAME, LEVELS))
    top_level_wins = False
    stats = get_args(Stat)
    bad_stuff = get_args(PlainBadStuff)
    asks_about_ties = True
    asks_for_bonuses = True
    dxm_deck = "dxm"
    monsters_stay_level_one = True
    dead_take_part = True
    backpack = 2
    big_items = None

    def top_level(self, options: Options) -> int:
        return 10

    def set_up(self, play: Play, *, is_in_progress: bool) -> None:
        play.game.rooms.append(Room(ENTRANCE, Subject("entrance")))
        if not is_in_progress:
            play.interrupt(RollOff("first_player", [[player.colour for player in play.game.players]]))

    def equip(self, play: Play, player: Munchkin) -> None:
        player.gold = STARTING_GOLD
        play.draw(player, "treasure", "start", 3)
        play.draw(player, "dxm", "start", 3)

    def begin_turn(self, play: Play) -> None:
        player = play.current
        play.game.phase = "movement"
        if player.dead:
            revive(play, player, ENTRANCE)
            player.needs_hand = False
            change(play, player, "gold", STARTING_GOLD)
            play.draw(player, "treasure", "return", 2)
            play.draw(player, "dxm", "return", 2)
        play.draw(player, "dxm", "turn")

    def take_turn(self, play: Play) -> None:
        game, player = play.game, play.current
        if game.phase == "monster_turn":
            _monster_turn(play)
        elif player.dead:
            end_turn(play)
        elif boss.is_boss_due(play, player):
            boss.call_boss(play, player)
        elif meet(play, player):
            return
        elif game.foes_at(player.at):
            begin_fight(play, player)
        elif game.turn.piles_due:
            game.turn.piles_due = False
            pick_up(play, player)
        else:
            spend_moves(play)

    def check_place(self, play: Play, at: Cell) -> None:
        monsters.check_place(play, at)

    def monster_dice(self, play: Play, fight: Fight, monster: Monster) -> list[Pool]:
        return [combat_dice.monster_dice(play, fight, monster)]

    def munchkin_dice(self, fight: Fight, player: Munchkin, reasons: list[Line]) -> list[Pool]:
        return [Pool.of(fight, player.colour, player.colour, combat_dice.dice_for(reasons), tuple(reasons))]

    def preparations(self, play: Play, fight: Fight) -> list[Command]:
        choices = [power for player in play.game.fighters for power in powers.power_choices(play, player)]
        return [*choices, *(Ignore(monster=foe.id) for foe in play.game.foes_at(fight.at) if not foe.boss)]

    def may_help(self, play: Play, player: Munchkin) -> bool:
        return boss.may_help(play, player)

    def witnesses(self, play: Play, fight: Fight) -> list[Munchkin]:
        return [player for player in play.game.players if player.at == fight.at and not player.dead]

    def levels_for(self, play: Play, killed: Monster, *, is_helped: bool) -> tuple[int, int]:
        scary = int(settled(has_keyword(play.card(killed), "scary")))
        return (1, scary) if is_helped else (1 + scary, 0)

    def winners(self, play: Play, fight: Fight) -> list[Colour]:
        return boss.boss_slayers(play, fight)

    def lose(self, play: Play, fight: Fight, player: Munchkin, foes: list[Monster]) -> None:
        boss.lose_to_boss(play, fight, player, foes)
        hit(play, player, len(foes))

    def die(self, play: Play, player: Munchkin) -> None:
        player.health = 0
        lose_levels(play, player, 1)
        if all(other.dead for other in play.game.players):
            declare_winners(play, [])


def dungeon_of(play: Play) -> tuple[Dungeon, list[Walker]]:
    """The board and its monsters, ready for a Monster Turn."""
    game = play.game
    faces = {room.at: play.box[room.face] for room in game.rooms}
    guarded = arrivals.guards(play)
    targets = {player.colour: player.at for player in game.players if not player.dead}
    return Dungeon(faces, game.links | play.entrance_links(), ENTRANCE, frozenset(guarded)), [
        Walker(m.id, m.at, play.card(m), targets.get(m.base) if m.base else None, arrivals.bar_for(play, m, guarded))
        for m in game.monsters
    ]


def _monster_turn(play: Play) -> None:
    game = play.game
    game.rolled = game.rolled or roll_monster_die(play, prompts.RollMonsterTurn())
    paths = move_monsters(*dungeon_of(play), game.rolled)
    for monster in game.monsters:
        monster.at = paths[monster.id].rooms[-1]
        game.links |= dict.fromkeys(paths[monster.id].smashed, Link.OPEN)
    game.monster_turn = MonsterTurn(game.rolled, game.turn.number, paths)
    play.emit(events.MonstersMoved(colour=game.rolled, count=sum(len(path.rooms) > 1 for path in paths.values())))
    pass_turn(play)
    for monster in reversed(game.monsters):
        arrivals.arrive(play, monster, paths[monster.id].rooms[1:])
