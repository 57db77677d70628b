"""A game as it stands. This is also the stored format: add fields with defaults, and rename nothing."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from companion.rules.model.facts import Subject, Value
from companion.rules.model.pieces import (
    ENTRANCE,
    Cell,
    Class,
    Colour,
    EffectKind,
    Link,
    Mode,
    Race,
    Sex,
    Slot,
    Team,
    Token,
)
from companion.rules.model.tasks import (
    Adjustment,
    Arriving,
    Belated,
    Dealing,
    Inviting,
    Playing,
    Resolving,
    RollOff,
    RunningAway,
    Searching,
    Trigger,
    Using,
    Walking,
)
from companion.rules.model.text import NO_TEXT, Text

FULL_HEALTH = 4
STARTING_GOLD = 300

Told = dict[str, Value | None]
"""The facts that the box was told of a component while it was in this game, each with the value that it had before."""


class Options(BaseModel):
    """Editions, house rules and variants."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    expansion: bool = Field(
        default=False, description="33 rooms, icons for a sex, a new passageway and Traps; always with orange or purple"
    )
    bases: int = Field(default=3, ge=1, le=6, description="Monster bases of each colour")
    moves: int = Field(default=3, ge=1, le=9, description="Moves per turn")
    one_new_room: bool = Field(default=False, description="Explore at most one room per turn")
    fewer_dxm: bool = Field(default=False, description="No DxM when the Monster Die shows your colour")
    starting_level: int = Field(default=1, ge=1, le=9)
    turn_seconds: int = Field(default=0, ge=0, le=3600, description="The turn clock, which only shows; 0 for none")
    forecast: bool = Field(default=True, description="Show where the next Monster Turn may take the monsters")
    epic: bool = Field(default=False, description="Card game: Level 20 wins")
    listen_at_the_door: bool = Field(default=False, description="Card game: a turn starts with a face-down Door card")
    shared_victory: bool = Field(default=False, description="Card game: the winner's helper wins too")


Ends = Literal["fight", "next_fight", "turn", "own_turn"]


@dataclass
class Effect:
    """A lasting card: a plain `amount` of some `kind`, or a `card` with its own `text` or that of its `subject`.

    One that is `once` ends with the munchkin's next fight, and another as `ends` says, or never.
    """

    id: int
    kind: EffectKind | Literal["card"]
    amount: int
    once: bool = False
    name: str | None = None
    subject: Subject | None = None
    text: Text = NO_TEXT
    ends: Ends | None = None


@dataclass
class Item:
    """Its numbers are as they were when it was listed. Its clauses are the box's, or its own if it has no `subject`."""

    id: int
    name: str | None = None
    bonus: int = 0
    slot: Slot = "none"
    big: bool = False
    value: int = 0
    only: str = "anyone"
    in_use: bool = True
    cheat: bool = False
    not_for: str = "nobody"
    run_away: int = 0
    subject: Subject | None = None
    text: Text = NO_TEXT


@dataclass
class Munchkin:
    """`gear` and `big_items` count only what is not listed in `items`."""

    colour: Colour
    name: str | None = None
    level: int = 1
    gear: int = 0
    big_items: int = 0
    health: int = FULL_HEALTH
    gold: int = 0
    at: Cell = ENTRANCE
    dead: bool = False
    needs_hand: bool = False
    races: list[Race] = field(default_factory=list)
    classes: list[Class] = field(default_factory=list)
    half_breed: bool = False
    super_munchkin: bool = False
    sex: Sex | None = None
    effects: list[Effect] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    kills: int = 0
    deaths: int = 0
    written_off: int = 0
    """How much of the listed Items' bonus does not count, because gear was set lower than they give."""
    max_health: int = 0
    """Their Health tokens. The rules keep them in step with their clauses, and turn each new one red side up."""

    def __post_init__(self) -> None:
        plain = sum(effect.amount for effect in self.effects if effect.kind == "max_health")
        self.max_health = self.max_health or max(1, FULL_HEALTH + plain)

    @property
    def words(self) -> set[str]:
        """Their races, classes and sex. A Half-Breed with one race is half human."""
        human = ["human"] if len(self.races) <= self.half_breed else []
        return {*self.traits, *human, *([self.sex] if self.sex else [])}

    @property
    def spared(self) -> tuple[str, ...]:
        """Half-Breed with one race, and Super Munchkin with one class, have none of the drawbacks of being that."""
        race = (*self.races, "human") if self.half_breed and len(self.races) == 1 else ()
        return (*race, *(self.classes if self.super_munchkin and len(self.classes) == 1 else ()))

    def may_use(self, item: Item) -> bool:
        """Whether it is for them, or has a Cheat. While their sex is not known, it is taken to fit."""
        if item.cheat or (item.only, item.not_for) == ("anyone", "nobody"):
            return True
        words = self.words
        is_for_them = item.only in ("anyone", *words) or (not self.sex and item.only in ("male", "female"))
        return is_for_them and (item.not_for not in words or item.not_for in self.spared)

    def can_use(self, item: Item) -> bool:
        """Whether it gives them anything now."""
        return item.in_use and self.may_use(item)

    def sex_needed_for(self, item: Item) -> Sex | None:
        """The sex that they are taken to have for using it, while theirs is not known."""
        if self.sex or item.cheat or (item.only, item.not_for) == ("anyone", "nobody"):
            return None
        needed: dict[bool, Sex] = {
            item.only == "male" or item.not_for == "female": "male",
            item.only == "female" or item.not_for == "male": "female",
        }
        return needed.get(True)

    def bonus_of(self, item: Item) -> int:
        return item.bonus if self.can_use(item) else 0

    @property
    def listed_bonus(self) -> int:
        return sum(map(self.bonus_of, self.items))

    @property
    def bonus(self) -> int:
        """All gear, listed or not."""
        return self.gear + (listed := self.listed_bonus) - min(self.written_off, max(0, listed))

    @property
    def big_load(self) -> int:
        return self.big_items + sum(item.big and not item.cheat for item in self.items)

    @property
    def traits(self) -> list[Race | Class]:
        return [*self.races, *self.classes]


@dataclass
class Enhancer:
    """A card on a monster that adds to its Level and Treasures."""

    id: int
    level: int
    treasures: int
    name: str | None = None
    subject: Subject | None = None
    text: Text = NO_TEXT


@dataclass
class Monster:
    """`card` is its subject in the box, which a bare Level does without. `facts` hold for this one monster only."""

    id: str
    at: Cell
    card: Subject | None = None
    base: Colour | None = None
    boss: bool = False
    facts: dict[str, Value] = field(default_factory=dict)
    enhancers: list[Enhancer] = field(default_factory=list)
    mate_of: str | None = None
    told: Told = field(default_factory=dict)

    @property
    def subject(self) -> Subject:
        """What events and questions call it. One without a card goes by its id."""
        return self.card or Subject(self.mate_of or self.id)


def in_order_drawn(monsters: list[Monster]) -> list[Monster]:
    return sorted(monsters, key=lambda monster: (len(monster.id), monster.id))


@dataclass
class Room:
    """`face` is its tile's entry in the box."""

    at: Cell
    face: Subject
    token: Token | None = None
    told: Told = field(default_factory=dict)


@dataclass
class Pile:
    """Dropped things. `gear` and `big_items` count only what is not listed in `items`."""

    letter: str
    at: Cell
    gold: int = 0
    gear: int = 0
    items: list[Item] = field(default_factory=list)
    big_items: int = 0


@dataclass
class OneShot:
    """A card played into this fight, which adds `amount` to one side."""

    id: int
    team: Team
    amount: int
    player: Colour | None = None
    name: str | None = None
    subject: Subject | None = None


@dataclass
class Fight:
    """The monsters in it are those in its room that do not ignore the main player.

    `dice` are by owner: a munchkin's colour or a monster's id. `killed` and `defeated` were taken out by cards, and
    pay out only once the rest are beaten.
    """

    main: Colour
    at: Cell
    helper: Colour | None = None
    one_shots: list[OneShot] = field(default_factory=list)
    announced: bool = False
    dice: dict[str, list[int]] = field(default_factory=dict)
    killed: list[Monster] = field(default_factory=list)
    defeated: list[Monster] = field(default_factory=list)
    outcome: Literal["won", "lost"] | None = None
    decided_at: int = 0
    """The game's serial then. Effects with a later id are meant for the next fight."""
    past: list[str] = field(default_factory=list)
    """Which sources have had their moment with which fighter."""
    used: dict[str, int] = field(default_factory=dict)
    """How often each clause with `times` was used."""

    def decide(self, outcome: Literal["won", "lost"], serial: int) -> None:
        self.outcome, self.decided_at = outcome, serial


@dataclass
class Turn:
    """Of the monsters, by id: those that were `met` in this room, those `engaged` in a fight, and those `ignoring` the
    player, of which the `spared` do so by a clause. `passed` have left play without a fight, and may yet be fought.
    Those who have `entered` a room are munchkins, by colour, and monsters.
    """

    player: Colour
    number: int = 0
    spent: int = 0
    extra_moves: int = 0
    explored: bool = False
    searched: list[Cell] = field(default_factory=list)
    dealt: list[Cell] = field(default_factory=list)
    ignoring: list[str] = field(default_factory=list)
    may_draw_monster: bool = False
    piles_due: bool = False
    met: list[str] = field(default_factory=list)
    engaged: list[str] = field(default_factory=list)
    spared: list[str] = field(default_factory=list)
    passed: list[Monster] = field(default_factory=list)
    used: dict[str, int] = field(default_factory=dict)
    entered: list[str] = field(default_factory=list)

    def note_entry(self, who: str) -> None:
        if who not in self.entered:
            self.entered.append(who)


@dataclass
class Drawing:
    """A monster on its way in: first its card, then its base."""

    at: Cell
    boss: bool = False
    monster: Monster | None = None
    rolled: Colour | None = None
    base: Colour | None = None
    task: Literal["drawing"] = "drawing"


Task = (
    RollOff
    | Walking
    | Searching
    | Dealing
    | Drawing
    | Inviting
    | RunningAway
    | Trigger
    | Belated
    | Playing
    | Using
    | Arriving
    | Resolving
)
Phase = Literal["setup", "movement", "monster_turn", "kick_open_the_door", "trouble_or_loot", "charity"]


Stop = Literal[
    "gotcha", "no_arrow", "lurking", "slow", "fast", "backtrack", "entrance", "locked", "hidden", "wall", "barred"
]


@dataclass
class Path:
    """Every room a monster was in, its starting room first, and the doors it smashed, by `link_key`.

    `barred_at` is the room whose text kept it out.
    """

    rooms: list[Cell]
    stop: Stop = "no_arrow"
    smashed: list[str] = field(default_factory=list)
    barred_at: Cell | None = None


@dataclass
class MonsterTurn:
    """The last Monster Turn, and the number of the turn that it ended."""

    colour: Colour
    turn: int
    paths: dict[str, Path]


@dataclass
class Game:
    """The card game is played as if in one room. `agenda` holds what interrupts the turn, most urgent first."""

    mode: Mode
    options: Options
    players: list[Munchkin]
    turn: Turn
    phase: Phase = "setup"
    rooms: list[Room] = field(default_factory=list)
    links: dict[str, Link] = field(default_factory=dict)
    monsters: list[Monster] = field(default_factory=list)
    piles: list[Pile] = field(default_factory=list)
    fight: Fight | None = None
    agenda: list[Annotated[Task, Field(discriminator="task")]] = field(default_factory=list)
    rolled: Colour | None = None
    monster_turn: MonsterTurn | None = None
    winners: list[Colour] | None = None
    serial: int = 0
    adjustments: list[Adjustment] = field(default_factory=list)
    overruled: list[str] = field(default_factory=list)
    """The clauses that the roll at hand leaves out, by `Citation.ref`."""

    @property
    def has_expansion(self) -> bool:
        return self.options.expansion or any(map(self.find, (Colour.ORANGE, Colour.PURPLE)))

    @property
    def fighters(self) -> list[Munchkin]:
        """The main player, then any helper."""
        colours = (self.fight.main, self.fight.helper) if self.fight else ()
        return [player for colour in colours if (player := self.find(colour))]

    @property
    def cards(self) -> list[Item | Effect | Enhancer]:
        """The listed Items, lasting cards and enhancers, wherever they are."""
        return [
            *(item for player in self.players for item in player.items),
            *(item for pile in self.piles for item in pile.items),
            *(effect for player in self.players for effect in player.effects),
            *(enhancer for monster in self.all_monsters for enhancer in monster.enhancers),
        ]

    @property
    def stage(self) -> Phase | Literal["combat", "run_away", "over"]:
        """The phase as the players see it."""
        if self.winners is not None:
            return "over"
        if self.fight:
            return "run_away" if self.fight.outcome == "lost" else "combat"
        return self.phase

    @property
    def all_monsters(self) -> list[Monster]:
        """Those in play, those on their way in, and those taken out or passed by, in the order they came."""
        drawn = [task.monster for task in self.agenda if isinstance(task, Drawing) and task.monster]
        beaten = [*self.fight.killed, *self.fight.defeated] if self.fight else []
        return in_order_drawn([*self.monsters, *drawn, *beaten, *self.turn.passed])

    @property
    def on_the_board(self) -> set[str | None]:
        """The subjects of the rooms and monsters there."""
        return {room.face for room in self.rooms} | {monster.card for monster in self.monsters}

    @property
    def is_searching(self) -> bool:
        return any(isinstance(task, Searching) for task in self.agenda)

    def chasers(self, task: RunningAway) -> list[Monster]:
        """The monsters that a munchkin has yet to Run Away from, the next one first."""
        return [monster for monster in self.monsters if monster.id in task.monsters]

    def next_chaser(self, colour: Colour) -> list[Monster]:
        """The monster that they Run Away from now, alone in a list, which is empty if they are not running."""
        tasks = (task for task in self.agenda if isinstance(task, RunningAway) and task.player == colour)
        return next((self.chasers(task)[:1] for task in tasks), [])

    def find(self, colour: str | None) -> Munchkin | None:
        return next((player for player in self.players if player.colour == colour), None)

    def room_at(self, at: Cell) -> Room | None:
        return next((room for room in self.rooms if room.at == at), None)

    def monsters_at(self, at: Cell) -> list[Monster]:
        return [monster for monster in self.monsters if monster.at == at]

    def piles_at(self, at: Cell) -> list[Pile]:
        return [pile for pile in self.piles if pile.at == at]

    def foes_at(self, at: Cell) -> list[Monster]:
        return [monster for monster in self.monsters_at(at) if monster.id not in self.turn.ignoring]

    def next_id(self) -> int:
        self.serial += 1
        return self.serial

    def to_json(self) -> bytes:
        return GAME.dump_json(self)

    def copy(self) -> "Game":
        return GAME.validate_json(self.to_json())


GAME = TypeAdapter(Game)
