"""The box and the saved games, as files."""

from collections.abc import Sequence

from flask import Blueprint, Response, request

from companion.rules.model.commands import Learn
from companion.storage.box_file import Conflict, export_box
from companion.table import Sender, archive
from web.api.messages import reply
from web.api.state import Json, command_json
from web.http.languages import words_for
from web.service import service

MAX_BOX_FILE = 2 * 1024 * 1024
MAX_GAME_FILE = 32 * 1024 * 1024

blueprint = Blueprint("files", __name__)


def _download(data: bytes, name: str) -> Response:
    return Response(data, mimetype="application/json", headers={"Content-Disposition": f"attachment; filename={name}"})


def _conflicts(conflicts: Sequence[Conflict]) -> list[Json]:
    """Each with the command that takes the file's side."""
    words = words_for(service().table.view)
    return [
        {
            **conflict._asdict(),
            "text": words.conflict(conflict),
            "command": command_json(Learn(subject=conflict.subject, facts={conflict.fact: conflict.theirs})),
        }
        for conflict in conflicts
    ]


@blueprint.get("/api/box")
def box_file() -> Response:
    """The box as a file."""
    return _download(export_box(service().table.view.box), "quest-box.json")


@blueprint.post("/api/box")
def import_box() -> Response:
    """Add a box file's facts. Where the two disagree the box keeps its own, and the conflict is listed."""
    request.max_content_length = MAX_BOX_FILE
    added, conflicts = archive.import_box(service().table, request.get_data(), Sender())
    return reply({"added": added, "conflicts": _conflicts(conflicts)})


@blueprint.get("/api/games")
def games() -> Response:
    """The saved games, newest first."""
    return reply(
        [
            {"id": number, "date": date, "mode": game.mode, "turn_number": game.turn.number, "winners": game.winners}
            | {"players": [{"colour": p.colour, "name": p.name, "level": p.level} for p in game.players]}
            for number, date, game in archive.saved_games(service().table)
        ]
    )


@blueprint.get("/api/games/<int(max=9007199254740992):number>")
def game_file(number: int) -> Response:
    """A saved game as a file, with its whole history."""
    return _download(archive.export_game(service().table, number), f"quest-game-{number}.json")


@blueprint.post("/api/games")
def import_game() -> Response:
    """Add a game file to the saved games, and its rooms and monsters to the box."""
    request.max_content_length = MAX_GAME_FILE
    number, conflicts = archive.import_game(service().table, request.get_data(), Sender())
    return reply({"id": number, "conflicts": _conflicts(conflicts)})
