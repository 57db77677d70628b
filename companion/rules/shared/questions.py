"""Asking the table for a fact that an outcome depends on."""

from companion.rules.model import events, facts, prompts
from companion.rules.model.commands import Tell
from companion.rules.model.facts import Facts, Known, Subject, Unknown
from companion.rules.model.pieces import ENTRANCE, ENTRANCE_LINKS, Link, Side
from companion.rules.model.prompts import Prompt
from companion.rules.shared.learning import learn
from companion.rules.shared.play import Play

WALKS_PLAINLY: Facts = {fact.name: False for fact in (facts.SMASHES, *facts.PASSES.values())}


GAITS = [(speed, False) for speed in facts.SPEED.options] + [(speed, True) for speed in ("normal", "fast", "slow")]


def ask_for(unknown: Unknown, play: Play) -> None:
    """Ask the table for a fact, and keep the answer."""
    game, subject = play.game, Subject(unknown.subject)
    if unknown.at and unknown.side:
        question = prompts.Question(subject, unknown.fact, unknown.at, unknown.side, play.room(unknown.at).face)
        answer = _ask(play, question, *_links(play, subject))
        return play.set_link(unknown.at, unknown.side, Link(str(answer["link"])))
    alike = [monster for monster in game.all_monsters if monster.subject == subject]
    monster = next((monster for monster in alike if unknown.fact.name not in monster.facts), None)
    at = monster.at if monster else next((room.at for room in game.rooms if room.face == subject), None)
    known = play.card(monster) if monster else play.box[subject]
    answer = _ask(play, prompts.Question(subject, unknown.fact, at, monster=monster), *_answers(unknown, known))
    if monster and not monster.card:
        for each in alike:
            each.facts = {**answer, **each.facts}
    else:
        learn(game, play.box, subject, answer)
    play.emit(events.Learned(subject, dict(answer)))


def _ask(play: Play, question: prompts.Question, answers: list[Facts], is_first_likely: bool) -> Facts:
    choices = tuple(Tell(subject=question.subject, facts=dict(answer)) for answer in answers)
    player = play.game.fight.main if play.game.fight else play.game.turn.player
    return answers[choices.index(play.ask(Prompt(question, player, choices, choices[0] if is_first_likely else None)))]


def _links(play: Play, key: str) -> tuple[list[Facts], bool]:
    links = list(Link)
    if key in ENTRANCE_LINKS and [play.known_link(ENTRANCE, side) for side in Side].count(Link.WALL) >= 3:
        links.remove(Link.WALL)  # The Entrance has a way out.
    return [{"link": str(link)} for link in links], key in ENTRANCE_LINKS


def _answers(unknown: Unknown, known: Known) -> tuple[list[Facts], bool]:
    """The one-tap answers, and whether the first is likely. Facts that are read off together are told together."""
    fact = unknown.fact

    def news(answer: Facts) -> Facts:
        return {name: value for name, value in answer.items() if name not in known.facts}

    answers: list[Facts] = [{fact.name: value} for value in sorted(fact.options, key=lambda v: v != fact.likely)]
    for family in (facts.ICON, facts.BONUS):
        if fact in family.values() and len(none := news({other.name: 0 for other in family.values()})) > 1:
            answers.insert(0, none)
    if fact is facts.SPEED and known.get(facts.CONTRARY) is None:
        answers = [{"speed": speed, "contrary": contrary} for speed, contrary in GAITS]
        if plain := news(WALKS_PLAINLY):
            answers.insert(0, {**answers[0], **plain})
    if fact is facts.TREASURES and known.get(facts.SCARY) is None:
        answers = [{**answer, "scary": scary} for scary in (False, True) for answer in answers]
    return answers, fact.likely is not None
