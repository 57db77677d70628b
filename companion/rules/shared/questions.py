"""Asking the table for a fact that an outcome depends on."""

from companion.rules.model import events, facts, prompts
from companion.rules.model.commands import Command, EditMonster, SetCharacter, Tell
from companion.rules.model.facts import Facts, Known, Subject, Unknown
from companion.rules.model.pieces import ENTRANCE, ENTRANCE_LINKS, Colour, Link, Side
from companion.rules.model.prompts import Prompt
from companion.rules.model.state import Monster
from companion.rules.shared.card_text.conditions import has_keyword
from companion.rules.shared.learning import learn
from companion.rules.shared.play import Play

WALKS_PLAINLY: Facts = {fact.name: False for fact in (facts.SMASHES, *facts.PASSES.values())}


GAITS = [(speed, False) for speed in facts.SPEED.options] + [(speed, True) for speed in ("normal", "fast", "slow")]


def ask_for(unknown: Unknown, play: Play) -> None:
    """Ask the table for a fact, and keep the answer."""
    game, subject = play.game, Subject(unknown.subject)
    if unknown.fact in facts.SEX_IS.values():
        answer = _ask(play, prompts.Question(subject, unknown.fact, None), *_answers(unknown, Known(subject, {})))
        return play.handle(SetCharacter.model_validate({"player": subject, **answer}))
    if unknown.at and unknown.side:
        question = prompts.Question(subject, unknown.fact, unknown.at, unknown.side, play.room(unknown.at).face)
        answer = _ask(play, question, *_links(play, subject))
        return play.set_link(unknown.at, unknown.side, Link(str(answer["link"])))
    alike = [monster for monster in game.all_monsters if monster.subject == subject]
    monster = next((monster for monster in alike if unknown.fact.name not in monster.facts), None)
    at = monster.at if monster else next((room.at for room in game.rooms if room.face == subject), None)
    known = play.card(monster) if monster else play.box[subject]
    answers, is_first_likely = _answers(unknown, known, has_expansion=game.has_expansion)
    others = _known_monsters(play, monster) if monster and not monster.card and unknown.fact is facts.LEVEL else []
    answer = _ask(play, prompts.Question(subject, unknown.fact, at, monster=monster), answers, is_first_likely, *others)
    if monster and not monster.card:
        for each in alike:
            each.facts = {**answer, **each.facts}
    else:
        learn(game, play.box, subject, answer)
    play.emit(events.Learned(subject, dict(answer)))


def _ask(
    play: Play, question: prompts.Question, answers: list[Facts], is_first_likely: bool, *others: Command
) -> Facts:
    choices = tuple(Tell(subject=question.subject, facts=dict(answer)) for answer in answers)
    player = play.game.fight.main if play.game.fight else play.game.turn.player
    if question.fact in facts.SEX_IS.values():
        player = Colour(question.subject)
    prompt = Prompt(question, player, (*choices, *others), choices[0] if is_first_likely else None)
    return answers[choices.index(play.ask(prompt))]


def _known_monsters(play: Play, monster: Monster) -> list[Command]:
    """Instead of a bare Level, the table may say which monster of the box it is."""
    known = play.box.in_order("monster", play.game.mode)
    return [EditMonster(monster=monster.id, subject=each.subject) for each in known]


def _links(play: Play, key: str) -> tuple[list[Facts], bool]:
    links = [link for link in Link if link != Link.CLUTTERED or (play.game.has_expansion and key not in ENTRANCE_LINKS)]
    if key in ENTRANCE_LINKS and [play.known_link(ENTRANCE, side) for side in Side].count(Link.WALL) >= 3:
        links.remove(Link.WALL)  # The Entrance has a way out.
    return [{"link": str(link)} for link in links], key in ENTRANCE_LINKS


def _answers(unknown: Unknown, known: Known, *, has_expansion: bool = False) -> tuple[list[Facts], bool]:
    """The one-tap answers, and whether the first is likely. Facts that are read off together are told together."""
    fact = unknown.fact

    def news(answer: Facts) -> Facts:
        return {name: value for name, value in answer.items() if name not in known.facts}

    answers: list[Facts] = [{fact.name: value} for value in sorted(fact.options, key=lambda v: v != fact.likely)]
    icons = [*facts.ICON.values(), *(facts.SEX_ICON.values() if has_expansion else ())]
    for family in (icons, facts.BONUS.values()):
        if fact in family and len(none := news({other.name: 0 for other in family})) > 1:
            answers.insert(0, none)
    if fact is facts.SPEED and known.get(facts.CONTRARY) is None:
        answers = [{"speed": speed, "contrary": contrary} for speed, contrary in GAITS]
        if plain := news(WALKS_PLAINLY):
            answers.insert(0, {**answers[0], **plain})
    if fact is facts.TREASURES and isinstance(has_keyword(known, "scary"), Unknown) and not known.get(facts.LEVELS):
        answers = [{**answer, "scary": scary} for scary in (False, True) for answer in answers]
    return answers, fact.likely is not None
