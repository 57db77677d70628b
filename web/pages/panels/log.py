"""Who did what, newest first, a page at a time."""

from typing import NamedTuple

from companion.rules.model.pieces import Colour
from companion.storage import Step
from companion.words import Words
from web.pages import query
from web.pages.part import Part
from web.pages.parts.bars import UndoButtons, undo
from web.pages.screen import Screen
from web.service import service

PAGE = 40
LATEST = 2**62


class LogLine(NamedTuple):
    """One step. Each of its `lines` says whether it begins a turn."""

    number: int
    lines: tuple[tuple[str, bool], ...]
    who: Colour | None
    name: str
    via: str


class LogPanel(Part, template="panels/log.html", keep=2):
    undo: UndoButtons | None
    records: tuple[LogLine, ...]
    has_more: bool


def present(screen: Screen) -> LogPanel:
    query.found(screen.view.game)
    before = query.number("before") if query.has("before") else LATEST
    records = tuple(_record(screen.words, step) for step in service().table.history(PAGE, before))
    return LogPanel(undo(screen) if before == LATEST else None, records, len(records) == PAGE)


def _record(words: Words, step: Step) -> LogLine:
    lines = tuple((words.event(event), event.kind == "turn_started") for event in step.events)
    name = words.player(step.who) if step.who else ""
    return LogLine(step.number, lines or ((words.step(step), False),), step.who, name, words.term("via", step.via))
