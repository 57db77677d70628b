"""A card or tile that was shown, while it waits for a tap; and the button that takes a photo of one."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from markupsafe import Markup

from companion.rules.model import commands as c
from companion.rules.model.facts import CATALOGUE, TEXT, Known
from companion.rules.model.pieces import Mode
from companion.table.drafts import EVERYONE, Draft
from companion.table.filling import Filled, fill, plain
from companion.table.plays import Offer, asked_for, offer_among
from companion.words import Words
from web.pages.markup import art, icon
from web.pages.part import Part, Parts
from web.pages.parts.answers import Choices, Hint
from web.pages.parts.choices import choice
from web.pages.screen import Screen
from web.pages.taps import do, opens
from web.pages.texts import _, ngettext
from web.pages.widgets import Button, Group, Opener, Run

MOST_PLAYS_IN_SIGHT = 2
UNLISTED = ("name", "game", "kind", "picture", "marks", "note", "flavour", "text", "deal")
SELF_EVIDENT = ("keywords", "slot", "speed")


class PhotoButton(Part, template="parts/photo_button.html"):
    """With no `label` it is only an icon. Without `capture`, a phone also offers the photos that it has."""

    label: str
    purpose: str = "play"
    css: str = ""
    capture: bool = True


def photo_button(label: str, *, for_box: bool = False) -> PhotoButton:
    return PhotoButton(label, "box" if for_box else "play", "main")


def picture_url(draft: Draft) -> str:
    return f"/api/drafts/{draft.id}/picture?v={crc32(draft.jpeg)}"


class Shown(Part, template="parts/shown.html"):
    """A question is worded by the prompt above it, and anything else by `text`. `look` opens the picture."""

    picture: str
    look: Markup
    text: str
    summary: str
    doubts: str
    is_private: bool
    is_busy: bool
    dismiss: Markup
    buttons: Parts


def kind_name(words: Words, kind: str) -> str:
    return {"room": _("Room"), "monster": _("Monster")}.get(kind) or words.term("card_kind", kind)


def summary(screen: Screen, draft: Draft, mode: Mode) -> tuple[str, str]:
    """What it is in a few words, and what deserves a look."""
    if draft.is_being_read or (draft.stage == "unread" and not draft.subject):
        return "", ""
    words, form = screen.words, fill(draft, screen.view.box, mode)
    said = [kind_name(words, form.kind), *_numbers(words, form)]
    marked = [words.fact(name) for name in sorted({*form.doubtful, *form.differing})]
    text = Known(form.listed, form.values).get(TEXT) or ()
    sentences = " ".join([", ".join(said) + ("." if text else ""), *map(words.clause, text)])
    return sentences, _("Check: %(facts)s", facts=", ".join(marked)) if marked else ""


def _numbers(words: Words, form: Filled) -> Iterator[str]:
    """Each fact that is not plain, so that nothing is kept unseen."""
    usual = plain(form.kind, words.view.mode)
    for name in (name for name in CATALOGUE[form.listed] if name in form.values):
        value = form.values[name]
        if name not in UNLISTED and not name.startswith("arrow_") and value != usual.get(name):
            said = words.value(name, value)
            yield words.fact(name) if value is True else said if name in SELF_EVIDENT else f"{words.fact(name)} {said}"


def _shown(screen: Screen, offer: Offer) -> Shown:
    draft, is_private = offer.draft, offer.draft.owner != EVERYONE
    said, doubts = summary(screen, draft, screen.view.mode)
    return Shown(
        picture=picture_url(draft),
        look=opens("shown", id=draft.id) if draft.subject else opens("draft", id=draft.id),
        text="" if offer is screen.view.question else screen.words.offer(offer),
        summary=said,
        doubts=doubts,
        is_private=is_private,
        is_busy=offer.reason == "reading",
        dismiss=do(c.DismissDraft(draft=draft.id)),
        buttons=_buttons(screen, offer),
    )


def _buttons(screen: Screen, offer: Offer) -> Parts:
    draft = offer.draft
    ways = [step for step in offer.steps if isinstance(step, c.ConfirmDraft)]
    plays = [way for way in ways if way.play] or ways
    in_sight = plays if len(plays) <= MOST_PLAYS_IN_SIGHT else plays[:1]
    is_own = draft.owner != EVERYONE
    buttons: list[Part] = [choice(screen, way, css="main" if is_own and way is plays[0] else "") for way in in_sight]
    if others := _other_players(screen, plays, in_sight):
        buttons, in_sight = [*buttons, others], plays
    if offer.reason == "new":
        form = opens("draft", id=draft.id)
        buttons.append(Opener(_("Check it"), form, icon("pencil"), "" if is_own else "table-only"))
        buttons += [] if is_own else [Button(_("Check it"), form, icon("pencil"), "phone-only")]
    elif offer.reason == "unsure":
        buttons.append(choice(screen, c.DoubtDraft(draft=draft.id)))
    if draft.subject and (len(in_sight) < len(plays) or not plays):
        buttons.append(Button(_("More…"), opens("shown", id=draft.id)))
    return tuple(buttons)


def _other_players(screen: Screen, plays: Sequence[c.ConfirmDraft], in_sight: Sequence[c.ConfirmDraft]) -> Group | None:
    """Where the ways differ only in on whom it is played, each other player is a pawn to tap."""
    rest = plays[len(in_sight) :]
    if not rest or len({way.player for way in plays} - {None}) < len(plays):
        return None
    pawns = (choice(screen, way, art(f"pawn-{way.player}", "pawn"), f"tinted {way.player}", short="") for way in rest)
    return Group("row fill on-whom", tuple(pawns))


def _waiting(drafts: Sequence[Draft], offer: Offer | None) -> Parts:
    count = sum(not draft.is_known and not (offer and draft is offer.draft) for draft in drafts)
    label = ngettext("%(num)s card waits to be checked", "%(num)s cards wait to be checked", count)
    return (Button(label, opens("teach"), icon("chest"), "aside"),) if count else ()


def from_the_tray(screen: Screen, choices: Choices) -> Part:
    """Takes the choices that are about it. With none, it says that the prompt can be answered by showing."""
    view, offer = screen.view, screen.view.offer
    choices.take(c.ConfirmDraft, c.DoubtDraft, c.DismissDraft)
    parts: Parts = (_shown(screen, offer),) if offer else ()
    if not offer and asked_for(view.position) and view.prompt.kind != "kick_open_the_door":
        hint = (Hint(_("Or lay it in the tray.")),) if view.devices.camera == "ready" else ()
        parts = (*hint, PhotoButton(_("Photograph it"), css="phone-only"))
    return Run((*parts, *_waiting(view.drafts.of(EVERYONE), offer)))


def hand(screen: Screen, device: str) -> Markup:
    """What one phone has photographed. No other page may be sent any of it."""
    view = screen.view
    own = [draft for draft in view.drafts.of(device) if draft.owner != EVERYONE]
    offer = offer_among(view.position, own, view.revisions.prompt)
    parts: Parts = (_shown(screen, offer),) if offer else ()
    return Group("paper stack hand", (*parts, *_waiting(own, offer))).__html__()
