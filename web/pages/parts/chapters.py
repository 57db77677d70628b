"""The rules in short, by what they are about. These are the chapters and lines that hold in both games."""

from typing import NamedTuple

from companion.rules.model.prompts import Question, Topic
from companion.words import Words
from web.pages.texts import _


class Chapter(NamedTuple):
    """`about` has the kinds of prompt and of event that it explains, and the `fact:NAME` of questions."""

    title: str
    about: str
    lines: tuple[str, ...]

    def explains(self, *kinds: str) -> bool:
        return not set(kinds).isdisjoint(self.about.split())


def chapter_key(topic: Topic) -> str:
    """What a chapter that explains this prompt has in its `about`."""
    return f"fact:{topic.fact.family or topic.fact.name}" if isinstance(topic, Question) else topic.tag


def charity(words: Words) -> Chapter:
    line = _("Keep five cards. The rest go to the lowest player, or are discarded if nobody is lower than you.")
    return Chapter(words.term("stage", "charity"), "charity", (line, _("Players who tie for lowest share them.")))


def escape() -> str:
    return _("Roll a die for each monster. With 5 or more you escape, and with less you suffer its Bad Stuff.")


def enhancers() -> str:
    return _("Anyone may play cards for either side. Enhancers add up, and change a monster's Level and Treasures.")


def slots() -> str:
    return _(
        "You can use one Headgear, one Armor, one Footgear and two hands' worth of Items. "
        "An Item that is meant for someone else gives nothing."
    )


def card_text() -> Chapter:
    lines = (
        _("What a card or a room says comes before the rules. Do as it says, also where it tells you to roll."),
        _("The companion knows only what you have told it. Answer from the card or tile, and it will not ask again."),
    )
    about = (
        "question roll_text taught_late fact:keyword fact:sex learned taught text_applied no_effect note_shown "
        "must_discard card_put_in_play card_ended effect_added effect_ended roll_adjusted overruled reminder"
    )
    return Chapter(_("What cards say"), about, lines)
