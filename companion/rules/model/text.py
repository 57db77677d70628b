"""A component's whole text: reading it, its limits, and which part of each clause counts when.

A *lasting* result, such as `bonus`, is worked out afresh whenever it matters. Any other result *happens* once, at the
clause's moment. A lasting result of a clause that happens, such as a bonus for a `use`, stays on as an effect.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args

from pydantic import GetCoreSchemaHandler, ValidationError
from pydantic_core import CoreSchema, ErrorDetails, core_schema

from companion.rules.model.clauses import Clause, Moment, Result

MAX_CLAUSES = 20
MOMENTS: tuple[Moment, ...] = get_args(Moment)

Matter = Literal["sum", "search", "no_search", "run_away", "help", "ignores", "standing", "grants", "entry"]
"""What lasting results decide. `standing` is a munchkin's Moves and maximum Health."""

_LASTING: tuple[tuple[Matter, tuple[str, ...], tuple[Moment, ...]], ...] = (
    ("sum", ("bonus", "dice", "monster_bonus", "counts", "wins_ties"), ("fight", "always")),
    ("sum", ("monster_bonus",), ("monster_enters",)),
    ("search", ("dice", "roll"), ("search", "always")),
    ("no_search", ("forbid search",), ("search", "always")),
    ("run_away", ("roll",), ("run_away", "always")),
    ("run_away", ("escapes", "forbid escape"), ("run_away", "fight", "always")),
    ("help", ("forbid help",), ("fight", "meet", "always")),
    ("ignores", ("ignores",), ("meet", "fight", "always")),
    ("standing", ("moves", "max_health"), ("always",)),
    ("grants", ("grants",), ("fight", "run_away", "search", "meet", "always")),
    ("entry", ("forbid entry",), ("monster_enters", "always")),
)
"""Each matter, the results that count for it, and at which of a clause's moments they do."""

LASTING_KEYS = frozenset(key for _, keys, _ in _LASTING for key in keys)
_LEAVE_EFFECTS = ("use", "power", "play", "deal", "caught", "win")
_FOR_THE_TURN = ("turn", "enter")


class ClausePart(NamedTuple):
    """What one clause does in some matter, or at some moment. `number` is its place in the text."""

    number: int
    clause: Clause
    then: Result


Rule = Literal[
    "unknown_clause_key", "missing", "given_twice", "too_many", "not_allowed", "bad_value", "not_a_list",
    "not_an_object",
]  # fmt: skip


class TextFault(ValueError):
    """Why a text cannot be read. `place` is like `[2].then.dice`, and `allowed` says what may stand there."""

    def __init__(
        self,
        rule: Rule,
        place: str,
        value: object = None,
        allowed: str = "",
    ) -> None:
        super().__init__(f"{place}: {rule} {allowed}".strip())
        self.rule, self.place, self.value, self.allowed = rule, place, value, allowed


class Text(tuple[Clause, ...]):
    """The clauses of one component, in order."""

    @cached_property
    def parts(self) -> dict[Matter | tuple[Moment], list[ClausePart]]:
        """By matter, what lasts; by a moment in a tuple, what happens then."""
        parts: dict[Matter | tuple[Moment], list[ClausePart]] = defaultdict(list)
        for number, clause in enumerate(self):
            for key, keys in _uses(clause).items():
                parts[key].append(ClausePart(number, clause, only(clause.then, keys)))
        return dict(parts)

    @cached_property
    def idle(self) -> frozenset[int]:
        """The clauses with a result that none of their moments has any use for, such as `always` with `gold`."""
        return frozenset(
            number for number, clause in enumerate(self) if keys_of(clause.then).difference(*_uses(clause).values())
        )

    def has(self, moment: Moment) -> bool:
        """Whether anything happens at that moment."""
        return (moment,) in self.parts

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        clauses = core_schema.tuple_schema([handler.generate_schema(Clause)], variadic_item_index=0)
        return core_schema.no_info_after_validator_function(cls, clauses | {"max_length": MAX_CLAUSES})


NO_TEXT = Text()


def keys_of(result: Result) -> set[str]:
    """What a result says, with a key for each thing that it forbids."""
    return {*result.given, *(f"forbid {ban}" for ban in result.forbid)} - {"forbid"}


def only(result: Result, keys: set[str] | frozenset[str]) -> Result:
    """The result without its other keys."""
    if keys_of(result) <= keys:
        return result
    kept = {key: value for key, value in result.given.items() if key in keys}
    return Result.model_validate(kept | {"forbid": tuple(ban for ban in result.forbid if f"forbid {ban}" in keys)})


def _uses(clause: Clause) -> dict[Matter | tuple[Moment], set[str]]:
    keys, when = keys_of(clause.then), clause.when
    uses: dict[Matter | tuple[Moment], set[str]] = defaultdict(set)
    is_plain = not (clause.pay or clause.rolled)
    for matter, counted, moments in _LASTING:
        if is_plain and any(moment in moments for moment in when):
            uses[matter] |= keys.intersection(counted)
    for moment in when:
        if moment == "monster_enters":
            uses[moment,] = keys & {"remind", "die", "removes"}
        elif moment != "always":
            lasting = LASTING_KEYS if moment in _LEAVE_EFFECTS or not is_plain else set()
            lasting = lasting or ({"moves", "grants"} if moment in _FOR_THE_TURN and "always" not in when else set())
            uses[moment,] = keys - (LASTING_KEYS - lasting) - (set() if moment == "play" else {"sends", "link"})
    return {key: used for key, used in uses.items() if used}


def read_text(written: object) -> Text:
    """The clauses of a file or a command. Raises TextFault."""
    if isinstance(written, Text):
        return written
    if not isinstance(written, list | tuple):
        raise TextFault("not_a_list", "", written)
    if len(written) > MAX_CLAUSES:
        raise TextFault("too_many", "", allowed=str(MAX_CLAUSES))
    return Text(_read_clauses(written))


def _read_clauses(written: list[Any] | tuple[Any, ...]) -> Iterator[Clause]:
    for number, each in enumerate(written):
        try:
            yield Clause.model_validate(each)
        except ValidationError as error:
            errors = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
            raise _fault(f"[{number}]", errors[0]) from None


def _fault(place: str, error: ErrorDetails) -> TextFault:
    keys = [str(key)[:40] for key in error["loc"] if isinstance(key, str)]
    keys = keys[:2] + ([str(key)] if (key := error.get("ctx", {}).get("key")) else [])
    place = ".".join([place, *keys])
    match error["type"]:
        case "extra_forbidden":
            return TextFault("unknown_clause_key", place, allowed=", ".join(_fields_at(keys[:-1])))
        case "missing" | "empty":
            return TextFault("missing", place)
        case "given_twice":
            return TextFault("given_twice", place)
        case "model_type":
            return TextFault("not_an_object", place, error["input"])
        case "too_long" | "string_too_long":
            return TextFault("too_many", place, allowed=str(error["ctx"]["max_length"]))
    allowed = ", ".join(dict.fromkeys(_allowed(_fields_at(keys[:-1]).get(keys[-1])))) if keys else ""
    return TextFault("not_allowed" if allowed else "bad_value", place, error["input"], allowed)


def _fields_at(keys: list[str]) -> dict[str, Any]:
    """The JSON schema of each key of a clause, or of one of its parts."""
    schema = Clause.model_json_schema()
    part = {"if": "Condition", "unless": "Condition", "pay": "Payment", "then": "Result"}.get(keys[0]) if keys else None
    return dict((schema["$defs"][part] if part else schema)["properties"])


def _allowed(schema: dict[str, Any] | None) -> list[str]:
    if not schema:
        return []
    if "minimum" in schema:
        return [f"{schema['minimum']}…{schema['maximum']}"]
    words = ["true", "false"] if schema.get("type") == "boolean" else schema.get("enum", [])
    inner = [*schema.get("anyOf", []), schema.get("items")]
    return [*words, *([schema["const"]] if "const" in schema else []), *(w for each in inner for w in _allowed(each))]
