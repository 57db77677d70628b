"""Adding, changing and removing one clause."""

from companion.rules.model import events, refusals
from companion.rules.model.box import Box
from companion.rules.model.commands import Teach
from companion.rules.model.facts import CATALOGUE, TEXT, Known, Subject
from companion.rules.model.sources import Source
from companion.rules.model.state import Game
from companion.rules.model.text import MAX_CLAUSES, Text
from companion.rules.model.traits import text_of
from companion.rules.shared.card_text.texts import card_source
from companion.rules.shared.learning import learn


def teach(command: Teach, game: Game | None, box: Box) -> events.Event:
    """With or without a game. What has no entry in the box keeps its text for as long as it is in play."""
    subject = Subject(box.current(command.subject))
    monsters = [monster for monster in game.all_monsters if monster.subject == subject] if game else []
    cards = [card for card in game.cards if card_source(card).key == subject and not card.subject] if game else []
    source = Source("card", subject, subject)
    if box.has_subject(subject) and TEXT.name in CATALOGUE[subject.kind]:
        learn(game, box, subject, {TEXT.name: _changed(text_of(box[subject]), command)})
    elif monsters:
        for monster in monsters:
            monster.facts[TEXT.name] = _changed(text_of(Known(subject, monster.facts)), command)
    elif cards:
        cards[0].text, source = _changed(cards[0].text, command), card_source(cards[0])
    else:
        raise refusals.NoSuchSubject()
    if game:
        kept = [each.clause for each in game.adjustments if each.id == command.instead_of]
        # "Levels only" is on both fighters, and is kept for both.
        game.adjustments = [
            each
            for each in game.adjustments
            if each.id != command.instead_of and not (each.clause in kept and each.clause.then.counts)
        ]
        if command.instead_of is not None and not kept:
            raise refusals.NoSuchCard()
        game.overruled = [] if command.replaces else game.overruled
    return events.Taught(source, command.clause, command.replaces)


def _changed(text: Text, command: Teach) -> Text:
    clauses, place = list(text), len(text)
    if command.replaces in clauses and command.replaces:
        place = clauses.index(command.replaces)
    elif command.replaces or not command.clause:
        raise refusals.NoSuchClause()
    clauses[place : place + 1] = [command.clause] if command.clause else []
    if len(clauses) > MAX_CLAUSES:
        raise refusals.TooMany(MAX_CLAUSES)
    return Text(clauses)
