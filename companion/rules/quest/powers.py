"""The d10 Powers: each class has one, and a clause can give another."""

from contextlib import suppress

from companion.rules.model import refusals
from companion.rules.model.commands import Command, UsePower
from companion.rules.model.facts import Unknown, trait_subject
from companion.rules.model.sources import Source
from companion.rules.model.state import Munchkin
from companion.rules.model.tasks import Resolving, Using
from companion.rules.model.traits import text_of
from companion.rules.shared.card_text.abilities import Ability, abilities, find_ability
from companion.rules.shared.play import Play
from companion.rules.shared.ruleset import Handlers


def powers(play: Play, player: Munchkin) -> list[tuple[UsePower, Ability]]:
    """A button for each that they can use now, and for each class whose Power is not taught yet. Raises Unknown."""
    found = list(abilities(play, player, "power"))
    for trait in player.classes:
        if not text_of(play.box[subject := trait_subject(play.game.mode, trait)]).has("power"):
            found.append(Ability(Source("trait", trait, subject), "", None, []))
    if len(found) == 1 and not found[0].on:
        return [(UsePower(player=player.colour), found[0])]
    return [(UsePower(player=player.colour, **ability.fields), ability) for ability in found]


def power_choices(play: Play, player: Munchkin) -> list[Command]:
    """Raises Unknown."""
    return [command for command, _ in powers(play, player)]


def _use_power(command: UsePower, play: Play) -> None:
    """A Power that is still to be rolled for gives way to this one."""
    player = play.living(command.player)
    task = Using(player.colour, "power", command.source, command.name, command.on)
    with suppress(Unknown):
        if command.source not in (None, *player.classes) and not find_ability(play, task):
            raise refusals.CannotUse()
    play.game.agenda = [
        each for each in play.game.agenda if not (isinstance(each, Resolving) and each.stage == "power")
    ]
    play.interrupt(task)


HANDLERS: Handlers = {UsePower: _use_power}
