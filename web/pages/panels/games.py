"""The saved games."""

from typing import NamedTuple

from markupsafe import Markup

from companion.rules.model.commands import DeleteGame, RestoreBackup, ResumeGame
from companion.table import archive
from web.pages.part import Part
from web.pages.parts.files import ImportFile, has_pictures
from web.pages.screen import Screen
from web.pages.taps import NOTHING, do
from web.pages.texts import _
from web.pages.widgets import Confirm
from web.service import service


class GameRow(NamedTuple):
    """`players` have a picture, a name and a Level. The game in play can be neither opened nor deleted."""

    id: int
    mode: str
    when: str
    progress: str
    players: tuple[tuple[str, str, int], ...]
    resume: Markup
    delete: Confirm | None


class GamesPanel(Part, template="panels/games.html", keep=2):
    games: tuple[GameRow, ...]
    has_pictures: bool
    restore: Markup
    import_file: ImportFile


def present(screen: Screen) -> GamesPanel:
    return GamesPanel(
        tuple(_row(screen, saved) for saved in archive.saved_games(service().table)),
        has_pictures(screen),
        do(RestoreBackup()) if screen.view.has_backup_on_offer else NOTHING,
        ImportFile("/api/games", _("Import a game file")),
    )


def _row(screen: Screen, saved: archive.SavedGame) -> GameRow:
    words, game, is_in_play = screen.words, saved.game, saved.id == screen.view.game_id
    winners = game.winners or []
    question = _("This game will be gone for good. Undo cannot bring it back.")
    return GameRow(
        id=saved.id,
        mode=words.term("mode", game.mode),
        when=f"{saved.date} {saved.time or ''}",
        progress=_("Turn %(number)s", number=game.turn.number) if game.winners is None else words.term("stage", "over"),
        players=tuple(
            ("crown" if p.colour in winners else f"c-{p.colour}", p.name or words.face(p.colour), p.level)
            for p in game.players
        ),
        resume=NOTHING if is_in_play else do(ResumeGame(game=saved.id)),
        delete=None
        if is_in_play
        else Confirm(_("Delete"), question, _("Yes, delete it"), do(DeleteGame(game=saved.id))),
    )
