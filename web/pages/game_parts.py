"""Where the two games' screens differ."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from companion.rules.model.commands import Command
from companion.rules.model.pieces import Stat
from companion.rules.model.sources import Citation
from companion.rules.model.state import Fight, Monster, Munchkin, Options, Pile
from companion.rules.shared.odds import Odds
from web.pages.part import Part, Parts
from web.pages.parts.chapters import Chapter
from web.pages.screen import Screen


class Doorway(NamedTuple):
    """The way to one of a game's own panels, by its short and its long name."""

    panel: str
    icon: str
    short: str
    label: str


class GameParts(ABC):
    """Each game fills this in, in its own package."""

    panels: ClassVar[tuple[str, ...]] = ()
    """The panels that only this game has."""
    seat_stats: ClassVar[tuple[Stat, ...]] = ()
    """Shown beside each player's Level and strength."""
    main_answers: ClassVar[tuple[type[Command], ...]]
    """The choices that get a big button."""

    @abstractmethod
    def table_stage(self, screen: Screen) -> Parts:
        """The middle of the table screen, during play."""

    @abstractmethod
    def phone_stage(self, screen: Screen) -> Parts: ...

    def checklist(self, screen: Screen) -> Part | None:
        """What has to be moved on the real table."""
        return None

    def place_of(self, screen: Screen, fight: Fight) -> str:
        return ""

    def insets(self, screen: Screen, stage: Parts) -> dict[str, Part]:
        """What is streamed on its own into the gaps of this stage, by the gap's id."""
        return {}

    def has_strip(self, screen: Screen) -> bool:
        """Whether the table screen needs the players along its bottom."""
        return True

    def remark(self, screen: Screen, choice: Command) -> str:
        """What its button says under its label."""
        return ""

    def bans(self, screen: Screen) -> list[Citation]:
        """The clauses that take a choice from the prompt, outside a fight. Raises Unknown."""
        return []

    def doorways(self) -> tuple[Doorway, ...]:
        return ()

    @abstractmethod
    def own_row(self, screen: Screen, player: Munchkin) -> Part | None:
        """What a phone has under its owner's Level and gear."""

    @abstractmethod
    def helper_odds(self, odds: Odds) -> str: ...

    @abstractmethod
    def two_levels(self) -> str:
        """The heading for the Treasures of a monster that is worth two levels."""

    @abstractmethod
    def player_buttons(self, screen: Screen, player: Munchkin) -> tuple[Parts, Parts]:
        """For a player's panel: the usual ones, and those for when a card says otherwise."""

    @abstractmethod
    def take_from(self, pile: Pile) -> str:
        """The heading for the Items of a pile that can be taken."""

    def monster_buttons(self, monster: Monster) -> Parts:
        return ()

    @abstractmethod
    def house_rules(self, options: Options) -> Parts:
        """Form fields."""

    @abstractmethod
    def chapters(self, screen: Screen) -> tuple[Chapter, ...]:
        """The rules in short, in our own words and under the house rules in force."""
