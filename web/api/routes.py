"""Every route of the API. A subject has a module with a blueprint, which is listed here."""

from flask import Blueprint

from web.api import camera, drafts, files, game, table

SUBJECTS = (game, table, files, camera, drafts)


def blueprint() -> Blueprint:
    """All subjects together. Their endpoints are named api.SUBJECT.FUNCTION."""
    api = Blueprint("api", __name__)
    for subject in SUBJECTS:
        api.register_blueprint(subject.blueprint)
    return api
