"""What each of the two games decides for itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from companion.rules.model.commands import Command
from companion.rules.model.events import Deck
from companion.rules.model.facts import Fact
from companion.rules.model.pieces import BadStuff, Cell, Colour, EffectKind, Stat
from companion.rules.model.state import Fight, Monster, Munchkin, Options, Task

if TYPE_CHECKING:
    from companion.rules.shared.combat import Line, Pool
    from companion.rules.shared.play import Play

Handlers = dict[type[Command] | type[Task], Callable[[Any, "Play"], None]]
"""What carries out each command that is not an answer, and what takes each task one step further."""


class Ruleset(ABC):
    """One game. What is not in its `handlers` it does not have, and the shared rules ask it for the rest."""

    handlers: ClassVar[Handlers]
    effects: ClassVar[tuple[EffectKind, ...]]
    monster_facts: ClassVar[tuple[Fact[Any], ...]]
    """Those that matter in this game."""
    top_level_wins: ClassVar[bool]
    stats: ClassVar[tuple[Stat, ...]]
    bad_stuff: ClassVar[tuple[BadStuff, ...]]
    asks_about_ties: ClassVar[bool]
    """Whether the table may break a tie that no clause wins."""
    asks_for_bonuses: ClassVar[bool]
    """Whether a monster's bonus against a race or class is asked for, or counts only once it is known."""
    dxm_deck: ClassVar[Deck]
    """The deck that a clause means by `dxm`."""
    monsters_stay_level_one: ClassVar[bool]
    """Whether enhancers can take a monster no lower."""
    dead_take_part: ClassVar[bool]
    """Whether the dead receive Charity and may gain levels."""
    backpack: ClassVar[int | None]
    big_items: ClassVar[int | None]
    """How many Big items anyone but a Dwarf may have."""

    def has(self, command: type[Command]) -> bool:
        """Whether this game has a command that is not an answer."""
        return command in self.handlers

    @abstractmethod
    def top_level(self, options: Options) -> int: ...

    @abstractmethod
    def set_up(self, play: "Play", *, is_in_progress: bool) -> None:
        """Start a game whose players are seated. One that `is_in_progress` is then laid out by hand."""

    @abstractmethod
    def equip(self, play: "Play", player: Munchkin) -> None:
        """Give a new munchkin what they start with."""

    @abstractmethod
    def begin_turn(self, play: "Play") -> None: ...

    @abstractmethod
    def take_turn(self, play: "Play") -> None:
        """Advance the turn, with no fight or task in the way."""

    @abstractmethod
    def check_place(self, play: "Play", at: Cell) -> None:
        """Refuse a place where no monster may come in."""

    @abstractmethod
    def monster_dice(self, play: "Play", fight: Fight, monster: Monster) -> list["Pool"]: ...

    @abstractmethod
    def munchkin_dice(self, fight: Fight, player: Munchkin, reasons: list["Line"]) -> list["Pool"]:
        """`reasons` are the dice that clauses add and take away."""

    @abstractmethod
    def preparations(self, play: "Play", fight: Fight) -> list[Command]:
        """Choices before the roll, besides helpers and one-shot cards."""

    @abstractmethod
    def may_help(self, play: "Play", player: Munchkin) -> bool:
        """Whether a living munchkin within reach may join the fight."""

    @abstractmethod
    def witnesses(self, play: "Play", fight: Fight) -> list[Munchkin]:
        """Who is there when the Treasure is drawn. With more than one it is drawn face up."""

    @abstractmethod
    def levels_for(self, play: "Play", killed: Monster, *, is_helped: bool) -> tuple[int, int]:
        """One monster's levels for the main player and the helper, before any clause. Raises Unknown."""

    @abstractmethod
    def winners(self, play: "Play", fight: Fight) -> list[Colour]:
        """Who wins the game by this fight, once its levels are given."""

    @abstractmethod
    def lose(self, play: "Play", fight: Fight, player: Munchkin, foes: list[Monster]) -> None:
        """What a lost fight costs a fighter before they Run Away."""

    @abstractmethod
    def die(self, play: "Play", player: Munchkin) -> None:
        """What death does besides costing all gear."""
