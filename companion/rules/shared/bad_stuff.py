"""What a monster does to a munchkin whom it has caught."""

from typing import Any

from companion.rules.model import events, prompts
from companion.rules.model.clauses import clause
from companion.rules.model.commands import Suffer
from companion.rules.model.facts import BAD_STUFF
from companion.rules.model.pieces import BadStuff
from companion.rules.model.prompts import Prompt
from companion.rules.model.sources import Citation
from companion.rules.model.state import Monster, Munchkin
from companion.rules.model.tasks import Due, Resolving
from companion.rules.model.traits import text_of
from companion.rules.shared.card_text.moments import due_now
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.card_text.texts import monster_source
from companion.rules.shared.learning import learn
from companion.rules.shared.play import Play

PLAIN: dict[BadStuff, dict[str, Any]] = {
    "cannot_apply": {"health": -1},
    "hits_1": {"health": -1},
    "hits_2": {"health": -2},
    "levels_1": {"levels": -1},
    "levels_2": {"levels": -2},
    "levels_3": {"levels": -3},
    "death": {"die": True},
}
"""The one-tap answers, as what a clause would do."""


def suffer(play: Play, player: Munchkin, monster: Monster, barred_by: Citation | None = None) -> None:
    """The table confirms it, since a card may come between. What was taught, or else said last time, is preselected.

    Another answer stands in for the monster's own clauses this once. Those of the room and the munchkin still count.
    """
    card, due = play.card(monster), due_now(Scene(play, player, "caught", [monster]))
    is_taught = text_of(card).has("caught")
    kinds: tuple[BadStuff, ...] = ("as_taught", *play.rules.bad_stuff) if is_taught else play.rules.bad_stuff
    choices = tuple(Suffer(bad_stuff=kind) for kind in kinds)
    likely = next((choice for choice in choices if choice.bad_stuff in ("as_taught", card.get(BAD_STUFF))), None)
    topic = prompts.BadStuff(monster, tuple(each.citation for each in due), barred_by)
    answer = play.ask(Prompt(topic, player.colour, choices, likely))
    assert isinstance(answer, Suffer)
    bad_stuff = answer.bad_stuff
    if monster.card and not is_taught and BAD_STUFF.can_be(bad_stuff):
        learn(play.game, play.box, monster.card, {BAD_STUFF.name: bad_stuff})
    if bad_stuff != "as_taught":
        due = [each for each in due if each.citation.source.key != monster.id]
        if "levels" in PLAIN.get(bad_stuff, {}) and player.level == 1 and "cannot_apply" in kinds:
            bad_stuff = "cannot_apply"
        play.emit(events.Suffered(player.colour, bad_stuff))
    if bad_stuff in PLAIN:
        plain = clause("caught", PLAIN[bad_stuff])
        due.append(Due(Citation(monster_source(monster), 0, plain, plain.then), is_told=True))
    play.interrupt(Resolving(player.colour, due, if_nothing="hit" if bad_stuff == "as_taught" else None))
