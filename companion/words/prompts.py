"""What the table is asked, in words."""

from companion.rules.model import prompts
from companion.rules.model.facts import SCARY
from companion.table.throws import Reason, Throw
from companion.words.card_text import card_text_prompt
from companion.words.marks import N_
from companion.words.names import Names

QUESTIONS = {
    "arrow": N_("%(subject)s, %(which)s arrow: where does it point?"),
    "icon": N_("%(subject)s: is there a green or red icon for “%(which)s”?"),
    "search": N_("%(subject)s: what is its search icon?"),
    "deal": N_("%(subject)s: how many Moves does its Deal cost?"),
    "deal_once": N_("%(subject)s: is its Deal once per turn?"),
    "level": N_("%(subject)s: what Level is on its card?"),
    "dice": N_("%(subject)s: how many dice does it roll?"),
    "treasures": N_("%(subject)s: what reward is on its card?"),
    "scary": N_("%(subject)s: is it Scary, worth two levels?"),
    "undead": N_("%(subject)s: is it Undead?"),
    "bonus": N_("%(subject)s: what is its bonus against “%(which)s”?"),
    "speed": N_("%(subject)s: how does it move?"),
    "contrary": N_("%(subject)s: is it Contrary?"),
    "smashes_doors": N_("%(subject)s: does it smash doors?"),
    "passes": N_("%(subject)s: can it get through “%(which)s”?"),
    "cost": N_("%(which)s: how many Moves does it cost?"),
    "keyword": N_("%(subject)s: does it have the keyword “%(which)s”?"),
    "sex": N_("%(subject)s: male or female?"),
    "ransacked": N_("What search modifier is on the Ransacked token?"),
}
"""By the fact's family, or else its name."""

THROWS: dict[Reason, str] = {
    "unclear": N_("The camera is not sure. Is it %(faces)s?"),
    "cocked": N_("A die looks cocked. Is it %(faces)s?"),
    "edge": N_("A die is half out of view. Is it %(faces)s?"),
    "too_many": N_("Too many dice. Take %(faces)s?"),
    "whose": N_("Whose dice are these? Take %(faces)s, starting with %(player)s?"),
    "wrong_kind": N_("There is another kind of die in the tray. Take %(faces)s?"),
    "unasked": N_("The camera saw %(faces)s."),
}


def prompt_text(names: Names, prompt: prompts.Prompt) -> str:
    _, ngettext = names.gettext, names.ngettext
    player, dice = names.player(prompt.player), prompt.dice.count if prompt.dice else 0
    match topic := prompt.topic:
        case prompts.Question():
            return _question(names, topic)
        case prompts.NewGame():
            return _("Start a game")
        case prompts.Over(players=[]):
            return _("Everyone is dead. The monsters win!")
        case prompts.Over():
            return ngettext(
                "%(players)s wins!", "%(players)s win!", len(topic.players), players=names.players(topic.players)
            )
        case prompts.LayOut():
            return _("Enter the game as it stands, then say whose turn it is")
        case prompts.FirstPlayer():
            return _("%(player)s: roll a die to see who starts", player=player)
        case prompts.Looting():
            return _("%(player)s: roll a die for the looting order", player=player)
        case prompts.Move():
            return ngettext(
                "%(player)s: %(count)s Move left",
                "%(player)s: %(count)s Moves left",
                topic.count,
                player=player,
                count=topic.count,
            )
        case prompts.PickRoom():
            return _("%(player)s: lay a room and its links. Which room is it?", player=player)
        case prompts.PickMonster():
            return _("%(player)s: draw a monster. Which is it?", player=player)
        case prompts.PickBoss():
            return _("%(player)s: draw a monster to be the Boss. Which is it?", player=player)
        case prompts.RollBase():
            return _("%(player)s: roll the Monster Die for the monster's base", player=player)
        case prompts.PickBase():
            return _("%(player)s: pick a free base for the monster", player=player)
        case prompts.RollSearch():
            return ngettext(
                "%(player)s: roll a die to search",
                "%(player)s: roll %(count)s dice to search",
                dice,
                player=player,
                count=dice,
            )
        case prompts.RollPower():
            return _("%(player)s: roll the d10. %(level)s or less works", player=player, level=topic.level)
        case prompts.Fight():
            return _("%(player)s: play cards, ask for help, or roll", player=player)
        case prompts.RollMunchkins():
            return ngettext(
                "%(player)s: roll your die", "%(player)s: roll %(count)s dice", dice, player=player, count=dice
            )
        case prompts.RollMonsters():
            return ngettext(
                "%(player)s: roll a die for the monsters",
                "%(player)s: roll %(count)s dice for the monsters",
                dice,
                player=player,
                count=dice,
            )
        case prompts.Won(is_open=True):
            return _(
                "%(player)s is winning, %(munchkins)s to %(monsters)s. Any more cards?",
                player=player,
                munchkins=topic.munchkins,
                monsters=topic.monsters,
            )
        case prompts.Won():
            return _(
                "%(player)s beats the monsters, %(munchkins)s to %(monsters)s",
                player=player,
                munchkins=topic.munchkins,
                monsters=topic.monsters,
            )
        case prompts.Lost(is_open=True):
            return _(
                "%(player)s is losing, %(munchkins)s to %(monsters)s. Play cards, ask for help, or run",
                player=player,
                munchkins=topic.munchkins,
                monsters=topic.monsters,
            )
        case prompts.Lost():
            return _(
                "%(player)s is beaten, %(munchkins)s to %(monsters)s",
                player=player,
                munchkins=topic.munchkins,
                monsters=topic.monsters,
            )
        case prompts.Tie():
            return _("A tie at %(munchkins)s. Does a Warrior's power or a card break it?", munchkins=topic.munchkins)
        case prompts.RunTo():
            return _("%(player)s: Run Away! Which way?", player=player)
        case prompts.RollRunAway():
            return _(
                "%(player)s: roll %(needed)s or more to escape (%(subject)s)",
                player=player,
                needed=topic.needed,
                subject=names.monster(topic.monster),
            )
        case prompts.BadStuff():
            return _(
                "%(player)s is caught (%(subject)s). What does the Bad Stuff do?",
                player=player,
                subject=names.monster(topic.monster),
            )
        case prompts.RollMonsterTurn():
            return _("%(player)s: roll the Monster Die", player=player)
        case prompts.KickOpenTheDoor():
            return _("%(player)s: Kick Open the Door", player=player)
        case prompts.TroubleOrLoot():
            return _("%(player)s: Look for Trouble or Loot the Room", player=player)
        case prompts.Charity(dead=True):
            return _("%(player)s is dead until the next turn starts", player=player)
        case prompts.Charity(players=[]):
            return _("%(player)s: discard any cards over five", player=player)
        case prompts.Charity():
            return _(
                "%(player)s: give cards over five to %(players)s", player=player, players=names.players(topic.players)
            )
    return card_text_prompt(names, topic, player)


def _question(names: Names, question: prompts.Question) -> str:
    _, fact = names.gettext, question.fact
    if question.room:
        room, side = names.subject(question.room), names.term("side", question.side)
        return _("%(room)s, %(side)s side: which link is there?", room=room, side=side)
    subject = names.monster(question.monster) if question.monster else names.subject(question.subject)
    if fact is SCARY and names.is_card_game:
        return _("%(subject)s: is it worth two levels?", subject=subject)
    return _(QUESTIONS[fact.family or fact.name], subject=subject, which=names.which(fact))


def throw_text(names: Names, throw: Throw, prompt: prompts.Prompt) -> str:
    """What the camera asks or offers."""
    _ = names.gettext
    if throw.is_question and not throw.roll and prompt.dice:
        return _("That is the wrong kind of die. Needed: %(die)s", die=names.term("die", prompt.dice.kind))
    faces = names.faces([die.value for die in throw.dice])
    return _(THROWS[throw.reason or "unasked"], faces=faces, player=names.player(prompt.player))
