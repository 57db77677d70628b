"""All that a screen shows, as of one moment. A view never changes, so any thread may read it."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from companion.rules.engine import Position
from companion.rules.model.box import Box
from companion.rules.model.commands import Command, DismissThrow, RestoreBackup
from companion.rules.model.facts import Unknown
from companion.rules.model.pieces import Colour, Mode
from companion.rules.model.prompts import Prompt, RollSearch
from companion.rules.model.state import Game
from companion.rules.quest.forecast import Forecast, forecast
from companion.rules.quest.searching import SearchRoll, search_roll
from companion.rules.shared.card_text.notes import Note, notes
from companion.rules.shared.combat import Tally, tally
from companion.rules.shared.helpers import possible_helpers
from companion.rules.shared.odds import Odds, odds
from companion.rules.shared.rewards import Reward, reward_for
from companion.storage import Recovery, Revisions, Step
from companion.table import menu, shortcuts
from companion.table.devices import Devices
from companion.table.drafts import EVERYONE, Drafts
from companion.table.last_roll import LastRoll
from companion.table.plays import Offer, mode_of, offer_among
from companion.table.proposals import Proposal


class Scoreboard(NamedTuple):
    """A fight's sums. A helper's odds and the reward are None while they depend on a fact not yet known."""

    tally: Tally
    odds: Odds
    with_helper: dict[Colour, Odds | None]
    reward: Reward | None


@dataclass(frozen=True)
class View:
    """The position, the latest steps, what the camera has seen and the state of the devices."""

    revisions: Revisions
    position: Position
    log: tuple[Step, ...] = ()
    """The latest steps, newest first."""
    redo: Step | None = None
    last_roll: LastRoll | None = None
    proposal: Proposal | None = None
    drafts: Drafts = field(default_factory=Drafts)
    cursor: menu.Cursor = field(default_factory=menu.Cursor)
    devices: Devices = field(default_factory=Devices)
    code: str = ""
    recovery: Recovery | None = None
    """The damage that was last found since the start, and mended."""
    has_backup_on_offer: bool = False
    """Whether release 0.1.0 left a backup from before some damage, which `restore_backup` would add."""
    turn_began: float = 0
    prompt_began: float = 0
    """Both by time.monotonic()."""

    @property
    def revision(self) -> int:
        return self.revisions.revision

    @property
    def game_id(self) -> int:
        """The saved game in play, or 0."""
        return self.revisions.game_id

    @property
    def game(self) -> Game | None:
        return self.position.game

    @property
    def box(self) -> Box:
        return self.position.box

    @property
    def prompt(self) -> Prompt:
        return self.position.prompt

    @property
    def undo(self) -> Step | None:
        """The step that Undo would take back. A game's first step stays."""
        undoable = self.log[:-1] if self.game else self.log
        return undoable[0] if undoable else None

    @property
    def mode(self) -> Mode:
        """The game in play, or else Quest."""
        return mode_of(self.position)

    @cached_property
    def offer(self) -> Offer | None:
        """The card or tile from the tray that is put before the table."""
        return offer_among(self.position, self.drafts.of(EVERYONE), self.revisions.prompt)

    @property
    def question(self) -> Proposal | None:
        """What the camera asks in the prompt's place."""
        return next((each for each in (self.proposal, self.offer) if each and each.is_question), None)

    @cached_property
    def choices(self) -> tuple[Command, ...]:
        """The prompt's choices, after any about what the camera has just seen."""
        earlier = self.offer.steps if self.offer and not self.offer.is_pressing else ()
        return (*self._before_the_prompt, *self.prompt.choices, *earlier)

    @cached_property
    def _before_the_prompt(self) -> list[Command]:
        first = list(self.proposal.steps) if self.proposal else []
        if self.proposal and self.proposal.is_question:
            first.append(DismissThrow())
        if self.offer and self.offer.is_pressing:
            first += self.offer.steps
        if self.has_backup_on_offer and not self.game:
            first.append(RestoreBackup())
        return first

    @cached_property
    def to_dice(self) -> shortcuts.Shortcut | None:
        """What a throw stands for. Never after Undo, nor for a Monster Die that may be a base's or an old throw."""
        shortcut = None if self.redo else shortcuts.to_dice(self.position)
        if shortcut and shortcut.position.prompt.kind == "roll_monster_turn":
            is_again = self.last_roll and self.last_roll.roll.kind == "monster"
            if is_again or any(draft.is_lying and not draft.is_known for draft in self.drafts.of(EVERYONE)):
                return None
        return shortcut

    @property
    def likely(self) -> Command | None:
        return next(iter(self._before_the_prompt), self.prompt.likely)

    @cached_property
    def entries(self) -> tuple[menu.MenuEntry, ...]:
        """What the buttons step through: the choices and More, or the open folder."""
        return menu.entries(self.cursor.path, self.choices, self.position, self.last_roll, can_redo=bool(self.redo))

    @property
    def highlight(self) -> int:
        """The index in `entries` that OK would take."""
        if self.cursor.index is not None:
            return self.cursor.index % len(self.entries)
        return self.entries.index(self.likely) if self.likely in self.entries else 0

    @cached_property
    def scoreboard(self) -> Scoreboard | None:
        """None without an undecided fight, and while its monsters or their numbers are still being asked for."""
        fight = self.game.fight if self.game else None
        if not self.game or not fight or fight.outcome or not self.game.foes_at(fight.at):
            return None
        play = self.position.read()
        try:
            sums = tally(play, fight)
        except Unknown:
            return None
        helpers = [] if fight.helper or fight.announced else possible_helpers(play, fight)
        with_helper: dict[Colour, Odds | None] = dict.fromkeys(helper.colour for helper in helpers)
        for helper in helpers:
            with suppress(Unknown):
                with_helper[helper.colour] = odds(tally(play, fight, [play.player(fight.main), helper]))
        reward = None
        with suppress(Unknown):
            reward = reward_for(play, fight)
        return Scoreboard(sums, odds(sums), with_helper, reward)

    @cached_property
    def notes(self) -> list[Note]:
        """The text that matters now, and that the companion does not apply."""
        return notes(self.position.read()) if self.game and self.game.winners is None else []

    @cached_property
    def search(self) -> SearchRoll | None:
        """The search that is on offer or being rolled. None while its odds depend on a fact not yet known."""
        if isinstance(self.prompt.topic, RollSearch) or any(choice.type == "search" for choice in self.prompt.choices):
            with suppress(Unknown):
                return search_roll(play := self.position.read(), play.current)
        return None

    @cached_property
    def forecast(self) -> Forecast | None:
        game = self.game
        is_wanted = game and game.options.forecast and game.rooms and game.monsters and not game.fight
        return forecast(self.position.read()) if is_wanted else None
