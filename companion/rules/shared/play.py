"""A game while one command works on it.

Rules are written as straight lines of code. Where one needs the table, it calls `ask`, `roll` or `need`, which raise
if the answer is not there yet. The rule runs again from its top when the answer comes, so it must change nothing
before it asks, other than to note its progress.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import singledispatch
from typing import Any, ClassVar, Literal

from companion.rules.model.box import Box, fold
from companion.rules.model.commands import Answer, Command, Pick, Roll, RollForMe
from companion.rules.model.facts import ENTRANCE_LINK, LINK, NAME, Known, Unknown
from companion.rules.model.outcomes import DiceWanted, Event, EventKind, Prompt, PromptKind, Refusal
from companion.rules.model.pieces import (
    ENTRANCE,
    ENTRANCE_LINKS,
    FACES,
    BadStuff,
    Cell,
    Colour,
    DieKind,
    Face,
    Link,
    Side,
    Stat,
    link_key,
)
from companion.rules.model.state import Fight, Game, Monster, Munchkin, Options, Room, Task

Deck = Literal["dxm", "treasure", "door"]
DrawReason = Literal["start", "turn", "return", "explore", "colour", "own_monster", "reward", "search", "loot"]
Reminder = Literal[
    "in_combat", "own_turn", "trade_range", "throw_range", "after_roll", "over_max_health", "count_gear", "boss_helper"
]  # fmt: skip

MAX_LISTED = 100
"""The most rooms, monsters, or cards in any one list."""

ONE_DIE = {kind: tuple(Roll(kind=kind, values=(face,)) for face in faces) for kind, faces in FACES.items()}


class Waiting(Exception):
    """Play cannot go on until the prompt is answered."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class Ruleset(ABC):
    """The few rules in which Munchkin Quest and the card game differ."""

    has_board: ClassVar[bool]
    """Rooms, bases and combat dice. Without them everybody and every monster is in one place."""
    stats: ClassVar[tuple[Stat, ...]]
    bad_stuff: ClassVar[tuple[BadStuff, ...]]
    warriors_win_ties: ClassVar[bool]
    monsters_stay_level_one: ClassVar[bool]
    """Whether enhancers can take a monster no lower."""
    dead_take_part: ClassVar[bool]
    """Whether the dead receive Charity and may gain levels."""
    backpack: ClassVar[int | None]
    big_items: ClassVar[int | None]
    """How many Big items anyone but a Dwarf may have."""

    @abstractmethod
    def top_level(self, options: Options) -> int: ...

    @abstractmethod
    def set_up(self, play: "Play") -> None:
        """Start a new game from its very beginning."""

    @abstractmethod
    def equip(self, play: "Play", player: Munchkin) -> None:
        """Give a new munchkin what they start with."""

    @abstractmethod
    def begin_turn(self, play: "Play") -> None: ...

    @abstractmethod
    def take_turn(self, play: "Play") -> None:
        """Advance the turn, with no fight or task in the way."""

    @abstractmethod
    def start_fight(self, play: "Play", player: Munchkin) -> None: ...

    @abstractmethod
    def levels_for(self, killed: int, scary: int, helper: Munchkin | None) -> tuple[int, int]:
        """Levels for the main player and the helper. `scary` of the monsters `killed` are worth two."""

    @abstractmethod
    def winners(self, play: "Play", fight: Fight) -> list[Colour]:
        """Who wins the game by this fight, once its levels are given."""

    @abstractmethod
    def lose(self, play: "Play", player: Munchkin, monsters: list[Monster]) -> None:
        """What a lost fight costs a fighter before they Run Away."""

    @abstractmethod
    def die(self, play: "Play", player: Munchkin) -> None:
        """What death does besides costing all gear."""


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
            raise Refusal("not_a_choice")
        return answer

    def roll(
        self, kind: PromptKind, die: DieKind, rollers: Sequence[Colour], *others: Command, **about: Any
    ) -> list[tuple[Colour, Face]]:
        """Some of the dice wanted, each with its roller. Empty when the answer was one of the `others`."""
        wanted = DiceWanted(die, tuple(rollers), kind == "roll_munchkins" and rollers[0] == self.game.turn.player)
        about["count"] = wanted.rollers.count(rollers[0])
        answer = self.ask(Prompt(kind, rollers[0], (*ONE_DIE[die], RollForMe(), *others), dice=wanted, about=about))
        if not isinstance(answer, Roll):
            return []
        whose = answer.rollers or wanted.rollers[: len(answer.values)]
        if answer.kind != die or len(whose) < len(answer.values) or Counter(whose) - Counter(rollers):
            raise Refusal("wrong_dice", die=die, count=about["count"])
        dice = list(zip(whose, answer.values, strict=True))
        for roller in dict.fromkeys(whose):
            self.tell("rolled", player=roller, die=die, values=[face for owner, face in dice if owner == roller])
        return dice

    def pick(self, prompt: PromptKind, kind: Literal["room", "monster"], at: Cell) -> str:
        """The subject of the room or monster that was drawn."""
        in_play = {room.face for room in self.game.rooms} | {monster.card for monster in self.game.monsters}
        known = sorted(self.box.of_kind(kind), key=lambda known: fold(known.get(NAME) or "~"))
        new = Pick(kind=kind)
        choices = (new, *(Pick(kind=kind, subject=subject) for subject, _ in known if subject not in in_play))
        answer = self.ask(Prompt(prompt, self.game.turn.player, choices, new, about={"at": at}))
        assert isinstance(answer, Pick)
        return answer.subject or self.box.named(kind, answer.name)

    def tell(self, kind: EventKind, /, **about: Any) -> None:
        self.events.append(Event(kind, about))

    def draw(self, player: Munchkin | None, deck: Deck, reason: DrawReason, count: int = 1, **about: Any) -> None:
        """Announce a draw, if there is anyone to draw anything."""
        if player and count > 0:
            self.tell("draws", player=player.colour, deck=deck, count=count, reason=reason, **about)

    def remind(self, reminder: Reminder, player: Munchkin) -> None:
        """Point out a rule that a card may well override."""
        self.tell("reminder", reminder=reminder, player=player.colour)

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

    def player(self, colour: Colour) -> Munchkin:
        if player := self.game.find(colour):
            return player
        raise Refusal("no_such_player", colour=colour)

    def monster(self, monster_id: str) -> Monster:
        for monster in self.game.monsters:
            if monster.id == monster_id:
                return monster
        raise Refusal("no_such_monster")

    def room(self, at: Cell) -> Room:
        if room := self.game.room_at(at):
            return room
        raise Refusal("no_such_room", at=at)

    def open_fight(self) -> Fight:
        """The fight that is still to be decided."""
        if self.game.fight and not self.game.fight.outcome:
            return self.game.fight
        raise Refusal("no_fight")

    def face(self, at: Cell) -> Known:
        return self.box[self.room(at).face]

    def card(self, monster: Monster) -> Known:
        known = self.box[monster.subject]
        return Known(known.subject, {**known.facts, **monster.facts}) if monster.facts else known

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
            if self.known_link(at, side) not in (None, link):
                raise Refusal("entrance_is_fixed")
            self.box.learn("entrance", {ENTRANCE_LINK[ENTRANCE_LINKS[key]].name: link and str(link)})
        elif link:
            self.game.links[key] = link
        else:
            self.game.links.pop(key, None)
        self.tell("link_set", room=self.face(at).subject, side=side, link=link)

    @property
    def is_boss_here(self) -> bool:
        """From the moment the Boss is called until its fight is decided."""
        if self.game.fight and self.game.fight.outcome:
            return False
        drawn = any(task.task == "drawing" and task.boss for task in self.game.agenda)
        taken_out = self.game.fight.killed if self.game.fight else []
        return drawn or any(monster.boss for monster in (*self.game.monsters_at(ENTRANCE), *taken_out))

    def need_board(self) -> None:
        if not self.rules.has_board:
            raise Refusal("other_game")


def make_room_in(things: Sequence[object]) -> None:
    if len(things) >= MAX_LISTED:
        raise Refusal("too_many", limit=MAX_LISTED)


@singledispatch
def perform(command: Command, play: Play) -> None:
    """Carry out a command that is not an answer. Each module of rules registers its own."""
    raise NotImplementedError(command.type)


@singledispatch
def advance(task: Task, play: Play) -> None:
    """Take a task one step further, or raise Waiting or Unknown."""
    raise NotImplementedError(task.task)
