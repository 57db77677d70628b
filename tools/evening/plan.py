"""What happens at the physical table, step by step. Nothing here knows of the screens.

The rules play it with a box that knows everything. Decks are stacked and dice thrown again until the rates come out.
"""

import math
import random
from collections import Counter
from contextlib import suppress
from copy import copy
from itertools import product
from typing import NamedTuple

from companion.rules.engine import apply
from companion.rules.model import commands as c
from companion.rules.model.box import Box as Knowledge
from companion.rules.model.facts import trait_subject
from companion.rules.model.pieces import ENTRANCE, ENTRANCE_LINKS, FACES, Side, beside, link_key
from companion.rules.model.refusals import Refusal
from companion.rules.shared.card_text.standing import strength
from companion.rules.shared.stats import moves_left
from tools.drivers.players import COLOURS, NAMES
from tools.evening.box import GENERAL, LINKS, TILES, TRAITS, Component

PLAYERS, STARTING_GEAR, MOVES = 4, 3, 3
RATES = {"room": 11, "monster": 12, "item": 5, "deal": 3, "curse": 3, "trait": 2, "helper": 2, "thrown": 4, "lost": 2}
"""In every 12 turns. A shorter last stretch has its share, rounded up."""
TRIES_OF_A_TURN, DEAD_ENDS = 10, 30


class Step(NamedTuple):
    """A command, the component that it is about, and the position that it leaves."""

    command: c.Command
    component: Component | None
    after: object


class Plan(NamedTuple):
    mode: str
    seed: str
    steps: list[Step]
    counts: Counter

    def link(self, key):
        return link_at(key, self.seed)

    def components(self, kind):
        return [step.component for step in self.steps if step.component and step.component.kind == kind]


class Astray(Exception):
    """This try has left the plan."""


def link_at(key, seed):
    return "open" if key in ENTRANCE_LINKS else random.Random(f"{key} {seed}").choice(LINKS)


def opening(mode):
    """Setting up, which is no turn."""
    seats = tuple(c.Seat(name=name, colour=colour) for name, colour in zip(NAMES, COLOURS[:PLAYERS], strict=False))
    gear = (c.Adjust(player=seat.colour, stat="gear", by=STARTING_GEAR) for seat in seats)
    return [c.NewGame(mode=mode, players=seats), *gear, *([c.StartTurn(player="blue")] if mode == "quest" else [])]


def require(condition):
    if not condition:
        raise Astray


class PhysicalTable:
    """`deck` has what is still to be drawn, and `due` what must still happen in this stretch of turns."""

    def __init__(self, box, seed, faces):
        self.mode, self.seed, self.chance = box.mode, seed, random.Random(seed)
        lessons = [c.Learn(subject=subject, facts=facts) for subject, facts in GENERAL.items()]
        lessons += [c.Learn(kind=each.listed, facts=each.entry(box.mode)) for each in box.components]
        self.position = apply(None, Knowledge(), [*lessons, *opening(box.mode)])
        self.subjects = {each: self.position.box.find(each.listed, each.name, box.mode) for each in box.components}
        self.subjects |= {trait: trait_subject(box.mode, trait.name.lower()) for trait in TRAITS}
        self.deck = [*faces, *box.monsters, *box.items, *box.curses, *box.thrown]
        self.steps, self.counts, self.due = [], Counter(), Counter()

    def fork(self):
        other = copy(self)
        other.deck, other.steps, other.counts, other.due = map(copy, (self.deck, self.steps, self.counts, self.due))
        return other

    @property
    def player(self):
        return self.position.read().current

    def choices(self, kind):
        return [choice for choice in self.position.prompt.choices if isinstance(choice, kind)]

    def do(self, command, component=None, count=None):
        position = apply(self.position.game, self.position.box, [command])
        while position.prompt.side:
            key = position.prompt.topic.subject
            tell = c.Tell(subject=key, facts={"link": link_at(key, self.seed)})
            position = apply(position.game, position.box, [tell])
        require(position.game.winners is None and not any(player.dead for player in position.game.players))
        self.position = position
        self.steps.append(Step(command, component, position))
        if component in self.deck:
            self.deck.remove(component)
        if count:
            self.counts[count] += 1
            self.due[count] -= 1
        if choices := self.choices(c.Choose):
            self.do(self.chance.choice(choices))

    def draw(self, *kinds, fits=lambda _: True):
        cards = [each for each in self.deck if each.kind in kinds and fits(each)]
        require(cards)
        return self.chance.choice(cards)

    def roll(self, pick=None):
        """The prompted player's dice, two at most. `pick` takes one of several throws of each."""
        dice = self.position.prompt.dice
        throws = [self.chance.choices(FACES[dice.kind], k=3) for _ in range(min(2, dice.count))]
        self.do(c.Roll(kind=dice.kind, values=tuple(pick(each) if pick else each[0] for each in throws)))

    def play(self, card, count, **target):
        self.do(c.PutInPlay(subject=self.subjects[card], **target), card, count)

    def turn(self, turns_left):
        wanted = {what for what in RATES if self.chance.random() < self.due[what] / turns_left}
        self._play_cards(wanted)
        if self.mode == "quest":
            self._find_trouble("room" in wanted and any(each.kind == "room" for each in self.deck))
        self._fight(self._draw_monster(wanted), wanted)
        if self.mode == "quest":
            self._deal()
            if self.choices(c.Search):
                self._search(finds_monster=False)
        self.do(c.EndTurn())
        if self.mode == "quest":
            self._roll_until(PhysicalTable._is_everyone_safe)

    def _is_everyone_safe(self):
        """A monster that caught someone would be one more than the rates have."""
        game = self.position.game
        return self.position.prompt.kind == "move" and not any(game.monsters_at(each.at) for each in game.players)

    def _roll_until(self, is_right):
        """Throw again, as if it were the first throw."""
        for _ in range(6):
            with suppress(Astray):
                (after := self.fork()).roll()
                if is_right(after):
                    self.position, self.steps = after.position, after.steps
                    return
        raise Astray

    def _play_cards(self, wanted):
        player = self.player
        if "item" in wanted:
            full = {item.slot.rpartition("_")[2][:4] for item in player.items} - {"none"}
            item = self.draw("item", fits=lambda item: item.facts["slot"].rpartition("_")[2][:4] not in full)
            self.play(item, "item", player=player.colour)
        if "trait" in wanted:
            trait = self.chance.choice([each for each in TRAITS if each.name.lower() not in player.traits])
            self.play(trait, "trait", player=player.colour)
        if "curse" in wanted:
            leader = max(self.position.game.players, key=lambda each: (each.level, self.chance.random()))
            self.play(self.draw("curse"), "curse", player=leader.colour)

    def _deal(self):
        while self.due["deal"] > 0 and self.choices(c.Deal) and self.chance.random() < 0.8:
            self.do(c.Deal(), count="deal")

    def _search(self, *, finds_monster):
        self.do(c.Search())
        while self.position.prompt.kind == "roll_search":
            self.roll(min) if finds_monster else self._roll_until(lambda table: not table.choices(c.Pick))
        require((self.position.prompt.kind == "pick_monster") == finds_monster)

    def _ways(self, *, explores):
        """The walks within this turn's Moves that end in the dark, or else in a room with no monster."""
        game, moves = self.position.game, moves_left(self.position.read(), self.player)
        for way in (way for length in range(1, MOVES + 1) for way in product(Side, repeat=length)):
            at, cost, seen = self.player.at, 0, []
            for side in way:
                cost += {"open": 1, "door": 1, "wall": 99}.get(link_at(link_key(at, side), self.seed), 3)
                seen.append(at := beside(at, side))
            is_clear = not any(game.monsters_at(at) for at in seen) and all(game.room_at(at) for at in seen[:-1])
            is_new = len({self.player.at, *seen}) > len(seen) and at != ENTRANCE
            if cost <= moves and is_clear and is_new and bool(game.room_at(at)) != explores:
                yield way, at

    def _length(self, way_and_end):
        """They take short ways, but will go further towards a Deal, a helper or more rooms, while those are due."""
        (way, end), play = way_and_end, self.position.read()
        has_deal = play.game.room_at(end) and play.face(end).facts.get("deal") == 1
        has_helper = any(p is not self.player and math.dist(p.at, end) <= 1 for p in play.game.players)
        draw = 2 * bool(has_deal and self.due["deal"]) + bool(has_helper and self.due["helper"])
        exits = (side for side in Side if link_at(link_key(end, side), self.seed) in ("open", "door"))
        draw += 2 * any(not play.game.room_at(beside(end, side)) for side in exits) * bool(self.due["room"])
        return len(way) - draw + 2.5 * self.chance.random()

    def _find_trouble(self, explores):
        self._deal()
        ways = sorted(self._ways(explores=explores), key=self._length)
        require(ways)
        for side in ways[0][0]:
            self.do(c.Walk(side=side))
        if explores:
            room = self._draw_room()
            self.do(c.Pick(kind="room", subject=self.subjects[room]), room, "room")
        elif self.choices(c.LookForTrouble):
            self.do(c.LookForTrouble())
        else:
            self._search(finds_monster=True)

    def _draw_room(self):
        """One with a Deal is kept back until a Deal is due and nobody stands at one."""
        play, rooms = self.position.read(), [each for each in self.deck if each.kind == "room"]
        wants_deal = self.due["deal"] > 0 and all(play.face(p.at).facts.get("deal") != 1 for p in play.game.players)
        return self.chance.choice([room for room in rooms if (room.facts["deal"] == 1) == wants_deal] or rooms)

    def _draw_monster(self, wanted):
        """Nearly the strongest that they can beat, or one of the strongest of all, so that the deck is used up."""
        reach = 99 if "lost" in wanted else strength(self.position.read(), self.player) + self.chance.randint(-2, 3)
        reach += 6 * ("helper" in wanted)
        levels = sorted(each.facts["level"] for each in self.deck if each.kind == "monster")
        least = [levels[0], *(level for level in levels if level <= reach)][-3:][0]
        monster = self.draw("monster", fits=lambda each: least <= each.facts["level"] <= max(least, reach))
        if self.mode == "cards":
            self.do(c.StartFight(player=self.player.colour, subject=self.subjects[monster]), monster, "monster")
            return monster
        self.do(c.Pick(kind="monster", subject=self.subjects[monster]), monster, "monster")
        self.roll()
        if bases := self.choices(c.PickBase):
            self.do(self.chance.choice(bases))
        return monster

    def _fight(self, monster, wanted):
        require(self.position.game.fight)
        is_lost, is_early = "lost" in wanted, self.mode == "quest" and self.due["helper"] > 0 and "lost" not in wanted
        if ("helper" in wanted or is_early) and (helpers := self.choices(c.Invite)):
            self.do(self.chance.choice(helpers), count="helper")
        if "thrown" in wanted:
            card = self.draw("one_shot", "enhancer")
            foe = self.position.game.foes_at(self.player.at)[0].id
            team = self.chance.choice(["munchkins", "monsters"])
            self.play(card, "thrown", **{"team": team} if card.kind == "one_shot" else {"monster": foe})
        if self.choices(c.Announce):
            self.do(c.Announce())
        while (kind := self.position.prompt.kind) in ("roll_munchkins", "roll_monsters"):
            self.roll(max if (kind == "roll_munchkins") != is_lost else min)
        require(kind == ("lost" if is_lost else "won"))
        self.do(self.position.prompt.likely, count="lost" if is_lost else None)
        while (prompt := self.position.prompt).kind in ("run_to", "roll_run_away", "bad_stuff"):
            if prompt.dice:
                self.roll()
            else:
                self.do(prompt.likely or self.chance.choice(prompt.choices), monster if prompt.likely else None)
        require(prompt.kind in ("move", "charity"))


def _next_turn(table, turns_left):
    """One after which all that is due can still happen, or None."""
    for _ in range(TRIES_OF_A_TURN):
        with suppress(Astray, Refusal):
            (after := table.fork()).turn(turns_left)
            if all(count < turns_left for count in after.due.values()):
                return after
    return None


def _turns(table, count):
    """The table after so many more turns, or None. From a dead end it goes back a few."""
    tables = [table]
    for _ in range(DEAD_ENDS):
        while len(tables) <= count and (after := _next_turn(tables[-1], count + 1 - len(tables))):
            tables.append(after)
        if len(tables) > count:
            return tables[-1]
        del tables[max(1, len(tables) - table.chance.randint(1, 5)) :]
    return None


def due_in(mode, turns, rooms_laid):
    """What a stretch of 12 turns or fewer must have."""
    due = Counter({what: -(-rate * turns // 12) for what, rate in RATES.items()})
    due["room"] = min(due["room"], TILES - rooms_laid)
    return due if mode == "quest" else due - Counter(room=due["room"], deal=due["deal"])


def plan_evening(box, seed, evening=1, turns=40):
    """On the second evening half of the tiles show their other face."""
    faces = [tile[evening > 1 and number // 6 % 2] for number, tile in enumerate(box.tiles)]
    for attempt in range(100):
        table = PhysicalTable(box, f"{seed} {evening} {attempt}", faces)
        for length in (min(12, turns - first) for first in range(0, turns, 12)):
            table.due = due_in(box.mode, length, table.counts["room"])
            before, wanted = table.counts, +table.due
            if not (table := _turns(table, length)):
                break
            assert table.counts - before == wanted, "the rates were not met"
        else:
            return Plan(box.mode, table.seed, table.steps, table.counts)
    raise AssertionError("no evening with those rates was found")
