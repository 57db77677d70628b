"""What happened. Tags and fields are stored and published: add fields with defaults, and rename nothing."""

from contextlib import suppress
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError
from pydantic_core import CoreSchema, core_schema

from companion.rules.model.clauses import Clause
from companion.rules.model.facts import Subject, Value
from companion.rules.model.pieces import (
    BadStuff,
    Class,
    Colour,
    DieKind,
    EffectKind,
    Face,
    Link,
    Mode,
    Race,
    Sex,
    Side,
    Stat,
    Team,
    Token,
)
from companion.rules.model.record import Record, by_tag
from companion.rules.model.sources import Source

Deck = Literal["dxm", "treasure", "door"]
DrawReason = Literal[
    "start", "turn", "return", "explore", "colour", "own_monster", "reward", "search", "loot", "text", "trap"
]
Rule = Literal[
    "in_combat", "own_turn", "trade_range", "throw_range", "after_roll", "over_max_health", "count_gear", "boss_helper",
    "sold_gear", "pile_gear", "written_off", "trap",
]  # fmt: skip


class Event(Record):
    """Something that happened. Pydantic reads and writes it as {"kind", "about"}."""

    @property
    def kind(self) -> str:
        return self.tag

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        about = core_schema.with_default_schema(core_schema.dict_schema(core_schema.str_schema()), default_factory=dict)
        fields = {"kind": core_schema.str_schema(), "about": about}
        return core_schema.no_info_after_validator_function(
            lambda stored: read_event(**stored),
            core_schema.typed_dict_schema({name: core_schema.typed_dict_field(of) for name, of in fields.items()}),
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda event: {"kind": event.kind, "about": event.about}
            ),
        )


class Opaque(Event):
    """A stored event whose kind or fields this release does not know. It is kept as it came."""

    stored_kind: str
    stored_about: dict[str, Any]

    @property
    def kind(self) -> str:
        return self.stored_kind

    @property
    def about(self) -> dict[str, Any]:
        return self.stored_about


# fmt: off
# The game and its turns

class GameStarted(Event, tag="game_started"):
    mode: Mode

class GameWon(Event, tag="game_won"):
    players: list[Colour]

class MonstersWon(Event, tag="monsters_won"):
    players: list[Colour]

class TurnStarted(Event, tag="turn_started"):
    player: Colour
    number: int
    levels: dict[Colour, int]

class Draws(Event, tag="draws"):
    player: Colour
    deck: Deck
    count: int
    reason: DrawReason
    face_up: bool | None = None

class Charity(Event, tag="charity"):
    """With no `players` to receive them, the cards are discarded."""
    player: Colour
    players: list[Colour]

class LootingOrder(Event, tag="looting_order"):
    players: list[Colour]

class NoMonster(Event, tag="no_monster"):
    player: Colour

class PlayerJoined(Event, tag="player_joined"):
    player: Colour

class PlayerLeft(Event, tag="player_left"):
    colour: Colour
    name: str | None

class OptionsChanged(Event, tag="options_changed"):
    pass

class Reminder(Event, tag="reminder"):
    """Points out a rule that a card may well override."""
    reminder: Rule
    player: Colour

# Dice

class Rolled(Event, tag="rolled"):
    player: Colour
    die: DieKind
    values: list[Face]

class DieTurned(Event, tag="die_turned"):
    was: Face
    now: Face

class DieTakenBack(Event, tag="die_taken_back"):
    was: Face

class NotRepeated(Event, tag="not_repeated"):
    """After a die was corrected, a later command no longer fitted."""

# The box

class Learned(Event, tag="learned"):
    subject: Subject
    facts: dict[str, Value | None]

class Forgot(Event, tag="forgot"):
    subject: Subject
    name: str | None

class Merged(Event, tag="merged"):
    """The entry that was called `name` is now part of `subject`."""
    subject: Subject
    name: str | None

class GameImported(Event, tag="game_imported"):
    """It taught the box `count` facts."""
    game: int
    count: int

class BoxImported(Event, tag="box_imported"):
    count: int

# The dungeon

class LinkSet(Event, tag="link_set"):
    room: Subject
    side: Side
    link: Link | None

class Walked(Event, tag="walked"):
    player: Colour
    room: Subject

class Explored(Event, tag="explored"):
    player: Colour
    room: Subject
    left: int

class Blocked(Event, tag="blocked"):
    """A way or a Deal was not open to them after all."""

    player: Colour
    by: Literal["wall", "moves"]
    cost: int = 0

class Searched(Event, tag="searched"):
    player: Colour
    total: int
    modifier: int
    monster: bool

class Rummaged(Event, tag="rummaged"):
    """In a cluttered passageway."""
    player: Colour
    gold: int

class NoSearch(Event, tag="no_search"):
    room: Subject

class Dealt(Event, tag="dealt"):
    """A room's Deal was made."""

    player: Colour
    room: Subject

class NoDeal(Event, tag="no_deal"):
    room: Subject

class TokenSet(Event, tag="token_set"):
    room: Subject
    token: Token | None

class RoomLaid(Event, tag="room_laid"):
    room: Subject

class LaidTwice(Event, tag="laid_twice"):
    """Two rooms on the board have this one face."""

    room: Subject

class RoomMoved(Event, tag="room_moved"):
    room: Subject

class RoomRemoved(Event, tag="room_removed"):
    room: Subject

# Monsters

class MonsterAppeared(Event, tag="monster_appeared"):
    subject: Subject
    base: Colour
    room: Subject

class BossAppeared(Event, tag="boss_appeared"):
    player: Colour

class MonsterRemoved(Event, tag="monster_removed"):
    subject: Subject
    fate: Literal["gone", "defeated", "killed", "no_base"]

class MonsterChanged(Event, tag="monster_changed"):
    subject: Subject
    room: Subject | None

class Mated(Event, tag="mate"):
    subject: Subject

class Enhanced(Event, tag="enhanced"):
    subject: Subject
    level: int
    treasures: int

class MonstersMoved(Event, tag="monsters_moved"):
    colour: Colour
    count: int

# Fights

class FightStarted(Event, tag="fight_started"):
    player: Colour

class HelperJoined(Event, tag="helper_joined"):
    player: Colour
    other: Colour

class HelperLeft(Event, tag="helper_left"):
    player: Colour

class CardPlayed(Event, tag="card_played"):
    player: Colour | None
    team: Team
    amount: int

class CardTakenBack(Event, tag="card_taken_back"):
    pass

class Ignored(Event, tag="ignored"):
    player: Colour
    subject: Subject

class Announced(Event, tag="announced"):
    player: Colour

class FightWon(Event, tag="fight_won"):
    players: list[Colour]
    subjects: list[Subject]

class FightLost(Event, tag="fight_lost"):
    players: list[Colour]
    subjects: list[Subject]

class FightEnded(Event, tag="fight_ended"):
    """Without a result. So many one-shot `cards` go back to their owners."""
    cards: int

class Fleeing(Event, tag="fleeing"):
    player: Colour
    room: Subject

class Escaped(Event, tag="escaped"):
    player: Colour
    subject: Subject

class Caught(Event, tag="caught"):
    player: Colour
    subject: Subject

class Cornered(Event, tag="cornered"):
    player: Colour
    subject: Subject

class Suffered(Event, tag="suffered"):
    player: Colour
    bad_stuff: BadStuff

# Munchkins

class StatChanged(Event, tag="stat_changed"):
    player: Colour
    stat: Stat
    by: int
    now: int

class LevelTen(Event, tag="level_ten"):
    player: Colour

class Died(Event, tag="died"):
    player: Colour

class Returned(Event, tag="returned"):
    player: Colour

class PowerWorked(Event, tag="power_worked"):
    player: Colour

class PowerFailed(Event, tag="power_failed"):
    player: Colour

class CharacterChanged(Event, tag="character_changed"):
    player: Colour
    traits: list[Race | Class]
    sex: Sex | None = None
    is_name_only: bool = False

class EffectAdded(Event, tag="effect_added"):
    player: Colour
    effect: EffectKind
    amount: int

class EffectEnded(Event, tag="effect_ended"):
    player: Colour
    effect: EffectKind
    amount: int

# Card text

class Taught(Event, tag="taught"):
    """A `clause` was added, or put where `replaces` stood. With no `clause`, that one was removed."""
    source: Source
    clause: Clause | None
    replaces: Clause | None

class TextApplied(Event, tag="text_applied"):
    """A clause takes effect, for a munchkin or else for a monster. The events after it say what it did."""
    player: Colour | None
    source: Source
    clause: Clause

class NoEffect(Event, tag="no_effect"):
    player: Colour
    source: Source | None

class CardPutInPlay(Event, tag="card_put_in_play"):
    player: Colour
    source: Source
    card_kind: str

class CardEnded(Event, tag="card_ended"):
    player: Colour
    source: Source

class NoteShown(Event, tag="note_shown"):
    source: Source
    note: str

class MustDiscard(Event, tag="must_discard"):
    """Cards of their choice, or of one `deck`."""
    player: Colour
    count: int
    deck: Deck | None = None

class RollAdjusted(Event, tag="roll_adjusted"):
    """With no `clause`, an adjustment was taken back."""
    player: Colour
    clause: Clause | None

class Overruled(Event, tag="overruled"):
    source: Source
    clause: Clause
    is_overruled: bool

# Gear

class ItemAdded(Event, tag="item_added"):
    player: Colour
    name: str | None
    bonus: int
    in_use: bool

class ItemChanged(Event, tag="item_changed"):
    player: Colour
    name: str | None
    bonus: int
    in_use: bool

class Discarded(Event, tag="discarded"):
    player: Colour
    name: str | None

class ChangeLost(Event, tag="change_lost"):
    """Items were sold for so much more than the levels cost."""
    player: Colour
    worth: int

class Gave(Event, tag="gave"):
    player: Colour
    other: Colour

class Dropped(Event, tag="dropped"):
    player: Colour
    gold: int
    letter: str

class PickedUp(Event, tag="picked_up"):
    player: Colour
    letter: str

class PileRemoved(Event, tag="pile_removed"):
    letter: str
# fmt: on


EVENTS = by_tag(Event)


@cache
def _readers(kind: str) -> dict[str, TypeAdapter[Any]]:
    return {name: _reader(of) for name, of in EVENTS[kind].field_types.items()}


@cache
def _reader(of: Any) -> TypeAdapter[Any]:
    return TypeAdapter(of)


def read_event(kind: str, about: dict[str, Any]) -> Event:
    """The event that was stored so, or an Opaque one."""
    if known := EVENTS.get(kind):
        readers = _readers(kind)
        if about.keys() <= readers.keys() and all(name in about or hasattr(known, name) for name in readers):
            with suppress(ValidationError):
                return known(**{name: readers[name].validate_python(value) for name, value in about.items()})
    return Opaque(kind, about)
