"""What is true of every game at rest."""

from collections.abc import Mapping
from typing import Literal

from companion.rules.engine import RULESETS
from companion.rules.model.box import Box
from companion.rules.model.commands import MAX_DICE
from companion.rules.model.facts import Value, fact_named
from companion.rules.model.pieces import ENTRANCE
from companion.rules.model.state import Drawing, Game
from companion.rules.shared.play import MAX_LISTED

Unsoundness = Literal[
    "shared_colour",
    "nobodys_turn",
    "level_out_of_range",
    "too_many_things",
    "too_many_dice",
    "shared_cell",
    "no_entrance",
    "in_no_room",
    "monster_in_entrance",
    "shared_id",
    "not_in_box",
    "impossible_monster",
    "impossible_room",
]


def _can_be(kind: str, facts: Mapping[str, Value | None]) -> bool:
    named = ((fact_named(name, kind), value) for name, value in facts.items())
    return all(fact and (value is None or fact.can_be(value)) for fact, value in named)


def fault_in(game: Game, box: Box) -> Unsoundness | None:
    """The first thing that no play could have led to, if any."""
    rules = RULESETS[game.mode]
    colours = [player.colour for player in game.players]
    cells = [room.at for room in game.rooms] if game.mode == "quest" else [ENTRANCE]
    fight = game.fight
    drawn = [task for task in game.agenda if isinstance(task, Drawing)]
    monsters = game.all_monsters
    places = [thing.at for things in (game.players, game.monsters, game.piles, drawn) for thing in things]
    subjects = [room.face for room in game.rooms] + [monster.card for monster in monsters if monster.card]
    faults: dict[Unsoundness, bool] = {
        "shared_colour": len(set(colours)) < len(colours),
        "nobodys_turn": game.turn.player not in colours,
        "level_out_of_range": any(not 1 <= p.level <= rules.top_level(game.options) for p in game.players),
        "too_many_things": max(len(cells), len(game.monsters)) > MAX_LISTED,
        "too_many_dice": any(e.amount > MAX_DICE for p in game.players for e in p.effects if e.kind == "dice"),
        "shared_cell": len(set(cells)) < len(cells),
        "no_entrance": ENTRANCE not in cells,
        "in_no_room": not {*places, fight.at if fight else ENTRANCE} <= set(cells),
        "monster_in_entrance": not fight and bool(game.monsters_at(ENTRANCE)),
        "shared_id": len({monster.id for monster in monsters}) < len(monsters),
        "not_in_box": not all(map(box.has_subject, subjects)),
        "impossible_monster": not all(_can_be("monster", facts) for m in monsters for facts in (m.facts, m.told)),
        "impossible_room": not all(_can_be(room.face.kind, room.told) for room in game.rooms),
    }
    return next((fault for fault, is_so in faults.items() if is_so), None)
