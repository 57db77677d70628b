"""What is due before the turn goes on, and the table's adjustments to a roll. These are stored with the game."""

from dataclasses import dataclass, field
from typing import Literal

from companion.rules.model.clauses import Clause, Loss, Moment
from companion.rules.model.pieces import Cell, Colour, RollKind, Side
from companion.rules.model.sources import Citation, Source
from companion.rules.model.text import Text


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
    has_rummaged: bool = False
    task: Literal["walking"] = "walking"


@dataclass
class Searching:
    dice: list[int] = field(default_factory=list)
    past: list[str] = field(default_factory=list)
    task: Literal["searching"] = "searching"


@dataclass
class Dealing:
    name: str = ""
    task: Literal["dealing"] = "dealing"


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
    barred_by: str | None = None
    """The clause by which they were caught with no roll."""
    task: Literal["running"] = "running"


@dataclass
class Adjustment:
    """A clause of the table's own, for one roll of one munchkin."""

    id: int
    player: Colour
    roll: RollKind
    clause: Clause


@dataclass
class Due:
    """A clause that applied when its moment came, and the monsters it concerns. One that `is_told` needs no event."""

    citation: Citation
    monsters: list[str] = field(default_factory=list)
    is_told: bool = False


@dataclass
class Losing:
    """Something to be taken: for `keyword` the Items with that `word`, and with a `worth` Items until it is met."""

    what: Loss | Literal["keyword", "steal", "steal_small", "curse"]
    source: Source
    word: str = ""
    worth: int = 0
    is_price: bool = False


@dataclass
class Trigger:
    """A moment has come for a munchkin, and what it brings is still to be worked out."""

    player: Colour
    moment: Moment
    task: Literal["trigger"] = "trigger"


@dataclass
class Belated:
    """These `clauses` were taught after their moment had come, for a munchkin or with a `monster`."""

    player: Colour
    moment: Moment
    source: Source
    monster: str | None = None
    clauses: list[Clause] = field(default_factory=list)
    task: Literal["belated"] = "belated"


@dataclass
class Playing:
    """A card was played on a munchkin, perhaps at one `monster`, or a Trap sprung in a room."""

    player: Colour
    source: Source
    text: Text
    monster: str | None = None
    trap_at: Cell | None = None
    task: Literal["playing"] = "playing"


@dataclass
class Using:
    """A munchkin chose a Power or a `use`. Its tag is from when there were only Powers."""

    player: Colour
    moment: Literal["use", "power"] = "power"
    source: str | None = None
    name: str = ""
    on: Colour | None = None
    task: Literal["power_roll"] = "power_roll"


@dataclass
class Arriving:
    """A monster has come into these rooms."""

    monster: str
    rooms: list[Cell]
    task: Literal["arriving"] = "arriving"


@dataclass
class Resolving:
    """Clauses that take effect together. `player` pays, and they are for that munchkin unless `on` another.

    `also` are those whom a clause for everyone reaches next, `face` is the die if one was needed, and `kills` are the
    monsters killed in a win. `if_nothing` follows when nothing has applied: a hit for Bad Stuff, a DxM for a Trap.
    """

    player: Colour
    due: list[Due]
    on: Colour | None = None
    stage: Literal["pay", "power", "announce", "add_up"] = "pay"
    is_power: bool = False
    also: list[Colour] = field(default_factory=list)
    losses: list[Losing] = field(default_factory=list)
    face: int = 0
    kills: int = 0
    has_applied: bool = False
    if_nothing: Literal["hit", "dxm"] | None = None
    task: Literal["resolving"] = "resolving"
