"""What a recovery has to tell the table."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


class Loss(NamedTuple):
    """So many things that no file held any more. Of "latest" there is no count: nothing says how far play had got."""

    what: Literal["steps", "games", "entries", "pictures", "settings", "latest"]
    number: int = 0


@dataclass(frozen=True)
class Recovery:
    """The files that were damaged, missing or behind, the names under which they are kept, and what is gone."""

    damaged: tuple[str, ...]
    kept_as: tuple[str, ...] = ()
    gone: tuple[Loss, ...] = ()
