"""Properties of the Monster Turn, on random dungeons."""

import itertools

from hypothesis import given
from hypothesis import strategies as st

from companion.rules.engine import apply
from companion.rules.model import commands, facts
from companion.rules.model.box import Box
from companion.rules.model.pieces import ENTRANCE, ENTRANCE_LINKS, Colour, Link, Side, link_key
from companion.rules.model.state import Game, Monster, Munchkin, Options, Room, Turn
from companion.rules.quest.forecast import forecast
from companion.rules.quest.monster_turn import move_monsters
from companion.rules.quest.ruleset import dungeon_of

worlds = st.randoms(use_true_random=True)


def world(chance):
    """A game about to roll the Monster Die, with a box and links that know everything."""
    cells = chance.sample(
        [at for at in itertools.product(range(-2, 3), repeat=2) if at != ENTRANCE], chance.randint(1, 20)
    )
    box = Box()
    kinds = [*Link, Link.OPEN, Link.DOOR, Link.OPEN]
    box.learn(
        "entrance", {fact.name: str(chance.choice(kinds[:4] + kinds[6:])) for fact in facts.ENTRANCE_LINK.values()}
    )
    rooms = [Room(at, box.named("room", None)) for at in cells]
    for room in rooms:
        box.learn(room.face, {fact.name: chance.choice(fact.options) for fact in facts.ARROW.values()})
    keys = sorted({link_key(at, side) for at in cells for side in Side} - ENTRANCE_LINKS.keys())
    colours = list(Colour)[:3]
    monsters = [
        Monster(f"m{n}", chance.choice(cells), box.named("monster", None), chance.choice(colours)) for n in range(6)
    ]
    for monster in monsters:
        speed = chance.choice(["normal", *facts.SPEED.options])
        flags = {fact.name: chance.random() < 0.25 for fact in (facts.SMASHES, facts.CONTRARY, *facts.PASSES.values())}
        box.learn(monster.card, {"speed": speed, **flags, "contrary": flags["contrary"] and speed != "lurking"})
    players = [Munchkin(colour, at=chance.choice([ENTRANCE, *cells])) for colour in colours]
    players[2].dead = chance.random() < 0.5
    links = {key: chance.choice(kinds) for key in keys}
    rooms.append(Room(ENTRANCE, "entrance"))
    return Game("quest", Options(), players, Turn(colours[0], 1), "monster_turn", rooms, links, monsters, serial=9), box


def paths_of(game, box, colour):
    return move_monsters(*dungeon_of(apply(game, box).read()), colour)


def forgetting(game, box, chance, share):
    game, partial = game.copy(), Box(serials=box.serials)
    game.links = {key: link for key, link in game.links.items() if chance.random() > share}
    for subject, known in box.entries.items():
        partial.learn(subject, {name: value for name, value in known.items() if chance.random() > share})
    return game, partial


@given(worlds, st.sampled_from(Colour))
def test_paths_keep_the_rules(chance, colour):
    game, box = world(chance)
    paths = paths_of(game, box, colour)
    for monster in game.monsters:
        rooms, card = paths[monster.id].rooms, box[monster.card].facts
        target = game.find(monster.base)
        stood = [at for at in rooms if at != ENTRANCE]
        assert rooms[0] == monster.at and rooms[-1] != ENTRANCE
        assert len(set(rooms)) == len(rooms) and all(map(game.room_at, rooms))
        assert all(a[0] == b[0] or a[1] == b[1] for a, b in itertools.pairwise(rooms))
        assert target.dead or target.at not in stood[:-1]
        assert (paths[monster.id].stop == "gotcha") == (not target.dead and rooms[-1] == target.at)
        assert len(stood) <= {"lurking": 1, "slow": 2}.get(card["speed"], len(stood))
        assert card["smashes_doors"] or not paths[monster.id].smashed
        assert not ENTRANCE_LINKS.keys() & paths[monster.id].smashed


@given(worlds, st.sampled_from(Colour))
def test_the_order_of_the_monsters_does_not_matter(chance, colour):
    game, box = world(chance)
    before = {name: path.rooms for name, path in paths_of(game, box, colour).items()}
    chance.shuffle(game.monsters)
    assert {name: path.rooms for name, path in paths_of(game, box, colour).items()} == before


@given(worlds, st.sampled_from(Colour), st.sampled_from([0.3, 1]))
def test_answering_as_asked_is_the_same_as_knowing_everything(chance, colour, share):
    game, box = world(chance)
    game.options = game.options.model_copy(update={"expansion": True})
    roll = commands.Roll(kind="monster", values=[colour])
    expected = apply(game, box, [roll]).game
    reached = {at for path in expected.monster_turn.paths.values() for at in path.rooms}
    links = dungeon_of(apply(game, box).read())[0].links

    position = apply(*forgetting(game, box, chance, share), [roll])
    while position.game.phase == "monster_turn":
        asked = position.prompt.topic
        truth = {"link": links[asked.subject]} if asked.fact is facts.LINK else box[asked.subject].facts
        # A monster that stands before the Entrance needs its far link to know whether to enter.
        assert asked.at in reached or (asked.fact is facts.LINK and asked.at == ENTRANCE)
        answer = next(choice for choice in position.prompt.choices if choice.facts.items() <= truth.items())
        position = apply(position.game, position.box, [answer])

    assert [m.at for m in position.game.monsters] == [m.at for m in expected.monsters]
    assert {n: p.rooms for n, p in position.game.monster_turn.paths.items()} == {
        n: p.rooms for n, p in expected.monster_turn.paths.items()
    }
    assert position.game.links.items() <= expected.links.items()


@given(worlds, st.sampled_from([0, 0.05, 0.4]))
def test_the_forecast_claims_only_what_is_sure(chance, share):
    game, box = world(chance)
    truth = {(path.rooms[-1], colour) for colour in Colour for path in paths_of(game, box, colour).values()}
    told = forecast(apply(*forgetting(game, box, chance, share)).read())
    claims = {(at, colour) for at, colours in told.rooms.items() for colour in colours}
    assert claims <= truth
    assert {colour for _, colour in truth - claims} <= set(told.unknown)
    assert share or not told.unknown
