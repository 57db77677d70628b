"""The commands about drafts, and their arrival. Each is called with the writer's lock held."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.rules.engine import apply
from companion.rules.model import commands, refusals
from companion.rules.model.commands import Command, ConfirmDraft, KeepDrafts
from companion.rules.model.facts import PICTURE
from companion.storage import Edit
from companion.storage.entries import picture_name
from companion.table.drafts import EVERYONE, Draft, Drafts
from companion.table.plays import answer, asked_for, confirmed, is_in_play, plays
from companion.table.writer import Sender, Writer

CAMERA = Sender("camera")


def _publish(writer: Writer, drafts: Drafts, sender: Sender = CAMERA) -> None:
    """The revision moves only for what everyone may see, so that it tells nothing of anyone's hand."""
    if drafts.of(EVERYONE) != writer.view.drafts.of(EVERYONE):
        writer.save(Edit(), sender)
    elif sender.id:
        writer.journal.save(Edit(receipt=sender.id))
    writer.show(revisions=writer.journal.revisions, drafts=drafts)


def arrive(writer: Writer, shown: Sequence[Draft], seen: int | None = None) -> None:
    """Take the drafts of one look. A phone's answers the prompt only if that was up at the revision `seen`.

    Raises Refusal.
    """
    view, owner = writer.view, shown[0].owner
    again = {draft.subject for draft in shown if draft.is_known}

    def is_superseded(old: Draft) -> bool:
        is_past = old.owner == owner and old.is_known and not old.is_lying
        return is_past and (old.subject in again or len(plays(view.position, old)) == 1)

    earlier = view.drafts.without(is_superseded).with_room_for(owner, len(shown), is_anonymous=shown[0].is_anonymous)
    shown = [replace(draft, shown_at=view.revision) for draft in shown]
    _publish(writer, Drafts((*shown, *earlier.all)))
    if owner == EVERYONE:
        answer_from_tray(writer)
    # Rooms and Quest's monsters are never in anyone's hand, so that answering with one gives no secret away.
    elif seen is not None and seen >= view.revisions.prompt and view.game and view.game.mode == "quest":
        _answer_with(writer, shown, Sender("phone", shown[0].holder))


def answer_from_tray(writer: Writer) -> None:
    """Answer prompts with the known cards and tiles that lie in the tray and have not counted yet."""
    while _answer_with(writer, [draft for draft in writer.view.drafts.of(EVERYONE) if draft.is_lying], CAMERA):
        pass


def _answer_with(writer: Writer, drafts: Sequence[Draft], sender: Sender) -> bool:
    """Only if one alone could be meant, it is sure, and it is not on the board already."""
    position, kind = writer.view.position, asked_for(writer.view.position)
    if not kind or not position.game:
        return False

    def could_be_meant(draft: Draft) -> bool:
        if draft.is_known and draft.subject:
            return bool(answer(position, position.box[draft.subject]))
        return draft.kind == kind or (draft.stage != "read" and (draft.kind == "room") == (kind == "room"))

    match [draft for draft in drafts if not draft.is_for_box and could_be_meant(draft)]:
        case [Draft(is_known=True, subject=str(subject)) as draft] if not is_in_play(position.game, subject):
            with suppress(refusals.Refusal):
                confirm(writer, ConfirmDraft(draft=draft.id), sender)
                return True
    return False


def change(writer: Writer, draft_id: str, changes: Mapping[str, Any]) -> None:
    """Set fields of a draft, unless it has gone meanwhile."""
    changed = [replace(draft, **changes) for draft in writer.view.drafts.all if draft.id == draft_id]
    if changed:
        _publish(writer, writer.view.drafts.with_changed(changed))


def confirm(writer: Writer, command: ConfirmDraft, sender: Sender) -> None:
    """Teach the box a draft and play it, as one step."""
    draft = writer.view.drafts.need(command.draft)
    moves = confirmed(writer.view.position, draft, command).commands
    _record(writer, [draft], moves, sender)


def keep(writer: Writer, command: KeepDrafts, sender: Sender) -> None:
    """Teach the box several drafts as one step, playing none."""
    drafts = [writer.view.drafts.need(draft_id) for draft_id in dict.fromkeys(command.drafts)]
    position, moves = writer.view.position, list[Command]()
    for draft in drafts:
        learn = confirmed(position, draft, ConfirmDraft(draft=draft.id, game=command.game, play=False)).learn
        if learn:
            position = position._replace(box=apply(None, position.box, [learn]).box)
            moves.append(learn)
    _record(writer, drafts, moves, sender)


def _record(writer: Writer, drafts: Sequence[Draft], moves: Sequence[Command], sender: Sender) -> None:
    view = writer.view
    left = view.drafts.without(lambda draft: draft in drafts)
    if not moves:
        return _publish(writer, left, sender)
    named = {move.facts.get(PICTURE.name) for move in moves if isinstance(move, commands.Learn)}
    pictures = {name: draft.jpeg for draft in drafts if (name := picture_name(draft.jpeg)) in named}
    writer.record(moves, apply(view.game, view.box, moves), sender, edit=Edit(pictures=pictures), drafts=left)


def doubt(writer: Writer, draft_id: str, sender: Sender) -> None:
    """Take a draft for a new card instead of the one that it was recognised as."""
    draft = writer.view.drafts.need(draft_id)
    as_new = replace(draft, subject=None, is_sure=False, stage="read" if draft.stage == "read" else "waiting")
    _publish(writer, writer.view.drafts.with_changed([as_new]), sender)


def dismiss(writer: Writer, draft_id: str, sender: Sender) -> None:
    gone = writer.view.drafts.need(draft_id)
    _publish(writer, writer.view.drafts.without(lambda draft: draft is gone), sender)
