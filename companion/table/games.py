"""The commands that move through saved steps and games. Each is called with the writer's lock held."""

from companion.rules.model import refusals
from companion.storage import Edit, Step
from companion.table.writer import Sender, Writer


def undo(writer: Writer, sender: Sender) -> None:
    """Take the last step back, with what it taught the box and any game that it imported."""
    if not writer.view.undo:
        raise refusals.NothingToUndo()
    _move(writer, writer.view.undo, sender, backwards=True)


def redo(writer: Writer, sender: Sender) -> None:
    """Take the step last undone again."""
    if not writer.view.redo:
        raise refusals.NothingToRedo()
    _move(writer, writer.view.redo, sender, backwards=False)


def _move(writer: Writer, step: Step, sender: Sender, *, backwards: bool) -> None:
    """The box and an imported game belong to all games, so whatever another has been played with since stays."""
    view, games = writer.view, writer.journal.games
    is_relied_on = any(game.played_at > step.revision for number, game in games.items() if number != view.game_id)
    edit = Edit(box=view.box.replayed(step.learned, backwards=backwards, is_relied_on=is_relied_on))
    edit.games[view.game_id] = games[view.game_id]._replace(standing=step.number - backwards)
    if step.imported in games and not games[step.imported].played_at:
        edit.games[step.imported] = games[step.imported]._replace(is_hidden=backwards)
    writer.save(edit, sender, "prompt")
    writer.reopen()


def resume(writer: Writer, game: int, sender: Sender) -> None:
    """Make a saved game the one in play."""
    check_is_saved(writer, game)
    writer.save(Edit(), sender, "game", game)
    writer.reopen()


def delete(writer: Writer, game: int, sender: Sender) -> None:
    """For good. What it taught the box stays."""
    check_is_saved(writer, game)
    if game == writer.view.game_id:
        raise refusals.GameInPlay()
    edit = Edit()
    writer.journal.delete_game(edit, game)
    writer.save(edit, sender)
    writer.show(revisions=writer.journal.revisions)


def saved_ids(writer: Writer) -> list[int]:
    """Newest first."""
    return sorted((n for n, game in writer.journal.games.items() if n and not game.is_hidden), reverse=True)


def check_is_saved(writer: Writer, game: int) -> None:
    """Raises Refusal."""
    if game not in saved_ids(writer) or not writer.journal.state(game):
        raise refusals.NoSuchGame()
