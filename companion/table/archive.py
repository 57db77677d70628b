"""Listing the saved games, and summing one up."""

from collections import defaultdict
from typing import NamedTuple

from companion.rules.model import events
from companion.rules.model.pieces import Colour
from companion.rules.model.state import Game
from companion.table.games import saved_ids
from companion.table.table import Table


class SavedGame(NamedTuple):
    """`date` and `time` say when it began, such as 2027-01-02 and 19:42. One from release 0.1.0 has no time."""

    id: int
    date: str
    game: Game
    time: str | None


class Summary(NamedTuple):
    """Everyone's level at the start of each turn and now, and the seconds spent in each player's turns."""

    levels: list[dict[Colour, int]]
    seconds: dict[Colour, float]


def saved_games(table: Table) -> list[SavedGame]:
    """Newest first."""
    with table.writing:
        games = [(number, table.journal.game(number), table.journal.state(number)) for number in saved_ids(table)]
    return [SavedGame(number, record.date, game, record.time) for number, record, game in games if game]


def summary(table: Table) -> Summary:
    """Of the game in play."""
    with table.writing:
        steps, game = table.history(-1), table.view.game
    starts = [event for step in reversed(steps) for event in step.events if isinstance(event, events.TurnStarted)]
    levels = {start.number: start.levels for start in starts}.values()  # A correction restarts a turn.
    seconds: dict[Colour, float] = defaultdict(float)
    for step in steps:
        if step.turn:
            seconds[step.turn] += step.seconds
    return Summary([*levels, {player.colour: player.level for player in game.players}] if game else [], dict(seconds))
