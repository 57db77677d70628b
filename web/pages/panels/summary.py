"""How the game has gone: a chart of the Levels, and a table."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.rules.model.pieces import Colour
from companion.table import archive
from web.pages.part import Part
from web.pages.screen import Screen
from web.service import service

LEFT, WIDTH, BOTTOM, HEIGHT = 24, 290, 165, 150


class Curve(NamedTuple):
    """`end` is where the colour's shape goes."""

    colour: Colour
    points: str
    end: tuple[float, float]


class Standing(NamedTuple):
    colour: Colour
    name: str
    level: int
    kills: int
    deaths: int
    time: str
    has_won: bool


class SummaryPanel(Part, template="panels/summary.html", keep=2):
    """`grid` has Levels, each with its height."""

    grid: tuple[tuple[int, float], ...]
    turn: int
    curves: tuple[Curve, ...]
    standings: tuple[Standing, ...]


def present(screen: Screen) -> SummaryPanel:
    top, summary = screen.play.top_level, archive.summary(service().table)
    standings, winners = [], screen.game.winners or []
    for player in sorted(screen.game.players, key=lambda player: (player.colour not in winners, -player.level)):
        minutes, seconds = divmod(int(summary.seconds.get(player.colour, 0)), 60)
        name, time = screen.words.player(player.colour), f"{minutes}:{seconds:02}"
        has_won = player.colour in winners
        standings.append(Standing(player.colour, name, player.level, player.kills, player.deaths, time, has_won))
    grid = tuple((level, _height(level, top)) for level in range(top, 0, -(top // 10)))
    return SummaryPanel(grid, screen.game.turn.number, tuple(_curves(screen, summary)), tuple(standings))


def _height(level: int, top: int) -> float:
    return BOTTOM - (level - 1) * HEIGHT / (top - 1)


def _curves(screen: Screen, summary: archive.Summary) -> Iterator[Curve]:
    """Each is set off a little from the others, so that equal Levels can be seen."""
    players, top = screen.game.players, screen.play.top_level
    across = WIDTH / max(1, len(summary.levels) - 1)
    for seat, player in enumerate(players):
        offset = 2 * seat + 1 - len(players)
        points = (
            f"{LEFT + turn * across:.1f},{_height(level, top) + offset:.1f}"
            for turn, levels in enumerate(summary.levels)
            if isinstance(level := levels.get(player.colour), int)
        )
        equals = sum(other.level == player.level for other in players[:seat])
        yield Curve(player.colour, " ".join(points), (308 + 8 * equals, _height(player.level, top) + offset - 7))
