"""What a monster does to a munchkin whom it has caught."""

from companion.rules.model import events, prompts
from companion.rules.model.commands import Suffer
from companion.rules.model.facts import BAD_STUFF
from companion.rules.model.pieces import BadStuff
from companion.rules.model.prompts import Prompt
from companion.rules.model.state import Monster, Munchkin
from companion.rules.shared.death import die, hit
from companion.rules.shared.learning import learn
from companion.rules.shared.play import Play
from companion.rules.shared.stats import lose_levels

HITS: dict[BadStuff, int] = {"cannot_apply": 1, "hits_1": 1, "hits_2": 2}
LEVELS: dict[BadStuff, int] = {"levels_1": 1, "levels_2": 2, "levels_3": 3}


def suffer(play: Play, player: Munchkin, monster: Monster) -> None:
    """The card is on the table, so the table says what it does. What it said last time is preselected."""
    choices = tuple(Suffer(bad_stuff=kind) for kind in play.rules.bad_stuff)
    before = play.card(monster).get(BAD_STUFF)
    likely = next((choice for choice in choices if choice.bad_stuff == before), None)
    answer = play.ask(Prompt(prompts.BadStuff(monster), player.colour, choices, likely))
    assert isinstance(answer, Suffer)
    bad_stuff = answer.bad_stuff
    if monster.card and BAD_STUFF.can_be(bad_stuff):
        learn(play.game, play.box, monster.card, {BAD_STUFF.name: bad_stuff})
    if bad_stuff in LEVELS and player.level == 1 and "cannot_apply" in play.rules.bad_stuff:
        bad_stuff = "cannot_apply"
    play.emit(events.Suffered(player.colour, bad_stuff))
    if bad_stuff in HITS:
        hit(play, player, HITS[bad_stuff])
    elif bad_stuff in LEVELS:
        lose_levels(play, player, LEVELS[bad_stuff])
    elif bad_stuff == "death":
        die(play, player)
