"""Reading JSON that people may have typed, and saying what is wrong with it."""

import json
import math
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from companion.rules.model import refusals
from companion.storage.faults import FaultyFile, path_of

Model = TypeVar("Model", bound=BaseModel)


class JsonError(ValueError):
    """The message is English, for programmers and the command line. `refusal` is the same for the screens."""

    def __init__(self, message: str, refusal: FaultyFile) -> None:
        super().__init__(message)
        self.refusal = refusal


class Versioned(BaseModel):
    version: int


def first_fault(error: ValidationError) -> str:
    """Where a file or command is wrong and how, in one line."""
    fault = error.errors(include_url=False)[0]
    place, message = path_of(fault["loc"]), fault["msg"].removeprefix("Value error, ")
    return f"{place[:120]}: {message}" if place else message


def parse_json(data: bytes) -> Any:
    """JSON in any encoding that editors save it in. Raises JsonError."""
    try:
        return json.loads(data, object_pairs_hook=_each_key_once, parse_float=_number, parse_constant=_number)
    except json.JSONDecodeError as error:
        message = f"not JSON: {error.msg} at line {error.lineno}, column {error.colno}"
        raise JsonError(message, FaultyFile.of("not_json", f"{error.lineno}:{error.colno}")) from None
    except UnicodeDecodeError:
        raise JsonError("not UTF-8 text: save it as UTF-8", FaultyFile.of("not_text")) from None
    except RecursionError:
        raise JsonError("nested too deeply", FaultyFile.of("too_deep")) from None
    except JsonError:
        raise
    except ValueError:
        raise JsonError("a number has too many digits", FaultyFile.of("not_a_number", value="…")) from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for key, value in pairs:
        if merged.setdefault(key, value) != value:
            raise JsonError(f"{key[:40]!r} is given twice, with different values", FaultyFile.of("given_twice", key))
    return merged


def _number(text: str) -> int | float:
    if not math.isfinite(value := float(text)):
        raise JsonError(f"{text[:40]} is not a number", FaultyFile.of("not_a_number", value=text))
    return int(value) if value.is_integer() else value


def tidy(word: str) -> str:
    """A word without its case and stray spaces."""
    return " ".join(word.lower().split())


def read_file(data: bytes, model: type[Model], format_name: str, version: int) -> Model:
    """One of our exported files, of this version or an earlier one. Raises Refusal."""
    try:
        written = parse_json(data)
        if not isinstance(written, dict):
            raise FaultyFile.of("wrong_format", allowed=format_name)
        written = _each_key_once([(tidy(key), value) for key, value in written.items()])
        if tidy(str(written.get("format"))) != format_name:
            raise FaultyFile.of("wrong_format", allowed=format_name)
        if Versioned.model_validate(written).version > version:
            raise refusals.NewerFile()
        return model.model_validate(written | {"format": format_name})
    except JsonError as error:
        raise error.refusal from None
    except ValidationError as error:
        raise FaultyFile.invalid(error) from None
