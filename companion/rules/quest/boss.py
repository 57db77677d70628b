"""The Boss: when it comes, that it must be fought, and what beating it or losing to it brings."""

from companion.rules.model import commands, events, refusals
from companion.rules.model.pieces import ENTRANCE, Colour
from companion.rules.model.state import Drawing, Fight, Monster, Munchkin
from companion.rules.shared.fight import begin_fight
from companion.rules.shared.handlers import SHARED
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers
from companion.rules.shared.stats import lose_levels

BOSS_LEVEL = 20


def is_boss_due(play: Play, player: Munchkin) -> bool:
    return player.at == ENTRANCE and player.level == play.top_level


def call_boss(play: Play, player: Munchkin) -> None:
    """Begin the Boss fight, by drawing a monster in the Entrance."""
    begin_fight(play, player)
    play.emit(events.BossAppeared(player.colour))
    play.interrupt(Drawing(ENTRANCE, boss=True))


def may_help(play: Play, player: Munchkin) -> bool:
    """Only Level 10 munchkins help against the Boss."""
    return player.level == play.top_level or not play.is_boss_here


def boss_slayers(play: Play, fight: Fight) -> list[Colour]:
    """Who wins the game by this fight."""
    if not any(monster.boss for monster in fight.killed):
        return []
    return [p.colour for p in play.game.fighters if p.colour == fight.main or p.level == play.top_level]


def lose_to_boss(play: Play, fight: Fight, player: Munchkin, foes: list[Monster]) -> None:
    """A lost Boss fight costs a level, even if a card killed the Boss and it was its company that won."""
    if any(monster.boss for monster in (*foes, *fight.killed)):
        lose_levels(play, player, 1)


def _stop_fighting(command: commands.EndFight | commands.StartTurn, play: Play) -> None:
    if play.is_boss_here:
        raise refusals.BossMustFight()
    SHARED[type(command)](command, play)


def _remove_monster(command: commands.RemoveMonster, play: Play) -> None:
    if play.monster(command.monster).boss and play.is_boss_here and command.fate != "killed":
        raise refusals.BossMustFight()
    SHARED[type(command)](command, play)


HANDLERS: Handlers = {
    commands.EndFight: _stop_fighting,
    commands.StartTurn: _stop_fighting,
    commands.RemoveMonster: _remove_monster,
}
