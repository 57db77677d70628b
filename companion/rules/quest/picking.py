"""Saying which room or monster was drawn."""

from typing import Literal

from companion.rules.model import events
from companion.rules.model.commands import Command, Learn, Pick
from companion.rules.model.facts import Subject
from companion.rules.model.prompts import Prompt, Topic
from companion.rules.shared.learning import TEACHERS, unknown_among
from companion.rules.shared.play import Play


def pick(play: Play, topic: Topic, kind: Literal["room", "monster"], *others: Command) -> Subject:
    """Those in play are not offered, but may be named."""
    in_play = play.game.on_the_board
    spare = [known for known in play.box.in_order(kind, "quest") if known.subject not in in_play]
    new = Pick(kind=kind)
    choices = (new, *(Pick(kind=kind, subject=known.subject) for known in spare), *others)
    answer = play.ask(Prompt(topic, play.game.turn.player, choices, new))
    assert isinstance(answer, Pick)
    subject = Subject(answer.subject or play.box.named(kind, answer.name, "quest"))
    if news := unknown_among(answer.facts, play.box[subject]):
        TEACHERS[Learn](Learn(subject=subject, facts=news), play.game, play.box)
    return subject


def point_out_twin(play: Play, face: Subject) -> None:
    """Each face is printed once, so one of two such rooms was probably mistaken."""
    if sum(room.face == face for room in play.game.rooms) > 1:
        play.emit(events.LaidTwice(face))
