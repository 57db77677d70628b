"""The Flask application."""

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from companion.rules.model.refusals import Refusal
from web.api import openapi
from web.api import routes as api
from web.http import devices, errors, languages, preferences
from web.http.guard import Guard
from web.http.languages import words_for
from web.pages import phones
from web.pages import routes as pages
from web.service import Service

MAX_BODY = 64 * 1024

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def create_app(service: Service) -> Flask:
    app = Flask("web")
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions["service"] = service
    languages.install(app)
    Guard(app)
    app.after_request(preferences.keep)
    app.after_request(devices.keep)
    app.register_blueprint(api.blueprint())
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(phones.blueprint)
    app.register_error_handler(errors.Rejection, errors.rejected)
    app.add_url_rule("/api/openapi.json", "openapi", lambda: openapi.document(app))

    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> Response:
        return errors.refused(refusal, words_for(service.table.view).refusal(refusal))

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> Response:
        return errors.failed(error, request.max_content_length)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return app
