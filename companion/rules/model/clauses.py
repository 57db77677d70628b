"""What a component says, as clauses: *when* something happens, *if* this holds, *then* that.

The keys are those of the box file. Case and stray spaces make no difference, and a list of one may be written bare.
"""

import unicodedata
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    StrictBool,
    StringConstraints,
    model_serializer,
    model_validator,
)
from pydantic_core import PydanticCustomError

MAX_WORD, MAX_WORDS, MAX_REMINDER, MAX_CLAUSE_NAME = 24, 20, 200, 40
PRINTABLE = r"^[^\x00-\x1f\x7f]*$"

Moment = Literal[
    "fight", "win", "run_away", "caught", "meet", "search", "deal", "enter", "monster_enters", "turn", "play", "use",
    "power", "always",
]  # fmt: skip
LevelIs = Literal["odd", "even", "highest", "lowest"]
Worn = Literal["headgear", "armor", "footgear", "one_hand", "two_hands", "hands"]
Loss = Literal[Worn, "big", "item", "best", "all", "race", "class"]
"""`item` is one of the table's choice, and may be repeated. `best` is the one with the highest bonus."""
Ban = Literal["help", "search", "escape", "entry"]
Counted = Literal["level", "gear", "armor"]
Whom = Literal["self", "other", "everyone"]
ByDie = Literal["die", "-die"]
"""As many as a die shows, gained or lost. Gold goes by hundreds."""


def fold(name: str) -> str:
    """A name without its case and stray spaces. Two names that fold alike are one; Säde and Sade are two."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _as_word(value: object) -> object:
    return fold(value) if isinstance(value, str) else value


def _as_meant(value: object) -> object:
    """The number, flag or fixed word behind what was typed."""
    if not isinstance(value, str):
        return value
    with suppress(ValueError):
        return int(value)
    word = fold(value).replace(" ", "_")
    return {"true": True, "false": False}.get(word, word)


def _as_list(value: object) -> object:
    if value == []:
        raise PydanticCustomError("empty", "a list needs at least one entry")
    return value if isinstance(value, list | tuple) else (value,)


T = TypeVar("T")
Meant = Annotated[T, BeforeValidator(_as_meant)]
Several = Annotated[tuple[T, ...], Field(max_length=MAX_WORDS), BeforeValidator(_as_list)]
Word = Annotated[
    str, StringConstraints(min_length=1, max_length=MAX_WORD, pattern=PRINTABLE), BeforeValidator(_as_word)
]
Flag = Meant[StrictBool]
Points = Annotated[int, Field(strict=True, ge=-100, le=100)]
Few = Annotated[int, Field(strict=True, ge=-20, le=20)]
Count = Annotated[int, Field(strict=True, ge=0, le=20)]
Coins = Annotated[int, Field(strict=True, ge=-10_000, le=10_000)]
Price = Annotated[int, Field(strict=True, ge=0, le=10_000)]
Pips = Annotated[int, Field(strict=True, ge=1, le=6)]
ReminderText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_REMINDER, pattern=PRINTABLE)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_CLAUSE_NAME, pattern=PRINTABLE)]


def _one_or_several(schema: dict[str, Any]) -> None:
    for field in schema["properties"].values():
        if field.get("type") == "array":
            several = {key: field.pop(key) for key in ("type", "items", "maxItems")}
            field["anyOf"] = [several["items"], several]


class _Part(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        alias_generator=lambda key: key.strip("_"),
        json_schema_extra=_one_or_several,
    )
    always_listed: ClassVar[tuple[str, ...]] = ("is", "monster", "rolled", "lose_all")

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        keys = [fold(str(key)).replace(" ", "_").strip("_") for key in written]
        if twice := next((key for place, key in enumerate(keys[:100]) if key in keys[:place]), None):
            raise PydanticCustomError("given_twice", "{key} is given twice", {"key": twice})
        return {key: value for key, value in zip(keys, written.values(), strict=True) if value is not None}

    @model_serializer(mode="wrap")
    def _shortest(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]  # Keeps the schema.
        given = {key.strip("_") for key in self.given}
        written = {key.strip("_"): value for key, value in dump(self).items() if key.strip("_") in given}
        for key, value in written.items():
            if isinstance(value, list | tuple):
                written[key] = list(value) if len(value) > 1 or key in self.always_listed else value[0]
        return written

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    @property
    def given(self) -> dict[str, Any]:
        """The fields that say something."""
        fields = type(self).model_fields
        return {key: value for key, value in vars(self).items() if value != fields[key].default}


class Condition(_Part):
    """Holds when all of its keys do. A list holds when any of it does."""

    is_: Several[Word] = Field(default=(), description="A race, class or sex, `human`, or a word that was granted")
    level: Several[Meant[LevelIs]] = Field(default=(), description="`highest` and `lowest` include being tied for it")
    level_at_most: Meant[Annotated[int, Field(strict=True, ge=0, le=100)]] | None = None
    wears: Several[Meant[Worn]] = Field(default=(), description="They use a listed Item in that slot")
    alone: Flag | None = Field(default=None, description="They fight with no other munchkin")
    helping: Flag | None = Field(default=None, description="They are the helper")
    outlevels: Flag | None = Field(default=None, description="Their Level alone is above the monsters' Levels")
    kill: Flag | None = Field(default=None, description="A monster was killed; `monster` then means one that was")
    monster: Several[Word] = Field(default=(), description="A monster concerned has that keyword")


class Payment(_Part):
    """What a clause costs."""

    gold: Meant[Price] = 0
    items: Meant[Price] = Field(default=0, description="So many Items; from 100, Items worth so much")
    cards: Meant[Count] = 0
    itself: Flag = Field(default=False, description="The Item or card that says so is discarded")

    @property
    def worth(self) -> int:
        """What the Items must be worth, or 0 where they are counted."""
        return self.items if self.items >= 100 else 0


class Result(_Part):
    """What a clause does."""

    bonus: Meant[Points] = 0
    dice: Meant[Few] = 0
    monster_bonus: Meant[Points] = 0
    roll: Meant[Few] = Field(default=0, description="Added to a search or Run Away roll")
    counts: Meant[Counted] | None = Field(default=None, description="`armor`: no Item gives a bonus but Armor")
    forbid: Several[Meant[Ban]] = ()
    ignores: Flag = False
    escapes: Flag = False
    wins_ties: Flag = False
    moves: Meant[Few] = 0
    max_health: Meant[Few] = 0
    grants: Several[Word] = ()
    health: Meant[Few | ByDie] = 0
    gold: Meant[Coins | ByDie] = 0
    levels: Meant[Few | ByDie | Literal["lowest"]] = Field(
        default=0, description="`lowest`: down to the lowest in play"
    )
    per_kill: Flag = Field(default=False, description="`levels` and `treasures` count for each monster killed")
    may_win: Flag = Field(default=False, description="Card game: these `levels` may be the winning one")
    treasures: Meant[Few] = Field(default=0, description="Cards to draw, or to discard")
    treasures_at_least: Meant[Count] = Field(default=0, description="On a `win`: the fewest that this monster gives")
    dxm: Meant[Few] = Field(default=0, description="Cards to draw, or to discard; Door cards in the card game")
    lose: Several[Meant[Loss]] = ()
    lose_all: Several[Word] = Field(default=(), description="Every listed Item with one of these keywords")
    steals: Meant[Literal["item", "small"]] | None = Field(default=None, description="Take an Item from another")
    lifts: Flag = Field(default=False, description="A curse on them is discarded")
    removes: Meant[Literal["gone", "defeated", "killed"]] | None = Field(
        default=None, description="The monsters concerned leave play"
    )
    sends: Meant[Literal["munchkin", "monster"]] | None = Field(default=None, description="On `play`: to any room")
    link: Meant[Literal["open", "door", "locked", "hidden", "wall"]] | None = Field(
        default=None, description="On `play`: a link becomes this"
    )
    die: Flag = False
    remind: ReminderText = ""

    @property
    def only_harms(self) -> bool:
        """Whether it does a munchkin harm, and no good."""
        amounts = (
            self.bonus, self.dice, -self.monster_bonus, self.roll, self.moves, self.max_health, self.health, self.gold,
            self.levels, self.treasures, self.dxm,
        )  # fmt: skip
        signs = {amount == "die" if isinstance(amount, str) else amount > 0 for amount in amounts if amount}
        helps = (self.ignores, self.escapes, self.wins_ties, self.grants, self.steals, self.lifts, self.removes)
        harms = (self.counts, self.forbid, self.lose, self.lose_all, self.die)
        return not (True in signs or any(helps)) and (False in signs or any(harms))


class Clause(_Part):
    """Applies at any of `when`, when all of `if` hold and not all of `unless`."""

    name: Title = Field(default="", description="Of a Deal, `use` or Power. Clauses with one name go together")
    when: Several[Meant[Moment]]
    whom: Meant[Whom] = Field(default="self", description="Whom a card, `use` or Power is for")
    if_: Condition | None = None
    unless: Condition | None = None
    pay: Payment | None = None
    times: Meant[Count] = Field(default=0, description="How often in one fight or turn; 0 for no limit")
    rolled: Several[Meant[Pips]] = Field(default=(), description="A die is rolled, and must show one of these")
    then: Result

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.when or not self.then.given:
            raise PydanticCustomError("empty", "{key} says nothing", {"key": "then" if self.when else "when"})
        for key in ("if_", "unless", "pay"):
            if (part := vars(self)[key]) is not None and not part.given:
                vars(self)[key] = None
        return self

    @property
    def needs_die(self) -> bool:
        """Whether a die must be rolled to know what it does."""
        then = self.then
        return bool(self.rolled) or any(amount in get_args(ByDie) for amount in (then.health, then.gold, then.levels))

    def names(self, word: str) -> bool:
        """Whether its `if` asks for that race, class or other word."""
        return self.if_ is not None and word in self.if_.is_


def clause(when: Moment | tuple[Moment, ...], then: dict[str, Any], **rest: Any) -> Clause:
    """A clause as a file would write it, with `if_` for `if`."""
    return Clause.model_validate({"when": when, "then": then, **rest})
