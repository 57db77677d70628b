"""What is wrong with a box or game file, as data for the screens to word."""

import json
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from companion.rules.model import refusals
from companion.rules.model.text import TextFault
from companion.rules.soundness import Unsoundness

Rule = Literal[
    "not_json", "not_text", "too_deep", "not_a_number", "given_twice", "wrong_format", "missing", "unknown_key",
    "not_an_object", "not_a_list", "not_whole", "too_many", "not_allowed", "bad_value", "bad_name", "bad_picture",
    "too_small", "too_large", "wrong_pattern", "unknown_clause_key", "bad_note", "bad_keywords",
]  # fmt: skip

RULE_BY_ERROR: dict[str, Rule] = {
    "missing": "missing",
    "too_short": "missing",
    "too_long": "too_many",
    "literal_error": "not_allowed",
    "enum": "not_allowed",
    "greater_than_equal": "too_small",
    "less_than_equal": "too_large",
    "string_pattern_mismatch": "wrong_pattern",
    **dict.fromkeys(("extra_forbidden", "unexpected_keyword_argument"), "unknown_key"),
    **dict.fromkeys(("dict_type", "model_type", "dataclass_type"), "not_an_object"),
    **dict.fromkeys(("list_type", "tuple_type"), "not_a_list"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "not_whole"),
}


class FileFault(NamedTuple):
    """The `rule` that a file breaks at a `place`, with the `value` found and what is `allowed`.

    All three are in the file's own spelling, and so in no language.
    """

    rule: Rule | Unsoundness
    place: str = ""
    value: str = ""
    allowed: str = ""


class FaultyFile(refusals.BadFile, tag="bad_file"):
    """The refusal of a file."""

    fault: FileFault

    @classmethod
    def of(cls, rule: Rule | Unsoundness, place: str = "", value: Any = "", allowed: object = "") -> "FaultyFile":
        return cls(FileFault(rule, _printable(place, 120), quoted(value), str(allowed)))

    @classmethod
    def in_text(cls, fault: TextFault, within: str) -> "FaultyFile":
        """For a clause that cannot be read."""
        return cls.of(fault.rule, within + fault.place, fault.value, fault.allowed)

    @classmethod
    def invalid(cls, error: ValidationError, within: str = "") -> "FaultyFile":
        """For the first thing that a model found."""
        found = error.errors(include_url=False)[0]
        context = found.get("ctx", {})
        limit = next((context[key] for key in ("max_length", "ge", "le", "expected") if key in context), "")
        allowed = str(limit).replace(" or ", ", ").replace("'", "")
        place = f"{within}.{path_of(found['loc'])}".strip(".")
        return cls.of(RULE_BY_ERROR.get(found["type"], "bad_value"), place, found["input"], allowed)


def path_of(parts: tuple[int | str, ...]) -> str:
    """A place in a JSON value, such as rooms[2].name."""
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in parts).lstrip(".")


def quoted(value: Any) -> str:
    """Short, and as JSON writes it."""
    if isinstance(value, dict | list):
        return "{…}" if isinstance(value, dict) else "[…]"
    return _printable(json.dumps(value, ensure_ascii=False, default=str), 60)


def _printable(text: str, longest: int) -> str:
    return text[:longest].encode(errors="replace").decode()
