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
    Side,
    Slot,
    Team,
    Token,
)

FULL_HEALTH = 4
STARTING_GOLD = 300

Told = dict[str, Value | None]
"""The facts that the box was told of a component while it was in this game, each with the value that it had before."""


class Options(BaseModel):
    """Editions, house rules and variants."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    expansion: bool = Field(
        default=False, description="33 rooms instead of 24; always so with orange or purple playing"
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


@dataclass
class Effect:
    """A lasting effect of a card. One that is `once` ends with the munchkin's next fight."""

    id: int
    kind: EffectKind
    amount: int
    once: bool = False
    name: str | None = None


@dataclass
class Item:
    id: int
    name: str | None = None
    bonus: int = 0
    slot: Slot = "none"
    big: bool = False
    value: int = 0
    only: str = "anyone"
    in_use: bool = True
    cheat: bool = False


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

    def effect(self, kind: EffectKind) -> int:
        return sum(effect.amount for effect in self.effects if effect.kind == kind)

    @property
    def max_health(self) -> int:
        return max(1, FULL_HEALTH + self.effect("max_health"))

    @property
    def listed_bonus(self) -> int:
        return sum(item.bonus for item in self.items if item.in_use)

    @property
    def bonus(self) -> int:
        """All gear, listed or not."""
        return self.gear + self.listed_bonus - self.written_off

    @property
    def strength(self) -> int:
        """What the munchkin brings to a fight before any die or one-shot card."""
        return self.level + self.bonus + self.effect("combat")

    @property
    def big_load(self) -> int:
        return self.big_items + sum(item.big and not item.cheat for item in self.items)

    @property
    def traits(self) -> list[Race | Class]:
        return [*self.races, *self.classes]

    def has_drawbacks_of(self, trait: Race | Class) -> bool:
        """Half-Breed with one race, and Super Munchkin with one class, keep only its advantages."""
        if isinstance(trait, Race):
            return not (self.half_breed and len(self.races) == 1)
        return not (self.super_munchkin and len(self.classes) == 1)


@dataclass
class Enhancer:
    id: int
    level: int
    treasures: int


@dataclass
class Monster:
    """`card` is its subject in the box, which the card game does without. `facts` hold for this one monster only."""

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
        return Subject(self.card or self.mate_of or self.id)


def in_order_drawn(monsters: list[Monster]) -> list[Monster]:
    return sorted(monsters, key=lambda monster: (len(monster.id), monster.id))


@dataclass
class Room:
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
    id: int
    team: Team
    amount: int
    player: Colour | None = None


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

    def decide(self, outcome: Literal["won", "lost"], serial: int) -> None:
        self.outcome, self.decided_at = outcome, serial


@dataclass
class Turn:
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


@dataclass
class RollOff:
    """Puts players in order by dice. `ranks` are groups that are still tied, best first."""

    purpose: Literal["first_player", "looting"]
    ranks: list[list[Colour]]
    rolled: dict[Colour, int] = field(default_factory=dict)
    task: Literal["roll_off"] = "roll_off"


@dataclass
class Walking:
    side: Side
    task: Literal["walking"] = "walking"


@dataclass
class Searching:
    dice: list[int] = field(default_factory=list)
    task: Literal["searching"] = "searching"


@dataclass
class Dealing:
    task: Literal["dealing"] = "dealing"


@dataclass
class Drawing:
    """A monster on its way in: first its card, then its base."""

    at: Cell
    boss: bool = False
    monster: Monster | None = None
    rolled: Colour | None = None
    base: Colour | None = None
    task: Literal["drawing"] = "drawing"


@dataclass
class Inviting:
    player: Colour
    task: Literal["inviting"] = "inviting"


@dataclass
class RunningAway:
    """One fighter Runs Away from each of `monsters` in turn, and has `caught` set while Bad Stuff is due."""

    player: Colour
    monsters: list[str]
    side: Side | None = None
    caught: bool = False
    task: Literal["running"] = "running"


@dataclass
class PowerRoll:
    player: Colour
    task: Literal["power_roll"] = "power_roll"


Task = RollOff | Walking | Searching | Dealing | Drawing | Inviting | RunningAway | PowerRoll
Phase = Literal["setup", "movement", "monster_turn", "kick_open_the_door", "trouble_or_loot", "charity"]


Stop = Literal["gotcha", "no_arrow", "lurking", "slow", "fast", "backtrack", "entrance", "locked", "hidden", "wall"]


@dataclass
class Path:
    """Every room a monster was in, its starting room first, and the doors it smashed, by `link_key`."""

    rooms: list[Cell]
    stop: Stop = "no_arrow"
    smashed: list[str] = field(default_factory=list)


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
        """Those in play, those on their way in, and those that the fight has taken out, in the order they came."""
        drawn = [task.monster for task in self.agenda if isinstance(task, Drawing) and task.monster]
        beaten = [*self.fight.killed, *self.fight.defeated] if self.fight else []
        return in_order_drawn([*self.monsters, *drawn, *beaten])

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
