"""The scoreboard. Until the monsters' numbers are known it shows only who fights."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from markupsafe import Markup

from companion.rules.model.commands import PlayCard
from companion.rules.model.pieces import Team
from companion.rules.model.state import Fight
from companion.rules.shared.combat import Score
from companion.table.actions import offered
from companion.words import Words, signed
from web.pages.markup import icon, pawn
from web.pages.part import Part, Parts
from web.pages.parts.dice import die_face
from web.pages.parts.lines import die_line, line
from web.pages.parts.odds import OddsBar, odds_bar
from web.pages.parts.pictures import pictured_standie
from web.pages.screen import Screen
from web.pages.taps import NOTHING, do, opens
from web.pages.texts import _
from web.pages.widgets import Button

QUICK_CARDS = range(1, 6)
BEATEN = {"munchkins": "boot", "monsters": "skull"}
"""Munchkins run away, and monsters are killed."""


class Fighter(Part, template="parts/fighter.html", keep=64):
    """`unrolled` has the colour and name of whoever rolls each die that is still due.

    One that `is_crowded` has too many lines and dice to stand side by side.
    """

    picture: Markup | Part
    name: str
    tap: Markup
    lines: tuple[str, ...]
    dice: Parts
    unrolled: tuple[tuple[str, str], ...]
    is_crowded: bool
    is_adjustable: bool = False


class TeamCard(Part, template="parts/team.html"):
    team: Team
    title: str
    total: str
    unrolled: int
    fighters: Parts
    one_shots: tuple[str, ...]
    quick: Parts


class FightBoard(Part, template="parts/fight.html"):
    teams: tuple[TeamCard, ...]
    odds: OddsBar | None


def scoreboard(screen: Screen) -> FightBoard:
    fight = screen.game.fight
    assert fight
    return FightBoard(tuple(_team(screen, fight, team) for team in get_args(Team)), odds_bar(screen, fight))


def card_button(words: Words, team: Team) -> Button:
    spoken = _("A card for: %(team)s", team=words.term("team", team))
    return Button("…", opens("play", team=team), icon("card"), team, spoken)


def _team(screen: Screen, fight: Fight, team: Team) -> TeamCard:
    words, board = screen.words, screen.view.scoreboard
    score = board and (board.tally.munchkins if team == "munchkins" else board.tally.monsters)
    if score:
        total = str(score.total).replace("-", "−")
    elif fight.outcome:
        total = icon("check" if (fight.outcome == "won") == (team == "munchkins") else BEATEN[team])
    else:
        total = "?"
    cards = (action.command for action in offered(screen.play, "cards", team))
    quick = [
        Button(signed(card.amount), do(card), css="number", spoken=words.label(card))
        for card in cards
        if isinstance(card, PlayCard) and card.amount in QUICK_CARDS
    ]
    return TeamCard(
        team=team,
        title=words.term("team", team),
        total=total,
        unrolled=score.unrolled if score else 0,
        fighters=tuple((_munchkins if team == "munchkins" else _monsters)(screen, fight, score or Score([], []))),
        one_shots=tuple(f"{s.name or ''} {signed(s.amount)}".strip() for s in fight.one_shots if s.team == team),
        quick=(*quick, card_button(words, team)) if quick else (),
    )


def _munchkins(screen: Screen, fight: Fight, score: Score) -> Iterator[Fighter]:
    for player in screen.game.fighters:
        tap = NOTHING if fight.outcome else opens("roll", player=player.colour)
        fighter = _fighter(screen.words, score, player.colour, pawn(player), screen.words.player(player.colour), tap)
        yield replace(fighter, is_adjustable=not fight.outcome)


def _monsters(screen: Screen, fight: Fight, score: Score) -> Iterator[Fighter]:
    for monster in screen.game.foes_at(fight.at) + (fight.killed + fight.defeated if fight.outcome else []):
        name = screen.words.monster(monster)
        name = _("Boss: %(name)s", name=name) if monster.boss else name
        tap = NOTHING if fight.outcome else opens("monster", monster=monster.id)
        yield _fighter(screen.words, score, monster.id, pictured_standie(screen, monster), name, tap)


def _fighter(words: Words, score: Score, owner: str, picture: Markup | Part, name: str, tap: Markup) -> Fighter:
    lines = [line(words, each) for each in score.lines if each.owner == owner and each.source != "one_shot"]
    pools = [pool for pool in score.pools if pool.owner == owner]
    lines += [die_line(words, reason) for pool in pools for reason in pool.reasons]
    dice = (
        Button(
            die_face(words, "d6", value),
            opens("die", owner=owner, index=index),
            css="die",
            spoken=f"{_('Turn a die')}: {value}",
        )
        for pool in pools
        for index, value in enumerate(pool.values)
    )
    unrolled = ((pool.roller, words.player(pool.roller)) for pool in pools for _die in range(pool.unrolled))
    is_crowded = len(lines) > 2 and sum(len(pool.values) + pool.unrolled for pool in pools) > 1
    return Fighter(picture, name, tap, tuple(lines), tuple(dice), tuple(unrolled), is_crowded)
