"""Teaching and correcting the box, with or without a game."""

from collections.abc import Callable, Mapping
from typing import Any

from companion.rules.model import events, refusals
from companion.rules.model.box import Box
from companion.rules.model.commands import Command, Forget, Learn, Merge
from companion.rules.model.events import Event
from companion.rules.model.facts import KEYWORDS, NAME, Kind, Known, Subject, Value, fact_named
from companion.rules.model.pieces import Mode
from companion.rules.model.renaming import rename_game
from companion.rules.model.state import Game, Told
from companion.rules.model.text import TextFault


def check_facts(kind: str, changes: Mapping[str, Any], entry: str = "") -> dict[str, Value | None]:
    """The changes as the box keeps them. A refusal of a clause names the `entry`."""
    checked = {}
    for name, written in changes.items():
        fact = fact_named(name, kind)
        try:
            value = fact.tidied(written) if fact and written is not None else written
        except TextFault as fault:
            raise refusals.BadClause(entry or str(changes.get(NAME.name) or kind), fault) from None
        if fact is None or not (value is None or fact.can_be(value)):
            raise refusals.BadFact(fact=name, value="[…]" if isinstance(value, tuple) else value)
        checked[name] = value
    return checked


def unknown_among(facts: Mapping[str, Any], known: Known) -> dict[str, Any]:
    """Those of the facts that the entry lacks."""
    return {name: value for name, value in facts.items() if name not in known.facts}


def choose_subject(box: Box, kind: Kind, subject: str | None, name: str | None, mode: Mode = "quest") -> Subject:
    """A known subject, or else that game's one of that name, or else a new one."""
    if subject is None:
        return Subject(box.named(kind, name, mode))
    if (known := _in_box(box, subject)).kind != kind:
        raise refusals.NoSuchSubject()
    return known


def _in_box(box: Box, subject: str) -> Subject:
    if not box.has_subject(subject):
        raise refusals.NoSuchSubject()
    return Subject(box.current(subject))


def learn(game: Game | None, box: Box, subject: Subject, changes: Mapping[str, Value | None]) -> None:
    """Change the box. A component in play notes what was told of it, in case it was mistaken for another."""
    if game:
        notes = [room.told for room in game.rooms if room.face == subject]
        for told in (*notes, *(monster.told for monster in game.all_monsters if monster.card == subject)):
            for name in changes:
                if name != NAME.name:
                    told.setdefault(name, box[subject].facts.get(name))
    box.learn(subject, changes)


def move_told(box: Box, told: Told, mistaken: Subject, real: Subject) -> Told:
    """Put the mistaken entry back as it was, and fill the real one's gaps. Gives what that one has thus been told."""
    said, known = box[mistaken].facts, box[real].facts
    news = {name: said[name] for name in told if name in said and name not in known}
    box.learn(mistaken, told)
    box.learn(real, news)
    return dict.fromkeys(news)


def _learn(command: Learn, game: Game | None, box: Box) -> Event:
    subject = Subject(box.named(command.kind, None)) if command.subject is None else _in_box(box, command.subject)
    told = {**unknown_among(command.defaults, box[subject]), **command.facts}
    written = {fact: None if value == "" else value for fact, value in told.items()}
    changes = check_facts(subject.kind, written, box[subject].get(NAME) or "")
    if changes.get(KEYWORDS.name) is not None:  # The whole list settles what was asked word by word.
        changes |= {name: None for name in box[subject].facts if name.startswith("keyword_") and name not in changes}
    if box.namesake(subject, {name: value for name, value in changes.items() if value is not None}):
        raise refusals.NameTaken(str(changes.get(NAME.name) or box[subject].get(NAME)))
    learn(game, box, subject, changes)
    return events.Learned(subject, changes)


def _forget(command: Forget, game: Game | None, box: Box) -> Event:
    subject = _in_box(box, command.subject)
    known = box[subject]
    box.forget(subject)
    return events.Forgot(subject, known.get(NAME))


def _merge(command: Merge, game: Game | None, box: Box) -> Event:
    subject, into = _in_box(box, command.subject), _in_box(box, command.into)
    if subject == into or subject.kind != into.kind:
        raise refusals.CannotMerge()
    name = box[subject].get(NAME)
    box.merge(subject, into)
    if game:
        for room in game.rooms:
            room.told = {} if room.face == subject else room.told
        for monster in game.all_monsters:
            monster.told = {} if monster.card == subject else monster.told
        follow_merges(game, box)
    return events.Merged(into, name)


def follow_merges(game: Game, box: Box) -> None:
    """Point the game at the entries that its rooms and monsters have been merged into, perhaps in another game."""
    rename_game(game, box.current)


Teacher = Callable[[Any, Game | None, Box], Event]
TEACHERS: dict[type[Command], Teacher] = {
    Learn: _learn,
    Forget: _forget,
    Merge: _merge,
}
