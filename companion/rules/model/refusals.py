"""Why a command changed nothing. Each tag is an error code of the API."""

from companion.rules.model.facts import Value
from companion.rules.model.pieces import Cell, Colour, DieKind, Stat
from companion.rules.model.record import Record
from companion.rules.model.text import TextFault


class Refusal(Record, Exception):
    """The command changed nothing, and `code` says why."""

    @property
    def code(self) -> str:
        return self.tag

    def __str__(self) -> str:
        return f"{self.code} {self.about}"


# fmt: off
# The rules that nothing overrides

class BelowLevelOne(Refusal, tag="below_level_one"):
    pass

class AboveTopLevel(Refusal, tag="above_top_level"):
    level: int

class TopLevelNeedsKill(Refusal, tag="top_level_needs_kill"):
    level: int

class EntranceIsFixed(Refusal, tag="entrance_is_fixed"):
    pass

class NoMonsterInEntrance(Refusal, tag="no_monster_in_entrance"):
    pass

class BossMustFight(Refusal, tag="boss_must_fight"):
    pass

# Commands that make no sense as things stand

class NoGame(Refusal, tag="no_game"):
    pass

class GameOver(Refusal, tag="game_over"):
    pass

class NotAChoice(Refusal, tag="not_a_choice"):
    pass

class WrongDice(Refusal, tag="wrong_dice"):
    die: DieKind
    count: int

class NoSuchPlayer(Refusal, tag="no_such_player"):
    colour: Colour

class NoSuchMonster(Refusal, tag="no_such_monster"):
    pass

class NoSuchRoom(Refusal, tag="no_such_room"):
    at: Cell

class NoSuchCard(Refusal, tag="no_such_card"):
    pass

class NoSuchDie(Refusal, tag="no_such_die"):
    pass

class NoSuchSubject(Refusal, tag="no_such_subject"):
    pass

class BadFact(Refusal, tag="bad_fact"):
    fact: str
    value: Value | None

class BadClause(Refusal, tag="bad_clause"):
    """The text of the entry called `name` breaks a rule, as storage would say of a file."""
    name: str
    fault: TextFault

class NoSuchClause(Refusal, tag="no_such_clause"):
    pass

class CannotUse(Refusal, tag="cannot_use"):
    pass

class NotForThisRoll(Refusal, tag="not_for_this_roll"):
    pass

class NeedsTarget(Refusal, tag="needs_target"):
    """The card needs this field of the command."""
    field: str

class NameTaken(Refusal, tag="name_taken"):
    name: str

class CannotMerge(Refusal, tag="cannot_merge"):
    pass

class ColourTaken(Refusal, tag="colour_taken"):
    player: Colour

class PlayerNameTaken(Refusal, tag="player_name_taken"):
    name: str

class LastPlayer(Refusal, tag="last_player"):
    pass

class NoFight(Refusal, tag="no_fight"):
    pass

class FightInProgress(Refusal, tag="fight_in_progress"):
    pass

class NotEnough(Refusal, tag="not_enough"):
    player: Colour
    stat: Stat
    has: int

class CannotAfford(Refusal, tag="cannot_afford"):
    price: int
    has: int

class NothingChosen(Refusal, tag="nothing_chosen"):
    pass

class FullHealth(Refusal, tag="full_health"):
    player: Colour

class CannotHelp(Refusal, tag="cannot_help"):
    player: Colour

class IsDead(Refusal, tag="is_dead"):
    player: Colour

class NotTheirTurn(Refusal, tag="not_their_turn"):
    player: Colour

class OtherGame(Refusal, tag="other_game"):
    """Only the other of the two games has that."""

class TooMany(Refusal, tag="too_many"):
    limit: int

class ChangedMeanwhile(Refusal, tag="changed_meanwhile"):
    now: int

# The table and its files

class Stale(Refusal, tag="stale"):
    """What the command needs has changed since the revision that its sender saw."""

class OldGame(Refusal, tag="old_game"):
    """It was sent before the game in play began."""

class NothingToUndo(Refusal, tag="nothing_to_undo"):
    pass

class NothingToRedo(Refusal, tag="nothing_to_redo"):
    pass

class NoThrow(Refusal, tag="no_throw"):
    pass

class NoSuchGame(Refusal, tag="no_such_game"):
    pass

class GameInPlay(Refusal, tag="game_in_play"):
    pass

class BoxFull(Refusal, tag="box_full"):
    pass

class BadPicture(Refusal, tag="bad_picture"):
    pass

class NoBackup(Refusal, tag="no_backup"):
    pass

class NotSaved(Refusal, tag="not_saved"):
    cause: str

class NoBackupMade(Refusal, tag="no_backup_made"):
    cause: str

class BadFile(Refusal, tag="bad_file"):
    """Storage says which rule the file breaks."""

class NewerFile(Refusal, tag="newer_file"):
    pass
# fmt: on
