"""What the rules say back: a prompt, events, or a refusal. All of it is data, for the screens to word."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from companion.rules.model.commands import Command
from companion.rules.model.pieces import Colour, DieKind

PromptKind = Literal[
    "new_game", "over", "lay_out", "first_player", "looting", "move", "question", "pick_room", "pick_monster",
    "pick_boss", "roll_base", "pick_base", "roll_search", "roll_power", "fight", "roll_munchkins", "roll_monsters",
    "won", "lost", "tie", "run_to", "roll_run_away", "bad_stuff", "roll_monster_turn", "kick_open_the_door",
    "trouble_or_loot", "charity",
]  # fmt: skip

EventKind = Literal[
    "game_started", "game_won", "monsters_won", "turn_started", "draws", "charity", "rolled", "die_turned",
    "die_taken_back", "learned", "forgot", "box_imported", "link_set", "walked", "explored", "blocked", "searched",
    "no_search", "dealt", "no_deal", "token_set", "picked_up", "dropped", "gave", "monster_appeared", "boss_appeared",
    "monster_removed", "monster_changed", "mate", "monsters_moved", "fight_started", "helper_joined", "helper_left",
    "card_played", "card_taken_back", "enhanced", "ignored", "announced", "fight_won", "fight_lost", "fight_ended",
    "escaped", "caught", "cornered", "fleeing", "suffered", "stat_changed", "level_ten", "died", "returned",
    "looting_order", "power_worked", "power_failed", "character_changed", "effect_added", "discarded", "item_added",
    "item_changed", "room_laid", "room_moved", "room_removed", "pile_removed", "player_joined",
    "player_left", "options_changed", "no_monster", "reminder",
    "effect_ended", "not_repeated",
]  # fmt: skip

RefusalCode = Literal[
    # The five rules that nothing overrides
    "below_level_one", "above_top_level", "top_level_needs_kill", "entrance_is_fixed", "no_monster_in_entrance",
    "boss_must_fight",
    # Commands that make no sense as things stand
    "no_game", "game_over", "not_a_choice", "wrong_dice", "no_such_player", "no_such_monster", "no_such_room",
    "no_such_card", "no_such_die", "no_such_subject", "bad_fact", "name_taken", "colour_taken", "last_player",
    "no_fight", "fight_in_progress", "not_enough", "cannot_afford", "cannot_help", "is_dead", "not_their_turn",
    "other_game", "too_many", "changed_meanwhile",
    # The table
    "stale", "old_game", "nothing_to_undo", "nothing_to_redo", "no_throw", "no_such_game", "no_backup", "not_saved",
    "bad_file", "newer_file", "no_backup_made", "damaged",
]  # fmt: skip


class Refusal(Exception):
    """The command changed nothing, and `code` says why."""

    def __init__(self, code: RefusalCode, **about: Any) -> None:
        super().__init__(code, about)
        self.code, self.about = code, about


@dataclass(frozen=True)
class Event:
    """Something that happened. In `about`, `player`, `other` and `players` are colours, and `subject` is the box's."""

    kind: EventKind
    about: dict[str, Any] = field(default_factory=dict)


class DiceWanted(NamedTuple):
    """One entry in `rollers` for each die that may be thrown now, the prompted player's first."""

    kind: DieKind
    rollers: tuple[Colour, ...]
    is_in_order: bool = False
    """Whether the others must wait for the prompted player, as they do for the main player in a fight."""


@dataclass(frozen=True)
class Prompt:
    """The one thing that the game waits for. `likely` is the choice to preselect."""

    kind: PromptKind
    player: Colour | None
    choices: tuple[Command, ...]
    likely: Command | None = None
    dice: DiceWanted | None = None
    about: dict[str, Any] = field(default_factory=dict)
