"""Cards beat rules: adjusting one roll, and leaving a clause out of it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from companion.rules.model import commands, events, refusals
from companion.rules.model.clauses import clause
from companion.rules.model.facts import Unknown
from companion.rules.model.pieces import Colour, RollKind
from companion.rules.model.sources import Citation
from companion.rules.model.state import Munchkin
from companion.rules.model.tasks import Adjustment, RunningAway
from companion.rules.shared.card_text import texts
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.play import Play, make_room_in
from companion.rules.shared.ruleset import Handlers

MOST = 20
"""Dice or points by which one roll can be adjusted."""


def roll_at_hand(play: Play, player: Munchkin) -> RollKind | None:
    """The roll that this munchkin is making, or will make next."""
    game = play.game
    if game.fight and player in game.fighters:
        return "run_away" if game.fight.outcome == "lost" else "fight"
    return "search" if player is play.current and game.rooms and not game.fight else None


def end_roll(play: Play, roll: RollKind, player: Colour | None = None) -> None:
    """The roll has been made, by that munchkin or by all: what the table changed for it is over."""
    game = play.game
    game.adjustments = [each for each in game.adjustments if each.roll != roll or player not in (None, each.player)]
    game.overruled = []


def _adjust_roll(command: commands.AdjustRoll, play: Play) -> None:
    player = play.living(command.player)
    if not (roll := command.roll or roll_at_hand(play, player)):
        raise refusals.NoFight()
    for_a_fight = command.levels_only is not None or command.no_help is not None
    if (for_a_fight and roll != "fight") or (command.dice and roll == "run_away"):
        raise refusals.NotForThisRoll()
    if (command.dice or roll == "search") and not play.game.rooms:
        raise refusals.OtherGame()
    for key, by in (("dice", command.dice), ("bonus" if roll == "fight" else "roll", command.points)):
        if by:
            amount = by + sum(getattr(each.clause.then, key) for each in _adjustments(play, player, roll, key))
            if abs(amount) > MOST:
                raise refusals.TooMany(MOST)
            _set(play, player, roll, key, amount)
    if command.levels_only is not None:
        for fighter in play.game.fighters or [player]:
            _set(play, fighter, roll, "counts", command.levels_only and "level")
    if command.no_help is not None:
        _set(play, (play.game.fighters or [player])[0], roll, "forbid", command.no_help and "help")


def _adjustments(play: Play, player: Munchkin, roll: RollKind, key: str) -> list[Adjustment]:
    own = (each for each in play.game.adjustments if (each.player, each.roll) == (player.colour, roll))
    return [each for each in own if key in each.clause.then.given]


def _set(play: Play, player: Munchkin, roll: RollKind, key: str, value: Any) -> None:
    game, old = play.game, _adjustments(play, player, roll, key)
    game.adjustments = [each for each in game.adjustments if each not in old]
    said = clause(roll, {key: value}) if value else None
    if said:
        game.adjustments.append(Adjustment(game.next_id(), player.colour, roll, said))
    play.emit(events.RollAdjusted(player.colour, said))


def citations_in_play(play: Play) -> Iterator[Citation]:
    """Every clause that can be overruled, whether or not it applies."""
    game = play.game
    written = [each for room in game.rooms if (each := texts.room_text(play, room.at))]
    written += [each for monster in game.monsters for each in texts.monster_texts(play, monster)]
    for player in game.players:
        written += texts.own_texts(play, player)
        scene = Scene(play, player, "fight", party=[*game.fighters, player])
        with suppress(Unknown):
            written += texts.bonuses(play, game.monsters, player)
        with suppress(Unknown):
            written += texts.icons(play, scene.room.source, player) if scene.room else []
    for source, text, *_ in written:
        yield from (Citation(source, number, each, each.then) for number, each in enumerate(text))


def overrule(play: Play, citation: Citation, *, is_overruled: bool = True) -> None:
    """One who was caught with no roll gets it after all."""
    game = play.game
    make_room_in(game.overruled)
    game.overruled = [ref for ref in game.overruled if ref != citation.ref] + [citation.ref] * is_overruled
    play.emit(events.Overruled(citation.source, citation.clause, is_overruled))
    for task in game.agenda:
        if isinstance(task, RunningAway) and task.barred_by == citation.ref and is_overruled:
            task.caught, task.barred_by = False, None


def _overrule(command: commands.Overrule, play: Play) -> None:
    if not (citation := next((each for each in citations_in_play(play) if each.ref == command.clause), None)):
        raise refusals.NoSuchClause()
    overrule(play, citation, is_overruled=command.overruled)


HANDLERS: Handlers = {commands.AdjustRoll: _adjust_roll, commands.Overrule: _overrule}
