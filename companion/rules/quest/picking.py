"""Saying which room or monster was drawn."""

from typing import Literal

from companion.rules.model import events
from companion.rules.model.box import unaccented
from companion.rules.model.commands import Command, Learn, Pick
from companion.rules.model.facts import NAME, Subject
from companion.rules.model.prompts import Prompt, Topic
from companion.rules.shared.learning import TEACHERS, unknown_among
from companion.rules.shared.play import Play


def pick(play: Play, topic: Topic, kind: Literal["room", "monster"], *others: Command) -> Subject:
    """Those in play are not offered, but may be named."""
    in_play = {room.face for room in play.game.rooms} | {monster.card for monster in play.game.monsters}
    spare = [known for known in play.box.of_kind(kind, "quest") if known.subject not in in_play]
    spare.sort(key=lambda known: unaccented(known.get(NAME) or "~"))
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
