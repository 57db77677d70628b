"""Reading JSON that people may have typed, and saying what is wrong with it."""

import json
from typing import Any

from pydantic import ValidationError


def first_fault(error: ValidationError) -> str:
    """Where a file or command is wrong and how, in one line."""
    fault = error.errors(include_url=False)[0]
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"]).lstrip(".")
    message = fault["msg"].removeprefix("Value error, ")
    return f"{place[:120]}: {message}" if place else message


def parse_json(data: bytes) -> Any:
    """JSON in any encoding that editors save it in. Raises ValueError."""

    def once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for key, value in pairs:
            if merged.setdefault(key, value) != value:
                raise ValueError(f"{key[:40]!r} is given twice, with different values")
        return merged

    def number(text: str) -> int | float:
        return int(value) if (value := float(text)).is_integer() else value

    try:
        return json.loads(data, object_pairs_hook=once, parse_float=number, parse_constant=str)
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON: {error.msg} at line {error.lineno}, column {error.colno}") from None
    except UnicodeDecodeError:
        raise ValueError("not UTF-8 text: save it as UTF-8") from None
    except RecursionError:
        raise ValueError("nested too deeply") from None


def tidy(word: str) -> str:
    return word.strip().lower()
