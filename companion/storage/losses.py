"""What a recovery has to tell the table."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Lost = Literal["steps", "games", "entries", "pictures", "settings", "latest"]


class DataLoss(NamedTuple):
    """So many things that no file held any more. Of "latest" there is no number: nothing says how far play had got."""

    what: Lost
    number: int = 0


@dataclass(frozen=True)
class Recovery:
    """The files that were damaged, missing or behind, the names under which they are kept, and what is gone."""

    damaged: tuple[str, ...]
    kept_as: tuple[str, ...] = ()
    gone: tuple[DataLoss, ...] = ()

    def after(self, earlier: "Recovery | None") -> "Recovery":
        """The two as one."""
        if not earlier:
            return self
        numbers: dict[Lost, int] = {}
        for what, number in (*earlier.gone, *self.gone):
            numbers[what] = numbers.get(what, 0) + number
        gone = tuple(DataLoss(*loss) for loss in numbers.items())
        return Recovery(tuple(dict.fromkeys(earlier.damaged + self.damaged)), earlier.kept_as + self.kept_as, gone)

    def __str__(self) -> str:
        kept = f" (kept as {', '.join(self.kept_as)})" if self.kept_as else ""
        gone = [f"{number} of the {what}" if number else "perhaps the latest play" for what, number in self.gone]
        return f"Damaged, missing or behind: {', '.join(self.damaged)}{kept}. Gone: {', '.join(gone) or 'nothing'}."
