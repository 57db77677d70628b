"""A known card or tile that was shown: its picture, and every way to play it."""

from companion.rules.model import commands as c
from companion.table.actions.cards import next_step
from companion.table.plays import plays
from companion.words.drafts import draft_name
from web.http.devices import device
from web.pages import query
from web.pages.markup import icon, pawn
from web.pages.part import Part, Parts
from web.pages.parts.pictures import Picture, picture
from web.pages.parts.shown import picture_url
from web.pages.screen import Screen
from web.pages.taps import NOTHING, as_json, do, opens
from web.pages.texts import _
from web.pages.widgets import Button


class ShownPanel(Part, template="panels/shown.html"):
    """`pictures` are what was shown and, for a guess, what it was taken for."""

    title: str
    pictures: Parts
    plays: Parts
    others: Parts


def present(screen: Screen) -> ShownPanel:
    view = screen.view
    draft = query.found(view.drafts.get(query.text("id"), device()))
    subject = query.found(draft.subject)
    *ways, keep = plays(view.position, draft)
    buttons = [_way(screen, way) for way in ways or ([] if draft.is_sure else [keep])]
    card = c.PutInPlay(subject=subject)
    if not buttons and view.game and subject.kind == "card" and (step := next_step(screen.play, card)) and step.answers:
        buttons.append(Button(_("Play it"), opens("play", card=as_json(card)), css="big main"))
    others = (
        Button(_("What it says"), opens("entry", subject=subject), icon("pencil"), "aside"),
        Button(_("No, it is a new one"), do(c.DoubtDraft(draft=draft.id)), css="aside"),
    )
    guess = None if draft.is_sure else picture(screen, subject)
    pictures = Picture(picture_url(draft)), *([guess] if guess else [])
    return ShownPanel(draft_name(screen.words, draft), pictures, tuple(buttons), others)


def _way(screen: Screen, way: c.ConfirmDraft) -> Button:
    if way.player:
        return Button(screen.words.label(way), do(way), pawn(screen.play.player(way.player)), f"tinted {way.player}")
    return Button(screen.words.label(way), do(way), NOTHING, "big")
