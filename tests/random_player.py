"""A seeded player who knows nothing but the prompt's choices."""

import random
from typing import get_args

from companion.rules.engine import apply
from companion.rules.model import commands
from companion.rules.model.box import Box
from companion.rules.model.pieces import CardKind, Class, Colour, Link, Race
from companion.rules.model.sources import Source
from companion.rules.model.state import Options
from companion.rules.shared.card_text.overruling import citations_in_play
from tests.random_text import random_clause, random_text


def new_game(chance, mode):
    colours = chance.sample(list(Colour), chance.randint(2, 6))
    flags = ("one_new_room", "fewer_dxm", "epic", "listen_at_the_door", "shared_victory")
    options = Options(
        **{flag: chance.random() < 0.2 for flag in flags},
        bases=chance.choice([1, 3, 3, 4]),
        moves=chance.choice([3, 3, 5]),
        starting_level=chance.choice([1, 1, 4, 8]),
    )
    return commands.NewGame(mode=mode, players=[commands.Seat(colour=colour) for colour in colours], options=options)


def choose(chance, position):
    """Rolling for the player is the table's part, and comes to picking a face."""
    return chance.choice([choice for choice in position.prompt.choices if choice.type != "roll_for_me"])


def play(seed, mode, box=None, limit=30_000):
    """Each position of one whole game, with the command that led to it."""
    chance = random.Random(seed)
    command, position = new_game(chance, mode), apply(None, box or Box())
    for _ in range(limit):
        position = apply(position.game, position.box, [command])
        yield command, position
        if position.game.winners is not None:
            return
        command = choose(chance, position)
    raise AssertionError(f"game {seed} had not ended after {limit} commands")


def meddle(chance, position):
    """Any command that is not an answer, with fields that mostly point at things in play."""
    game, pick = position.game, chance.choice
    players = [player.colour for player in game.players]
    monsters = [monster.id for monster in game.monsters] or ["m0"]
    x, y = pick([room.at for room in game.rooms] or [(0, 0)])
    near = (x + pick([0, 0, 0, 1, -1]), y + pick([0, 0, 0, 1]))
    cards = [card.id for player in game.players for card in (*player.items, *player.effects)]
    cards += [item.id for pile in game.piles for item in pile.items] or [chance.randint(0, game.serial)]
    small = chance.randint(-3, 5)
    fields = {
        **dict.fromkeys(["by", "amount", "bonus", "level", "treasures"], small),
        **{flag: chance.random() < 0.5 for flag in ("once", "by_magic", "in_use", "cheat", "half_breed", "mistaken")},
        "player": pick(players),
        "colour": pick(list(Colour)),
        "base": pick(list(Colour)),
        "monster": pick(monsters),
        "owner": pick(players + monsters),
        "at": near,
        "side": pick("NESW"),
        "link": pick(list(Link)),
        "token": pick(["ransacked", "looted_out"]),
        "stat": pick(["level", "level", "gear", "health", "gold", "big_items", "moves"]),
        "kind": pick(["combat", "dice", "run_away", "max_health", "moves"]),
        "team": pick(["munchkins", "monsters"]),
        "fate": pick(["gone", "defeated", "killed"]),
        "races": chance.sample(list(Race), chance.randint(0, 2)),
        "classes": chance.sample(list(Class), chance.randint(0, 2)),
        "card": pick(cards),
        "item": pick(cards),
        "items": [pick(cards)],
        "gear": chance.randint(0, 2),
        "big_items": chance.randint(0, 1),
        "facts": {"bonus": small},
        "gold": 100,
        "worth": 1000,
        "value": chance.randint(1, 6),
        "letter": "A",
        "name": pick(["Ant", "Bee", "Cat"]),
        "options": {"moves": chance.randint(1, 4), "epic": chance.random() < 0.5, "bases": chance.randint(1, 3)},
    }
    apart = (commands.Answer, commands.TableCommand, commands.Learn, commands.Forget, commands.Merge)
    kind = pick([kind for kind in commands.COMMANDS.values() if not issubclass(kind, apart)])
    if kind in (commands.WinByCard, commands.RemovePlayer, commands.Perish) and chance.random() < 0.8:
        return meddle(chance, position)
    if kind is commands.EditMonster:
        fields["facts"] = {"level": small}
    fields |= _text_fields(chance, position, kind)
    fields["to"] = {"give": pick(players), "move_room": (x, y)}.get(kind.model_fields["type"].default, small + 5)
    if kind is commands.Teach:
        return kind(subject=fields["subject"], clause=fields["clause"])
    wanted = [name for name, field in kind.model_fields.items() if field.is_required() or chance.random() < 0.6]
    return kind.model_validate({name: fields[name] for name in wanted if name in fields})


def _text_fields(chance, position, kind):
    pick, citations = chance.choice, list(citations_in_play(position.read()))
    sources = [citation.source for citation in citations] or [Source("trait", "elf", "quest_elf")]
    if kind is commands.Teach:
        subjects = [source.subject or source.key for source in sources]
        return {"subject": pick([*subjects, *position.box.entries]), "clause": random_clause(chance)}
    if kind is commands.Overrule:
        return {"clause": pick(citations).ref if citations else "none#0"}
    if kind is commands.PutInPlay:
        facts = pick([{"bonus": 2}, {"text": random_text(chance, 2)}])
        return {"kind": pick([*get_args(CardKind), "item", "monster"]), "facts": facts}
    if kind is commands.AdjustRoll:
        return {key: chance.randint(-2, 2) for key in ("dice", "points")} | {pick(["levels_only", "no_help"]): True}
    return {"source": pick(sources).key, "name": ""} if kind in (commands.Use, commands.UsePower) else {}
