"""A fight's chances, and what winning it brings."""

from companion.rules.model.state import Fight
from companion.rules.shared.odds import Odds
from companion.words import signed
from web.pages.part import Part
from web.pages.screen import Screen
from web.pages.texts import _, ngettext


class OddsBar(Part, template="parts/odds.html"):
    """`percent` is None once no die is left to roll. It `leaves_out` a note that has no clause behind it."""

    percent: int | None
    verdict: str
    css: str
    to_be_sure: str
    is_boss: bool
    reward: str
    helper_reward: str
    leaves_out: bool


def share(some: int, outcomes: int) -> int:
    """In percent, rounded, but never to 0 or 100 unless it is exactly that."""
    rounded = round(100 * some / outcomes)
    return rounded if some in (0, outcomes) else min(99, max(1, rounded))


def percent(odds: Odds) -> int:
    return share(odds.wins, odds.outcomes)


def search_odds(screen: Screen) -> str:
    """Empty while they depend on a fact that is not known yet."""
    if not (search := screen.view.search):
        return ""
    chance = _("%(chance)s for a monster", chance=f"{share(search.monsters, search.outcomes)}%")
    odds = _("A monster is certain!") if search.monsters == search.outcomes else chance
    return f"{odds} ({_('without the note')})" if leaves_out_a_note(screen) else odds


def leaves_out_a_note(screen: Screen) -> bool:
    return any(note.is_left_out for note in screen.view.notes)


def to_win(odds: Odds) -> str:
    return _("%(chance)s to win", chance=f"{percent(odds)}%")


def odds_bar(screen: Screen, fight: Fight) -> OddsBar | None:
    if not (board := screen.view.scoreboard):
        return None
    odds, reward, helper = board.odds, "", ""
    if board.reward:
        treasures = ngettext("%(num)s Treasure", "%(num)s Treasures", board.reward.treasures)
        reward = f"{_levels(board.reward.levels)}, {treasures}"
        if board.reward.helper_levels:
            helper = f"{screen.words.player(fight.helper)}: {_levels(board.reward.helper_levels)}"
    to_be_sure = signed(odds.to_be_sure) if odds.to_be_sure and not fight.dice else ""
    shown = percent(odds) if odds.outcomes > 1 else None
    leaves_out = leaves_out_a_note(screen)
    return OddsBar(
        shown, *_verdict(screen, fight, odds), to_be_sure, screen.play.is_boss_here, reward, helper, leaves_out
    )


def _levels(count: int) -> str:
    return ngettext("%(num)s level", "%(num)s levels", count)


def _verdict(screen: Screen, fight: Fight, odds: Odds) -> tuple[str, str]:
    """Without dice there is no moment after which the lead is settled."""
    if odds.outcomes > 1:
        return to_win(odds), ""
    if odds.wins:
        return _("The munchkins win") if fight.dice else _("Winning so far"), "won"
    if screen.view.prompt.kind == "tie":
        return _("A tie"), ""
    return _("The monsters win") if fight.dice else _("Losing so far"), "lost"
