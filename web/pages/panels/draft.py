"""A card or tile that was shown, with what was read from it, to be confirmed."""

from functools import partial
from typing import get_args
from urllib.parse import urlencode

from markupsafe import Markup

from companion.rules.model.commands import ConfirmDraft, DismissDraft, DoubtDraft, ShownKind
from companion.rules.model.facts import PICTURE, Known
from companion.rules.model.pieces import Mode
from companion.table.drafts import Draft
from companion.table.filling import Filled, fill
from companion.table.plays import plays
from web.http.devices import device
from web.pages import query
from web.pages.card_form.contents import Contents
from web.pages.card_form.form import card_form
from web.pages.forms import Switch
from web.pages.markup import icon
from web.pages.part import Part, Parts
from web.pages.parts.entries import new_entry
from web.pages.parts.pictures import Picture, picture_of
from web.pages.parts.shown import kind_name, picture_url
from web.pages.screen import Screen
from web.pages.taps import acts, base, completes, do, posts
from web.pages.teaching.said import said
from web.pages.texts import _
from web.pages.widgets import Button, Group

KINDS: tuple[ShownKind, ...] = get_args(ShownKind)
WAYS_IN_THE_FOOT = 2


class DraftPanel(Part, template="panels/draft.html", keep=2):
    """It has no `ways` to be confirmed while it is being read. `remarks` say where the box knows otherwise."""

    title: str
    base: Markup
    remarks: tuple[str, ...]
    body: Part
    dismiss: Markup
    ways: Parts


class Kinds(Part, template="card_form/kinds.html"):
    now: str
    others: Parts
    is_doubted: bool


def present(screen: Screen) -> DraftPanel:
    view = screen.view
    draft = query.found(view.drafts.get(query.text("id"), device()))
    mode = query.mode(screen)
    start, dismiss = base(ConfirmDraft, draft=draft.id, game=mode), do(DismissDraft(draft=draft.id))
    if draft.is_being_read:
        return DraftPanel(_("Reading it…"), start, (), Picture(picture_url(draft)), dismiss, ())
    kind = query.one_of("kind", *KINDS) if query.has("kind") else None
    form = fill(draft, view.box, mode, kind)
    steps = plays(view.position, draft, kind)
    ways = [_way(screen, step, "main grow" if step is steps[0] else "grow") for step in steps]
    first = len(ways) - 1 if 1 < len(ways) <= WAYS_IN_THE_FOOT + 1 else 1
    title = screen.words.subject(form.subject) if form.subject else new_entry(form.listed)
    body = _form(screen, draft, form, mode, Group("grid words", tuple(ways[first:])))
    return DraftPanel(title, start, _remarks(screen, form), body, dismiss, tuple(ways[:first]))


def _way(screen: Screen, step: ConfirmDraft, css: str) -> Button:
    fields = step.model_dump(mode="json", exclude_unset=True, exclude={"type"})
    return Button(screen.words.label(step), completes(**fields), css=css)


def _form(screen: Screen, draft: Draft, form: Filled, mode: Mode, other_ways: Part) -> Part:
    """An entry's arrows are marked on the picture that it has, so that is the one to show."""
    known, game = Known("", form.values), screen.view.game
    kept = picture_of(known) if form.listed == "room" else ""
    source = {"picture": known.get(PICTURE)} if kept else {"draft": draft.id}
    contents = Contents(
        kind=form.listed,
        known=known,
        mode=mode,
        confirms=False,
        is_read=True,
        doubtful=form.doubtful,
        picture=kept or picture_url(draft),
        arrows_at=f"/api/arrow?{urlencode(source)}",
        has_expansion=bool(game and game.has_expansion),
    )
    under: list[Part] = [] if kept else [Button(_("Turn it"), posts(f"/api/drafts/{draft.id}/turn"), icon("redo"))]
    under.append(_kinds(screen, form))
    more: list[Part] = [said(screen, known, form.kind), other_ways]
    if known.get(PICTURE):
        more.append(Switch("new_picture", _("Keep the new picture in place of the old one"), is_on=False))
    if draft.subject:
        more.append(Button(_("It is another one"), do(DoubtDraft(draft=draft.id)) + Markup(' data-after="stay"')))
    return card_form(screen, contents, under=(Group("row fill", tuple(under)),), more=tuple(more))


def _kinds(screen: Screen, form: Filled) -> Kinds:
    label = partial(kind_name, screen.words)
    others = (Button(label(kind), acts("amend", f"kind={kind}"), is_on=kind == form.kind) for kind in KINDS)
    return Kinds(label(form.kind), tuple(others), "kind" in form.doubtful and not query.has("kind"))


def _remarks(screen: Screen, form: Filled) -> tuple[str, ...]:
    words = screen.words
    differences = (
        _(
            "%(fact)s: the box says %(known)s, but this reads as %(read)s.",
            fact=words.fact(name),
            known=words.value(name, form.values.get(name)),
            read=words.value(name, value),
        )
        for name, value in form.differing.items()
    )
    doubts = [_("Check what it says: some of its text was hard to read.")] if "text" in form.doubtful else []
    return *differences, *doubts
