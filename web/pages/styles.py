"""The style sheets of web/styles, sent as one without comments: what all share, then pages, parts and panels."""

import re
from pathlib import Path

from flask import Response, request

STYLES = Path(__file__).parents[1] / "styles"
LAYERS = ("base", "pages", "parts", "panels")


def styles() -> Response:
    sheets = (path.read_text("utf-8") for layer in LAYERS for path in sorted((STYLES / layer).glob("*.css")))
    response = Response(re.sub(r"/\*.*?\*/", "", "".join(sheets), flags=re.S), mimetype="text/css")
    response.cache_control.no_cache = True
    response.add_etag(weak=True)
    response.make_conditional(request)
    return response
