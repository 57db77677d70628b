"""The style sheets and the scripts, sent without their comments."""

import re
from pathlib import Path

from flask import Response, abort, request

WEB = Path(__file__).parents[1]
LAYERS = ("base", "pages", "parts", "panels")
SCRIPT_COMMENT = re.compile(r"^ *(//[^\n]*|/\*\*.*?\*/)", re.MULTILINE | re.DOTALL)
"""One that starts a line. Only a parser could tell any other from a string."""


def styles() -> Response:
    """All of web/styles as one: what all share, then pages, parts and panels."""
    sheets = (path.read_text("utf-8") for layer in LAYERS for path in sorted((WEB / "styles" / layer).glob("*.css")))
    return _revalidated(re.sub(r"/\*.*?\*/", "", "".join(sheets), flags=re.S), "text/css")


def script(name: str) -> Response:
    """Its lines keep their numbers."""
    path = next((path for path in (WEB / "static").glob("*.js") if path.stem == name), None) or abort(404)
    code = SCRIPT_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), path.read_text("utf-8"))
    return _revalidated(code, "text/javascript")


def _revalidated(text: str, mimetype: str) -> Response:
    response = Response(text, mimetype=mimetype)
    response.cache_control.no_cache = True
    response.add_etag(weak=True)
    response.make_conditional(request)
    return response
