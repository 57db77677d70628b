"""The box and the saved games, as files, and the box's pictures."""

from collections.abc import Sequence

from flask import Blueprint, Response, abort, request

from companion.rules.model.commands import Learn
from companion.storage import MAX_FILE
from companion.storage.box_file import FindPicture, export_box
from companion.storage.merging import Conflict
from companion.table import Sender, archive, transfers
from web.api import Json
from web.api.messages import reply
from web.http.languages import words_for
from web.service import service

blueprint = Blueprint("files", __name__)


def _download(data: bytes, name: str) -> Response:
    return Response(data, mimetype="application/json", headers={"Content-Disposition": f"attachment; filename={name}"})


def _pictures_if_asked() -> FindPicture | None:
    return service().table.picture if request.args.get("pictures", "").lower() in ("1", "true", "on") else None


def _conflicts(conflicts: Sequence[Conflict]) -> list[Json]:
    """Each with the command that takes the file's side."""
    words = words_for(service().table.view)
    return [
        {
            **conflict._asdict(),
            "text": words.conflict(conflict),
            "command": Learn(subject=conflict.subject, facts={conflict.fact: conflict.theirs}).as_json(),
        }
        for conflict in conflicts
    ]


@blueprint.get("/api/box")
def box_file() -> Response:
    """The box as a file. With ?pictures=1 it holds the entries' pictures."""
    return _download(export_box(service().table.view.box, _pictures_if_asked()), "quest-box.json")


@blueprint.post("/api/box")
def import_box() -> Response:
    """Add a box file's facts. Where the two disagree the box keeps its own, and the conflict is listed."""
    request.max_content_length = MAX_FILE
    added, conflicts = transfers.import_box(service().table, request.get_data(cache=False), service().recode, Sender())
    return reply({"added": added, "conflicts": _conflicts(conflicts)})


@blueprint.get("/api/games")
def games() -> Response:
    """The saved games, newest first."""
    return reply(
        [
            {"id": number, "date": date, "time": time}
            | {"mode": game.mode, "turn_number": game.turn.number, "winners": game.winners}
            | {"players": [{"colour": p.colour, "name": p.name, "level": p.level} for p in game.players]}
            for number, date, game, time in archive.saved_games(service().table)
        ]
    )


@blueprint.get("/api/games/<int(max=9007199254740992):number>")
def game_file(number: int) -> Response:
    """A saved game as a file, with its whole history. With ?pictures=1 it holds its rooms' and monsters' pictures."""
    return _download(transfers.export_game(service().table, number, _pictures_if_asked()), f"quest-game-{number}.json")


@blueprint.post("/api/games")
def import_game() -> Response:
    """Add a game file to the saved games, unless it is there, and its rooms and monsters to the box. One undo."""
    request.max_content_length = MAX_FILE
    game = transfers.import_game(service().table, request.get_data(cache=False), service().recode, Sender())
    return reply({"id": game.id, "is_new": game.is_new, "conflicts": _conflicts(game.conflicts)})


@blueprint.get("/api/pictures/<name>")
def picture(name: str) -> Response:
    """The JPEG that an entry's `picture` names. What a name stands for never changes."""
    jpeg = service().table.picture(name) or abort(404)
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=31536000, immutable"})
