"""The one thing that is waited for, and every way to answer it."""

from companion.rules.model import commands as c
from web.pages.markup import icon
from web.pages.part import Part, Parts
from web.pages.parts.aids import aids
from web.pages.parts.answers import Choices, answers
from web.pages.parts.cursor import cursor
from web.pages.parts.proposal import proposal
from web.pages.parts.shown import from_the_tray
from web.pages.parts.tray import tray
from web.pages.screen import Screen
from web.pages.taps import do, opens
from web.pages.texts import _
from web.pages.widgets import Button, Group, Remark, tinted

LONG_PROMPT = 52
"""Letters beyond which a prompt is set in smaller type."""


class Heading(Part, template="parts/prompt.html"):
    """The prompt. `began` is its revision, and `dice` how many the asked player has still to roll."""

    text: str
    is_long: bool
    player: str
    turn: int | str
    kind: str
    began: int
    dice: int
    has_countdown: bool


class Ask(Part, template="parts/ask.html"):
    """A phone keeps `answers` for the player who is `asked`. Anyone may use the `extras`."""

    heading: Heading
    cursor: Part | None
    key: str
    proposal: Part | None
    shown: Part
    asked: str
    answers: Parts
    aids: Part | None
    extras: Part | None
    tray: Part | None


def ask(screen: Screen) -> Ask:
    view, choices = screen.view, Choices(screen.view.choices)
    seen, extras = proposal(screen, choices), _fight_extras(screen, choices)
    return Ask(
        heading=_heading(screen),
        cursor=cursor(screen),
        key=f"{view.revisions.game}.{view.prompt.kind}",
        proposal=seen,
        shown=from_the_tray(screen, choices),
        asked=screen.words.player(view.prompt.player) if view.prompt.player else "",
        answers=answers(screen, choices),
        aids=aids(screen),
        extras=extras,
        tray=tray(),
    )


def _heading(screen: Screen) -> Heading:
    view, text = screen.view, screen.words.prompt()
    prompt, fight = view.prompt, view.game and view.game.fight
    return Heading(
        text=text,
        is_long=len(text) > LONG_PROMPT,
        player=prompt.player or "",
        turn=view.game.turn.number if view.game else "",
        kind=prompt.kind,
        began=view.revisions.prompt,
        dice=prompt.dice.count if prompt.dice else 0,
        has_countdown=bool(prompt.kind == "roll_munchkins" and fight and not fight.dice),
    )


def _fight_extras(screen: Screen, choices: Choices) -> Group | None:
    """Cards are played on the scoreboard. So is one of several monsters told to ignore you."""
    if not any(isinstance(command, c.Announce | c.Resolve) for command in choices.left):
        return None
    choices.take(c.PlayCard)
    if len(ignores := choices.take(c.Ignore)) == 1:
        choices.left += ignores
    board, helpers = screen.view.scoreboard, []
    for invite in choices.take(c.Invite):
        if invite.player:
            odds = board.with_helper.get(invite.player) if board and board.odds.to_be_sure else None
            label = screen.words.label(invite)
            helpers.append(
                tinted(invite.player, Remark(label, screen.own.helper_odds(odds)) if odds else label, do(invite))
            )
    adjust = Button(
        "±", opens("roll", player=screen.view.prompt.player), css="phone-only", spoken=_("Adjust this roll")
    )
    return Group("extras", (*helpers, adjust, Button(_("More…"), opens("fight"), icon("sword"))))
