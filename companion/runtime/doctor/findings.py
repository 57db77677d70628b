"""What a check finds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """`note` is a part that is off or absent on a computer that need not have it."""

    verdict: Literal["ok", "note", "FAIL"]
    detail: str
    remedy: str = ""


def finding_of(check: Callable[[], Finding]) -> Finding:
    """One broken part must not hide the state of the others."""
    try:
        return check()
    except Exception as error:
        return Finding("FAIL", f"The check itself failed: {type(error).__name__}: {error}")
