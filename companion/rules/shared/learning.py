"""Learning the box: the question for each unknown fact, and the corrections."""

from collections.abc import Mapping

from companion.rules.model import facts
from companion.rules.model.box import Box, fold
from companion.rules.model.commands import Forget, Learn, Tell
from companion.rules.model.facts import CATALOGUE, Facts, Kind, Known, Unknown, Value, kind_of
from companion.rules.model.outcomes import Event, Prompt, Refusal
from companion.rules.model.pieces import ENTRANCE, ENTRANCE_LINKS, Link, Side
from companion.rules.shared.play import Play

WALKS_PLAINLY: Facts = {fact.name: False for fact in (facts.SMASHES, *facts.PASSES.values())}
GAITS = [(speed, False) for speed in facts.SPEED.options] + [(speed, True) for speed in ("normal", "fast", "slow")]


def ask_for(unknown: Unknown, play: Play) -> None:
    """Ask the table for a fact, and keep the answer."""
    game = play.game
    about = {"subject": unknown.subject, "fact": unknown.fact.name, "at": unknown.at, "side": unknown.side}
    taken_out = (*game.fight.killed, *game.fight.defeated) if game.fight else ()
    alike = [monster for monster in (*game.monsters, *taken_out) if monster.subject == unknown.subject]
    monster = next((monster for monster in alike if unknown.fact.name not in monster.facts), None)
    if unknown.at:
        about["room"] = play.face(unknown.at).subject
        answers, likely = _links(play, unknown.subject)
    else:
        about["at"] = monster.at if monster else next((r.at for r in game.rooms if r.face == unknown.subject), None)
        answers, likely = _answers(unknown, play.card(monster) if monster else play.box[unknown.subject])
    choices = tuple(Tell(subject=unknown.subject, facts=dict(answer)) for answer in answers)
    player = game.fight.main if game.fight else game.turn.player
    told = play.ask(Prompt("question", player, choices, choices[0] if likely else None, about=about))
    answer = answers[choices.index(told)]
    if unknown.at and unknown.side:
        play.set_link(unknown.at, unknown.side, Link(str(answer["link"])))
        return
    if monster and not monster.card:
        for each in alike:
            each.facts = {**answer, **each.facts}
    else:
        play.box.learn(unknown.subject, answer)
    play.tell("learned", subject=unknown.subject, facts=dict(answer))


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


def check_facts(kind: str, changes: Mapping[str, Value | None]) -> None:
    for name, value in changes.items():
        fact = CATALOGUE[kind].get(name)
        if fact is None or not (value is None or fact.can_be(value)):
            raise Refusal("bad_fact", fact=name, value=value)


def choose_subject(box: Box, kind: Kind, subject: str | None, name: str | None) -> str:
    """A known subject, or else the one of that name, or else a new one."""
    if subject is None:
        return box.named(kind, name)
    if kind_of(subject) != kind or not box.has_subject(subject):
        raise Refusal("no_such_subject")
    return subject


def teach(command: Learn | Forget, box: Box) -> Event:
    """Correct the box, with or without a game."""
    if command.subject is not None and not box.has_subject(command.subject):
        raise Refusal("no_such_subject")
    if isinstance(command, Forget):
        name = box.entries.pop(command.subject, {}).get("name")
        return Event("forgot", {"subject": command.subject, "name": name})
    subject = command.subject or box.named(command.kind, None)
    changes = {fact: None if value == "" else value for fact, value in command.facts.items()}
    check_facts(kind_of(subject), changes)
    if name := changes.get("name"):
        for other in box.of_kind(kind_of(subject)):
            if other.subject != subject and fold(other.get(facts.NAME) or "") == fold(str(name)):
                raise Refusal("name_taken", name=name)
    box.learn(subject, changes)
    return Event("learned", {"subject": subject, "facts": changes})
