"""What is true of every game at rest."""

from companion.rules.engine import RULESETS
from companion.rules.model.box import Box
from companion.rules.model.commands import MAX_DICE
from companion.rules.model.facts import CATALOGUE
from companion.rules.model.pieces import ENTRANCE
from companion.rules.model.state import Drawing, Game
from companion.rules.shared.play import MAX_LISTED


def fault_in(game: Game, box: Box) -> str | None:
    """The first thing that no play could have led to, if any."""
    rules = RULESETS[game.mode]
    colours = [player.colour for player in game.players]
    cells = [room.at for room in game.rooms] if rules.has_board else [ENTRANCE]
    fight = game.fight
    drawn = [task for task in game.agenda if isinstance(task, Drawing)]
    monsters = [*game.monsters, *(task.monster for task in drawn if task.monster)]
    monsters += [*fight.killed, *fight.defeated] if fight else []
    places = [thing.at for things in (game.players, game.monsters, game.piles, drawn) for thing in things]
    subjects = [room.face for room in game.rooms] + [monster.card for monster in monsters if monster.card]
    facts = CATALOGUE["monster"]
    faults = {
        "two players share a colour": len(set(colours)) < len(colours),
        "it is the turn of nobody who plays": game.turn.player not in colours,
        "a Level is out of range": any(not 1 <= p.level <= rules.top_level(game.options) for p in game.players),
        "there are too many rooms or monsters": max(len(cells), len(game.monsters)) > MAX_LISTED,
        "a munchkin has too many dice": any(player.effect("dice") > MAX_LISTED * MAX_DICE for player in game.players),
        "two rooms share a cell": len(set(cells)) < len(cells),
        "there is no Entrance": ENTRANCE not in cells,
        "something is in no room": not {*places, fight.at if fight else ENTRANCE} <= set(cells),
        "a monster stands in the Entrance": not fight and bool(game.monsters_at(ENTRANCE)),
        "two monsters share an id": len({monster.id for monster in monsters}) < len(monsters),
        "a room or monster is not in the box": not all(map(box.has_subject, subjects)),
        "a monster has an impossible fact": any(
            name not in facts or not facts[name].can_be(value) for m in monsters for name, value in m.facts.items()
        ),
    }
    return next((fault for fault, is_so in faults.items() if is_so), None)
