"""Finding and renaming the subjects that a game, its events and its stored commands refer to."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.rules.model.events import Event, Opaque
from companion.rules.model.facts import Subject
from companion.rules.model.sources import Source
from companion.rules.model.state import Game
from companion.rules.model.tasks import Belated, Playing, Resolving

Rename = Callable[[Subject], str]
SUBJECT_FIELDS = ("subject", "into")
"""The fields in which commands name a subject."""


def rename_game(game: Game, rename: Rename) -> None:
    """In place."""
    for room in game.rooms:
        room.face = Subject(rename(room.face))
    for monster in game.all_monsters:
        if monster.card:
            monster.card = Subject(rename(monster.card))
    for named in (*game.cards, *(game.fight.one_shots if game.fight else ()), *_sources_in(game)):
        if named.subject:
            named.subject = Subject(rename(named.subject))


def _sources_in(game: Game) -> list[Source]:
    """Each once, though several tasks may share it."""
    sources = [task.source for task in game.agenda if isinstance(task, Playing | Belated)]
    for task in game.agenda:
        if isinstance(task, Resolving):
            sources += [*(due.citation.source for due in task.due), *(loss.source for loss in task.losses)]
    return list({id(source): source for source in sources}.values())


def renamed_event(event: Event, rename: Rename) -> Event:
    """An Opaque event stays as it is."""

    def renamed(value: object) -> object:
        if isinstance(value, list):
            return [*map(renamed, value)]
        if isinstance(value, Source) and value.subject:
            return replace(value, subject=Subject(rename(value.subject)))
        return Subject(rename(value)) if isinstance(value, Subject) else value

    if isinstance(event, Opaque):
        return event
    return type(event)(**{name: renamed(value) for name, value in event.about.items()})


def renamed_command(stored: dict[str, Any], rename: Rename) -> dict[str, Any]:
    """A command as a step keeps it, which another release may have written."""
    named = (field for field in SUBJECT_FIELDS if isinstance(stored.get(field), str))
    return stored | {field: rename(Subject(stored[field])) for field in named}
