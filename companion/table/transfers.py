"""Games and boxes coming in and going out. The slow work is done without the writer's lock."""

import json
import shutil
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from companion.rules.model import events, refusals
from companion.rules.model.box import Box
from companion.storage import Edit, Journal, JournalError, Step, box_file, game_file
from companion.storage.box_file import FindPicture, Recode
from companion.storage.game_file import ReadGame
from companion.storage.merging import Conflict, Merged, merge
from companion.table import games
from companion.table.writer import Sender, Writer


class ImportedGame(NamedTuple):
    """Its id among the saved games, whether it was not there yet, and where its entries disagree with the box."""

    id: int
    is_new: bool
    conflicts: list[Conflict]


def import_box(writer: Writer, data: bytes, recode: Recode, sender: Sender) -> tuple[int, list[Conflict]]:
    """How many facts the file added, and those in which it disagrees with the box, which keeps its own."""
    arrivals = box_file.read_box(data, recode)
    with writer.writing:
        merged = merge(writer.view.box, arrivals)
        return _take_box(writer, merged, sender), merged.conflicts


def export_game(writer: Writer, number: int, find_picture: FindPicture | None = None) -> bytes:
    """Pictures go with it only if there is a way to find them."""
    with writer.writing:
        games.check_is_saved(writer, number)
        record, history = writer.journal.game(number), writer.journal.history(number)
    return game_file.export_game(record, history, writer.view.box, find_picture)


def import_game(writer: Writer, data: bytes, recode: Recode, sender: Sender) -> ImportedGame:
    """Add the game to the saved ones, unless it is there, and its entries to the box, as one step."""

    def attempt() -> ImportedGame | None:
        """None if play changed the box or the saved games while the file was being checked."""
        box, _ = before = _box_and_games(writer)
        read = game_file.read_game(data, box, recode, partial(_find_twin, writer))
        twin = _find_twin(writer, read)
        with writer.writing:
            return _take_game(writer, read, twin, sender) if _box_and_games(writer) == before else None

    if imported := attempt() or attempt():
        return imported
    with writer.writing:  # Play has to wait after all.
        return cast("ImportedGame", attempt())


def _box_and_games(writer: Writer) -> tuple[Box, list[int]]:
    with writer.writing:
        return writer.view.box, games.saved_ids(writer)


def _take_game(writer: Writer, read: ReadGame, twin: int | None, sender: Sender) -> ImportedGame:
    merged = read.merged
    if twin:
        _take_box(writer, merged, sender)
        return ImportedGame(twin, False, merged.conflicts)
    edit = Edit(pictures=merged.pictures)
    number = writer.journal.add_game(edit, read.date, read.time)
    writer.journal.append(edit, number, read.history)
    added = len(merged.box.changes_since(writer.view.box))
    writer.learn(merged.box, events.GameImported(number, added), sender, edit)
    return ImportedGame(number, True, merged.conflicts)


def restore_backup(writer: Writer, sender: Sender) -> None:
    """Add what a backup that release 0.1.0 set aside holds. Its game is taken up only if none is in play."""
    folder = writer.journal.folder
    if not folder.offered.exists():
        raise refusals.NoBackup()
    try:
        with tempfile.TemporaryDirectory(dir=folder.path) as scratch:
            shutil.copyfile(folder.offered, Path(scratch, folder.journal.name))
            with closing(Journal(Path(scratch))) as backup:
                game, settings = _take_all(writer, Writer(backup), sender._replace(id=None))
        folder.set_aside(folder.offered, "old-backup")
    except (OSError, JournalError) as error:
        raise refusals.NotSaved(str(error)) from None
    is_resumed = game and not writer.view.game
    writer.save(Edit(settings=settings), sender, "game", game if is_resumed else None)
    writer.reopen()


def _take_all(writer: Writer, backup: Writer, sender: Sender) -> tuple[int | None, dict[str, object]]:
    """Gives the id here of the game that was in play there, and the settings that are missing here."""
    import_box(writer, box_file.export_box(backup.view.box), bytes, sender)
    ids = {
        number: import_game(writer, export_game(backup, number), bytes, sender).id
        for number in reversed(games.saved_ids(backup))
        if backup.journal.state(number)
    }
    missing = (key for key in ("tray_area", "calibration") if writer.journal.setting(key) is None)
    return ids.get(backup.view.game_id), {key: backup.journal.setting(key) for key in missing}


def _take_box(writer: Writer, merged: Merged, sender: Sender) -> int:
    """Gives the number of facts added. With none, the ids that were learned are still worth keeping."""
    edit = Edit(pictures=merged.pictures)
    if added := len(merged.box.changes_since(writer.view.box)):
        writer.learn(merged.box, events.BoxImported(added), sender, edit)
    elif merged.box != writer.view.box:
        writer.journal.save(Edit(box=merged.box))
        writer.show(position=writer.view.position._replace(box=writer.journal.box))
    return added


def _find_twin(writer: Writer, read: ReadGame) -> int | None:
    """The saved game that begins with every step of this one."""
    length, last = len(read.history), read.history[-1][0]
    journal = writer.journal

    def may_be(number: int) -> bool:
        record = journal.game(number)
        is_same_time = record.date == read.date and read.time in (None, record.time)
        return is_same_time and record.standing >= length and journal.step(number, length).seconds == last.seconds

    with writer.writing:
        histories = {number: journal.history(number)[:length] for number in filter(may_be, games.saved_ids(writer))}
    for number, history in histories.items():
        if all(map(_is_same, game_file.portable(history, read.merged.box.current), read.history)):
            return number
    return None


def _is_same(ours: tuple[Step, bytes], theirs: tuple[Step, bytes]) -> bool:
    """Whatever order an editor has put the keys in."""
    return ours[0] == theirs[0] and (ours[1] == theirs[1] or json.loads(ours[1]) == json.loads(theirs[1]))
