"""What a munchkin may choose to do by a clause: a Deal, a `use` or a d10 Power."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from companion.rules.model import commands, events, refusals
from companion.rules.model.clauses import Clause, Result
from companion.rules.model.facts import Unknown
from companion.rules.model.pieces import Colour
from companion.rules.model.sources import Source
from companion.rules.model.state import Munchkin
from companion.rules.model.tasks import Due, Resolving, Using
from companion.rules.model.text import ClausePart
from companion.rules.shared.card_text.moments import due_of, is_for_a_fight
from companion.rules.shared.card_text.resolving import can_pay
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.card_text.texts import Written
from companion.rules.shared.play import MAX_LISTED, Play
from companion.rules.shared.ruleset import Handlers

Chosen = Literal["deal", "use", "power"]
Occasion = Literal["turn", "fight", "tie", "run_away"]


class Ability(NamedTuple):
    """Clauses of one source and one `name`, which one button sets off. `on` is the other munchkin that it is for."""

    source: Source
    name: str
    on: Colour | None
    due: list[Due]

    @property
    def clauses(self) -> list[Clause]:
        return [due.citation.clause for due in self.due]

    @property
    def fields(self) -> dict[str, Any]:
        """What a command names it by."""
        return {
            key: value for key, value in (("source", self.source.key), ("name", self.name), ("on", self.on)) if value
        }


def abilities(play: Play, player: Munchkin, moment: Chosen) -> Iterator[Ability]:
    """Those that apply, can be paid for, and give nothing that a fixed rule forbids. Raises Unknown."""
    scene = Scene(play, player, moment)
    groups: dict[tuple[str, str], list[tuple[Written, ClausePart]]] = {}
    for written, part in scene.parts((moment,)):
        groups.setdefault((written.source.key, part.clause.name), []).append((written, part))
    for (_, name), parts in groups.items():
        is_for_another = any(part.clause.whom == "other" for _, part in parts)
        others = [other for other in play.game.players if other is not player and not other.dead]
        for target in others if is_for_another else [player]:
            due = due_of(scene, parts, target)
            if due and _is_possible(play, player, target, due):
                yield Ability(parts[0][0].source, name, target.colour if is_for_another else None, due)


def _is_possible(play: Play, player: Munchkin, target: Munchkin, due: Sequence[Due]) -> bool:
    sure = [each.citation.then for each in due if not each.citation.clause.rolled]
    levels = sum(then.levels for then in sure if isinstance(then.levels, int))
    may_win = play.rules.top_level_wins and any(then.may_win for then in sure)
    if (levels > 0 and target.level + 1 >= play.top_level and not may_win) or (levels < 0 and target.level == 1):
        return False
    prices = [price for each in due if (price := each.citation.clause.pay)]
    return can_pay(player, prices) and len(target.effects) < MAX_LISTED


def uses(play: Play, occasion: Occasion, runner: Munchkin | None = None) -> list[commands.Command]:
    """The `use` buttons that are of some use now: anyone's in a fight, and otherwise the prompted player's."""
    players = play.game.players if occasion in ("fight", "tie") else [runner or play.current]
    return [
        commands.Use(player=player.colour, **ability.fields)
        for player in players
        if not player.dead
        for ability in abilities(play, player, "use")
        if any(_fits(play, due.citation.then, occasion, ability.on or player.colour) for due in ability.due)
    ]


def _fits(play: Play, then: Result, occasion: Occasion, target: Colour) -> bool:
    if occasion == "run_away":
        return bool(then.escapes or then.roll or then.removes or then.health)
    is_for_monsters = bool(then.removes or then.ignores)
    if occasion == "turn":
        return not (is_for_a_fight(then) or is_for_monsters or then.escapes)
    is_fighter = any(player.colour == target for player in play.game.fighters)
    if occasion == "tie":
        return is_fighter and then.wins_ties
    return is_fighter and not (then.escapes or then.roll or then.moves or then.steals)


def find_ability(play: Play, task: Using) -> list[Ability]:
    """What a command asks for. A Power that names no source is any that they have. Raises Unknown."""
    player = play.game.find(task.player)
    found = abilities(play, player, task.moment) if player and not player.dead else ()
    if task.source is None:
        return [ability for ability in found if ability.on == task.on]
    return [each for each in found if (each.source.key, each.name, each.on) == (task.source, task.name, task.on)]


def start(play: Play, player: Colour, due: list[Due], on: Colour | None = None, *, is_power: bool = False) -> None:
    """Resolve what was chosen. What is for `everyone` then reaches the others too."""
    shared = any(each.citation.clause.whom == "everyone" for each in due)
    others = [other.colour for other in play.game.players if other.colour != player and not other.dead]
    play.interrupt(Resolving(player, due, on, is_power=is_power, also=others if shared else []))


def _use(command: commands.Use, play: Play) -> None:
    task = Using(play.living(command.player).colour, "use", command.source, command.name, command.on)
    with suppress(Unknown):
        if not find_ability(play, task):
            raise refusals.CannotUse()
    play.interrupt(task)


def _start_using(task: Using, play: Play) -> None:
    due = [due for ability in find_ability(play, task) for due in ability.due]
    play.finish(task)
    if due or task.moment == "power":
        start(play, task.player, due, task.on, is_power=task.moment == "power")
    else:
        play.emit(events.NoEffect(task.player, None))


HANDLERS: Handlers = {commands.Use: _use, Using: _start_using}
