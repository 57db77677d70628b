"""What is wrong with a file, and what a recovery found, in words."""

from companion.rules.model.facts import MAX_NAME
from companion.rules.soundness import Unsoundness
from companion.storage.faults import FileFault, Rule
from companion.storage.losses import DataLoss, Recovery
from companion.words.marks import N_
from companion.words.names import Names

RULES: dict[Rule | Unsoundness, str] = {
    "not_json": N_("It is not JSON. The first mistake is at this line and column: %(place)s."),
    "not_text": N_("It is not UTF-8 text. Save it as UTF-8."),
    "too_deep": N_("Its lists and objects are nested too deeply."),
    "not_a_number": N_("Every number must be an ordinary one, and %(value)s is not."),
    "given_twice": N_("%(place)s is given twice, with different values."),
    "wrong_format": N_('It must be a JSON object with "format": "%(allowed)s".'),
    "missing": N_("%(place)s is missing or empty."),
    "unknown_key": N_("%(place)s: there is no such key. Check its spelling."),
    "unknown_clause_key": N_("%(place)s: there is no such key. These are allowed there: %(allowed)s."),
    "bad_note": N_("%(place)s: a note is text, with at most %(allowed)s characters."),
    "bad_keywords": N_("%(place)s must be a list of words in [ ]. The limit is %(allowed)s."),
    "not_an_object": N_("%(place)s must be an object in { }, not %(value)s."),
    "not_a_list": N_("%(place)s must be a list in [ ], not %(value)s."),
    "not_whole": N_("%(place)s must be a whole number, not %(value)s."),
    "too_many": N_("%(place)s: there are too many. The limit is %(allowed)s."),
    "too_small": N_("%(place)s must be at least %(allowed)s, not %(value)s."),
    "too_large": N_("%(place)s must be at most %(allowed)s, not %(value)s."),
    "wrong_pattern": N_("%(place)s cannot be %(value)s. Write a date as 2027-01-31 and a time as 19:30."),
    "not_allowed": N_("%(place)s cannot be %(value)s. It must be one of these: %(allowed)s."),
    "bad_value": N_("%(place)s cannot be %(value)s."),
    "bad_name": N_("%(place)s: a name is one line of text, with at most %(longest)s characters."),
    "bad_picture": N_("%(place)s must be a JPEG in Base64, of at most %(allowed)s kB."),
    "shared_colour": N_("%(place)s: each player needs a colour of their own."),
    "nobodys_turn": N_("%(place)s: it must be the turn of someone who plays."),
    "level_out_of_range": N_("%(place)s: every munchkin must be between Level 1 and the winning Level."),
    "too_many_things": N_("%(place)s: there are more rooms or monsters than a game can have."),
    "too_many_dice": N_("%(place)s: a munchkin has more dice than can be rolled."),
    "shared_cell": N_("%(place)s: two rooms cannot be in one place."),
    "no_entrance": N_("%(place)s: the dungeon must have an Entrance."),
    "in_no_room": N_("%(place)s: every munchkin, monster and pile must be in a room."),
    "monster_in_entrance": N_("%(place)s: no monster stops in the Entrance."),
    "shared_id": N_("%(place)s: each monster needs an id of its own."),
    "not_in_box": N_("%(place)s: every room and monster must be in the file's box."),
    "impossible_monster": N_("%(place)s: a monster has a fact that no monster can have."),
    "impossible_room": N_("%(place)s: a room has a fact that no room can have."),
}


def file_fault_text(names: Names, fault: FileFault) -> str:
    """The rule that the file breaks, and where."""
    return names.gettext("That file cannot be used: %(cause)s", cause=fault_text(names, fault))


def fault_text(names: Names, fault: FileFault) -> str:
    """The rule and the place alone."""
    return names.gettext(RULES[fault.rule], **fault._asdict(), longest=MAX_NAME)


def recovery_texts(names: Names, recovery: Recovery) -> list[str]:
    """What happened, and what is gone, a sentence each."""
    _ = names.gettext
    texts = [_("Saved data was damaged, and has been mended: %(files)s.", files=", ".join(recovery.damaged))]
    texts += [_loss_text(names, loss) for loss in recovery.gone]
    if not recovery.gone:
        texts.append(_("Nothing is lost."))
    elif recovery.kept_as:
        texts.append(_("The damaged data is kept: %(files)s.", files=", ".join(recovery.kept_as)))
    return texts


def _loss_text(names: Names, loss: DataLoss) -> str:
    ngettext, number = names.ngettext, loss.number
    match loss.what:
        case "steps":
            return ngettext(
                "%(count)s step of play is gone.", "%(count)s steps of play are gone.", number, count=number
            )
        case "games":
            return ngettext(
                "The date or last steps of %(count)s game are gone.",
                "The dates or last steps of %(count)s games are gone.",
                number,
                count=number,
            )
        case "entries":
            return ngettext(
                "Facts of %(count)s entry in the box are gone.",
                "Facts of %(count)s entries in the box are gone.",
                number,
                count=number,
            )
        case "pictures":
            return ngettext("%(count)s picture is gone.", "%(count)s pictures are gone.", number, count=number)
        case "settings":
            return ngettext(
                "%(count)s setting is gone or out of date.",
                "%(count)s settings are gone or out of date.",
                number,
                count=number,
            )
        case "latest":
            return names.gettext("The latest play may be gone. Check the game against the table.")
