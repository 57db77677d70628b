"""Munchkin Quest: its turn, and the rules in which it differs from the card game."""

from typing import get_args

from companion.rules.model.pieces import ENTRANCE, BadStuff, Colour, Link, Race, Stat
from companion.rules.model.state import STARTING_GOLD, Drawing, Fight, Monster, MonsterTurn, Munchkin, Options, RollOff
from companion.rules.quest.monster_turn import Dungeon, Walker, move_monsters
from companion.rules.quest.movement import end_turn, spend_moves
from companion.rules.shared.combat import fighters
from companion.rules.shared.fight import begin_fight, declare_winners
from companion.rules.shared.gear import pick_up
from companion.rules.shared.monsters import bring_in, roll_monster_die
from companion.rules.shared.munchkins import change, hit, lose_levels, revive
from companion.rules.shared.play import Play, Ruleset
from companion.rules.shared.turns import pass_turn


class Quest(Ruleset):
    has_board = True
    stats = get_args(Stat)
    bad_stuff = get_args(BadStuff)
    warriors_win_ties = False
    monsters_stay_level_one = True
    dead_take_part = True
    backpack = 2
    big_items = None

    def top_level(self, options: Options) -> int:
        return 10

    def set_up(self, play: Play) -> None:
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
        elif player.at == ENTRANCE and player.level == play.top_level:
            begin_fight(play, player)
            play.tell("boss_appeared", player=player.colour)
            play.interrupt(Drawing(ENTRANCE, boss=True))
        elif game.foes_at(player.at):
            begin_fight(play, player)
        elif game.turn.piles_due:
            game.turn.piles_due = False
            pick_up(play, player)
        else:
            spend_moves(play)

    def start_fight(self, play: Play, player: Munchkin) -> None:
        bring_in(play, player.at)

    def levels_for(self, killed: int, scary: int, helper: Munchkin | None) -> tuple[int, int]:
        if not helper:
            return killed + scary, 0
        return killed, scary or int(killed > 0 and Race.ELF in helper.races)

    def winners(self, play: Play, fight: Fight) -> list[Colour]:
        if not any(monster.boss for monster in fight.killed):
            return []
        return [p.colour for p in fighters(play, fight) if p.colour == fight.main or p.level == play.top_level]

    def lose(self, play: Play, player: Munchkin, monsters: list[Monster]) -> None:
        if any(monster.boss for monster in monsters):
            lose_levels(play, player, 1)
        hit(play, player, len(monsters))

    def die(self, play: Play, player: Munchkin) -> None:
        player.health = 0
        lose_levels(play, player, 1)
        if all(other.dead for other in play.game.players):
            declare_winners(play, [])


def dungeon_of(play: Play) -> tuple[Dungeon, list[Walker]]:
    """The board and its monsters, ready for a Monster Turn."""
    game = play.game
    dungeon = Dungeon(
        {room.at: play.box[room.face] for room in game.rooms}, game.links | play.entrance_links(), ENTRANCE
    )
    targets = {player.colour: player.at for player in game.players if not player.dead}
    return dungeon, [Walker(m.id, m.at, play.card(m), targets.get(m.base) if m.base else None) for m in game.monsters]


def _monster_turn(play: Play) -> None:
    game = play.game
    game.rolled = game.rolled or roll_monster_die(play, "roll_monster_turn")
    paths = move_monsters(*dungeon_of(play), game.rolled)
    for monster in game.monsters:
        monster.at = paths[monster.id].rooms[-1]
        game.links |= dict.fromkeys(paths[monster.id].smashed, Link.OPEN)
    game.monster_turn = MonsterTurn(game.rolled, game.turn.number, paths)
    play.tell("monsters_moved", colour=game.rolled, count=sum(len(path.rooms) > 1 for path in paths.values()))
    pass_turn(play)
