"""Why a command was refused, in words."""

from companion.rules.model import refusals
from companion.storage.faults import FaultyFile
from companion.table.drafts import BadPhoto, NoSuchDraft, TooManyDrafts
from companion.words.drafts import draft_refusal_text
from companion.words.names import Names
from companion.words.storage import fault_text, file_fault_text


def refusal_text(names: Names, refusal: refusals.Refusal) -> str:
    _, term, player = names.gettext, names.term, names.player
    match refusal:
        case refusals.BelowLevelOne():
            return _("Fixed rule: nobody goes below Level 1.")
        case refusals.AboveTopLevel():
            return _("Fixed rule: no munchkin goes above Level %(level)s.", level=refusal.level)
        case refusals.TopLevelNeedsKill():
            return _("Fixed rule: Level %(level)s is reached only by killing a monster.", level=refusal.level)
        case refusals.EntranceIsFixed():
            return _("Fixed rule: the Entrance and its links never move or change.")
        case refusals.NoMonsterInEntrance():
            return _("Fixed rule: no monster stops in the Entrance, except in a Boss fight.")
        case refusals.BossMustFight():
            return _("Fixed rule: the Boss cannot be moved, swapped or kept from fighting.")
        case refusals.NoGame():
            return _("No game has been started.")
        case refusals.GameOver():
            return _("The game is over. Undo, or start another.")
        case refusals.NotAChoice():
            return _("That does not answer what is being asked now.")
        case refusals.WrongDice():
            return _(
                "Those are not the dice that are needed: %(count)s × %(die)s.",
                count=refusal.count,
                die=term("die", refusal.die),
            )
        case refusals.NoSuchPlayer():
            return _("Nobody plays this colour: %(colour)s.", colour=term("colour", refusal.colour))
        case refusals.NoSuchMonster():
            return _("That monster is not in play.")
        case refusals.NoSuchRoom():
            return _("There is no room at %(at)s.", at=refusal.at)
        case refusals.NoSuchCard():
            return _("That card is not there.")
        case refusals.NoSuchDie():
            return _("That die has not been rolled.")
        case refusals.NoSuchSubject():
            return _("The box has no such entry.")
        case refusals.BadFact():
            return _("%(fact)s cannot be %(value)s here.", fact=refusal.fact, value=refusal.value)
        case refusals.BadClause(fault=fault):
            cause = fault_text(names, FaultyFile.in_text(fault, f"{refusal.name}: text").fault)
            return _("That clause cannot be used: %(cause)s", cause=cause)
        case refusals.NoSuchClause():
            return _("That clause is not there any more.")
        case refusals.CannotUse():
            return _("That cannot be used now: it does not apply, cannot be paid for, or breaks a fixed rule.")
        case refusals.NotForThisRoll():
            return _("This kind of roll cannot be changed in that way.")
        case refusals.NeedsTarget():
            return _("Say what that card is played on (%(field)s).", field=refusal.field)
        case refusals.NameTaken():
            return _("The box already has something called %(name)s.", name=refusal.name)
        case refusals.CannotMerge():
            return _("Only two different rooms, monsters or items can be merged.")
        case refusals.PlayerNameTaken():
            return _("Another player is already called %(name)s.", name=refusal.name)
        case refusals.ColourTaken():
            return _("%(player)s already plays that colour.", player=player(refusal.player))
        case refusals.LastPlayer():
            return _("The last player cannot leave.")
        case refusals.NoFight():
            return _("There is no fight going on.")
        case refusals.FightInProgress():
            return _("Finish the fight first.")
        case refusals.NotEnough():
            return _(
                "%(player)s does not have that much (%(stat)s: %(has)s).",
                player=player(refusal.player),
                stat=term("stat", refusal.stat),
                has=refusal.has,
            )
        case refusals.CannotAfford():
            return _("That costs %(price)s, and there is only %(has)s.", price=refusal.price, has=refusal.has)
        case refusals.NothingChosen():
            return _("Nothing is chosen that could change hands.")
        case refusals.FullHealth():
            return _("%(player)s has full Health already.", player=player(refusal.player))
        case refusals.CannotHelp():
            return _("%(player)s cannot help in this fight, except by a card.", player=player(refusal.player))
        case refusals.IsDead():
            return _("%(player)s is dead.", player=player(refusal.player))
        case refusals.NotTheirTurn():
            return _("%(player)s has Moves only in their own turn.", player=player(refusal.player))
        case refusals.OtherGame():
            return _("This game has no such thing.")
        case refusals.TooMany():
            return _("Too many: the limit is %(limit)s.", limit=refusal.limit)
        case refusals.ChangedMeanwhile():
            return _("Someone changed that to %(now)s meanwhile.", now=refusal.now)
        case refusals.Stale():
            return _("Too late: the game has moved on since you saw it.")
        case refusals.OldGame():
            return _("That was meant for another game.")
        case refusals.NothingToUndo():
            return _("There is nothing to undo.")
        case refusals.NothingToRedo():
            return _("There is nothing to redo.")
        case refusals.NoThrow():
            return _("That throw has passed.")
        case refusals.NoSuchGame():
            return _("There is no such saved game.")
        case refusals.GameInPlay():
            return _("The game in play cannot be deleted.")
        case refusals.BoxFull():
            return _("The box is full. Forget some entries first.")
        case refusals.BadPicture():
            return _("That picture cannot be used.")
        case refusals.NoBackup():
            return _("There is no backup to go back to.")
        case refusals.NotSaved():
            return _(
                "Not saved, so nothing has changed. Is the disk full or read-only? (%(cause)s)", cause=refusal.cause
            )
        case refusals.NoBackupMade():
            return _("No backup could be made. Is the disk full? (%(cause)s)", cause=refusal.cause)
        case BadPhoto() | NoSuchDraft() | TooManyDrafts():
            return draft_refusal_text(names, refusal)
        case FaultyFile():
            return file_fault_text(names, refusal.fault)
        case refusals.BadFile():
            return _("That file cannot be used.")
        case refusals.NewerFile():
            return _("That file is from a newer quest-companion. Upgrade to open it.")
    raise NotImplementedError(refusal)
