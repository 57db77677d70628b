"""Text that the companion cannot apply, for showing when it matters."""

from typing import NamedTuple

from companion.rules.model.clauses import Clause
from companion.rules.model.facts import FLAVOUR, NOTE, TEXT, kind_of
from companion.rules.model.sources import Source
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.play import Play


class Note(NamedTuple):
    """The owner's `note` on something in play, or its `idle` clauses, which say what none of their moments can do.

    It `is_left_out` of the sums and odds when no clause stands behind it and it is not marked as flavour.
    """

    source: Source
    note: str | None
    is_left_out: bool
    idle: tuple[Clause, ...] = ()


def notes(play: Play) -> list[Note]:
    """Of the room and the monsters in it; in a fight or a search also of what the munchkins there have in play."""
    game = play.game
    is_rolling = bool(game.fight) or game.is_searching
    found: dict[str, Note] = {}
    for player in game.fighters or [play.current]:
        for source, text, monster, _ in Scene(play, player, "always").texts:
            if source.fact or not (is_rolling or monster or source.kind == "room"):
                continue
            known = play.card(monster) if monster and source.kind == "monster" else play.box[source.subject or ""]
            is_leftover = source.kind == "card" and kind_of(known.subject) != "card"
            note = None if is_leftover else known.get(NOTE)
            is_left_out = bool(note) and not known.facts.get(TEXT.name) and not known.get(FLAVOUR)
            idle = () if source.kind == "card" else tuple(text[number] for number in sorted(text.idle))
            if note or idle:
                found.setdefault(source.subject or source.key, Note(source, note, is_left_out or bool(idle), idle))
    return list(found.values())
