"""A phone's scoreboard comes in two: what is read and tapped stays put at the top, and what grows goes below."""

from dataclasses import replace

from web.pages.part import Parts
from web.pages.parts.fight import FightBoard
from web.pages.widgets import Group


def split_off_bar(stage: Parts) -> tuple[Group | None, Parts]:
    """The totals and card buttons of the fight on this stage, if there is one, and the stage without them."""
    board = next((part for part in stage if isinstance(part, FightBoard)), None)
    if not board:
        return None, stage
    tops = tuple(replace(team, fighters=(), one_shots=()) for team in board.teams)
    rest = replace(board, teams=tuple(replace(team, total="", quick=()) for team in board.teams), odds=None)
    bar = Group("fight", (*tops, board.odds) if board.odds else tops)
    return bar, tuple(rest if part is board else part for part in stage)
