"""Teach the box: the cards and tiles that wait to be checked. `game` says whose box; `check` opens each in turn."""

from typing import get_args

from markupsafe import Markup

from companion.rules.model import commands as c
from companion.rules.model.facts import NAME, PICTURE
from companion.rules.model.pieces import Mode
from companion.table.drafts import Draft
from companion.table.filling import fill
from companion.words.drafts import draft_name
from web.http.devices import device
from web.pages import query
from web.pages.markup import icon
from web.pages.part import Part, Parts
from web.pages.parts.shown import PhotoButton, photo_button, picture_url, summary
from web.pages.screen import Screen
from web.pages.taps import acts, do, opens
from web.pages.texts import _, ngettext
from web.pages.widgets import Button, Opener


class Queued(Part, template="parts/queued.html", keep=256):
    """The row of one draft."""

    id: str
    picture: str
    look: Markup
    name: str
    summary: str
    doubts: str
    is_busy: bool
    dismiss: Markup


class TeachPanel(Part, template="panels/teach.html", keep=4):
    """`read` of the `total` that wait have been read. `pictured` counts what the box can recognise."""

    games: Parts
    has_camera: bool
    ways: Parts
    read: int
    total: int
    pictured: int
    steps: Parts
    queue: Parts


def present(screen: Screen) -> TeachPanel:
    view, words = screen.view, screen.words
    modes: tuple[Mode, ...] = get_args(Mode)
    mode = query.mode(screen)
    drafts = sorted(view.drafts.of(device()), key=lambda draft: draft.number)
    new = [draft for draft in drafts if not draft.is_known]
    ready = [draft for draft in new if not draft.is_being_read]
    clear = [draft for draft in ready if _is_clear(screen, draft, mode)]
    unclear = [draft for draft in ready if draft not in clear]
    order = (*unclear, *clear, *(draft for draft in drafts if draft not in ready))
    return TeachPanel(
        games=tuple(Button(words.term("mode", m), acts("amend", f"game={m}"), is_on=m == mode) for m in modes),
        has_camera=view.devices.camera in ("ready", "adjusting"),
        ways=(
            photo_button(_("Take a photo"), for_box=True),
            PhotoButton(_("Choose photos"), "box", capture=False),
        ),
        read=len(ready),
        total=len(new),
        pictured=sum(PICTURE.name in facts for facts in view.box.entries.values()),
        steps=_steps(clear, unclear, mode),
        queue=tuple(_queued(screen, draft, mode) for draft in order),
    )


def _is_clear(screen: Screen, draft: Draft, mode: Mode) -> bool:
    """Whether its row says all that would be kept, with no doubt. A tile's arrows and icons need an eye."""
    form = fill(draft, screen.view.box, mode)
    is_named = NAME.name in form.values or form.subject
    return bool(is_named) and not (form.doubtful or form.differing or draft.subject or draft.kind == "room")


def _look(draft: Draft, mode: Mode) -> Markup:
    return opens("shown", id=draft.id) if draft.subject else opens("draft", id=draft.id, game=mode)


def _steps(clear: list[Draft], unclear: list[Draft], mode: Mode) -> Parts:
    steps: list[Part] = []
    if clear:
        label = ngettext("Keep the %(num)s that is clear", "Keep the %(num)s that are clear", len(clear))
        steps.append(
            Button(label, do(c.KeepDrafts(drafts=tuple(d.id for d in clear), game=mode)), icon("check"), "main")
        )
    if unclear:
        label = ngettext("Check %(num)s card", "Check %(num)s, one by one", len(unclear))
        if query.has("check"):
            steps.append(Opener(label, _look(unclear[0], mode), icon("pencil"), "main"))
        else:
            steps.append(Button(label, acts("amend", "check=1"), icon("pencil"), "main"))
    return tuple(steps)


def _queued(screen: Screen, draft: Draft, mode: Mode) -> Queued:
    said, doubts = summary(screen, draft, mode)
    return Queued(
        id=draft.id,
        picture=picture_url(draft),
        look=_look(draft, mode),
        name=draft_name(screen.words, draft),
        summary=_("It is in the box already.") if draft.is_known else _("Reading…") if draft.is_being_read else said,
        doubts=_("Is it this one?") if draft.subject and not draft.is_sure else doubts,
        is_busy=draft.is_being_read,
        dismiss=do(c.DismissDraft(draft=draft.id)),
    )
