"""Takes commands from every source, one at a time."""

import secrets
from collections.abc import Sequence
from typing import Any

from companion.rules.model import commands, refusals
from companion.rules.model.commands import Command
from companion.storage import Edit, Journal, Step
from companion.storage.entries import picture_name
from companion.table import dice, games, showing, transfers
from companion.table.drafts import Draft
from companion.table.proposals import Proposal
from companion.table.throws import Doubt, SeenDie
from companion.table.view import View
from companion.table.writer import Sender, Writer, unpacked

CODE_LETTERS = "ACDEFHJKLMNPRTUVWXY34679"


class Table(Writer):
    """What the pages, the API and the devices use, from any thread."""

    def __init__(self, journal: Journal, code: str | None = None) -> None:
        super().__init__(journal)
        if not self.show(code=code or journal.setting("code") or "").code:
            self.change_code()

    def submit(self, command: Command, sender: Sender = Sender()) -> View:  # noqa: B008
        """The view once the command is on disk. Raises Refusal, and then nothing has changed."""
        with self.writing:
            if not (sender.id and self.journal.has_receipt(sender.id)):
                self._check_is_fresh(command, sender.revision)
                self._carry_out(command, sender)
            return self.view

    def _check_is_fresh(self, command: Command, seen: int | None) -> None:
        revisions = self.view.revisions
        if seen is None:
            return
        if seen < revisions.game:
            raise refusals.OldGame()
        if not all(getattr(revisions, move.needs) <= seen <= revisions.revision for move in unpacked(command)):
            raise refusals.Stale()

    def _carry_out(self, command: Command, sender: Sender) -> None:
        match command:
            case commands.Undo():
                games.undo(self, sender)
            case commands.Redo():
                games.redo(self, sender)
            case commands.ResumeGame():
                games.resume(self, command.game, sender)
            case commands.DeleteGame():
                games.delete(self, command.game, sender)
            case commands.RestoreBackup():
                transfers.restore_backup(self, sender)
            case commands.RollForMe():
                dice.roll_for_them(self, sender)
            case commands.TakeThrow():
                dice.take_throw(self, command.values, sender)
            case commands.DismissThrow():
                dice.propose(self, None, sender)
            case commands.CorrectDie():
                (dice.correct_proposed if command.proposed else dice.correct_rolled)(self, command, sender)
            case commands.ConfirmDraft():
                showing.confirm(self, command, sender)
            case commands.KeepDrafts():
                showing.keep(self, command, sender)
            case commands.DoubtDraft():
                showing.doubt(self, command.draft, sender)
            case commands.DismissDraft():
                showing.dismiss(self, command.draft, sender)
            case _:
                self.play(unpacked(command), sender)

    def see(self, seen: Sequence[SeenDie], doubt: Doubt | None) -> bool:
        """Take a throw from the camera. True if it counted at once; otherwise it is a proposal."""
        with self.writing:
            return dice.see(self, seen, doubt)

    def propose(self, proposal: Proposal) -> None:
        """Put what the camera saw before the table, in place of any earlier proposal."""
        with self.writing:
            dice.propose(self, proposal, Sender("camera"))

    def take_drafts(self, drafts: Sequence[Draft], seen: int | None = None) -> None:
        """Take the cards and tiles of one look or photo, which was taken at the revision `seen`. Raises Refusal."""
        with self.writing:
            showing.arrive(self, drafts, seen)

    def change_draft(self, draft_id: str, **changes: Any) -> None:
        """Set fields of a draft, unless it has gone. Raises Refusal."""
        with self.writing:
            showing.change(self, draft_id, changes)

    def answer_from_tray(self) -> None:
        """Answer the prompt with a known card or tile that was laid in the tray ahead of it, but never after Undo."""
        with self.writing:
            if not self.view.redo:
                showing.answer_from_tray(self)

    def history(self, count: int, before: int = 2**62) -> list[Step]:
        """Steps of this game, newest first."""
        with self.writing:
            return self.journal.steps(self.view.game_id, count, before)

    def setting(self, key: str) -> Any:
        """What was saved under that key, or None."""
        return self.journal.setting(key)

    def save_setting(self, key: str, value: Any) -> None:
        """Keep a JSON value beside the games. Undo leaves it alone."""
        with self.writing:
            self.journal.save(Edit(settings={key: value}))

    def change_code(self) -> str:
        """Make up a new table code, which drops every device that knew the old one."""
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(6))
        self.save_setting("code", code)
        return self.show(code=code).code

    def keep_picture(self, jpeg: bytes) -> str:
        """Store a picture, and give the name for an entry's `picture` fact. Raises Refusal."""
        name = picture_name(jpeg)
        with self.writing:
            if not self.journal.picture(name):
                self.journal.save(Edit(pictures={name: jpeg}))
        return name

    def picture(self, name: str) -> bytes | None:
        """The JPEG of that name. It waits for the writer only if the picture is damaged or missing."""
        if jpeg := self.journal.peek_picture(name):
            return jpeg
        with self.writing:
            return self.journal.picture(name)
