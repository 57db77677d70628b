"""Adding another box's entries to ours, without making two of one component."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.rules.model.box import Box, name_key
from companion.rules.model.facts import MARKS, NAME, PICTURE, SINGLES, Facts, Value, kind_of
from companion.storage.entries import MAX_IDS

TELLING = 6
"""So many facts, all alike, make two unnamed entries one although their ids differ."""


class Arrival(NamedTuple):
    """An entry of a file. One of version 1 has no `ids`."""

    kind: str
    facts: Facts
    ids: tuple[str, ...] = ()
    jpeg: bytes | None = None


class Conflict(NamedTuple):
    """The box and an imported file disagree. The box keeps `ours`."""

    subject: str
    fact: str
    ours: Value
    theirs: Value


class Merged(NamedTuple):
    """The new box, our subject for each arrival, the conflicts, and the pictures that the box has taken, by name."""

    box: Box
    subjects: list[str]
    conflicts: list[Conflict]
    pictures: dict[str, bytes]


def merge(ours: Box, arrivals: Sequence[Arrival]) -> Merged:
    """An arrival is one of our entries if they share an id, or else a name, or else as far as their facts can tell."""
    box, ids = ours.copy(), dict(ours.ids)
    names = {key: subject for subject, facts in box.entries.items() if (key := name_key(kind_of(subject), facts))}
    found = _identify(box, arrivals, names)
    found |= _pair_by_facts(box, arrivals, found)
    subjects, conflicts, pictures = [], [], {}
    for place, (kind, facts, their_ids, jpeg) in enumerate(arrivals):
        key = name_key(kind, facts)
        subject = found.get(place) or names.get(key) or box.add(kind)
        subjects.append(subject)
        known, facts = box[subject].facts, dict(facts)
        if key in names:  # It has that name already, or another entry does.
            del facts[NAME.name]
        elif key and NAME.name not in known:
            names[key] = subject
        if jpeg and PICTURE.name not in known:
            pictures[str(facts[PICTURE.name])] = jpeg
        else:
            facts.pop(MARKS.name, None)  # They are places on a picture that is not taken.
        differing = (name for name, value in facts.items() if name != PICTURE.name and known.get(name, value) != value)
        conflicts += [Conflict(subject, name, known[name], facts[name]) for name in differing]
        box.learn(subject, {**facts, **known})
        if subject != kind and (joined := tuple(dict.fromkeys((*ids.get(subject, ()), *their_ids)))[:MAX_IDS]):
            ids[subject] = joined
    return Merged(replace(box, ids=ids), subjects, conflicts, pictures)


def _identify(box: Box, arrivals: Sequence[Arrival], names: Mapping[str, str]) -> dict[int, str]:
    """Our subject for each arrival that an id or a name settles. An id that was copied within the file counts once."""
    by_id = {(kind_of(subject), each): subject for subject, ids in box.ids.items() for each in ids}
    found = {place: arrival.kind for place, arrival in enumerate(arrivals) if arrival.kind in SINGLES}
    namesakes = [names.get(name_key(arrival.kind, arrival.facts)) for arrival in arrivals]
    for place in sorted(range(len(arrivals)), key=lambda place: not namesakes[place]):
        kind, ids = arrivals[place].kind, arrivals[place].ids
        same = [box.current(by_id.pop((kind, each))) for each in ids if (kind, each) in by_id]
        alive = [subject for subject in same if subject in box.entries]
        if subject := namesakes[place] if namesakes[place] in same else next(iter(alive), namesakes[place]):
            found[place] = subject
        elif same:  # It was forgotten, and the saved games that have it get it back.
            found[place] = same[0]
    return found


def _pair_by_facts(box: Box, arrivals: Sequence[Arrival], found: Mapping[int, str]) -> dict[int, str]:
    """Our subject for as many unnamed arrivals as can be given one each, of those that they could be."""
    taken = set(found.values())
    free = sorted((subject for subject in box.entries if subject not in taken), key=lambda s: len(box.entries[s]))
    having: dict[tuple[str, str, str], set[str]] = {}
    for subject in free:
        for name, value in box.entries[subject].items():
            having.setdefault((kind_of(subject), name, repr(value)), set()).add(subject)
    order = {subject: place for place, subject in enumerate(free)}
    candidates: dict[int, list[str]] = {}
    for place, (kind, facts, ids, _) in enumerate(arrivals):
        if place in found or NAME.name in facts or not facts or (ids and len(facts) < TELLING):
            continue
        fitting = set.intersection(*(having.get((kind, name, repr(value)), set()) for name, value in facts.items()))
        if ids:  # Only a file without ids may be our own from before the entry learned more.
            fitting = {subject for subject in fitting if len(box.entries[subject]) == len(facts)}
        candidates[place] = sorted(fitting, key=order.__getitem__)
    return _most_pairs(dict(sorted(candidates.items(), key=lambda item: -len(arrivals[item[0]].facts))))


def _most_pairs(candidates: Mapping[int, list[str]]) -> dict[int, str]:
    """A maximum matching, by augmenting paths: one that is paired already moves on if it has another candidate."""
    pairs: dict[int, str] = {}
    holders: dict[str, int] = {}
    exhausted: set[str] = set()
    for start in candidates:
        reached_from: dict[str, int] = {}
        queue, free = deque([start]), None
        while queue and not free:
            place = queue.popleft()
            for subject in candidates[place]:
                if subject not in reached_from and subject not in exhausted:
                    reached_from[subject] = place
                    if subject not in holders:
                        free = subject
                        break
                    queue.append(holders[subject])
        if not free:
            exhausted.update(reached_from)
        while free:
            place = holders[free] = reached_from[free]
            pairs[place], free = free, pairs.get(place)
    return pairs
