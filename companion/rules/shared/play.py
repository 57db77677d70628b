"""A game while one command works on it.

Rules are written as straight lines of code. Where one needs the table, it calls `ask`, `roll` or `need`, which raise
if the answer is not there yet. The rule runs again from its top when the answer comes, so it must change nothing
before it asks, other than to note its progress.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.rules.model import events, prompts, refusals
from companion.rules.model.box import Box
from companion.rules.model.commands import Answer, Command, Roll, RollForMe
from companion.rules.model.events import Deck, DrawReason, Event, Rule
from companion.rules.model.facts import ENTRANCE_LINK, LEVEL, LINK, Known, Unknown
from companion.rules.model.pieces import (
    ENTRANCE_LINKS,
    FACES,
    Cell,
    Colour,
    DieKind,
    Face,
    Link,
    Side,
    link_key,
)
from companion.rules.model.prompts import DiceWanted, Prompt, Topic
from companion.rules.model.state import Fight, Game, Monster, Munchkin, Room, Task
from companion.rules.shared.ruleset import Ruleset

MAX_LISTED = 100
"""The most rooms, monsters, or cards in any one list."""


ONE_DIE = {kind: tuple(Roll(kind=kind, values=(face,)) for face in faces) for kind, faces in FACES.items()}


class Waiting(Exception):
    """Play cannot go on until the prompt is answered."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


@dataclass
class Play:
    """Changes `game` and `box` in place, so give it copies unless only reading."""

    rules: Ruleset
    game: Game
    box: Box
    answer: Answer | None = None
    events: list[Event] = field(default_factory=list)

    def ask(self, prompt: Prompt) -> Answer:
        answer, self.answer = self.answer, None
        if answer is None:
            raise Waiting(prompt)
        if not any(map(answer.is_choice, prompt.choices)) and not (prompt.dice and isinstance(answer, Roll)):
            raise refusals.NotAChoice()
        return answer

    def roll(
        self, topic: Topic, die: DieKind, rollers: Sequence[Colour], *others: Command
    ) -> list[tuple[Colour, Face]]:
        """Some of the dice wanted, each with its roller. Empty when the answer was one of the `others`."""
        is_in_order = isinstance(topic, prompts.RollMunchkins) and rollers[0] == self.game.turn.player
        wanted = DiceWanted(die, tuple(rollers), is_in_order)
        answer = self.ask(Prompt(topic, rollers[0], (*ONE_DIE[die], RollForMe(), *others), dice=wanted))
        if not isinstance(answer, Roll):
            return []
        whose = answer.rollers or wanted.rollers[: len(answer.values)]
        if answer.kind != die or len(whose) < len(answer.values) or Counter(whose) - Counter(rollers):
            raise refusals.WrongDice(die=die, count=wanted.count)
        dice = list(zip(whose, answer.values, strict=True))
        for roller in dict.fromkeys(whose):
            self.emit(events.Rolled(roller, die, [face for owner, face in dice if owner == roller]))
        return dice

    def handle(self, due: Command | Task) -> None:
        """Carry out a command that is not an answer, or take a task one step further."""
        if type(due) not in self.rules.handlers:
            raise refusals.OtherGame()
        self.rules.handlers[type(due)](due, self)

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def draw(
        self, player: Munchkin | None, deck: Deck, reason: DrawReason, count: int = 1, face_up: bool | None = None
    ) -> None:
        """Announce a draw, if there is anyone to draw anything."""
        if player and count > 0:
            shown = {} if face_up is None else {"face_up": face_up}
            self.emit(events.Draws(player.colour, deck, count, reason, **shown))

    def remind(self, rule: Rule, player: Munchkin) -> None:
        """Point out a rule that a card may well override."""
        self.emit(events.Reminder(rule, player.colour))

    def remind_if_in_combat(self, player: Munchkin) -> None:
        if self.game.fight:
            self.remind("in_combat", player)

    def remind_if_rolled(self, player: Munchkin) -> None:
        if self.game.fight and any(self.game.fight.dice.values()):
            self.remind("after_roll", player)

    def interrupt(self, *tasks: Task) -> None:
        self.game.agenda[:0] = tasks

    def finish(self, task: Task) -> None:
        self.game.agenda = [other for other in self.game.agenda if other is not task]

    def cancel(self, *kinds: type[Task]) -> None:
        self.game.agenda = [task for task in self.game.agenda if not isinstance(task, kinds)]

    @property
    def current(self) -> Munchkin:
        return self.player(self.game.turn.player)

    @property
    def top_level(self) -> int:
        return self.rules.top_level(self.game.options)

    @property
    def is_laying_out(self) -> bool:
        """Whether a game in progress is being entered."""
        return self.game.phase == "setup" and not any(task.task == "roll_off" for task in self.game.agenda)

    @property
    def is_boss_here(self) -> bool:
        """From the moment the Boss is called until its fight is decided."""
        if self.game.fight and self.game.fight.outcome:
            return False
        is_called = any(task.task == "drawing" and task.boss for task in self.game.agenda)
        return is_called or any(monster.boss for monster in self.game.all_monsters)

    def player(self, colour: Colour) -> Munchkin:
        if player := self.game.find(colour):
            return player
        raise refusals.NoSuchPlayer(colour=colour)

    def living(self, colour: Colour) -> Munchkin:
        """The munchkin, for something that the dead cannot do."""
        if (player := self.player(colour)).dead:
            raise refusals.IsDead(colour)
        return player

    def monster(self, monster_id: str) -> Monster:
        for monster in self.game.monsters:
            if monster.id == monster_id:
                return monster
        raise refusals.NoSuchMonster()

    def room(self, at: Cell) -> Room:
        if room := self.game.room_at(at):
            return room
        raise refusals.NoSuchRoom(at=at)

    def open_fight(self) -> Fight:
        """The fight that is still to be decided."""
        if self.game.fight and not self.game.fight.outcome:
            return self.game.fight
        raise refusals.NoFight()

    def face(self, at: Cell) -> Known:
        return self.box[self.room(at).face]

    def card(self, monster: Monster) -> Known:
        known = self.box[monster.subject]
        return Known(known.subject, {**known.facts, **monster.facts}) if monster.facts else known

    def monster_level(self, monster: Monster) -> int:
        """Its Level with enhancers. Raises Unknown."""
        level = self.card(monster).need(LEVEL) + sum(enhancer.level for enhancer in monster.enhancers)
        return max(1, level) if self.rules.monsters_stay_level_one else level

    def known_link(self, at: Cell, side: Side) -> Link | None:
        key = link_key(at, side)
        return (self.entrance_links() if key in ENTRANCE_LINKS else self.game.links).get(key)

    def entrance_links(self) -> dict[str, Link]:
        known = self.box["entrance"]
        return {key: Link(link) for key, side in ENTRANCE_LINKS.items() if (link := known.get(ENTRANCE_LINK[side]))}

    def link(self, at: Cell, side: Side) -> Link:
        if link := self.known_link(at, side):
            return link
        raise Unknown(link_key(at, side), LINK, at, side)

    def set_link(self, at: Cell, side: Side, link: Link | None) -> None:
        """The Entrance's links are printed on it, so they go into the box; all others are new each game."""
        key = link_key(at, side)
        if key in ENTRANCE_LINKS:
            self.box.learn("entrance", {ENTRANCE_LINK[ENTRANCE_LINKS[key]].name: link and str(link)})
        elif link:
            self.game.links[key] = link
        else:
            self.game.links.pop(key, None)
        self.emit(events.LinkSet(self.room(at).face, side, link))


def make_room_in(things: Sequence[object], limit: int = MAX_LISTED) -> None:
    """Refuse one more in a list that is full."""
    if len(things) >= limit:
        raise refusals.TooMany(limit)
